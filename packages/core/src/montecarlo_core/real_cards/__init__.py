"""A game that is played elsewhere: what is known of it, the checks on that, and its files."""
