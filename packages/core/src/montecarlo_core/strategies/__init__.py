"""Ways for the computer to play: what a strategy is, the built-in ones, and how they are run."""
