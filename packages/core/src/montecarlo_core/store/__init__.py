"""The SQLite store of saved games, results and settings."""
