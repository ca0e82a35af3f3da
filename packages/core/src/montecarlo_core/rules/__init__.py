"""Cards, grids, moves and rules: pure and immutable."""
