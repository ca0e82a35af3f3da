"""Rows under headings, as aligned text for a console and as HTML for a notebook."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from montecarlo_core.common.text import printable

_BAR_WIDTH = 20


class Listing(NamedTuple):
    """A heading that starts with > is for a column of numbers, which is aligned right.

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
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        pads = [str.rjust if side == "right" else str.ljust for side in self._sides()]
        lines = [
            "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
            for row in cells
        ]
        whole = [printable(self.title), *lines, *map(printable, self.notes)]
        return "\n".join(line.rstrip() for line in whole if line)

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
        return [[printable(cell) for cell in row] for row in (headings, *self.rows)]

    def _sides(self) -> list[str]:
        return ["right" if heading.startswith(">") else "left" for heading in self.headings]


def bar(share: float, up_to: float = 0.0) -> str:
    """A share of 0 to 1 as a bar, which goes on in a lighter shade as far as `up_to`.

    >>> bar(0.25, up_to=0.5)
    '█████░░░░░'
    """
    solid = "█" * round(_BAR_WIDTH * share)
    return solid.ljust(round(_BAR_WIDTH * up_to), "░") or "▏" * (share > 0)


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
