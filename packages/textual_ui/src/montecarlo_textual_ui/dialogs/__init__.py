"""The dialogs. Each works by finger, mouse or keys."""
