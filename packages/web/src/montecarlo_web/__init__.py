"""The web app: its builder, its bridge to the core, and its page. Nothing here is public API."""
