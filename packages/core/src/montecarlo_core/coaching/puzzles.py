"""Puzzles: endings with every card showing, three or more legal moves, and only one that wins.

The rules, a number and a level give the same puzzle on every machine and in every release. So
the search draws on its own random numbers, and asks the solver only for exact verdicts. None of
the numbers below may change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from montecarlo_core.coaching.chances import move_verdicts
from montecarlo_core.coaching.endings import (
    Dice,
    Ending,
    as_position,
    random_endings,
    with_two_swapped,
)
from montecarlo_core.coaching.futures import Futures, every_card_shows, explore
from montecarlo_core.coaching.levels import Difficulty
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import quoted
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, advance_of, tables_of
from montecarlo_core.rules.shuffle import check_seed
from montecarlo_core.search.budgets import LARGEST_BUDGET
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.python_engine import PythonEngine


class _Level(NamedTuple):
    """Random play solves a puzzle at least `rarest` of the time, and less than `commonest`."""

    rarest: Fraction
    commonest: Fraction
    sizes: range


_LEVELS = {
    Difficulty.EASY: _Level(Fraction(1, 5), Fraction(1), range(8, 15)),
    Difficulty.MEDIUM: _Level(Fraction(1, 16), Fraction(1, 5), range(10, 17)),
    Difficulty.HARD: _Level(Fraction(0), Fraction(1, 16), range(12, 19)),
}
_FEWEST_CHOICES, _MOST_CHOICES = 3, 10
_MOST_MOVES_TO_FOLLOW = 3000  # in all the lines of a puzzle, so that its reasons come at once

# How many swaps in a row may bring no gain before a fresh ending is tried. It grows with each
# ending. Rules that need much of it seldom have a puzzle among few cards, and often get more.
_FIRST_PATIENCE, _PATIENCE_FOR_LARGE, _MOST_PATIENCE = 10, 60, 120
_LARGE = range(12, 19)

# How many endings are tried before a search gives up because none came close to being a puzzle,
# before it settles for a puzzle of another level, and before it gives up in any case.
_TRIES_TO_COME_CLOSE, _TRIES_FOR_THE_LEVEL, _MOST_TRIES = 3000, 6000, 20_000
# With the plain search, a try counts as this many, and an ending may be too hard to decide.
_PLAIN_TRY, _PLAIN_NODES = 10, 100_000

_EXERCISE_NODES = 30_000
_MOST_CARDS_IN_AN_EXERCISE = 20


class NoPuzzles(InputError):
    """No ending of some rules makes a puzzle."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`moves` is a line that wins, and `random_wins` the chance that random moves do."""

    number: int
    level: Difficulty
    position: Position
    moves: tuple[Move, ...]
    random_wins: float


class _Candidate(NamedTuple):
    """An ending that can be won. Of two, the one with the lower `faults` is nearer a puzzle.

    The first fault counts the winning moves too many and the losing ones too few. The second is
    how far the chance of random play lies outside the level's.
    """

    faults: tuple[int, Fraction]
    position: Position
    futures: Futures | None = None  # only if it is a puzzle, of whatever level


def find_puzzle(
    rules: Rules,
    number: int,
    level: Difficulty | str = Difficulty.MEDIUM,
    *,
    cancel: Cancel | None = None,
) -> Puzzle | None:
    """The puzzle of this number and level, or None once `cancel()` is true.

    Where a long search finds none of this level, as in `quatorze`, it gives the nearest that it
    found, and the puzzle's own `level` says so. Rules with no puzzles raise an InputError.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> puzzle = find_puzzle(rules, 7, "easy")
    >>> len(rules.moves(puzzle.position)) >= 3, puzzle.random_wins >= 0.2
    (True, True)
    """
    number, engine = check_seed(number), PythonEngine(rules, cancel)
    if level not in list(Difficulty):
        raise InputError(f"a puzzle is easy, medium or hard, not {quoted(level)}")
    level = Difficulty(level)
    if why := why_no_puzzles(rules):
        raise NoPuzzles(why)
    best: _Candidate | None = None
    candidates = _candidates(engine, _LEVELS[level], Dice(f"{number} {level}"))
    step = 1 if engine.tables.fits_kernel else _PLAIN_TRY
    for tries, candidate in zip(range(0, _MOST_TRIES, step), candidates, strict=False):
        if engine.is_cancelled():
            return None
        if candidate and (not best or candidate.faults < best.faults):
            best = candidate
        if best and best.futures and (not best.faults[1] or tries >= _TRIES_FOR_THE_LEVEL):
            chance = best.futures.random_wins()
            found = next(name for name, its in _LEVELS.items() if chance >= its.rarest)
            return Puzzle(number, found, best.position, best.futures.best_line(), float(chance))
        if tries == _TRIES_TO_COME_CLOSE and (not best or best.faults[0] > 1):
            break
    raise NoPuzzles(Phrase("no puzzle was found for {game}", game=rules.title))


def why_no_puzzles(rules: Rules) -> str | None:
    """A clause that says why these rules have none, if that is plain without a search."""
    tables, game = tables_of(rules), rules.title
    if tables.hides_covered:
        return Phrase("{game} has no puzzles: some of its cards lie face down", game=game)
    # If no move can make another possible once the stock is gone, any move of a winning line can
    # be made first. So no ending has just one that wins.
    slides = not all(step.fills for step in tables.steps) and not tables.all_touch
    if not (any(tables.covers) or tables.passes or slides or tables.has_functions):
        return Phrase("{game} has no puzzles: its last moves can be made in any order", game=game)
    return None


def is_exercise(rules: Rules, position: Position, *, cancel: Cancel | None = None) -> bool:
    """Whether a position of a game can be set as a puzzle, though several of its moves may win.

    It must be a short ending in which every card shows, so that nothing has to be remembered from
    the game. Some moves must win and others lose, and a short search must tell which.
    """
    if position.left > _MOST_CARDS_IN_AN_EXERCISE or not every_card_shows(rules, position):
        return False
    verdicts = move_verdicts(PythonEngine(rules, cancel), position, _EXERCISE_NODES)
    return set(verdicts.values()) == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def _candidates(engine: Engine, level: _Level, dice: Dice) -> Iterator[_Candidate | None]:
    """Every ending that is tried, or None for one that is of no use.

    Hardly any random ending is a puzzle. So two cards of one are swapped again and again, and
    each swap that does no harm is kept, until the swaps stop helping.
    """
    patience = _FIRST_PATIENCE
    usual, large = (random_endings(engine.tables, each, dice) for each in (level.sizes, _LARGE))
    while True:
        ending = next(large if patience >= _PATIENCE_FOR_LARGE and dice.below(2) else usual)
        best = _rate(engine, level, ending) if ending else None
        yield best
        swaps = 0
        while ending and best and swaps < patience:
            swapped, swaps = with_two_swapped(engine.tables, ending, dice), swaps + 1
            yield (candidate := _rate(engine, level, swapped, best.faults[0]))
            if candidate and candidate.faults <= best.faults:
                swaps = 0 if candidate.faults < best.faults else swaps
                ending, best = swapped, candidate
        if best:
            patience = min(patience + patience // 8, _MOST_PATIENCE)


def _rate(
    engine: Engine, level: _Level, ending: Ending, most_faults: int = _MOST_CHOICES
) -> _Candidate | None:
    """None for an ending that cannot be won, is too large, or has more than `most_faults`."""
    rules, position = engine.rules, as_position(engine.tables, ending)
    moves = rules.moves(position) if position else ()
    if not position or not _FEWEST_CHOICES - most_faults <= len(moves) <= _MOST_CHOICES:
        return None
    winning, budget = 0, LARGEST_BUDGET if engine.tables.fits_kernel else _PLAIN_NODES
    for move in moves:
        verdict = engine.solve(advance_of(rules)(position, move), budget).verdict
        winning += verdict is Verdict.WINNABLE
        if winning - 1 > most_faults or verdict is Verdict.UNKNOWN:
            return None
    if not winning:
        return None
    losing = len(moves) - winning
    if faults := winning - 1 + max(_FEWEST_CHOICES - 1 - losing, 0):
        return _Candidate((faults, Fraction(0)), position)
    if not (futures := explore(rules, position, _MOST_MOVES_TO_FOLLOW)):
        return None
    chance = futures.random_wins()
    fits = level.rarest <= chance < level.commonest
    miss = Fraction(0) if fits else abs(chance - (level.rarest + level.commonest) / 2)
    return _Candidate((0, miss), position, futures)
