"""Turn a scene into rows of coloured characters. Pure, and free of Textual widgets."""
