"""The Textual table and its web server. Nothing here is public API."""
