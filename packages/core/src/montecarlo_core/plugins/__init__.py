"""Hook specifications, the registry and the built-in plugin."""
