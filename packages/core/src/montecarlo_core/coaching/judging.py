"""Judge one move of a game by what its player could see."""

from math import ceil, sqrt
from typing import NamedTuple

from montecarlo_core.coaching.chances import move_verdicts, sampler_for
from montecarlo_core.coaching.reviewed import Mark
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Verdict
from montecarlo_core.search.sampling import Tally

VERDICT_NODES = 30_000
_SAMPLE_NODES = 16_000
_TURNING_POINT_NODES = 120_000
_SUSPECT_FACTOR = 3  # a move that may be a mistake gets this many times the nodes
_NODES_PER_SEARCH = 3000
_FEWEST_SAMPLES, _MOST_SAMPLES = 64, 384
_MOST_RIVALS = 12  # some games offer hundreds of moves, most of them much alike
_MOST_UNDECIDED = 0.25  # with more shuffles undecided than this, no chance is given

# A rival is clearly better if it leads by both of these. The first keeps sampling noise from being
# called a mistake, and the second a difference too small to matter.
_CLEAR_STANDARD_ERRORS = 2.7
_CLEAR_GAIN = 0.05
_HOPEFUL_STANDARD_ERRORS = 1.0  # a rival is sampled on while this much more would give that gain


class Truth(NamedTuple):
    """Whether the game could really be won before and after a move, and a known win from before."""

    before: Verdict
    after: Verdict
    line: tuple[Move, ...] = ()

    @property
    def lost_the_win(self) -> bool:
        return (self.before, self.after) == (Verdict.WINNABLE, Verdict.UNWINNABLE)


class Judgement(NamedTuple):
    """A move as its player could see it. `better` is a move whose chance is clearly higher."""

    chance: float | None
    best_chance: float | None
    better: Move | None = None
    better_chance: float = 1.0
    winners: tuple[Move, ...] = ()  # the other moves that really win, the best-looking first
    all_alike: bool = False  # every move is known to have done the same, however the cards lie
    is_exact: bool = False  # no unseen card mattered
    mark: Mark | None = None


def judge(engine: Engine, position: Position, move: Move, truth: Truth) -> Judgement:
    view = engine.rules.view(position)
    verdicts = dict.fromkeys(view.moves, truth.before)
    if truth.before is Verdict.WINNABLE and len(view.moves) > 1:
        verdicts = move_verdicts(engine, position, VERDICT_NODES)
    verdicts |= dict.fromkeys(truth.line[:1], Verdict.WINNABLE) | {move: truth.after}
    if engine.order_matters(view):
        judged = _sampled(engine, view, move, verdicts, truth)
    else:
        judged = _exact(move, verdicts, truth)

    others = {verdict for other, verdict in verdicts.items() if other != move}
    judged = judged._replace(all_alike=judged.all_alike and others <= {truth.after})
    if truth.after is Verdict.WINNABLE and others == {Verdict.UNWINNABLE}:
        return judged._replace(mark=Mark.ONLY_MOVE, better=None)
    if judged.better:
        return judged._replace(mark=Mark.MISTAKE)
    is_unlucky = truth.lost_the_win and not judged.is_exact and judged.chance is not None
    return judged._replace(mark=Mark.BAD_LUCK) if is_unlucky else judged


def _winners(move: Move, verdicts: dict[Move, Verdict]) -> tuple[Move, ...]:
    return tuple(m for m, verdict in verdicts.items() if verdict is Verdict.WINNABLE and m != move)


def _exact(move: Move, verdicts: dict[Move, Verdict], truth: Truth) -> Judgement:
    chances = {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0, Verdict.UNKNOWN: None}
    winners = _winners(move, verdicts) if truth.lost_the_win else ()
    return Judgement(
        chances[truth.after],
        chances[truth.before],
        better=winners[0] if winners else None,
        winners=winners,
        all_alike=truth.after is not Verdict.UNKNOWN,
        is_exact=True,
    )


def _rivals(move: Move, verdicts: dict[Move, Verdict]) -> list[Move]:
    """The other moves, or some spread evenly over them. Those that really win are preferred."""
    others = [other for other in verdicts if other != move]
    winning = list(_winners(move, verdicts))
    pool = winning if winning and len(others) > _MOST_RIVALS else others
    return pool[:: ceil(len(pool) / _MOST_RIVALS) or 1]


def _sampled(
    engine: Engine, view: View, move: Move, verdicts: dict[Move, Verdict], truth: Truth
) -> Judgement:
    """Sample in rounds, and drop each rival once it cannot be clearly better."""
    budget = _TURNING_POINT_NODES if truth.lost_the_win else _SAMPLE_NODES
    fewest = _MOST_SAMPLES if truth.lost_the_win else _FEWEST_SAMPLES
    rivals = _rivals(move, verdicts)
    share = _SUSPECT_FACTOR * budget // (SAMPLES_PER_ROUND * (len(rivals) + 1))
    sampler = sampler_for(engine, view, min(share, _NODES_PER_SEARCH))
    own, *others = (sampler.tallies[each] for each in (move, *rivals))

    def gain(rival: Tally, standard_errors: float = 0.0) -> float:
        better, worse = _compare(rival, own)
        return (better - worse + standard_errors * sqrt(better + worse + 1)) / rival.samples

    def is_hopeful(rival: Tally, _: Tally) -> bool:
        return gain(rival, _HOPEFUL_STANDARD_ERRORS) >= _CLEAR_GAIN

    for _, (_, *left) in sampler.race([own, *others], is_hopeful, against=own):
        is_suspect = any(gain(rival) >= _CLEAR_GAIN for rival in left)
        is_plain = any(gain(rival, -_CLEAR_STANDARD_ERRORS) >= _CLEAR_GAIN for rival in left)
        if (
            own.samples >= _MOST_SAMPLES
            or sampler.nodes >= budget * (_SUSPECT_FACTOR if is_suspect and not is_plain else 1)
            or (own.samples >= fewest and (is_plain or not left))
        ):
            break

    clear = [r for r in left if gain(r) >= _CLEAR_GAIN and gain(r, -_CLEAR_STANDARD_ERRORS) > 0]
    # A player who retries with the better move should win by it, where one that clear does.
    best = max(clear, key=lambda r: (verdicts[r.move] is Verdict.WINNABLE, gain(r)), default=None)
    looks = {rival.move: gain(rival) for rival in others} | ({best.move: 2.0} if best else {})
    winners = sorted(_winners(move, verdicts), key=lambda winner: -looks.get(winner, -1.0))
    is_known = bool(best) or own.undecided_share <= _MOST_UNDECIDED
    best_chance = min(own.chance + max([0.0, *map(gain, clear or left)]), 1.0)
    return Judgement(
        own.chance if is_known else None,
        best_chance if is_known else None,
        better=best.move if best else None,
        better_chance=min(own.chance + gain(best), 1.0) if best else 1.0,
        winners=tuple(winners),
        all_alike=own.undecided_share < 1 and all(_compare(r, own) == (0, 0) for r in others),
    )


def _compare(rival: Tally, own: Tally) -> tuple[int, int]:
    """In how many of their shared shuffles the rival surely did better, and in how many worse.

    An undecided search never counts for the rival, so it cannot make the move played look bad.
    """
    shared = (1 << min(own.samples, rival.samples)) - 1
    better = rival.won & ~own.not_lost
    worse = (own.won & ~rival.won) | (own.not_lost & ~rival.not_lost)
    return (better & shared).bit_count(), (worse & shared).bit_count()
