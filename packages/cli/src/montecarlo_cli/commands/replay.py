"""Step through the hints for a deal, or through a record."""

import sys
import time
from dataclasses import dataclass
from typing import Annotated, Any

import typer
from rich.live import Live
from rich.text import Text

from montecarlo_cli.board import draw_board
from montecarlo_cli.commands.position import deal_of, identity
from montecarlo_cli.console import console, say
from montecarlo_cli.describe import ending, heading
from montecarlo_cli.options import (
    DEAL,
    Effort,
    Format,
    FormatOption,
    MaxNodes,
    StrategyName,
    given,
    takes,
)
from montecarlo_cli.progress import waiting
from montecarlo_cli.request import Request, is_the_solver
from montecarlo_cli.streams import print_json, results
from montecarlo_core import (
    Game,
    GameReview,
    Hint,
    InputError,
    Move,
    Position,
    Record,
    ReviewedMove,
    Rules,
    Verdict,
    play_game,
    review_game,
    suggest,
)
from montecarlo_core.display import move_name

_BACK_KEYS = ("b", "\x7f", "\x1b[D", "\x1bOD", "\xe0K")
_QUIT_KEYS = ("q", "\x1b")
_OUTLOOKS = {
    Verdict.WINNABLE: "winnable",
    Verdict.UNWINNABLE: "cannot be won",
    Verdict.UNKNOWN: "undecided",
}


@dataclass(frozen=True)
class _Played:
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
        bool, typer.Option("--hints", help="Set the hint beside each move, and review the game.")
    ] = False,
    delay: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="The pace on a terminal.")
    ] = 1.0,
    step: Annotated[bool, typer.Option("--step", help="Go on by key, not by time.")] = False,
    strategy: StrategyName = None,
    effort: Effort = None,
    max_nodes: MaxNodes = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Step through the hints for a deal, or through a record.

    Examples:
      montecarlo replay --seed 42 --delay 0.5
      montecarlo replay --seed 42 --strategy first --hints
      montecarlo replay game.txt --hints --step
    """
    player = request.registry.strategy(strategy or "solver")
    is_solver = is_the_solver(player)
    budget = given(max_nodes=max_nodes)
    search = budget | given(effort=effort)
    known = request.game().record if record is None else _read(request, record)
    hints = hints or bool(record and strategy)  # with a record, a strategy can only give hints
    rules = known.rules
    game = Game(rules, known.start if known.seed is None else known.seed)
    steps: list[_Played] = []

    def hint_here() -> Hint:
        """The solver's, or for a record the strategy's move with the solver's verdict."""
        hint = game.hint(**budget)
        if is_solver or record is None:
            return hint
        own = suggest(rules, game.position, player, seed=game.seed or 0, **search)
        return Hint(own.move, hint.verdict)

    def advance(move: Move, hint: Hint | None) -> None:
        steps.append(_Played(len(steps) + 1, game.position, move, hint))
        game.play(move)

    for move in known.moves:
        advance(move, hint_here() if hints else None)
    if record is None and is_solver:
        while (hint := hint_here()).move:
            advance(hint.move, hint)
    elif record is None:
        for move in play_game(rules, deal_of(game), player, **search).moves:
            advance(move, hint_here() if hints else None)

    review = _review(game.record, budget) if hints else None
    if output_format is Format.JSON:
        facts = {"moves": [str(move) for move in game.moves], "status": game.status}
        print_json(identity(rules, game.seed) | facts | (_facts(steps, review) if review else {}))
        return
    frames = [_frame(rules, each, review) for each in steps]
    closing = Text(ending(rules, game.position, len(steps)))
    frames.append(Text("\n").join([draw_board(rules, game.position), closing]))
    say(heading(rules, game.seed), "bold")
    _show(frames, delay, step)
    if review:
        say(f"\n{review}")


def _review(record: Record, budget: dict[str, Any]) -> GameReview:
    with waiting("Reviewing") as progress:
        for judged, review in enumerate(review_game(record, **budget)):
            progress(judged / max(len(review.moves), 1))
    return review


def _read(request: Request, source: str) -> Record:
    if request.names_rules or request.names_deal:
        raise InputError("a record holds its own rules, deal and moves; give no others with it")
    return Record.read(sys.stdin.buffer if source == "-" else source, request.registry)


def _facts(steps: list[_Played], review: GameReview) -> dict[str, object]:
    return {
        "hints": [{"move": str(s.hint.move), "verdict": s.hint.verdict} for s in steps if s.hint],
        "losing_move": review.turning_point,
        "review": [_move_facts(move) for move in review.moves],
        "summary": review.summary,
    }


def _move_facts(move: ReviewedMove) -> dict[str, object]:
    return {
        "chance": move.chance,
        "mark": move.mark,
        "better": move.better and str(move.better),
        "chance_before": move.chance_before,
        "reason": move.reason,
        "ends_within": move.ends_within,
        "stranded": None if move.stranded is None else [str(card) for card in move.stranded],
        "dead_end": [str(each) for each in move.dead_end],
        "winning_line": [str(each) for each in move.winning_line],
    }


def _frame(rules: Rules, step: _Played, review: GameReview | None) -> Text:
    """The board before a move. Where the review names a better move, it marks that instead."""
    name = move_name(rules, step.position, step.move, typed=True)
    caption, marked = Text(f"Move {step.number}: {name}"), step.move
    judged = review.moves[step.number - 1] if review else None
    if judged and judged.chance is not None:
        caption.append(f", winnable shuffles {judged.chance:.0%}")
    if step.hint:
        advice = f"hint: {step.hint.move}, as dealt: " if review else ""
        caption.append(f"   {advice}{_OUTLOOKS[step.hint.verdict]}", "dim")
    if review and judged:
        if step.number == review.turning_point:
            caption.append("   <- this move lost the deal", "bold red")
        if judged.mark:
            caption.append(f"\n{judged.mark.symbol} {judged.sentence}", "bold")
        if judged.instead:
            marked = judged.instead
            caption.append(f" The board marks {marked}." if marked.cells else "")
    return Text("\n").join([draw_board(rules, step.position, marked.cells), caption])


def _show(frames: list[Text], delay: float, by_key: bool) -> None:
    if not results().isatty():
        for frame in frames:
            say(Text("\n") + frame)
        return
    by_key = by_key and sys.stdin.isatty()
    keys = Text("\nSpace: next   b: back   q: quit" if by_key else "", "dim")
    terminal = console()
    with Live(console=terminal, auto_refresh=False, vertical_overflow="crop") as live:
        index = 0
        while index < len(frames) - 1:
            # A board that is too tall loses its top, since the words and free cards are below.
            lines = (frames[index] + keys).wrap(terminal, terminal.width)
            live.update(Text("\n").join(lines[-terminal.height :]), refresh=True)
            if not by_key:
                time.sleep(delay)
            key = typer.getchar() if by_key else ""
            if key in _QUIT_KEYS:
                return
            index = max(index - 1, 0) if key in _BACK_KEYS else index + 1
        live.update(frames[-1], refresh=True)
