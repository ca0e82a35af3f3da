"""The player's statistics and recent games."""

from dataclasses import asdict
from typing import Annotated

import typer

from montecarlo_cli.console import console, say, table
from montecarlo_cli.options import RULES, Format, FormatOption, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json, tell
from montecarlo_core import InputError, PastGame, Statistics, Store, format_time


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
        for notice in store.take_notices():
            tell(f"warning: {notice} ({store.folder})")
        if store.problem and not games and not any(each.played for each in totals):
            cause = store.problem.removeprefix("Not saving: ").removesuffix(".")
            tell(f"error: cannot read the store in {store.folder}: {cause}")
            raise typer.Exit(1)

    if export is not None:
        if not games:
            raise InputError(f"there is no game {export}; `montecarlo stats` lists the numbers")
        print(games[0].record, end="")
    elif output_format is Format.JSON:
        past = [
            asdict(game) | {"ended": game.ended.isoformat(timespec="seconds")} for game in games
        ]
        print_json({"statistics": list(map(_facts, totals)), "recent": past})
    elif not totals:
        say("No games yet. Start one with: montecarlo play")
    else:
        _show(totals, games)


def _facts(totals: Statistics) -> dict[str, object]:
    levels = {level: {"played": played, "won": won} for level, played, won in totals.levels}
    return asdict(totals) | {"levels": levels}


def _show(totals: list[Statistics], games: list[PastGame]) -> None:
    listing = table("Rules", ">Played", ">Won", ">Streak", ">Best streak", ">Best", ">Best unaided")
    for each in totals:
        counts = map(str, (each.played, each.won, each.streak, each.best_streak))
        listing.add_row(each.variant, *counts, *map(format_time, (each.best, each.best_unaided)))
        for level, played, won in each.levels:
            listing.add_row(f"  {level}", str(played), str(won))
    console().print(listing)
    if games:
        listing = table(">Game", "Ended", "Rules", ">Seed", "Result", ">Left", ">Time")
        for game in games:
            seed = "deck" if game.seed is None else game.seed
            ended = f"{game.ended.astimezone():%Y-%m-%d %H:%M}"
            parts = game.number, ended, game.variant, seed, game.result, game.left
            listing.add_row(*map(str, parts), format_time(game.seconds))
        say()
        console().print(listing)
