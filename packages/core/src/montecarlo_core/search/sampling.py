"""The chances of a position's moves, from shuffles of the cards that nobody has seen."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, advance_of, tables_of
from montecarlo_core.rules.views import position_of
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Samples, Verdict
from montecarlo_core.search.nodes import Drand48, encode_move, node_of_view


@dataclass(frozen=True)
class UncertainView(View):
    """A view of a game that was joined in the middle, so nobody knows which cards have left.

    The game is as likely to be any of the `possibilities`. They show the same cards, and differ
    in those that are unseen or buried in a pile. They are a sample, so they prove nothing.
    """

    possibilities: tuple[View, ...] = ()


def uncertain(views: Iterable[View]) -> View:
    """One view that stands for all of these. Its own fields are those of the first."""
    possibilities = tuple(views)
    return UncertainView(**vars(possibilities[0]), possibilities=possibilities)


def is_uncertain(state: Position | View) -> bool:
    return isinstance(state, UncertainView)


def unseen_cards_matter(engine: Engine, view: View) -> bool:
    """False if every position that the view could be plays alike."""
    return is_uncertain(view) or engine.order_matters(view)


def possible_position(rules: Rules, view: View, unseen: Sequence[Card] | None = None) -> Position:
    """The position that a view is if the unseen cards lie in this order, or else sorted.

    They go to the face-down cells, and then to the stock.
    """
    if view.unknown != rules.face_down(view):
        raise InputError("this view has face-up cards that are not known yet")
    return position_of(tables_of(rules), view, view.unseen if unseen is None else unseen)


@dataclass(eq=False, slots=True)
class Tally:
    """How one move has done. `won` and `undecided` are bit masks, with a bit for each shuffle."""

    move: Move
    code: int  # the move as the engine takes it
    samples: int = 0
    won: int = 0
    undecided: int = 0

    @property
    def chance(self) -> float:
        """A shuffle on which the search ran out of budget counts as half a win."""
        return self.won.bit_count() / self.samples + self.undecided_share / 2

    @property
    def undecided_share(self) -> float:
        return self.undecided.bit_count() / self.samples

    @property
    def not_lost(self) -> int:
        return self.won | self.undecided


class Sampler:
    """Solves a position after each of its moves, in rounds of shuffles of the unseen cards.

    All moves meet the same shuffles, so the difference between two is known far better than
    the chance of either. Each round's seed is the checksum of `salt`, begun from the last seed.
    """

    def __init__(
        self, engine: Engine, view: View, nodes_per_search: int, salt: bytes, seed: int = 0
    ) -> None:
        self.nodes = 0
        self.tallies = {move: Tally(move, encode_move(engine.tables, move)) for move in view.moves}
        self._engine, self._view, self._node = engine, view, node_of_view(engine.tables, view)
        self._nodes_per_search, self._salt, self._seed = nodes_per_search, salt, seed

    def race(
        self,
        runners: list[Tally],
        could_beat: Callable[[Tally, Tally], bool],
        against: Tally | None = None,
    ) -> Iterator[tuple[Tally, list[Tally]]]:
        """Sample round after round, and drop each runner once it cannot beat the move to beat.

        That move is `against`, or else whichever leads. After each round this yields it, with the
        runners that are left, itself among them. The race ends when the engine is cancelled.
        """
        while True:
            self._sample(runners)
            to_beat = against or max(runners, key=_points)
            runners = [each for each in runners if each is to_beat or could_beat(each, to_beat)]
            yield to_beat, runners
            if self._engine.is_cancelled():
                return

    def _sample(self, tallies: list[Tally]) -> None:
        view = self._view
        self._seed = zlib.crc32(self._salt, self._seed)
        if isinstance(view, UncertainView):
            fresh = self._search_possibilities(view.possibilities, tallies)
        elif view.unknown or not self._engine.tables.fits_kernel:
            fresh = self._search_possibilities([view], tallies)
        else:
            codes = [tally.code for tally in tallies]
            fresh = self._engine.search_orders(
                self._node, len(view.unseen), codes, self._nodes_per_search, self._seed
            )
        self.nodes += fresh.nodes * self._engine.node_cost
        for tally, won, undecided in zip(tallies, fresh.won, fresh.undecided, strict=True):
            tally.won |= won << tally.samples
            tally.undecided |= undecided << tally.samples
            tally.samples += SAMPLES_PER_ROUND

    def _search_possibilities(self, views: Sequence[View], tallies: list[Tally]) -> Samples:
        """A round in which each shuffle is of a view drawn afresh, and is solved as a position."""
        engine, rng, advance = self._engine, Drand48(self._seed), advance_of(self._engine.rules)
        won, undecided, nodes = [0] * len(tallies), [0] * len(tallies), 0
        for shuffle in range(SAMPLES_PER_ROUND):
            view = views[rng.below(len(views))]
            cards = list(view.unseen)
            shuffled = [cards.pop(rng.below(count)) for count in range(len(cards), 0, -1)]
            position = possible_position(engine.rules, view, shuffled)
            for index, tally in enumerate(tallies):
                after = advance(position, tally.move)
                solution = engine.solve(after, self._nodes_per_search)
                won[index] |= (solution.verdict is Verdict.WINNABLE) << shuffle
                undecided[index] |= (solution.verdict is Verdict.UNKNOWN) << shuffle
                nodes += solution.nodes + 1  # a move that wins at once must use some budget too
        return Samples(won, undecided, nodes)


def _points(tally: Tally) -> int:
    return tally.won.bit_count() + tally.not_lost.bit_count()
