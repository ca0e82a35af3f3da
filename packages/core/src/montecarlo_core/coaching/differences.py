"""What a player could see that tells a better move from a worse one."""

from contextlib import suppress
from typing import NamedTuple

from montecarlo_core.coaching.words import Names, spelled
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.sampling import is_uncertain

_LONGEST_RUN = 6
_MOST_VIEWS = 300


class Difference(NamedTuple):
    """A sentence, and how many moves one had to look ahead to see that it is so."""

    text: str
    foresight: int


class _TooManyViews(Exception):
    pass


def visible_difference(
    rules: Rules, view: View, move: Move, better: Move, *, typed: bool = False, suits: bool = True
) -> Difference | None:
    """The simplest fact about the cards in sight that speaks for `better`, if there is one."""
    tables, names = tables_of(rules), Names(rules, view, typed, suits)
    if tables.passes and is_uncertain(view):
        return None  # its waste is a guess
    played, other = names.move(move), names.move(better)
    after_move, after_better = rules.after(view, move), rules.after(view, better)
    pairs, more_pairs = _removals(rules, after_move), _removals(rules, after_better)
    noun = "move" if tables.alone or tables.groups else "pair"

    if not better.is_deal and sorted(rules.cards(view, better)) not in pairs:
        if move.is_deal:
            return Difference(f"{other} could be taken before {played}, but not right after.", 1)
        if sorted(rules.cards(view, move)) in more_pairs:
            return Difference(f"{played} could have waited, but it splits up {other}.", 1)
    if not (move.is_deal or better.is_deal):
        if len(more_pairs) > len(pairs):
            few, more = spelled(len(pairs), noun), spelled(len(more_pairs), noun)
            return Difference(f"{played} leaves {few} in sight, and {other} leaves {more}.", 1)
        freed, more_freed = _freed(rules, view, after_move), _freed(rules, view, after_better)
        if more_freed > freed:
            few, more = spelled(freed, "card"), spelled(more_freed, "card")
            return Difference(f"{played} uncovers {few}, and {other} uncovers {more}.", 1)
    if tables.passes:
        return None  # a run of moves stops at the next turn, and so says little
    with suppress(_TooManyViews):
        runs = _Runs(rules)
        run = runs.longest(after_move, _LONGEST_RUN)
        # A deal takes no card, so the run after it must be one longer to be as good.
        needed = run + 1 + better.is_deal - move.is_deal
        if run < _LONGEST_RUN and runs.longest(after_better, needed) == needed > run:
            return Difference(
                f"The cards in sight give {'at most ' * (run > 0)}{spelled(run, noun)} after "
                f"{played}, but a run of {spelled(needed, noun)} after {other}.",
                needed + 1,
            )
    return None


def _removals(rules: Rules, view: View) -> list[list[Card]]:
    return [sorted(rules.cards(view, move)) for move in view.moves if not move.is_deal]


def _freed(rules: Rules, before: View, after: View) -> int:
    """How many cards of the layout were covered, and now are not."""
    return sum(bool(rules.covering(before, cell)) for cell in rules.free(after))


class _Runs:
    """Counts the removals that can follow one another without a card that is not in sight."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[View, int], int] = {}

    def longest(self, view: View, enough: int) -> int:
        """The length of the longest run, or `enough` if one is at least that long."""
        if (view, enough) not in self._known:
            if len(self._known) >= _MOST_VIEWS:
                raise _TooManyViews
            length = 0
            for move in view.moves:
                if length < enough:
                    own = int(not move.is_deal)
                    later = self.longest(self._rules.after(view, move), enough - own)
                    length = max(length, own + later)
            self._known[view, enough] = length
        return self._known[view, enough]
