"""Print through Rich, which here treats every string as plain text and never as markup."""

import os
import sys

from rich.console import Console
from rich.text import Text

from montecarlo_cli.streams import results
from montecarlo_core import printable
from montecarlo_core.common.listing import BAR_CHARACTERS, Listed, Listing, bar, listings_of

__all__ = ["Listing", "bar", "console", "say", "show_table"]

_PIPE_WIDTH = 200  # a reader at the end of a pipe wants whole lines


def console(*, stderr: bool = False) -> Console:
    file = sys.stderr if stderr else results()
    return Console(
        file=file,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        width=None if file.isatty() else _PIPE_WIDTH,
    )


def say(text: object = "", style: str | None = None) -> None:
    """A line that the terminal may wrap, so that it can be copied whole."""
    console().print(text, style=style, soft_wrap=True)


def show_table(value: Listing | Listed) -> None:
    """The text that the core prints for a table, with bold headings and coloured bars."""
    for index, listing in enumerate(listings_of(value)):
        if index:
            say()
        headings, *rows = listing.lines()
        for line in filter(None, (printable(listing.title), headings)):
            say(line, "bold")
        if rows:
            body = Text("\n".join(rows))
            body.highlight_regex(f"[{BAR_CHARACTERS}]+", "cyan")
            say(body)
        for note in listing.notes:
            say(printable(note), "dim")
