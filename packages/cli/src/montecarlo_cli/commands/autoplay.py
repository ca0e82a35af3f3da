"""Let strategies play one game, or many."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from montecarlo_cli import report
from montecarlo_cli.commands.position import deal_of
from montecarlo_cli.options import (
    DEAL,
    EngineChoice,
    Format,
    FormatOption,
    comma_list,
    effort_option,
    given,
    max_nodes_option,
    names_of,
    takes,
)
from montecarlo_cli.progress import progress_bar
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json, tell
from montecarlo_cli.sweeps import is_sweep, swept_rules
from montecarlo_core import (
    Game,
    InputError,
    printable,
    run_sweep,
)
from montecarlo_core.common.files import write_file


def _for_runs(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Runs", **settings)


@takes(DEAL)
def autoplay(
    request: Request,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Who plays: solver, which sees the stock, fair, lookahead, first, random or a "
            "plugin's. Give several to compare them.",
            show_default="solver",
            autocompletion=names_of("strategy"),
        ),
    ] = None,
    effort: Annotated[int | None, effort_option("400")] = None,
    max_nodes: Annotated[int | None, max_nodes_option("2,000,000")] = None,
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
    engine: Annotated[
        EngineChoice, _for_runs(help="All give the same results.")
    ] = EngineChoice.AUTO,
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

    Comma lists in the options for rules compare every combination.

    Examples:
      montecarlo autoplay --seed 42
      montecarlo autoplay --games 1000 --strategy fair --strategy first
      montecarlo autoplay --games 1000 --grid 4x4,5x5 --refill slide,columns
      montecarlo autoplay --games 100 --variant pyramid+passes=1,2,3+turn=1,3
      montecarlo autoplay --games 1000000 --output odds.csv --resume
    """
    names = [name for listed in strategy or ["solver"] for name in comma_list(listed)]
    strategies = list(dict.fromkeys(map(request.registry.strategy, names)))
    compares, count = is_sweep(request), games or 1
    mixes = swept_rules(request) if compares else [request.rules]
    seeds = range(request.seed_number, request.seed_number + count)
    has_own_deal = request.deck is not None or request.moves is not None
    if resume and (overwrite or not output):
        raise InputError("--resume needs --output FILE, and cannot go with --overwrite")
    if output and output.exists() and not (resume or overwrite):
        raise InputError(f"{printable(output)} exists; use --resume or --overwrite")
    if has_own_deal and (count > 1 or output or compares):
        raise InputError("--deck and --moves are for one game; a run plays whole seeds")
    if record and (count > 1 or len(strategies) > 1 or compares):
        raise InputError("--record saves one game of one strategy; use --output for more")

    game = None if compares or count > 1 else request.game()
    with _watching(count * len(mixes), output) as progress:
        results = run_sweep(
            mixes,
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
    summaries = {each.rules or rules: each for rules, each in zip(mixes, results, strict=True)}
    mixes, summary = list(summaries), results[0]
    if game and game.rules != mixes[0]:  # a resumed file went on under the rules that began it
        game = Game(mixes[0], seeds[0])
    if game and record:
        whole = replace(game.record, moves=game.moves + summary.playthroughs[0].moves)
        write_file(record, str(whole), overwrite=overwrite)

    if output_format is Format.JSON:
        seed = game.seed if game else seeds[0]
        runs = [report.as_json(rules, seed, strategies, summaries[rules]) for rules in mixes]
        print_json({"seed": seed, "runs": runs} if compares else runs[0])
    elif game:
        report.show_games(game, strategies, summary.playthroughs)
    elif compares:
        report.show_comparison(seeds, strategies, summaries)
    else:
        report.show_summary(mixes[0], seeds, strategies, summary)


@contextmanager
def _watching(total: int, output: Path | None) -> Iterator[Callable[[int], None]]:
    try:
        with progress_bar(total) as progress:
            yield progress
    except KeyboardInterrupt:
        tell("Stopped. The same command with --resume completes it." if output else "Stopped.")
        raise
