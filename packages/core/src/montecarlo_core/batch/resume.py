"""Check that a result file is this run's, by playing its first games again.

The names in a file cannot show that a plugin has changed since, but its games can.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from montecarlo_core.batch.plan import Block, GameColumns, Plan
from montecarlo_core.batch.result_file import ResultFile
from montecarlo_core.batch.seeds import Seeds, Start
from montecarlo_core.batch.state import RunState
from montecarlo_core.batch.workers import Workers
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable, quoted
from montecarlo_core.plugins.registry import namesakes
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.nodes import STOPPED, WON
from montecarlo_core.search.shape import has_fixed_cards
from montecarlo_core.strategies.builtin import kernel_game

_SEEDS_TO_REPLAY = 10

OpenWorkers = Callable[[Plan, Seeds], AbstractContextManager[Workers]]


class _Change(NamedTuple):
    """A game that no longer ends as its row says."""

    seed: Start
    strategy: str
    is_from_a_better_search: bool


class _Attempt(NamedTuple):
    """A file's first games, played again under some rules."""

    plan: Plan
    games: list[GameColumns]
    changes: list[_Change]

    def unexplained(self) -> list[_Change]:
        return [change for change in self.changes if not change.is_from_a_better_search]

    def misfit(self) -> tuple[int, int]:
        return len(self.unexplained()), len(self.changes)


def resume(
    file: ResultFile,
    runs: Sequence[RunState],
    open_workers: OpenWorkers,
    notify: Callable[[str], None],
) -> None:
    """Count what a file holds, and take those seeds from the runs' queues."""
    try:
        file.kept.read()
    except InputError as error:
        raise _refusal(file, str(error)) from None
    for run in runs:
        if run.first_kept:
            _replay(file, run, run.first_kept, open_workers, notify)


def _replay(
    file: ResultFile,
    run: RunState,
    kept: Block,
    open_workers: OpenWorkers,
    notify: Callable[[str], None],
) -> None:
    """Play a run's first games again, and settle the rules that it goes on with.

    A name can mean more than one game: 1.1.0 played a plugin's `pyramid` as the built-in one,
    for example. A file goes on under whichever of them explains its rows best. Raises
    InputError if none does.
    """

    def attempt(rules: Rules, count: int | None = _SEEDS_TO_REPLAY) -> _Attempt:
        plan, seeds = replace(run.plan, rules=rules), kept[0][:count]
        with open_workers(plan, run.seeds) as workers:
            games = workers.play(seeds)
        return _Attempt(plan, games, list(_changes(plan, (seeds, kept[1]), games)))

    rules = run.plan.rules
    best = attempt(rules)
    if best.changes:
        best = min([best, *map(attempt, namesakes(rules))], key=_Attempt.misfit)
    if best.changes and not best.unexplained():
        # Edited rules may also just change a few winning lines, so more games must bear that out.
        best = attempt(best.plan.rules, None)
    if unexplained := best.unexplained():
        seed, strategy, _ = unexplained[0]
        raise _refusal(
            file,
            f"it is from a different run, or a plugin has changed: seed {seed} now ends otherwise "
            f"for the strategy {quoted(strategy)} in {quoted(rules.name, 160)}",
        )
    name = printable(file.path)
    if best.plan.rules is not rules:
        notify(
            f"note: {name} was begun when '{rules.name}' meant other rules, and goes on "
            "with those; start a new file for today's"
        )
    if best.changes:
        notify(
            f"note: seed {best.changes[0].seed} no longer plays as in {name}, perhaps because "
            "the solver has improved; the file's rows are kept"
        )
    run.plan = best.plan
    run.tally.add_playthroughs(best.games)


def _changes(plan: Plan, kept: Block, replayed: list[GameColumns]) -> Iterator[_Change]:
    seeds, columns = kept
    for strategy, old, new in zip(plan.strategies, columns, replayed, strict=True):
        for index, seed in enumerate(seeds):
            then, now = ([column[index] for column in games[:3]] for games in (old, new))
            if then != now:
                is_solver = kernel_game(strategy) == "solve"
                yield _Change(seed, strategy.name, is_solver and _is_better(plan.rules, then, now))


def _is_better(rules: Rules, then: list[int], now: list[int]) -> bool:
    """Whether a better solver explains a change in a game's outcome, cards left and moves.

    It may win by another line, or decide a deal that was unknown. Without a win it plays as
    `first` does. Only the search for games with no refill has changed between releases.
    """
    if not has_fixed_cards(rules):
        return False
    if then[0] == STOPPED:
        return now[0] == WON or then[1:] == now[1:]
    return then[0] == now[0] == WON and (then[1] == now[1] or rules.variant.goal == "layout")


def _refusal(file: ResultFile, cause: str) -> InputError:
    return InputError(f"cannot resume {printable(file.path)}, which is left untouched: {cause}")
