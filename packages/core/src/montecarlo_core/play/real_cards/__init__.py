"""The parts of `RealGame`: what is known of its start, the checks on that, and its files."""
