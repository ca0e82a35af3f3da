"""The screens that show cards, and what every screen shares."""
