"""Helpers that tests and scripts share."""
