"""The player's statistics and recent games."""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from functools import cache, partial
from typing import Annotated

import typer

from montecarlo_cli.console import Listing, say, show_table
from montecarlo_cli.options import RULES, Format, FormatOption, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json, results, tell
from montecarlo_core import InputError, PastGame, Rules, Settings, Statistics, Store, format_time
from montecarlo_core.display import listing_of, progress_lines, title_of


@takes(RULES)
def stats(
    request: Request,
    recent: Annotated[int, typer.Option(min=0, metavar="N", help="How many games to list.")] = 10,
    export: Annotated[
        int | None, typer.Option(metavar="GAME", help="Print the record of a listed game.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show your statistics and recent games.

    Examples:
      montecarlo stats --variant classic
      montecarlo stats --export 3 > game.txt
      montecarlo stats --export 3 | montecarlo replay - --hints
    """
    rules = request.rules if request.names_rules else None
    with Store() as store:
        if export is None:
            totals = [store.statistics(rules)] if rules else store.all_statistics()
            games = store.recent(recent, rules=rules)
        else:
            totals, games = [], list(filter(None, [store.past_game(export)]))
        is_read = export is None and output_format is Format.TEXT
        latest = rules or _latest_rules(request, store, totals) if is_read else None
        progress = list(progress_lines(store, latest, date.today())) if latest else []
        for notice in store.take_notices():
            tell(f"warning: {notice} ({store.folder})")
        if store.problem and not games and not any(each.played for each in totals):
            tell(f"error: cannot read the store in {store.folder}: {store.problem_cause}")
            raise typer.Exit(1)

    if export is not None:
        if not games:
            raise InputError(f"there is no game {export}; `montecarlo stats` lists the numbers")
        print(games[0].record, end="", file=results())
    elif output_format is Format.JSON:
        past = [
            asdict(game) | {"ended": game.ended.isoformat(timespec="seconds")} for game in games
        ]
        print_json({"statistics": list(map(_facts, totals)), "recent": past})
    elif not (totals or progress):
        say("No games yet. Start one with: montecarlo play")
    else:
        title = cache(partial(title_of, request.registry))
        _show(
            [replace(each, variant=title(each.variant)) for each in totals],
            progress,
            [replace(each, variant=title(each.variant)) for each in games],
        )


def _facts(totals: Statistics) -> dict[str, object]:
    levels = {level: {"played": played, "won": won} for level, played, won in totals.levels}
    return asdict(totals) | {"levels": levels}


def _latest_rules(request: Request, store: Store, totals: list[Statistics]) -> Rules | None:
    """Those of the latest game, or for a player of puzzles alone, those chosen last."""
    name = totals[0].variant if totals else Settings.load(store).variant
    with suppress(InputError):  # their plugin may be gone
        return request.registry.rules(name or None)
    return None


def _show(totals: list[Statistics], progress: list[str], games: list[PastGame]) -> None:
    if totals:
        show_table(listing_of(totals))
    if progress:
        say("\n" * bool(totals) + "\n".join(progress))
    if games:
        headings = ">Game", "Ended", "Rules", ">Seed", "Result", ">Left", ">Time"
        say()
        show_table(Listing(headings, list(map(_row, games))))


def _row(game: PastGame) -> tuple[object, ...]:
    seed = "deck" if game.seed is None else game.seed
    ended = f"{game.ended.astimezone():%Y-%m-%d %H:%M}"
    return game.number, ended, game.variant, seed, game.result, game.left, format_time(game.seconds)
