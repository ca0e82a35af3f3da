"""Easy, medium and hard deals: how well random play does, against other deals of the rules."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from montecarlo_core.coaching.thresholds import SHIPPED
from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.python_engine import PythonEngine

_PLAYOUTS = 200
_NODES_PER_DEAL = 10_000  # a deal that needs more is passed over when there are others to take

# The sample that places the thresholds. It ends early for rules that are slow or seldom won.
_SAMPLE_SEEDS = range(1_000_001, 1_010_001)
_SAMPLE_DEALS = 150
_SAMPLE_NODES = 2_000_000
_FEWEST_DEALS = 9
_ALIKE_DEALS = 30  # when the first so many rate the same, there is no need to go on

# The playouts won, then minus the cards that all of them left. The second tells deals apart in
# games that random play hardly ever wins.
Ease = tuple[int, int]
Thresholds = tuple[Ease, Ease]
Progress = Callable[[float], None]

_known: dict[str, Thresholds | None] = dict(SHIPPED)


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
    progress: Progress | None = None,
) -> Difficulty | None:
    """Which third of these rules' winnable deals a position is like; None if no win is known.

    Where the deals do not differ, each winnable one is easy. Rules that are not built in are
    first measured, once in a process, and `progress` gets the share of that which is done. The
    answer is None too once `cancel()` is true.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> print(difficulty(rules, rules.deal(9)), difficulty(rules, rules.deal(10)))
    easy None
    """
    engine = PythonEngine(rules, cancel)
    try:
        ease = _ease(engine, position)
        if not ease[0] and engine.solve(position, max_nodes).verdict is not Verdict.WINNABLE:
            return None
        return _level(ease, _thresholds(engine, progress))
    except _Cancelled:
        return None


def level_of_winnable(
    engine: Engine, position: Position, progress: Progress | None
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
    progress: Progress | None = None,
) -> int | None:
    """The first of `seeds` with a winnable deal of this level; None if cancelled or none has."""
    engine = PythonEngine(rules, cancel)
    try:
        if not (thresholds := _thresholds(engine, progress)):
            raise NoLevels(f"the winnable deals of {rules.title} do not differ in difficulty")
        for tried, seed in enumerate(seeds):
            if progress:  # a search has no known end, so this only creeps toward it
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
    return bool(_known[rules.fingerprint]) if rules.fingerprint in _known else None


def measure_thresholds(engine: Engine, progress: Progress | None = None) -> Thresholds | None:
    """Rate a fixed sample of winnable deals, and cut it into thirds."""
    eases: list[Ease] = []
    spent = 0
    for tried, seed in enumerate(_SAMPLE_SEEDS, 1):
        position = engine.rules.deal(seed)
        is_winnable, nodes = _try_to_win(engine, position)
        spent += nodes
        if is_winnable:
            eases.append(_ease(engine, position))
        done = max(len(eases) / _SAMPLE_DEALS, spent / _SAMPLE_NODES, tried / len(_SAMPLE_SEEDS))
        if progress:
            progress(min(done, 1.0))
        if done >= 1 or (len(eases) == _ALIKE_DEALS and len(set(eases)) == 1):
            break
    if len(eases) < _FEWEST_DEALS:
        return None
    eases.sort()
    medium, easy = eases[len(eases) // 3], eases[2 * len(eases) // 3]
    return (medium, easy) if eases[0] < medium < easy else None


def _thresholds(engine: Engine, progress: Progress | None) -> Thresholds | None:
    fingerprint = engine.rules.fingerprint
    if fingerprint not in _known:
        _known[fingerprint] = measure_thresholds(engine, progress)
    return _known[fingerprint]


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
    wins, left = engine.play_randomly(position, _PLAYOUTS)
    if engine.is_cancelled():
        raise _Cancelled
    return wins, -left
