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
    comma_list,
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
    Position,
    printable,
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
    jobs: Annotated[
        int | None, _for_runs(min=1, max=1024, metavar="N", help="Cores to use (all).")
    ] = None,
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
    names = [name for given_names in strategy or ["solver"] for name in comma_list(given_names)]
    strategies = list(dict.fromkeys(map(request.registry.strategy, names)))
    rules, first_seed, count = request.rules, request.seed_number, games or 1
    if resume and (overwrite or not output):
        raise InputError("--resume needs --output FILE, and cannot go with --overwrite")
    if output and output.exists() and not (resume or overwrite):
        raise InputError(f"{printable(output)} exists; use --resume or --overwrite")
    if (count > 1 or output) and (request.deck is not None or request.moves is not None):
        raise InputError("--deck and --moves are for one game; a run plays whole seeds")
    if record and (count > 1 or len(strategies) > 1):
        raise InputError("--record saves one game of one strategy; use --output for more")

    seeds = range(first_seed, first_seed + count)
    game = request.game() if count == 1 else None
    with _watching(count, output) as progress:
        summary = run_games(
            rules,
            [deal_of(game)] if game else seeds,
            strategies,
            jobs=jobs,
            engine=engine.value,
            scheduler=scheduler,
            output=output,
            if_exists="resume" if resume else "overwrite" if overwrite else "refuse",
            progress=progress,
            notify=tell,
            **given(effort=effort, max_nodes=max_nodes),
        )
    if game and record:
        whole = replace(game.record, moves=game.moves + summary.playthroughs[0].moves)
        write_record(record, str(whole), overwrite)

    if output_format is Format.JSON:
        seed = game.seed if game else first_seed
        print_json({"variant": rules.name, "seed": seed} | report.as_json(summary, strategies))
    elif game:
        report.show_games(game, strategies, summary.playthroughs)
    else:
        report.show_summary(rules, seeds, strategies, summary)


def deal_of(game: Game) -> int | Position:
    """The seed where it can stand for the position, since it also seeds the strategy."""
    return game.position if game.seed is None or game.moves else game.seed


@contextmanager
def _watching(total: int, output: Path | None) -> Iterator[Callable[[int], None]]:
    try:
        with progress_bar(total) as progress:
            yield progress
    except KeyboardInterrupt:
        tell("Stopped. The same command with --resume completes it." if output else "Stopped.")
        raise
