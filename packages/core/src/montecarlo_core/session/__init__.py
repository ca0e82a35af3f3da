"""The one layer between every front end and the game."""
