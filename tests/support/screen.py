"""Read a screen as a player does: by its text."""

import re

FAMILY = [
    "elevens",
    "tens",
    "fifteens",
    "fourteen-out",
    "nestor",
    "giza",
    "pyramid",
    "relaxed-pyramid",
]
LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♠♥♦]")


def find(lines, text):
    """The (x, y) of the first place that shows `text`, below the title bar."""
    return next(((line.index(text), y) for y, line in enumerate(lines) if y and text in line), None)


def cards_on(lines):
    """Every card label in reading order, with its place. The title and the note are left out."""
    return [
        (match[0], (match.start(), y))
        for y, line in enumerate(lines)
        if y and not re.search(r"[a-z]{2,} [a-z]{2,}\b.*[♣♠♥♦]|[♣♠♥♦] [a-z]{2,}", line)
        for match in LABEL.finditer(line)
    ]


def labels_of(position):
    return [card.label for card in position.cells if card]
