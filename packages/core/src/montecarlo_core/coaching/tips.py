"""Tips for a player, chosen by the shape of the rules and never by their name.

benchmarks/habits.py measures each habit, and docs/how-to-win.md has what it gains. A tip is
shown only for the kinds of game in which it gained.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RuleTables

_CORNERS = Phrase(
    "A corner is enough: cards that meet only at a corner are a pair too, and easy to miss."
)
_FIRST_PAIR = Phrase(
    "The pair that you take first changes who meets after the slide. Picture the slide, and take "
    "the pair that leaves the most pairs in sight."
)
_BEFORE_DEALING = Phrase(
    "The pairs that you take change who meets after the slide. Picture it before you deal, and "
    "leave a pair alone if that brings more pairs together."
)
_PAIRS_BEFORE_DEALING = Phrase("If you cannot picture the slide, take every pair before you deal.")
_CARD_BETWEEN = Phrase(
    "A match one place apart in a row usually meets when the card between them leaves, so take "
    "that card early."
)
_SIDE_BY_SIDE = Phrase(
    "Take pairs that lie in two rows first, since the slide can part them. A pair that lies side "
    "by side usually stays together, so keep it for when you are stuck."
)
_FROM_THE_BOTTOM = Phrase(
    "When in doubt, start from the bottom: the cards before a gap do not move."
)
_LONE_CARDS = Phrase("Keep a card that leaves alone until you have no pair: it is a move in hand.")
_MOST_IN_SIGHT = Phrase(
    "Look one move ahead, and make the move that leaves the most moves in sight."
)
_PLAN_THE_ENDING = Phrase(
    "Once you have seen every card and about twelve are left, stop and plan to the end."
)
_DEEPEST_FIRST = Phrase(
    "Take the cards that cover the most others first. A card that covers nothing can wait until "
    "you need it."
)
_OVER_ITS_MATCH = Phrase(
    "Look for a card that lies over one of its own matches. It needs a different partner, so give "
    "it the first one that comes."
)
_KEEP_PILE_PAIRS = Phrase(
    "Do not pair the stock with the waste. Only the layout must go, and it may need those cards."
)
_FEWEST_CARDS = Phrase(
    "Take the set with the fewest cards. That keeps the cards that fit into most sets."
)
_NO_CHOICE = Phrase(
    "The order of your moves changes nothing here: the deal decides, so take any move."
)


def tips_for(rules: Rules) -> tuple[str, ...]:
    """The variant's own tips, and then those that fit the shape of its rules. There may be none."""
    return (*rules.variant.tips, *_fitting_tips(tables_of(rules)))


def order_never_matters(tables: RuleTables) -> bool:
    """True only if every order of moves ends alike: each card has one way to leave, at any time."""
    if not tables.fits_kernel or not tables.all_touch or any(tables.covers) or tables.passes:
        return False
    # If only some places are refilled, or only the layout must go, the choice of place matters.
    places_are_alike = not tables.layout_goal and all(
        len(step.cells) == len(tables.neighbours) for step in tables.steps if step.fills
    )
    return places_are_alike and max(_ways_to_leave(tables).values()) == 1


def _fitting_tips(tables: RuleTables) -> Iterator[str]:
    if not tables.fits_kernel:
        return  # the tables do not tell the shape of such a game
    if any(tables.covers):
        yield from _tips_with_covers(tables)
    elif not tables.passes:
        yield from _tips_without_distance(tables) if tables.all_touch else _tips_on_a_grid(tables)


def _tips_on_a_grid(tables: RuleTables) -> Iterator[str]:
    slides = [step.cells for step in tables.steps if not step.fills]
    slides_in_reading_order = tuple(range(len(tables.neighbours))) in slides
    if _always_touch(tables, across=1, down=1):
        yield _CORNERS
    if not slides:
        yield _MOST_IN_SIGHT
        return
    if not tables.auto_refill:
        yield from (_BEFORE_DEALING, _PAIRS_BEFORE_DEALING)
    elif tables.steps[0].fills:  # nothing slides until the stock is empty
        yield _MOST_IN_SIGHT
    else:
        yield _FIRST_PAIR
        if tables.alone:
            yield _LONE_CARDS
        if slides_in_reading_order and _always_touch(tables, across=1, down=0):
            if not _always_touch(tables, across=2, down=0):
                yield _CARD_BETWEEN
            if not tables.alone:
                yield from (_SIDE_BY_SIDE, _FROM_THE_BOTTOM)
    yield _PLAN_THE_ENDING


def _tips_with_covers(tables: RuleTables) -> Iterator[str]:
    yield _DEEPEST_FIRST
    # A deal that keeps ranks apart puts no card over its match, and one face down shows none.
    if not (any(tables.avoid_rank_of) or tables.overlap or tables.hides_covered):
        yield _OVER_ITS_MATCH
    if not tables.hides_covered:
        yield _MOST_IN_SIGHT
    if tables.passes > 1 and tables.layout_goal and not tables.face_down:
        yield _KEEP_PILE_PAIRS
    if tables.passes > 1 and not tables.layout_goal:
        yield _PLAN_THE_ENDING


def _tips_without_distance(tables: RuleTables) -> Iterator[str]:
    """For games in which any free cards can leave together, wherever they lie."""
    ways_to_leave = _ways_to_leave(tables)
    if order_never_matters(tables):
        yield _NO_CHOICE
    elif any(ways_to_leave[kind] > 1 for group in tables.groups for kind in group):
        yield _FEWEST_CARDS


def _ways_to_leave(tables: RuleTables) -> Counter[int]:
    """For each kind of card."""
    ways = Counter(chain.from_iterable(map(set, tables.groups)))
    for kind, partners in enumerate(tables.partners):
        ways[kind] += partners.bit_count() + (tables.alone >> kind & 1)
    return ways


def _always_touch(tables: RuleTables, across: int, down: int) -> bool:
    """Whether some places lie this far apart, and all that do are close enough to pair."""
    touching = {
        tables.touch(i, j)
        for (i, a), (j, b) in combinations(enumerate(tables.layout.places), 2)
        if (abs(a.x - b.x), abs(a.y - b.y)) == (across, down)
    }
    return touching == {True}
