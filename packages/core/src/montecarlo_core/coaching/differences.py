"""What a player could see that tells a better move from a worse one."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.sampling import is_uncertain

_LONGEST_RUN = 6
_MOST_VIEWS = 300


class Gain(Enum):
    """What speaks for the better move."""

    NOW_OR_NEVER = auto()  # it cannot be made right after the other
    MORE_MOVES = auto()
    MORE_UNCOVERED = auto()
    LONGER_RUN = auto()


@dataclass(frozen=True, slots=True)
class Difference:
    """`count` is what the worse move gets of the `gain`. The better one gets at least `more`."""

    gain: Gain
    text: str
    count: int = 0
    more: int = 0

    @property
    def foresight(self) -> int:
        """How many moves one had to look ahead to see it."""
        return self.more + 1 if self.gain is Gain.LONGER_RUN else 1


class _CannotCount(Exception):
    pass


def visible_difference(
    rules: Rules, view: View, move: Move, better: Move, *, typed: bool = False, suits: bool = True
) -> Difference | None:
    """The simplest fact about the cards in sight that speaks for `better`, if there is one."""
    if tables_of(rules).passes and is_uncertain(view):
        return None  # its waste is a guess
    with suppress(_CannotCount):
        if found := _simplest_gain(rules, view, move, better):
            gain, count, more = found
            names = Names(rules, view, typed, suits)
            return Difference(gain, _in_words(names, move, better, *found), count, more)
    return None


def _simplest_gain(
    rules: Rules, view: View, move: Move, better: Move
) -> tuple[Gain, int, int] | None:
    after_move, after_better = _after(rules, view, move), _after(rules, view, better)
    pairs, more_pairs = _removals(rules, after_move), _removals(rules, after_better)
    could_wait = move.is_deal or sorted(rules.cards(view, move)) in more_pairs
    if could_wait and not better.is_deal and sorted(rules.cards(view, better)) not in pairs:
        return Gain.NOW_OR_NEVER, 0, 0
    if not (move.is_deal or better.is_deal):
        if len(more_pairs) > len(pairs):
            return Gain.MORE_MOVES, len(pairs), len(more_pairs)
        freed, more_freed = _freed(rules, view, after_move), _freed(rules, view, after_better)
        if more_freed > freed:
            return Gain.MORE_UNCOVERED, freed, more_freed
    if tables_of(rules).passes:
        return None  # a run of moves stops at the next turn, and so says little
    runs = _Runs(rules)
    run = runs.longest(after_move, _LONGEST_RUN)
    # A deal takes no card, so the run after it must be one longer to be as good.
    needed = run + 1 + better.is_deal - move.is_deal
    if run < _LONGEST_RUN and runs.longest(after_better, needed) == needed > run:
        return Gain.LONGER_RUN, run, needed
    return None


def _in_words(names: Names, move: Move, better: Move, gain: Gain, count: int, more: int) -> str:
    both = {"move": names.move(move), "better": names.move(better)}
    if gain is Gain.NOW_OR_NEVER:
        return sentences(
            Phrase("Right after {move}, you cannot take {better}.", **both),
            "" if move.is_deal else Phrase("In the other order, you can take both."),
        )
    values = {**both, "count": count, "more": more}
    if gain is Gain.MORE_MOVES:
        return Phrase("Moves in sight: {count} after {move}, but {more} after {better}.", **values)
    if gain is Gain.MORE_UNCOVERED:
        return Phrase("Cards uncovered: {count} by {move}, but {more} by {better}.", **values)
    return Phrase(
        "Moves in a row with the cards in sight: {count} after {move}, "
        "but at least {more} after {better}.",
        **values,
    )


def _after(rules: Rules, view: View, move: Move) -> View:
    """A plugin's function cannot say what is legal while a card that shows is not known."""
    after = rules.after(view, move)
    if tables_of(rules).has_functions and after.unknown != rules.face_down(after):
        raise _CannotCount
    return after


def _removals(rules: Rules, view: View) -> list[list[Card]]:
    return [sorted(rules.cards(view, move)) for move in view.moves if not move.is_deal]


def _freed(rules: Rules, before: View, after: View) -> int:
    """How many cards of the layout were covered, and now are not."""
    filled = {*rules.free(after), *after.unknown}
    return sum(bool(rules.covering(before, c)) and not rules.covering(after, c) for c in filled)


class _Runs:
    """Counts the removals that can follow one another without a card that is not in sight."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[View, int], int] = {}

    def longest(self, view: View, enough: int) -> int:
        """The length of the longest run, or `enough` if one is at least that long."""
        if (view, enough) not in self._known:
            if len(self._known) >= _MOST_VIEWS:
                raise _CannotCount
            length = 0
            for move in view.moves:
                if length < enough:
                    own = int(not move.is_deal)
                    later = self.longest(_after(self._rules, view, move), enough - own)
                    length = max(length, own + later)
            self._known[view, enough] = length
        return self._known[view, enough]
