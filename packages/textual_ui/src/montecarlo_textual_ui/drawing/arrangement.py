"""Where everything goes in a window of a given size."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from montecarlo_core import Cell, Grid

_TITLE_ROWS, _MESSAGE_ROWS, _COUNTER_ROWS, _BUTTON_ROWS = 1, 2, 3, 3
_PANEL_WIDTH, _UPRIGHT_WIDTH, _ROOMY_WIDTH = 29, 34, 39
_STOCK_WIDTH, _COUNTERS_WIDTH = 7, 21

# Largest first.
_CARD_SIZES = [
    Size(width, height)
    for width, height in (
        *((15, 11), (13, 10), (13, 9), (11, 8), (9, 7), (9, 6), (7, 6), (9, 5), (7, 5)),
        *((7, 4), (6, 4), (5, 4), (6, 3), (5, 3), (4, 3), (3, 3), (5, 2), (3, 2)),
    )
]


class Arrangement(NamedTuple):
    """A card's slot also owns the column to its right, so that no tap falls between cards."""

    grid: Grid
    card: Size
    upright: bool
    board: Region
    stock: Region
    counters: Region
    toolbar: Region
    message: Region

    def corner(self, cell: Cell) -> Offset:
        return self.board.offset + Offset(
            cell.col * (self.card.width + 1), cell.row * self.card.height
        )

    def cell_at(self, point: Offset) -> Cell | None:
        x, y = point - self.board.offset
        cell = Cell(y // self.card.height, x // (self.card.width + 1))
        return cell if cell in self.grid else None

    def buttons(self, rows: Sequence[Sequence[str]]) -> Iterator[Region]:
        """A region for each label. A row is shared evenly, unless a label needs more."""
        height = _BUTTON_ROWS if self.toolbar.height >= _BUTTON_ROWS * len(rows) else 1
        for y, labels in zip(count(self.toolbar.y, height), rows):
            widths = [len(label) for label in labels]
            for _ in range(self.toolbar.width + 1 - len(labels) - sum(widths)):
                tight = [i for i, label in enumerate(labels) if widths[i] < len(label) + 2]
                widths[min(tight or range(len(labels)), key=widths.__getitem__)] += 1
            x = self.toolbar.x
            for width in widths:
                yield Region(x, y, width, height)
                x += width + 1


@lru_cache(maxsize=16)
def fit(grid: Grid, window: Size) -> Arrangement | None:
    """The layout with the largest cards, or None if the window is too small."""
    is_upright = window.width <= 2 * window.height  # a cell is about twice as tall as wide
    for arrange in (_upright, _sideways) if is_upright else (_sideways, _upright):
        for card in _CARD_SIZES:
            if layout := arrange(grid, card, window):
                return layout
    return None


def smallest_windows(grid: Grid) -> tuple[Size, Size]:
    """The least that an upright and a sideways window need."""
    card = _CARD_SIZES[-1]
    board = _board_size(grid, card)
    chrome = _TITLE_ROWS + _MESSAGE_ROWS
    return (
        Size(max(board.width, _UPRIGHT_WIDTH), chrome + board.height + _COUNTER_ROWS + 1),
        Size(board.width + _PANEL_WIDTH + 4, chrome + max(board.height, 2 * _COUNTER_ROWS + 1)),
    )


def _board_size(grid: Grid, card: Size) -> Size:
    return Size(grid.cols * (card.width + 1) - 1, grid.rows * card.height)


def _upright(grid: Grid, card: Size, window: Size) -> Arrangement | None:
    board = _board_size(grid, card)
    # Buttons give up their height only for the smallest cards, since fingers need it.
    buttons = _BUTTON_ROWS if card.height > 2 else 1
    spare = window.height - _TITLE_ROWS - board.height - _COUNTER_ROWS - _MESSAGE_ROWS - buttons
    if spare < 0 or window.width < max(board.width, _UPRIGHT_WIDTH):
        return None
    if buttons == 1 and spare >= _BUTTON_ROWS - 1:
        buttons, spare = _BUTTON_ROWS, spare - _BUTTON_ROWS + 1
    stock_rows = min(max(card.height, _COUNTER_ROWS), _COUNTER_ROWS + spare)
    spare -= stock_rows - _COUNTER_ROWS
    if spare >= _BUTTON_ROWS and window.width >= _ROOMY_WIDTH:
        buttons, spare = 2 * _BUTTON_ROWS, spare - _BUTTON_ROWS

    width = min(window.width, max(board.width, _ROOMY_WIDTH))
    left, top = (window.width - width) // 2, _TITLE_ROWS + spare // 2
    indent = int(width > board.width)
    stock = Region(left + indent, top + board.height, max(card.width, _STOCK_WIDTH), stock_rows)
    return Arrangement(
        grid,
        card,
        upright=True,
        board=Region((window.width - board.width) // 2, top, *board),
        stock=stock,
        counters=Region(stock.right + 1, stock.y, width - stock.width - 1 - indent, stock_rows),
        message=Region(0, stock.bottom, window.width, _MESSAGE_ROWS),
        toolbar=Region(left, window.height - buttons, width, buttons),
    )


def _sideways(grid: Grid, card: Size, window: Size) -> Arrangement | None:
    board = _board_size(grid, card)
    rows = window.height - _TITLE_ROWS - _MESSAGE_ROWS
    panel = max(_PANEL_WIDTH, card.width + 1 + _COUNTERS_WIDTH)
    spare = window.width - board.width - panel
    if spare < 4 or rows < max(board.height, 2 * _COUNTER_ROWS + 1):
        return None
    gap = max(2, min(spare // 3, 6))
    left = (spare - gap) // 2
    stock_rows = max(min(card.height, rows - 4), _COUNTER_ROWS)
    buttons = 3 * _BUTTON_ROWS if rows > stock_rows + 3 * _BUTTON_ROWS else 3
    height = max(board.height, stock_rows + 1 + buttons)
    top = _TITLE_ROWS + (rows - height) // 2
    stock = Region(left + board.width + gap, top, max(card.width, _STOCK_WIDTH), stock_rows)
    return Arrangement(
        grid,
        card,
        upright=False,
        board=Region(left, top, *board),
        stock=stock,
        counters=Region(stock.right + 1, top, panel - stock.width - 1, stock_rows),
        toolbar=Region(stock.x, top + height - buttons, panel, buttons),
        message=Region(0, window.height - _MESSAGE_ROWS, window.width, _MESSAGE_ROWS),
    )
