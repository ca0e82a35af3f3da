"""The rules in words: help, refusals, typed moves and printed boards.

Nothing here decides what is legal. Each module works from the tables, and `Rules` calls it.
"""
