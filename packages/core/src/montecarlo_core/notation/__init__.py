"""Read cards as people bring them. Text or JSON becomes a `Sheet`, which is then placed."""
