"""Records a newcomer's first screens, which the page steps through while Python downloads.

The page (static/app/early-table.js) is told the taps of each legal move, so it needs no rule.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from tempfile import TemporaryDirectory
from typing import NamedTuple

from montecarlo_core import Move, Position, Registry, SessionState, Store
from montecarlo_core.display import Action, Language, Presenter, Screen
from montecarlo_web.bridge.setup import Setup

Commands = tuple[tuple[str, ...], ...]

_MOST_STEPS = 32  # each adds about 300 bytes to the site for each language


@dataclass
class RecordedMove:
    """`to` is the number of the step that it leads to, if that was recorded."""

    commands: Commands
    to: int | None = None


@dataclass
class Step:
    screen: Screen
    moves: list[RecordedMove] = field(default_factory=list)


class _Line(NamedTuple):
    """Commands that should lead to `position`, the last of them by `move`."""

    unguided_moves: int
    commands: Commands
    move: RecordedMove
    position: Position | None


def record_opening(setup: Setup, registry: Registry) -> list[Step]:
    """The guided moves come first, and then the lines that have the fewest other moves."""
    if setup.first_seed is None:
        return []  # a newcomer's deal is then a random one
    steps: list[Step] = []
    lines = [_Line(0, (), RecordedMove(()), None)]
    while lines and len(steps) < _MOST_STEPS:
        lines.sort(key=lambda line: (line.unguided_moves, -len(line.commands)))
        line = lines.pop(0)
        screen, state = _newcomer_after(line.commands, setup, registry)
        # The end of a game is counted and explained, which is for Python to do.
        if line.position not in (None, state.position) or screen.page or screen.table.is_over:
            continue
        line.move.to = len(steps)
        steps.append(Step(_without_buttons(screen)))
        for move in state.rules.moves(state.position):
            after = state.rules.play(state.position, move)
            unguided = line.unguided_moves + (move != state.hint)
            for commands in _ways_to_make(move, screen):
                steps[-1].moves.append(recorded := RecordedMove(commands))
                lines.append(_Line(unguided, line.commands + commands, recorded, after))
    return steps


def translated_steps(steps: Sequence[Step], language: Language) -> list[Step]:
    def translated(screen: Screen) -> Screen:
        return replace(
            language.translated(screen), look=replace(screen.look, language=language.tag)
        )

    return [replace(step, screen=translated(step.screen)) for step in steps]


def _newcomer_after(
    commands: Commands, setup: Setup, registry: Registry
) -> tuple[Screen, SessionState]:
    with TemporaryDirectory() as folder, Store(folder) as store:
        session = setup.open_session(registry, store, clock=lambda: 0.0)
        presenter = Presenter(session, is_local=False)
        screen = presenter.screen
        for name, *arguments in commands:
            getattr(presenter, name)(*arguments)
            screen = presenter.screen  # it numbers the motions that it has shown, as in a browser
        return screen, session.state


def _ways_to_make(move: Move, screen: Screen) -> Iterator[Commands]:
    deal, stock = screen.table.deal, screen.table.cards.stock
    if move.cells:
        yield tuple(("pick", str(cell)) for cell in move.cells)
    elif deal:
        yield (("press", deal.id, ""),)
        if stock and not stock.card:
            yield (("pick", stock.id),)


def _without_buttons(screen: Screen) -> Screen:
    """They show, but only the one that deals works before Python does."""
    table = screen.table

    def disabled(actions: tuple[Action, ...]) -> tuple[Action, ...]:
        kept = table.deal and table.deal.id
        return tuple(each if each.id == kept else replace(each, enabled=False) for each in actions)

    table = replace(table, actions=disabled(table.actions), today=disabled(table.today))
    return replace(screen, table=table)
