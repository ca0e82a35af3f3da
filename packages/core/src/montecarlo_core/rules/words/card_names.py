"""What a typed word names: cells, cards, ranks, or a game's own faces by label or name."""

import re
from dataclasses import dataclass

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import normalised
from montecarlo_core.rules.cards import Card, parse_rank, rank_label
from montecarlo_core.rules.grid import CELL_PATTERN, Cell, as_cell
from montecarlo_core.rules.moves import MAX_MOVE_CELLS, TOO_MANY_CARDS, not_a_move
from montecarlo_core.rules.tables import RuleTables

CARD = "(?:10|[2-9atjqk])[cshd♣♧♠♤♥♡❤♦♢]|joker|jo|🃏"


@dataclass(frozen=True)
class AnyOf:
    """The cards that a word may mean, and how it reads in a sentence."""

    cards: frozenset[Card]
    label: str

    def __str__(self) -> str:
        return self.label


Name = Cell | AnyOf


class Speller:
    """Without `has_suits` the suits are made up, so a typed card names only its rank."""

    def __init__(self, tables: RuleTables, has_suits: bool) -> None:
        self._tables, self._has_suits = tables, has_suits
        self._labels = {card: normalised(face.label).strip() for card, face in tables.faces.items()}
        longest_first = sorted(filter(None, set(self._labels.values())), key=len, reverse=True)
        self.labels = "|".join(map(re.escape, longest_first)) or "(?!)"  # a pattern for any one

    def names(self, word: str) -> tuple[Name, ...]:
        """What one word names; nothing for `deal`."""
        if word.lower() == "deal":
            return ()
        parts = [self._read(part) for part in word.split("-")]
        if not all(parts):
            two = [face.label for face in self._tables.faces.values()][:2] or ["KS", "KD"]
            raise ParseError(not_a_move(word, "a1-b2", "-".join(two), "c3"))
        names = tuple(name for part in parts for name in part)
        if len(names) > MAX_MOVE_CELLS:
            raise ParseError(TOO_MANY_CARDS)
        return names

    def _read(self, part: str) -> list[Name]:
        """A cell of the game wins over a label that looks like it, and a label over a card."""
        cells: list[Cell] = [as_cell(cell) for cell in _run_of(CELL_PATTERN, part)]
        labels = _run_of(self.labels, part)
        if cells and (not labels or all(map(self._tables.has_cell, cells))):
            return [*cells]
        if labels:
            return [self._labelled(label) for label in labels]
        faces = self._tables.faces
        if named := [card for card in faces if faces[card].name.casefold() == part.casefold()]:
            return [self._any_of(named)]
        if rank := parse_rank(part):
            return [self._of_rank(rank)]
        return [self._card(Card.parse(card)) for card in _run_of(CARD, part)]

    def _labelled(self, typed: str) -> AnyOf:
        cards = [card for card, label in self._labels.items() if label == typed] or [
            card
            for card, label in self._labels.items()
            if re.fullmatch(re.escape(label), typed, re.IGNORECASE)
        ]
        return self._any_of(cards)

    def _any_of(self, cards: list[Card]) -> AnyOf:
        return AnyOf(frozenset(cards), self._tables.face(cards[0]).label)

    def _of_rank(self, rank: int) -> AnyOf:
        usual = self._tables.kinds.keys() - self._tables.faces.keys()
        return AnyOf(frozenset(card for card in usual if card.rank == rank), rank_label(rank))

    def _card(self, card: Card) -> AnyOf:
        return self._any_of([card]) if self._has_suits else self._of_rank(card.rank)


def _run_of(pattern: str, text: str) -> list[str]:
    """The pieces of a text, in any letter case, if it is nothing but matches of a pattern."""
    pieces: list[str] = re.findall(pattern, text, re.IGNORECASE)
    return pieces if "".join(pieces) == text else []
