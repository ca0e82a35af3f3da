"""Errors, argument checks and text, which every layer uses and none of which is a rule."""
