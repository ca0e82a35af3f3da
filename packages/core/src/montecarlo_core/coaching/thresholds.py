"""Where the levels of the built-in games part. `scripts/thresholds.py` writes this file."""

# By the fingerprint of the rules: the least ease of a medium deal and of an easy one, or None
# where the deals do not differ.
SHIPPED: dict[str, tuple[tuple[int, int], tuple[int, int]] | None] = {
    "ce734756cec042af": ((9, -3734), (20, -1314)),  # monte-carlo
}
