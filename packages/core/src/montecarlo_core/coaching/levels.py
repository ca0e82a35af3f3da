"""Easy, medium and hard deals, by how well random play does compared with other deals."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from montecarlo_core.coaching.known_thresholds import (
    Ease,
    Thresholds,
    known_thresholds,
    remember_thresholds,
)
from montecarlo_core.coaching.thresholds import SHIPPED
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.engines import EngineAtHand
from montecarlo_core.search.shape import has_queue_path

_NODES_PER_DEAL = 10_000  # a deal that needs more is passed over when there are others to take

# The sample that places the thresholds. It ends early for rules that are slow or seldom won.
_SAMPLE_SEEDS = range(1_000_001, 1_010_001)
_FEWEST_DEALS = 9
_ALIKE_DEALS = 30  # when the first so many rate the same, there is no need to go on

OnProgress = Callable[[float], None]  # it is given the share of the work that is done


class _Care(NamedTuple):
    playouts: int  # the random games that rate one deal
    deals: int  # the winnable deals in the sample
    nodes: int = 2_000_000  # to look for those


_THOROUGH = _Care(playouts=200, deals=150)
_QUICK = _Care(playouts=80, deals=30)  # for slow rules, which are measured while a player waits
_HASTY = _Care(playouts=16, deals=15, nodes=400_000)  # for rules that need the plain search


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class NoLevels(InputError):
    """The deals of some rules cannot be sorted into levels."""


class _Cancelled(Exception):
    pass


def difficulty(
    rules: Rules,
    position: Position,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    cancel: Cancel | None = None,
    progress: OnProgress | None = None,
) -> Difficulty | None:
    """Which third of these rules' winnable deals a position is like; None if no win is known.

    Where the deals do not differ, each winnable one is easy. Rules that are not built in are
    first measured, and `progress` gets the share of that which is done. The result is kept in the
    data folder, so this happens once. The answer is None too once `cancel()` is true.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> print(difficulty(rules, rules.deal(9)), difficulty(rules, rules.deal(10)))
    easy None
    """
    engine = EngineAtHand(rules, cancel)
    try:
        ease = _ease(engine, position)
        if not ease[0] and engine.solve(position, max_nodes).verdict is not Verdict.WINNABLE:
            return None
        return _level(ease, _thresholds(engine, progress))
    except _Cancelled:
        return None


def level_of_winnable(
    engine: Engine, position: Position, progress: OnProgress | None
) -> Difficulty | None:
    """`difficulty`, for a position that is already proven winnable."""
    try:
        return _level(_ease(engine, position), _thresholds(engine, progress))
    except _Cancelled:
        return None


def seed_of_level(
    rules: Rules,
    level: Difficulty | str,
    seeds: Iterable[int],
    *,
    cancel: Cancel | None = None,
    progress: OnProgress | None = None,
) -> int | None:
    """The first of `seeds` with a winnable deal of this level; None if cancelled or none has."""
    engine = EngineAtHand(rules, cancel)
    try:
        if not (thresholds := _thresholds(engine, progress)):
            raise NoLevels(Phrase("the winnable deals of {game} are all alike", game=rules.title))
        for tried, seed in enumerate(seeds):
            if progress:  # nobody knows how many seeds it will take, so the share only nears 1
                progress(tried / (tried + len(Difficulty)))
            position = rules.deal(seed)
            is_winnable, _ = _try_to_win(engine, position)
            if is_winnable and _level(_ease(engine, position), thresholds) == level:
                return seed
    except _Cancelled:
        pass
    return None


def has_levels(rules: Rules) -> bool | None:
    """Whether the deals differ in difficulty; None if that has not been measured yet."""
    try:
        return bool(known_thresholds(rules.fingerprint))
    except KeyError:
        return None


def thresholds_of(rules: Rules, progress: OnProgress | None = None) -> Thresholds | None:
    """Where the levels part, measured if need be; None if the deals do not differ."""
    return _thresholds(EngineAtHand(rules), progress)


def measure_thresholds(engine: Engine, progress: OnProgress | None = None) -> Thresholds | None:
    """Rate a fixed sample of winnable deals, and cut it into thirds."""
    eases: list[Ease] = []
    care, spent = _care_for(engine.rules), 0
    for tried, seed in enumerate(_SAMPLE_SEEDS, 1):
        position = engine.rules.deal(seed)
        is_winnable, nodes = _try_to_win(engine, position)
        spent += nodes
        if is_winnable:
            eases.append(_ease(engine, position))
        done = max(len(eases) / care.deals, spent / care.nodes, tried / len(_SAMPLE_SEEDS))
        if progress:
            progress(min(done, 1.0))
        if done >= 1 or (len(eases) == _ALIKE_DEALS and len(set(eases)) == 1):
            break
    if len(eases) < _FEWEST_DEALS:
        return None
    eases.sort()
    medium, easy = eases[len(eases) // 3], eases[2 * len(eases) // 3]
    return (medium, easy) if eases[0] < medium < easy else None


def _thresholds(engine: Engine, progress: OnProgress | None) -> Thresholds | None:
    rules = engine.rules
    if has_levels(rules) is None:
        remember_thresholds(rules.fingerprint, measure_thresholds(engine, progress))
    return known_thresholds(rules.fingerprint)


def _care_for(rules: Rules) -> _Care:
    if not tables_of(rules).fits_kernel:
        return _HASTY
    return _THOROUGH if rules.fingerprint in SHIPPED or has_queue_path(rules) else _QUICK


def _level(ease: Ease, thresholds: Thresholds | None) -> Difficulty:
    if not thresholds or ease >= thresholds[1]:
        return Difficulty.EASY
    return Difficulty.MEDIUM if ease >= thresholds[0] else Difficulty.HARD


def _try_to_win(engine: Engine, position: Position) -> tuple[bool, int]:
    """Whether a short search finds moves that win, and its nodes."""
    solution = engine.solve(position, _NODES_PER_DEAL)
    if engine.is_cancelled():
        raise _Cancelled
    return bool(solution.moves), solution.nodes


def _ease(engine: Engine, position: Position) -> Ease:
    wins, left = engine.play_randomly(position, _care_for(engine.rules).playouts)
    if engine.is_cancelled():
        raise _Cancelled
    return wins, -left
