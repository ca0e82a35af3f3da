"""Split one line of a deck file at its labels."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from montecarlo_core.notation.facts import PILE_LABELS
from montecarlo_core.notation.sheet import Part
from montecarlo_core.notation.spelling import Spelling, face_of, unpacked
from montecarlo_core.rules.decks import Known

_LABELS = {Part(pile): pattern for pile, pattern in PILE_LABELS.items()} | {
    Part.LAYOUT: "grid|layout|tableau|table|board",
    Part.UNLABELLED: "deck|cards",
    Part.ROW: "row ?(?:[0-9]{1,2}|[a-z])",
    Part.COLUMN: "(?:column|col|pile) ?(?:[0-9]{1,2}|[a-z])",
    Part.OTHER: r"reserve|free|(?P<unknown>(?:[^\W\d_]{3,20} ){0,3}[^\W\d_]{3,20}(?= ?:))",
}
_LABEL = re.compile(
    r"(?i)(?<!\S)(?:"
    + "|".join(f"(?P<{part.name}>{pattern})" for part, pattern in _LABELS.items())
    + r")(?: cards| pile)?(?P<aside> \([^)]{0,30}\))?(?: ?[:=]|[.)]?(?!\S))"
)
# Asides that only say again which way a pile is listed.
_USUAL_ORDER = re.compile(
    r"(?i)(stock[^()]*?) \((?:top(?: card)? first|from the top|top to bottom|face (?:up|down))\)"
    r"|(waste[^()]*?) \((?:top(?: card)? last|bottom to top|face up)\)"
)
_TOP_WITH_A_COLON = re.compile(r"(?i)(?<=: )top(?: card)?:")  # which would be a label
_TOP_CARD = {
    Part.STOCK: re.compile(r"(?i)(\S+) on top|top(?: card)?(?: is)? (\S+)"),
    Part.WASTE: re.compile(r"(?i)(.+) on top|top(?: card)?(?: is)? (\S+)"),
}


class Piece(NamedTuple):
    """A label with what follows it, or with no `part`, the start of a line."""

    part: Part | None
    label: str
    cards: list[Known]
    rest: list[str]  # from the first word that is no card
    is_label_known: bool
    ends_on_top: bool


def pieces_of(text: str, spelling: Spelling) -> Iterator[Piece]:
    text = _TOP_WITH_A_COLON.sub("top", _USUAL_ORDER.sub(r"\1\2", text))
    labels = list(_LABEL.finditer(text))
    starts = [0, *(label.end() for label in labels)]
    ends = [*(label.start() for label in labels), len(text)]
    for label, start, end in zip([None, *labels], starts, ends, strict=True):
        if (said := text[start:end].strip()) or label:
            yield _piece(label, said, spelling)


def _piece(label: re.Match[str] | None, said: str, spelling: Spelling) -> Piece:
    part = next((part for part in _LABELS if label and label[part.name]), None)
    on_top = _TOP_CARD[part].fullmatch(said) if part in _TOP_CARD else None
    words = spelling.apart((on_top[1] or on_top[2] if on_top else said).split())
    # People remember the ranks that have left, but rarely their suits.
    faces = map(face_of if part is Part.GONE else spelling.face_of, words)
    cards = list(filter(None, takewhile(bool, faces)))
    rest = words[len(cards) :]
    if rest and cards and words[len(cards) - 1] == "-":  # it sets a remark off, and is no gap
        cards.pop()
    is_known = not (label and (label["unknown"] or label["aside"]))
    return Piece(part, label[0] if label else "", cards, rest, is_known, bool(on_top))


def packed_rows(words: list[str], spelling: Spelling) -> list[list[str]]:
    """A line as its rows. Packed words of three different lengths, as in "4 83 6q3", are rows."""
    label = _LABEL.match(text := " ".join(words))
    start = label.end() if label else 0
    packed = text[start:].split()
    rows = [unpacked(word, has_10=spelling.has_10) for word in packed]
    if spelling.apart(packed) == packed or len(set(map(len, rows))) < 3:
        return [words]
    return [text[:start].split() + rows[0], *rows[1:]]
