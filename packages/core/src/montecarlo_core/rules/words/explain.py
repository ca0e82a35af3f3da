"""Help text for any rules, worked out from their tables and summaries."""

from collections.abc import Callable, Iterator
from itertools import combinations

from montecarlo_core.common.phrases import Phrase, as_sentence, sentences, series
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.ranks import (
    TEN,
    cards_in_words,
    suit_matters,
    sums_of,
    whole_ranks,
)
from montecarlo_core.rules.words.summaries import (
    GO_TOGETHER,
    Summaries,
    sets_by_faces,
    what_a_move_needs,
)

_YES, _NO = Phrase("Yes."), Phrase("No.")


def explain(tables: RuleTables, summaries: Summaries) -> tuple[tuple[str, str], ...]:
    sections = (
        (Phrase("Rules"), sentences(*_rules(tables, summaries))),
        (Phrase("Does suit matter?"), _suits(tables, summaries)),
        (Phrase("Do corners count?"), _corners(tables, summaries)),
        (Phrase("Why can a deal end with cards in the stock?"), _stuck_stock(tables)),
    )
    return tuple((heading, text) for heading, text in sections if text)


def rule_in_words(tables: RuleTables, summaries: Summaries, field: str) -> str:
    """A sentence or two on what one field of the variant, such as `turn`, means in this game."""
    words: dict[str, Callable[[], str]] = {
        "grid": lambda: _deal(tables),
        "adjacency": lambda: _distance(tables, summaries),
        "pairing": lambda: sentences(_pairing(tables, summaries), _lone_cards(tables)),
        "refill": lambda: as_sentence(summaries.refill),
        "auto_refill": lambda: _who_deals(tables),
        "passes": lambda: _passes(tables),
        "goal": lambda: _goal(tables),
        "stock": lambda: _piles(tables),
        "turn": lambda: _turn(tables),
        "overlap": lambda: _overlap(tables),
        "covered": lambda: _covered(tables),
    }
    return words[field]()


def one_line(tables: RuleTables, summaries: Summaries) -> str:
    """A summary for a variant that gives none."""
    return Phrase.counted(
        "{count} card laid out; {needs}",
        "{count} cards laid out; {needs}",
        count=len(tables.covers),
        needs=what_a_move_needs(tables, summaries),
    )


def _rules(tables: RuleTables, summaries: Summaries) -> Iterator[str]:
    yield _deal(tables)
    if not tables.finds:
        yield Phrase("Remove them in sets.") if tables.groups else Phrase("Remove them in pairs.")
    yield _pairing(tables, summaries)
    if summaries.pairing == GO_TOGETHER:
        yield Phrase("These go together: {sets}.", sets=series(sets_by_faces(tables)))
    if not (tables.finds and _may_lie_anywhere(tables)):  # `finds` may well care where they lie
        yield _distance(tables, summaries)
    yield _values(tables)
    yield _lone_cards(tables)
    if any(tables.covers):
        yield Phrase("Only free cards can leave: a card is free when no other covers it.")
    if tables.hides_covered:
        yield _covered(tables)
    if tables.overlap:
        yield from (Phrase("There is one exception."), _overlap(tables))
    if tables.passes:
        yield from (_piles(tables), _turn(tables), _passes(tables))
    if tables.steps:
        yield from _refill(tables, summaries)
    yield _goal(tables)
    yield Phrase("You lose when no move is left.")


def _deal(tables: RuleTables) -> str:
    laid_out = Phrase.counted(
        "{count} card is laid out.", "{count} cards are laid out.", count=len(tables.covers)
    )
    waiting = Phrase.counted(
        "{count} more waits in the stock.",
        "{count} more wait in the stock.",
        count=tables.stock_size,
    )
    return sentences(laid_out, waiting) if tables.stock_size else laid_out


def _pairing(tables: RuleTables, summaries: Summaries) -> str:
    return as_sentence(what_a_move_needs(tables, summaries))


def _may_lie_anywhere(tables: RuleTables) -> bool:
    return tables.all_touch and not tables.joins


def _distance(tables: RuleTables, summaries: Summaries) -> str:
    if _may_lie_anywhere(tables):
        return Phrase("The cards may lie anywhere.")
    # Translators: a summary may be a plugin's English, so set it off with a colon.
    return Phrase("The cards must be {summary}.", summary=summaries.adjacency)


def _values(tables: RuleTables) -> str:
    ranks = sums.ranks if (sums := sums_of(tables)) else frozenset()
    if any(rank > TEN for rank in ranks):
        return Phrase("An ace is 1, a jack 11, a queen 12 and a king 13.")
    return Phrase("An ace is 1.") if 1 in ranks else ""


def _lone_cards(tables: RuleTables) -> str:
    alone = [card for card in tables.kinds if tables.leaves_alone(card)]
    if not alone:
        return ""
    # A card that could also leave with others is only picked by its first tap.
    if any(tables.has_company(tables.kinds[card]) for card in alone):
        return Phrase("These may also leave alone: {cards}.", cards=cards_in_words(tables, alone))
    if ranks := whole_ranks(tables, alone):
        # Translators: ranks are plural, such as "kings".
        return Phrase("{Ranks} leave alone, with one tap.", ranks=ranks)
    return Phrase("These leave alone, with one tap: {cards}.", cards=cards_in_words(tables, alone))


def _covered(tables: RuleTables) -> str:
    if tables.hides_covered:
        return Phrase("A covered card lies face down until it is free.")
    return Phrase("Covered cards lie face up.")


def _overlap(tables: RuleTables) -> str:
    if tables.overlap:
        return Phrase(
            "A card may pair with a free card that lies on it, if nothing else covers it."
        )
    return Phrase("Both cards of a pair must be free.")


def _refill(tables: RuleTables, summaries: Summaries) -> Iterator[str]:
    fills = [step.fills for step in tables.steps]
    if not tables.stock_size and all(fills):
        return
    if tables.auto_refill:
        # Translators: a summary may be a plugin's English, so set it off with a colon.
        yield Phrase("After every move, {summary}.", summary=summaries.refill)
    else:
        # Translators: a summary may be a plugin's English, so set it off with a colon.
        yield Phrase("When you deal, {summary}.", summary=summaries.refill)
        yield Phrase("You may deal once a card has left, even if moves remain.")
    if not tables.stock_size and any(fills):  # the summary speaks of one
        yield Phrase("This game has no stock, though.")


def _who_deals(tables: RuleTables) -> str:
    if tables.auto_refill:
        return Phrase("The refill follows every move by itself.")
    return Phrase("The gaps stay until you deal.")


def _piles(tables: RuleTables) -> str:
    if tables.face_down:
        return Phrase("The stock is face down, but the top card of the waste can be played.")
    return Phrase("The top cards of the stock and the waste can be played, also with each other.")


def _turn(tables: RuleTables) -> str:
    if tables.turn == 1:
        # Translators: Turn is the button.
        return Phrase("Turn moves the stock's top card onto the waste.")
    return Phrase.counted(
        "Turn moves up to {count} card onto the waste, and the last lies on top.",
        "Turn moves up to {count} cards onto the waste, and the last lies on top.",
        count=tables.turn,
    )


def _passes(tables: RuleTables) -> str:
    if tables.passes == 1:
        return Phrase("You go through the stock only once.")
    return sentences(
        # Translators: Again is the button.
        Phrase(
            "When the stock is empty, Again turns the waste over to make a new stock, in the same "
            "order."
        ),
        Phrase.counted(
            "You have {count} pass in all.", "You have {count} passes in all.", count=tables.passes
        ),
    )


def _goal(tables: RuleTables) -> str:
    only_layout = tables.layout_goal and tables.stock_size
    staying = [card for card, kind in tables.kinds.items() if not tables.can_leave(kind)]
    if tables.leftover:
        goal = Phrase.counted(
            "You win when at most {count} card is left.",
            "You win when at most {count} cards are left.",
            count=tables.leftover,
        )
    elif ranks := whole_ranks(tables, staying):
        # Translators: ranks are plural, such as "aces".
        goal = Phrase("{Ranks} never leave, and you win when only they remain.", ranks=ranks)
    elif staying:
        cards = cards_in_words(tables, staying)
        goal = Phrase("You win when only these remain: {cards}.", cards=cards)
    elif only_layout:
        goal = Phrase("You win when the layout is clear.")
    else:
        goal = Phrase("You win when every card is gone.")
    if not only_layout:
        return goal
    if tables.passes:
        return sentences(goal, Phrase("Cards in the stock and the waste need not leave."))
    return sentences(goal, Phrase("Cards in the stock need not leave."))


def _suits(tables: RuleTables, summaries: Summaries) -> str:
    """Empty where the cards show no suits, or a function may look at them."""
    if tables.faces or tables.has_functions:
        return ""
    if suit_matters(tables):
        return sentences(_YES, _pairing(tables, summaries))
    return sentences(_NO, Phrase("Only the rank counts, whatever the suit or colour."))


def _corners(tables: RuleTables, summaries: Summaries) -> str:
    """Empty where distance does not matter, a function decides, or no cards meet at a corner."""
    diagonals = {
        tables.touch(i, j)
        for (i, a), (j, b) in combinations(enumerate(tables.layout.places), 2)
        if abs(a.x - b.x) == abs(a.y - b.y) == 1
    }
    if not diagonals or tables.all_touch or tables.joins or tables.finds:
        return ""
    if diagonals == {True}:
        return sentences(_YES, Phrase("Two cards that meet only at a corner can pair."))
    # Translators: it answers "Do corners count?"
    answer = Phrase("Only some.") if True in diagonals else _NO
    return sentences(answer, _distance(tables, summaries))


def _stuck_stock(tables: RuleTables) -> str:
    if tables.stock_size and any(step.fills for step in tables.steps):
        return Phrase("New cards come only into gaps. When no card can leave, no gap can open.")
    return ""
