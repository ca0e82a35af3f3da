"""Help text for any rules, worked out from their tables and summaries."""

from collections.abc import Iterator
from itertools import combinations

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.tables import Tables
from montecarlo_core.rules.words.printing import listed
from montecarlo_core.rules.words.summaries import Summaries
from montecarlo_core.rules.words.sums import sums_of

_RANK_NAMES = {11: "a jack", 12: "a queen", 13: "a king"}


def explain(tables: Tables, summaries: Summaries) -> tuple[tuple[str, str], ...]:
    sections = {
        "Rules": " ".join(_rules(tables, summaries)),
        "Does suit matter?": _suits(tables, summaries.pairing),
        "Do corners count?": _corners(tables, summaries.adjacency),
        "Why can a deal end with cards in the stock?": _stuck_stock(tables),
    }
    return tuple((heading, text) for heading, text in sections.items() if text)


def one_line(tables: Tables, pairing: str) -> str:
    """A summary for a variant that gives none."""
    return f"{len(tables.covers)} cards laid out; a {_move_word(tables)} needs {pairing}"


def _move_word(tables: Tables) -> str:
    return "set" if tables.groups else "pair"


def _rules(tables: Tables, summaries: Summaries) -> Iterator[str]:
    size, stock, word = len(tables.covers), tables.stock_size, _move_word(tables)
    if stock:
        yield f"{size} cards lie face up, and {stock} wait in the stock."
    else:
        yield f"All {size} cards lie face up."
    near = f", and its cards must be {summaries.adjacency}."
    where = ". Its cards may lie anywhere." if tables.all_touch else near
    yield f"Remove them in {word}s. A {word} needs {summaries.pairing}{where}"
    if sums := sums_of(tables):
        courts = [f", {name} {rank}" for rank, name in _RANK_NAMES.items() if rank in sums.ranks]
        yield f"An ace is 1{''.join(courts)}."
    if alone := [card for card in tables.kinds if tables.leaves_alone(card)]:
        yield f"These leave alone: {listed(alone)}."
    if any(tables.covers):
        yield "Only free cards can leave: a card is free when no other covers it."
    if tables.overlap:
        yield "But a card may pair with a free card that lies on it, if nothing else covers it."
    yield from _dealing(tables, summaries.refill)
    yield _goal(tables)
    yield "You lose when no move is left."


def _dealing(tables: Tables, refill: str) -> Iterator[str]:
    if tables.passes:
        yield from _turning(tables)
    elif tables.steps and tables.auto_refill:
        yield f"After every move, {refill}."
    elif tables.steps:
        yield f"When you deal, {refill}."
        yield f"You may deal once a card has left, even if {_move_word(tables)}s remain."


def _turning(tables: Tables) -> Iterator[str]:
    if tables.face_down:
        yield "The stock is face down, but the top card of the waste can be played."
    else:
        yield "The top cards of the stock and the waste can be played too, also with each other."
    if tables.turn == 1:
        yield "Turn moves the stock's top card onto the waste."
    else:
        yield (
            f"Turn moves {tables.turn} cards from the stock onto the waste, or as many as are "
            "left, and the last lies on top."
        )
    if tables.passes == 1:
        yield "You go through the stock only once."
    else:
        yield (
            "When the stock is empty, Again turns the waste over to make a new stock, in the "
            f"same order. You have {tables.passes} passes in all."
        )


def _goal(tables: Tables) -> str:
    only_layout = tables.layout_goal and tables.stock_size
    if staying := [card for card, kind in tables.kinds.items() if not tables.can_leave(kind)]:
        where = " on the layout" if only_layout else ""
        return f"You win when only these remain{where}: {listed(staying)}."
    if only_layout:
        piles = "the stock and the waste" if tables.passes else "the stock"
        return f"You win when the layout is clear, whatever is left in {piles}."
    return "You win when every card is gone."


def suit_matters(tables: Tables) -> bool:
    by_ranks: dict[tuple[int, ...], set[object]] = {}
    for a, b in combinations(sorted(tables.kinds), 2):
        by_ranks.setdefault((a.rank, b.rank), set()).add(tables.match(a, b))
    for card in tables.kinds:
        by_ranks.setdefault((card.rank,), set()).add(_other_ways_to_leave(tables, card))
    return any(len(answers) > 1 for answers in by_ranks.values())


def _suits(tables: Tables, pairing: str) -> str:
    if suit_matters(tables):
        return f"Yes. A {_move_word(tables)} needs {pairing}."
    return "No. Only the rank counts, whatever the suit or colour."


def _other_ways_to_leave(tables: Tables, card: Card) -> tuple[bool, int]:
    kind = tables.kinds[card]
    return tables.leaves_alone(card), kind * any(kind in group for group in tables.groups)


def _corners(tables: Tables, adjacency: str) -> str:
    """Empty where distance does not matter, or no two cards meet at a corner."""
    diagonals = {
        tables.touch(i, j)
        for (i, a), (j, b) in combinations(enumerate(tables.layout.places), 2)
        if abs(a.x - b.x) == abs(a.y - b.y) == 1
    }
    if not diagonals or tables.all_touch:
        return ""
    if diagonals == {True}:
        return "Yes. Two cards that meet only at a corner can pair."
    return f"{'Only some' if True in diagonals else 'No'}. The cards must be {adjacency}."


def _stuck_stock(tables: Tables) -> str:
    if tables.stock_size and any(step.fills for step in tables.steps):
        return "New cards come only into gaps. When no card can leave, no gap can open."
    return ""
