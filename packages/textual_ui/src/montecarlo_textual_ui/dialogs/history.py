"""Statistics and recent games."""

from collections.abc import Sequence

from textual.widget import Widget

from montecarlo_core import PastGame, Statistics, format_time
from montecarlo_textual_ui.dialogs.base import Dialog, Option, Tile, paragraph, rows
from montecarlo_textual_ui.wording import deal_name


def statistics_dialog(totals: Sequence[Statistics], recent: Sequence[PastGame]) -> Dialog:
    """The first totals are for the rules in hand. Closes with the index of a recent game."""
    current, *others = totals
    body = [
        *_section(current),
        paragraph("Recent games" if recent else "No finished games yet.", "heading"),
        *rows(*(Tile(Option(str(index), describe(game))) for index, game in enumerate(recent))),
        *(part for each in others for part in _section(each)),
    ]
    return Dialog("Statistics", body)


def _section(totals: Statistics) -> list[Widget]:
    return [paragraph(totals.variant, "heading"), paragraph(_totals(totals))]


def describe(game: PastGame) -> str:
    deal = deal_name(game.seed)
    return f"{game.result.capitalize()} {format_time(game.seconds)} {deal} {game.variant}"


def _totals(totals: Statistics) -> str:
    share = f" ({totals.won / totals.played:.0%})" if totals.played else ""
    return (
        f"Played {totals.played}, won {totals.won}{share}\n"
        f"Streak {totals.streak}, longest {totals.best_streak}\n"
        f"Best {format_time(totals.best)}\n"
        f"Best without hints or undo {format_time(totals.best_unaided)}"
    )
