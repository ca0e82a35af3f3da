"""Help text for any rules, worked out from their tables and summaries."""

from collections.abc import Iterable
from itertools import combinations

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.tables import Tables


def explain(
    tables: Tables, adjacency: str, pairing: str, refill: str
) -> tuple[tuple[str, str], ...]:
    sections = [
        ("Rules", _rules(tables, adjacency, pairing, refill)),
        ("Does suit matter?", _suits(tables, pairing)),
        ("Do corners count?", _corners(tables, adjacency)),
    ]
    if len(tables.deck) > len(tables.grid.cells):
        answer = "New cards come only into gaps. When no card can leave, no gap can open."
        sections.append(("Why can a deal end with cards in the stock?", answer))
    return tuple(sections)


def _rules(tables: Tables, adjacency: str, pairing: str, refill: str) -> str:
    size = len(tables.grid.cells)
    alone = [card for card in tables.kinds if tables.leaves_alone(card)]
    staying = [card for card, kind in tables.kinds.items() if not tables.can_leave(kind)]
    when = "After every move" if tables.auto_refill else "When you deal"
    sentences = [
        f"{size} cards lie face up, and {len(tables.deck) - size} wait in the stock.",
        f"Remove them in pairs. A pair needs {pairing}, and its cards must be {adjacency}.",
        f"These leave alone: {_listed(alone)}." if alone else "",
        f"{when}, {refill}.",
        "" if tables.auto_refill else "You may deal once a card has left, even if pairs remain.",
        f"You win when only these remain: {_listed(staying)}."
        if staying
        else "You win when every card is gone.",
        "You lose when no move is left.",
    ]
    return " ".join(filter(None, sentences))


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def _suits(tables: Tables, pairing: str) -> str:
    by_ranks: dict[tuple[int, ...], set[bool]] = {}
    for a, b in combinations(tables.kinds, 2):
        by_ranks.setdefault((a.rank, b.rank), set()).add(tables.match(a, b))
    for card in tables.kinds:
        by_ranks.setdefault((card.rank,), set()).add(tables.leaves_alone(card))
    if any(len(answers) > 1 for answers in by_ranks.values()):
        return f"Yes. A pair needs {pairing}."
    return "No. Only the rank counts, whatever the suit or colour."


def _corners(tables: Tables, adjacency: str) -> str:
    grid = tables.grid
    diagonals = {
        bool(tables.neighbours[grid.index(cell)] >> grid.index(below) & 1)
        for cell in grid.cells
        for below in (Cell(cell.row + 1, cell.col - 1), Cell(cell.row + 1, cell.col + 1))
        if below in grid
    }
    if diagonals == {True}:
        return "Yes. Two cards that meet only at a corner can pair."
    return f"{'Only some' if True in diagonals else 'No'}. The cards must be {adjacency}."
