"""Judge one move of a game by what its player could see."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil, sqrt
from typing import NamedTuple

from montecarlo_core.coaching.chances import move_verdicts, sampler_for
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.printing import listed
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Verdict
from montecarlo_core.search.sampling import Tally

_VERDICT_NODES = 30_000
_SAMPLE_NODES = 16_000
_TURNING_POINT_NODES = 120_000
_SUSPECT_FACTOR = 3  # a move that may be a mistake gets this many times the nodes
_NODES_PER_SEARCH = 3000
_FEWEST_SAMPLES, _MOST_SAMPLES = 64, 384
_MOST_RIVALS = 12  # some games offer hundreds of moves, most of them much alike
_MOST_UNDECIDED = 0.25  # with more orders undecided than this, no chance is given

# A rival is clearly better if it leads by both of these. The first keeps sampling noise from being
# called a mistake, and the second a difference too small to matter.
_CLEAR_STANDARD_ERRORS = 2.7
_CLEAR_GAIN = 0.05
_HOPEFUL_STANDARD_ERRORS = 1.0  # a rival is sampled on while this much more would give that gain


class Mark(StrEnum):
    ONLY_MOVE = "only-move"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"

    @property
    def symbol(self) -> str:
        return {Mark.ONLY_MOVE: "!", Mark.MISTAKE: "?", Mark.BAD_LUCK: "~"}[self]


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A move, counted from 1, and the position before it. `better` comes with a mistake.

    `chance` is as in `analyse`. It is None until the move is judged, or if it cannot be told.
    """

    number: int
    position: Position
    move: Move
    chance: float | None = None
    mark: Mark | None = None
    better: Move | None = None
    sentence: str = ""


class Truth(NamedTuple):
    """Whether the game could really be won before and after a move."""

    before: Verdict
    after: Verdict

    @property
    def lost_the_win(self) -> bool:
        return self == (Verdict.WINNABLE, Verdict.UNWINNABLE)


class _Odds(NamedTuple):
    """A move as its player could see it. `gain` is the lead in chance of the `better` move."""

    chance: float | None
    better: Move | None = None
    gain: float = 0.0
    all_alike: bool = False  # every move is known to have done the same in every order
    is_exact: bool = False  # no unseen card mattered


def judge(engine: Engine, played: ReviewedMove, truth: Truth) -> tuple[ReviewedMove, bool]:
    """The move with its judgement, and whether every other move was just as good."""
    position, move = played.position, played.move
    view = engine.rules.view(position)
    verdicts = dict.fromkeys(view.moves, truth.before)
    if truth.before is Verdict.WINNABLE and len(view.moves) > 1:
        verdicts = move_verdicts(engine, position, _VERDICT_NODES)
    verdicts[move] = truth.after
    if engine.order_matters(view):
        odds = _sampled_odds(engine, view, move, verdicts, truth)
    else:
        odds = _exact_odds(move, verdicts)

    others = {verdict for other, verdict in verdicts.items() if other != move}
    mark = None
    if truth.after is Verdict.WINNABLE and others == {Verdict.UNWINNABLE}:
        mark = Mark.ONLY_MOVE
    elif odds.better:
        mark = Mark.MISTAKE
    elif truth.lost_the_win and not odds.is_exact and odds.chance is not None:
        mark = Mark.BAD_LUCK
    better = odds.better if mark is Mark.MISTAKE else None
    judged = replace(played, chance=odds.chance, mark=mark, better=better)
    judged = replace(judged, sentence=_sentence(engine.rules, judged, truth, odds))
    return judged, odds.all_alike and others <= {truth.after}


def _exact_odds(move: Move, verdicts: dict[Move, Verdict]) -> _Odds:
    if verdicts[move] is Verdict.UNKNOWN:
        return _Odds(None)
    if verdicts[move] is Verdict.WINNABLE:
        return _Odds(1.0, all_alike=True, is_exact=True)
    winning = (other for other, verdict in verdicts.items() if verdict is Verdict.WINNABLE)
    return _Odds(0.0, next(winning, None), 1.0, all_alike=True, is_exact=True)


def _rivals(move: Move, verdicts: dict[Move, Verdict]) -> list[Move]:
    """The other moves, or some spread evenly over them. Those that really win are preferred."""
    others = [other for other in verdicts if other != move]
    winning = [other for other in others if verdicts[other] is Verdict.WINNABLE]
    pool = winning if winning and len(others) > _MOST_RIVALS else others
    return pool[:: ceil(len(pool) / _MOST_RIVALS) or 1]


def _sampled_odds(
    engine: Engine, view: View, move: Move, verdicts: dict[Move, Verdict], truth: Truth
) -> _Odds:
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
    undecided = own.undecided_share
    return _Odds(
        own.chance if best or undecided <= _MOST_UNDECIDED else None,
        best.move if best else None,
        gain(best) if best else 0.0,
        all_alike=undecided < 1 and all(_compare(rival, own) == (0, 0) for rival in others),
    )


def _compare(rival: Tally, own: Tally) -> tuple[int, int]:
    """In how many of their shared shuffles the rival surely did better, and in how many worse.

    An undecided search never counts for the rival, so it cannot make the move played look bad.
    """
    shared = (1 << min(own.samples, rival.samples)) - 1
    better = rival.won & ~own.not_lost
    worse = (own.won & ~rival.won) | (own.not_lost & ~rival.not_lost)
    return (better & shared).bit_count(), (worse & shared).bit_count()


def _sentence(rules: Rules, played: ReviewedMove, truth: Truth, odds: _Odds) -> str:
    def named(move: Move) -> str:
        labels = listed(rules.cards(played.position, move))
        return f"{move} ({labels})" if labels else str(move)

    opening = f"Move {played.number}, {named(played.move)},"
    if played.mark is Mark.ONLY_MOVE:
        return f"{opening} was the only move that kept the win."
    if truth.lost_the_win and not played.mark:
        return f"{opening} lost the deal, but is too hard for the solver to judge."
    if odds.chance is None:
        return f"{opening} is too hard for the solver to judge."
    if odds.better and odds.is_exact:
        return f"{opening} was a mistake: it lost the deal, and {named(odds.better)} wins."
    chance = f"{odds.chance:.0%}"
    if odds.better:
        rival = f"{min(odds.chance + odds.gain, 1):.0%} for {named(odds.better)}"
        return f"{opening} was a mistake: its chance was {chance}, against {rival}.{_cost(truth)}"
    if played.mark is Mark.BAD_LUCK:
        return (
            f"{opening} was bad luck: its chance was {chance} and no move looked clearly "
            "better, but the unseen cards lay wrong."
        )
    return f"{opening} left a chance of {chance}."


def _cost(truth: Truth) -> str:
    if truth.lost_the_win:
        return " It lost the deal."
    if truth.after is Verdict.WINNABLE:
        return " It did no harm this time."
    return " The deal was already lost." if truth.before is Verdict.UNWINNABLE else ""
