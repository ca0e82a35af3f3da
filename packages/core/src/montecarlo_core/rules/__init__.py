"""What is legal: cards, layouts, moves and `Rules`, all immutable."""
