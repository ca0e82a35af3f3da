"""Step through the hints for a deal, or through a record."""

import sys
import time
from dataclasses import dataclass
from typing import Annotated

import typer
from rich.live import Live
from rich.text import Text

from montecarlo_cli.board import draw_board
from montecarlo_cli.commands.position import identity
from montecarlo_cli.console import console, say
from montecarlo_cli.describe import ending, heading, move_with_cards
from montecarlo_cli.options import DEAL, Format, FormatOption, MaxNodes, given, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json
from montecarlo_core import Game, Hint, InputError, Move, Position, Record, Rules, Verdict

_BACK_KEYS = ("b", "\x7f", "\x1b[D", "\x1bOD", "\xe0K")
_QUIT_KEYS = ("q", "\x1b")
_OUTLOOKS = {
    Verdict.WINNABLE: "winnable",
    Verdict.UNWINNABLE: "cannot be won",
    Verdict.UNKNOWN: "undecided",
}


@dataclass(frozen=True)
class _Step:
    number: int
    position: Position
    move: Move
    hint: Hint | None


@takes(DEAL)
def replay(
    request: Request,
    record: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A record, or - for standard input.")
    ] = None,
    hints: Annotated[
        bool, typer.Option("--hints", help="Set the hint beside each move of a record.")
    ] = False,
    delay: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="The pace on a terminal.")
    ] = 1.0,
    step: Annotated[bool, typer.Option("--step", help="Go on by key, not by time.")] = False,
    max_nodes: MaxNodes = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Step through the hints for a deal, or through a record.

    Examples:
      montecarlo replay --seed 42 --delay 0.5
      montecarlo replay game.txt --hints --step
    """
    budget = given(max_nodes=max_nodes)
    known = request.game().record if record is None else _read(request, record)
    game = Game(known.rules, known.start if known.seed is None else known.seed)
    steps: list[_Step] = []

    def advance(move: Move, hint: Hint | None) -> None:
        steps.append(_Step(len(steps) + 1, game.position, move, hint))
        game.play(move)

    for move in known.moves:
        advance(move, game.hint(**budget) if hints else None)
    while record is None and (hint := game.hint(**budget)).move:
        advance(hint.move, hint)

    review = game.review(**budget) if hints else None
    losing = None
    if review and review.certain and review.last_winnable not in (None, len(steps)):
        losing = (review.last_winnable or 0) + 1
    if output_format is Format.JSON:
        facts = {"moves": [str(move) for move in game.moves], "status": game.status}
        print_json(identity(game) | facts | (_hint_facts(steps, losing) if hints else {}))
        return

    closing = [ending(game.rules, game.position, len(steps))]
    if losing:
        closing.append(f"Move {losing} ({steps[losing - 1].move}) lost the deal.")
    elif review and review.last_winnable != len(steps):
        closing.append(str(review))
    frames = [_frame(game.rules, each, hints, each.number == losing) for each in steps]
    frames.append(Text("\n").join([draw_board(game.rules, game.position), *map(Text, closing)]))
    say(heading(game.rules, game.seed), "bold")
    _show(frames, delay, step)


def _read(request: Request, source: str) -> Record:
    if request.names_rules or request.names_deal:
        raise InputError("a record holds its own rules, deal and moves; give no others with it")
    return Record.read(sys.stdin.buffer if source == "-" else source, request.registry)


def _hint_facts(steps: list[_Step], losing: int | None) -> dict[str, object]:
    hints = [{"move": str(s.hint.move), "verdict": s.hint.verdict} for s in steps if s.hint]
    return {"hints": hints, "losing_move": losing}


def _frame(rules: Rules, step: _Step, show_hint: bool, is_losing: bool) -> Text:
    caption = Text(f"Move {step.number}: {move_with_cards(rules, step.position, step.move)}")
    if step.hint:
        advice = f"hint: {step.hint.move}, " if show_hint else ""
        caption.append(f"   {advice}{_OUTLOOKS[step.hint.verdict]}", "dim")
    if is_losing:
        caption.append("   <- this move lost the deal", "bold red")
    return Text("\n").join([draw_board(rules, step.position, step.move.cells), caption])


def _show(frames: list[Text], delay: float, by_key: bool) -> None:
    if not sys.stdout.isatty():
        for frame in frames:
            say(Text("\n") + frame)
        return
    by_key = by_key and sys.stdin.isatty()
    keys = Text("\nSpace: next   b: back   q: quit" if by_key else "", "dim")
    with Live(console=console(), auto_refresh=False, vertical_overflow="crop") as live:
        index = 0
        while index < len(frames) - 1:
            live.update(frames[index] + keys, refresh=True)
            if not by_key:
                time.sleep(delay)
            key = typer.getchar() if by_key else ""
            if key in _QUIT_KEYS:
                return
            index = max(index - 1, 0) if key in _BACK_KEYS else index + 1
        live.update(frames[-1], refresh=True)
