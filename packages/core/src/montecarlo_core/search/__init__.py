"""The solver, hints and strategies, in plain Python and compiled."""
