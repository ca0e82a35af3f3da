"""Help text for any rules, worked out from their tables and summaries."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.printing import capitalised, listed, rank_name, rank_word, series
from montecarlo_core.rules.words.summaries import Summaries
from montecarlo_core.rules.words.sums import sums_of

_TEN = 10


def explain(tables: RuleTables, summaries: Summaries) -> tuple[tuple[str, str], ...]:
    sections = {
        "Rules": " ".join(filter(None, _rules(tables, summaries))),
        "Does suit matter?": _suits(tables, summaries),
        "Do corners count?": _corners(tables, summaries),
        "Why can a deal end with cards in the stock?": _stuck_stock(tables),
    }
    return tuple((heading, text) for heading, text in sections.items() if text)


def rule_in_words(tables: RuleTables, summaries: Summaries, field: str) -> str:
    """A sentence or two on what one field of the variant, such as `turn`, means in this game."""
    sentences: dict[str, Callable[[], str]] = {
        "grid": lambda: _deal(tables),
        "adjacency": lambda: _distance(tables, summaries),
        "pairing": lambda: f"{_pairing(tables, summaries)} {_lone_cards(tables)}".strip(),
        "refill": lambda: f"{capitalised(summaries.refill)}.",
        "auto_refill": lambda: _who_deals(tables),
        "passes": lambda: _passes(tables),
        "goal": lambda: _goal(tables),
        "stock": lambda: _piles(tables),
        "turn": lambda: _turn(tables),
        "overlap": lambda: _overlap(tables),
    }
    return sentences[field]()


def pairing_for_deck(tables: RuleTables, summary: str) -> str:
    """A pairing's summary, or a shorter one if it speaks of pictures that the deck lacks."""
    has_pictures = any(card.rank > _TEN for card in tables.kinds)
    if has_pictures or not re.search(r"\b(jack|queen|king|picture)", summary):
        return summary
    sums = sums_of(tables)
    if sums and not sums.others and not suit_matters(tables):
        return f"ranks that add up to {sums.total}"
    return summary


def one_line(tables: RuleTables, pairing: str) -> str:
    """A summary for a variant that gives none."""
    return f"{len(tables.covers)} cards laid out; a {_move_word(tables)} needs {pairing}"


def suit_matters(tables: RuleTables) -> bool:
    by_ranks: dict[tuple[int, ...], set[object]] = {}
    for a, b in combinations(sorted(tables.kinds), 2):
        by_ranks.setdefault((a.rank, b.rank), set()).add(tables.match(a, b))
    for card in tables.kinds:
        by_ranks.setdefault((card.rank,), set()).add(_other_ways_to_leave(tables, card))
    return any(len(answers) > 1 for answers in by_ranks.values())


def _rules(tables: RuleTables, summaries: Summaries) -> Iterator[str]:
    yield _deal(tables)
    yield f"Remove them in {_move_word(tables)}s."
    yield _pairing(tables, summaries)
    yield _distance(tables, summaries)
    if sums := sums_of(tables):
        courts = [f", {rank_name(rank)} {rank}" for rank in sorted(sums.ranks) if rank > _TEN]
        yield f"An ace is 1{''.join(courts)}." if 1 in sums.ranks or courts else ""
    yield _lone_cards(tables)
    if any(tables.covers):
        yield "Only free cards can leave: a card is free when no other covers it."
    if tables.overlap:
        yield f"There is one exception. {_overlap(tables)}"
    if tables.passes:
        yield from (_piles(tables), _turn(tables), _passes(tables))
    elif tables.steps:
        yield from _refill(tables, summaries)
    yield _goal(tables)
    yield "You lose when no move is left."


def _move_word(tables: RuleTables) -> str:
    return "set" if tables.groups else "pair"


def _deal(tables: RuleTables) -> str:
    size, stock = len(tables.covers), tables.stock_size
    if not stock:
        return f"All {size} cards lie face up."
    return f"{size} cards lie face up, and {stock} {'wait' if stock > 1 else 'waits'} in the stock."


def _pairing(tables: RuleTables, summaries: Summaries) -> str:
    return f"A {_move_word(tables)} needs {summaries.pairing}."


def _distance(tables: RuleTables, summaries: Summaries) -> str:
    if tables.all_touch:
        return "The cards may lie anywhere."
    return f"The cards must be {summaries.adjacency}."


def _lone_cards(tables: RuleTables) -> str:
    alone = [card for card in tables.kinds if tables.leaves_alone(card)]
    if not alone:
        return ""
    # A card that could also leave with others is only picked by its first tap.
    has_company = any(tables.has_company(tables.kinds[card]) for card in alone)
    how = "may leave alone" if has_company else "leaves alone, with one tap"
    if ranks := _whole_ranks(tables, alone):
        return f"{capitalised(series(map(rank_name, ranks), 'or'))} {how}."
    return f"Each of these {how}: {listed(alone)}."


def _whole_ranks(tables: RuleTables, cards: Iterable[Card]) -> list[int]:
    """The ranks of some cards, if they are all the deck's cards of those ranks; else none."""
    counts = Counter(card.rank for card in cards)
    in_deck = Counter(card.rank for card in tables.kinds)
    return sorted(counts) if all(counts[rank] == in_deck[rank] for rank in counts) else []


def _overlap(tables: RuleTables) -> str:
    if tables.overlap:
        return "A card may pair with a free card that lies on it, if nothing else covers it."
    return "Both cards of a pair must be free."


def _refill(tables: RuleTables, summaries: Summaries) -> Iterator[str]:
    # A refill's summary speaks of the stock, but a large grid may take every card.
    if not tables.stock_size and all(step.fills for step in tables.steps):
        return
    refill = summaries.refill + ("" if tables.stock_size else " (but this game has no stock)")
    if tables.auto_refill:
        yield f"After every move, {refill}."
    else:
        yield f"When you deal, {refill}."
        yield f"You may deal once a card has left, even if {_move_word(tables)}s remain."


def _who_deals(tables: RuleTables) -> str:
    if tables.auto_refill:
        return "The refill follows every move by itself."
    return "The gaps stay until you deal."


def _piles(tables: RuleTables) -> str:
    if tables.face_down:
        return "The stock is face down, but the top card of the waste can be played."
    return "The top cards of the stock and the waste can be played, also with each other."


def _turn(tables: RuleTables) -> str:
    if tables.turn == 1:
        return "Turn moves the stock's top card onto the waste."
    return (
        f"Turn moves {tables.turn} cards from the stock onto the waste, or as many as are left, "
        "and the last lies on top."
    )


def _passes(tables: RuleTables) -> str:
    if tables.passes == 1:
        return "You go through the stock only once."
    return (
        "When the stock is empty, Again turns the waste over to make a new stock, in the same "
        f"order. You have {tables.passes} passes in all."
    )


def _goal(tables: RuleTables) -> str:
    only_layout = tables.layout_goal and tables.stock_size
    if staying := [card for card, kind in tables.kinds.items() if not tables.can_leave(kind)]:
        where = " on the layout" if only_layout else ""
        if ranks := _whole_ranks(tables, staying):
            names = series(f"{rank_word(rank)}s" for rank in ranks)
            return f"The {names} never leave, and you win when only they remain{where}."
        return f"You win when only these remain{where}: {listed(staying)}."
    if only_layout:
        piles = "the stock and the waste" if tables.passes else "the stock"
        return f"You win when the layout is clear, whatever is left in {piles}."
    return "You win when every card is gone."


def _suits(tables: RuleTables, summaries: Summaries) -> str:
    if suit_matters(tables):
        return f"Yes. {_pairing(tables, summaries)}"
    return "No. Only the rank counts, whatever the suit or colour."


def _other_ways_to_leave(tables: RuleTables, card: Card) -> tuple[bool, int]:
    kind = tables.kinds[card]
    return tables.leaves_alone(card), kind * any(kind in group for group in tables.groups)


def _corners(tables: RuleTables, summaries: Summaries) -> str:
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
    return f"{'Only some' if True in diagonals else 'No'}. {_distance(tables, summaries)}"


def _stuck_stock(tables: RuleTables) -> str:
    if tables.stock_size and any(step.fills for step in tables.steps):
        return "New cards come only into gaps. When no card can leave, no gap can open."
    return ""
