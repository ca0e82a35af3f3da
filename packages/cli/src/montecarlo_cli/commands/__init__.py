"""One module for each command, or group of like commands."""
