"""The board, and the buttons of dialogs."""
