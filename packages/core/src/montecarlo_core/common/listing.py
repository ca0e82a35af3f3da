"""Rows under headings, as aligned text for a console and as HTML for a notebook."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from montecarlo_core.common.text import printable

BAR_CHARACTERS = "█░▏"


class Listing(NamedTuple):
    """A table. A heading that starts with > is for a column of numbers, which is aligned right.

    A row may leave out its last cells.

    >>> print(Listing(["Name", ">Won"], [["first", 7], ["solver", 120]], "Wins").text())
    Wins
    Name    Won
    first     7
    solver  120
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    notes: Sequence[str] = ()

    def text(self) -> str:
        whole = [printable(self.title), *self.lines(), *map(printable, self.notes)]
        return "\n".join(line for line in whole if line)

    def lines(self) -> list[str]:
        """The line of headings, and then a line for each row."""
        cells = self._cells()
        widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
        return ["  ".join(map(_padded, row, widths, self._sides())).rstrip() for row in cells]

    def html(self) -> str:
        from html import escape  # slow to import, and only a notebook needs it

        def html_row(tag: str, cells: list[str]) -> str:
            parts = (
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(self._sides(), cells, strict=True)
            )
            return f"<tr>{''.join(parts)}</tr>"

        head, *body = self._cells()
        caption = f"<caption>{escape(printable(self.title))}</caption>" if self.title else ""
        rows = "".join(html_row("td", row) for row in body)
        table = f"{caption}<thead>{html_row('th', head)}</thead><tbody>{rows}</tbody>"
        notes = "".join(f"<p>{escape(printable(note))}</p>" for note in self.notes)
        return f"<table>{table}</table>{notes}"

    def _cells(self) -> list[list[str]]:
        headings = [heading.removeprefix(">") for heading in self.headings]
        return [
            [*map(printable, row), *[""] * (len(headings) - len(row))]
            for row in (headings, *self.rows)
        ]

    def _sides(self) -> list[str]:
        return ["right" if heading.startswith(">") else "left" for heading in self.headings]


def _width(cell: str) -> int:
    """A terminal gives two columns to a wide character, such as a Chinese one."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in cell)


def _padded(cell: str, width: int, side: str) -> str:
    space = " " * (width - _width(cell))
    return space + cell if side == "right" else cell + space


def bar(share: float, up_to: float = 0.0, width: int = 20) -> str:
    """A share of 0 to 1 as a bar, which goes on in a lighter shade as far as `up_to`.

    >>> bar(0.25, up_to=0.5)
    '█████░░░░░'
    """
    solid = "█" * round(width * share)
    return solid.ljust(round(width * up_to), "░") or "▏" * (share > 0)


class Listed:
    """A base for values that print as listings: in `print`, in IPython and in a notebook."""

    __slots__ = ()

    def _listings(self) -> Sequence[Listing]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(listing.text() for listing in self._listings())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return "".join(listing.html() for listing in self._listings())


def listings_of(value: Listing | Listed) -> Sequence[Listing]:
    """The tables of a value, for a front end that adds colour to them."""
    return [value] if isinstance(value, Listing) else value._listings()
