"""Let strategies play one game, or many."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from montecarlo_cli import report
from montecarlo_cli.options import (
    DEAL,
    Effort,
    Format,
    FormatOption,
    MaxNodes,
    given,
    names_of,
    takes,
)
from montecarlo_cli.progress import progress_bar
from montecarlo_cli.records import write_record
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json, tell
from montecarlo_core import (
    Game,
    InputError,
    Playthrough,
    Position,
    Score,
    Strategy,
    Summary,
    play_game,
    run_games,
)


class Engine(StrEnum):
    AUTO = "auto"
    PYTHON = "python"
    COMPILED = "compiled"


def _for_runs(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Runs", **settings)


@takes(DEAL)
def autoplay(
    request: Request,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="solver (the default; it sees the stock), fair, first or random. Repeatable.",
            autocompletion=names_of("strategy"),
        ),
    ] = None,
    effort: Effort = None,
    max_nodes: MaxNodes = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a single game as a record.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
    games: Annotated[
        int | None, _for_runs(min=1, metavar="N", help="Play N seeds, from --seed (1) upward.")
    ] = None,
    jobs: Annotated[int | None, _for_runs(min=1, metavar="N", help="Cores to use (all).")] = None,
    engine: Annotated[Engine, _for_runs(help="Both give the same results.")] = Engine.AUTO,
    scheduler: Annotated[
        str | None, _for_runs(metavar="ADDRESS", help="Send the work to a Dask cluster.")
    ] = None,
    output: Annotated[
        Path | None, _for_runs(metavar="FILE", help="Write a row for each game: .csv or .jsonl.")
    ] = None,
    resume: Annotated[bool, _for_runs("--resume", help="Complete the --output file.")] = False,
    overwrite: Annotated[bool, _for_runs("--overwrite", help="Replace an existing file.")] = False,
) -> None:
    """Let the computer play one game, or measure strategies over many.

    Examples:
      montecarlo autoplay --seed 42
      montecarlo autoplay --games 1000 --strategy fair --strategy first
      montecarlo autoplay --games 1000000 --output odds.csv --resume
    """
    rules, first_seed = request.rules, request.seed_number
    strategies = list(dict.fromkeys(map(request.registry.strategy, strategy or ["solver"])))
    settings = given(effort=effort, max_nodes=max_nodes)
    is_single = (games or 1) == 1
    is_run = not is_single or bool(output or scheduler) or engine is Engine.COMPILED
    if resume and (overwrite or not output):
        raise InputError("--resume needs --output FILE, and cannot go with --overwrite")
    if is_run and (request.deck is not None or request.moves is not None):
        raise InputError("--deck and --moves are for one game; a run plays whole seeds")
    if record and (not is_single or len(strategies) > 1):
        raise InputError("--record saves one game of one strategy; use --output for more")

    facts: dict[str, object] = {"variant": rules.name, "seed": first_seed}
    if is_single:
        game = request.game()
        played = [play_game(rules, _deal_of(game), each, **settings) for each in strategies]
        summary = Summary(tuple(map(_score, strategies, played)), ())
        facts["seed"] = game.seed
        facts["moves"] = [str(move) for move in played[0].moves]
        if record:
            whole = replace(game.record, moves=game.moves + played[0].moves)
            write_record(record, str(whole), overwrite)
    seeds = range(first_seed, first_seed + (games or 1))
    if is_run:
        with _watching(games or 1, output) as progress:
            summary = run_games(
                rules,
                seeds,
                strategies,
                jobs=jobs,
                engine=engine.value,
                scheduler=scheduler,
                output=output,
                if_exists="resume" if resume else "overwrite" if overwrite else "refuse",
                progress=progress,
                notify=tell,
                **settings,
            )

    if output_format is Format.JSON:
        print_json(facts | report.as_json(summary, strategies))
    elif is_single:
        report.show_games(game, strategies, played)
    else:
        report.show_summary(rules, seeds, strategies, summary)


def _deal_of(game: Game) -> int | Position:
    """The seed where it can stand for the position, since it also seeds the strategy."""
    return game.position if game.seed is None or game.moves else game.seed


def _score(strategy: Strategy, game: Playthrough) -> Score:
    won, lost, unknown = (int(game.result == result) for result in ("won", "lost", "unknown"))
    return Score(strategy.name, won, lost, unknown, {} if unknown else {game.left: 1})


@contextmanager
def _watching(total: int, output: Path | None) -> Iterator[Callable[[int], None]]:
    try:
        with progress_bar(total) as progress:
            yield progress
    except KeyboardInterrupt:
        tell("Stopped. The same command with --resume completes it." if output else "Stopped.")
        raise
