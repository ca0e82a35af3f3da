"""A game in progress, its record, and the choice of its seed."""
