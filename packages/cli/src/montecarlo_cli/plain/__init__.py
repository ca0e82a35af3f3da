"""The game as typed lines, for screen readers and pipes."""
