"""The `montecarlo` command. Its public API is the command line."""
