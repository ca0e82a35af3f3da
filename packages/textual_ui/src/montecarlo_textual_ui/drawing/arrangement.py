"""Where everything goes in a window of a given size."""

from collections.abc import Collection
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from montecarlo_textual_ui.drawing.spread import Spread, TableShape, spreads

STOCK, WASTE = "stock", "waste"
BUTTON_ROWS = 3
_TITLE_ROWS, _NOTE_ROWS, _STOCK_ROWS, _CAPTION_ROWS = 1, 2, 3, 1
_PANEL_WIDTH, _BEST_PANEL_WIDTH, _CHART_PANEL_WIDTH = 29, 35, 41
_UPRIGHT_WIDTH, _ROOMY_WIDTH = 34, 39
_STOCK_WIDTH, _COUNTERS_WIDTH, _PILE_WIDTH, _PANEL_MARGINS = 7, 21, 9, 4
# The rows to try for a chart. With the least of them, the review's note gives up rows too.
_CHART_ROWS = 6, 3, 2
_LEAST_CHART_ROWS, _MOST_CHART_ROWS = min(_CHART_ROWS), 16
_PILE_PITCH = 12  # from one pile to the next, which keeps their captions apart
_LEAST_PANEL_NOTE_ROWS = 3
# Characters of a mistake with its reason. In an upright window, a long one can shorten the chart.
_USUAL_REVIEW_NOTE, _LONGEST_REVIEW_NOTE = 220, 270
# The columns that make a card wide enough for a finger, by whether the window is upright.
_FINGER_COLUMNS = {True: 6, False: 5}


class Arrangement(NamedTuple):
    """`deal` is the card back that deals. A game with a waste also has `piles`: where the top
    cards of its stock and its waste lie. The pass is written under `passes`, and `readout` holds
    the counters or a chart.
    """

    shape: TableShape
    spread: Spread
    upright: bool
    board: Region
    deal: Region
    piles: dict[str, Region]
    passes: Region
    readout: Region
    title: Region
    toolbar: Region
    note: Region

    @property
    def card(self) -> Size:
        return self.spread.card

    @property
    def spare(self) -> Region:
        """The rows over the buttons that nothing else needs."""
        top = (self.readout if self.note.y > self.toolbar.y else self.note).bottom
        return Region(self.toolbar.x, top, self.toolbar.width, max(self.toolbar.y - top, 0))

    def corner(self, place: str) -> Offset:
        if place in self.piles:
            return self.piles[place].offset
        return self.board.offset + self.spread.corners[place]

    def region(self, place: str) -> Region:
        return self.piles.get(place) or Region(*self.corner(place), *self.card)

    def place_at(self, point: Offset, occupied: Collection[str]) -> str | None:
        """The pile at a point, or else the place of the card that is on top there."""
        cards = (place for place in reversed(self.spread.corners) if place in occupied)
        return next((p for p in (*self.piles, *cards) if is_on(self.region(p), point)), None)


def is_on(target: Region, point: Offset) -> bool:
    """A tap on the gap to the right of a card or a button counts as a tap on it."""
    return target.grow((0, 1, 0, 0)).contains(*point)


@lru_cache(maxsize=16)
def fit(shape: TableShape, window: Size, charted: bool = False) -> Arrangement | None:
    """The arrangement with the best cards, or None if the window is too small.

    In the functions below, `chart` is the least rows of a review's chart, and 0 in a game.
    """
    is_upright = window.width <= 2 * window.height  # a cell is about twice as tall as wide
    usable = [
        spread
        for spread in spreads(shape, _FINGER_COLUMNS[is_upright])
        if spread.width <= window.width and (_is_flat(window) or not spread.is_stretched)
    ]
    legible = [spread for spread in usable if spread.card.width >= shape.widest_label]
    roomy = [spread for spread in legible if spread.is_roomy]
    ways = [_upright, _sideways] if is_upright else [_sideways, _upright]
    for chart in _CHART_ROWS if charted else (0,):
        for choices in roomy, legible, usable:
            for arrange in (*ways, _full_height):
                for spread in choices:
                    if arrangement := arrange(shape, spread, window, chart):
                        return arrangement
    return None


def smallest_windows(shape: TableShape, charted: bool = False) -> tuple[Size, Size]:
    """The least that an upright and a sideways window need."""
    chart, choices = _LEAST_CHART_ROWS * charted, spreads(shape, _FINGER_COLUMNS[True])
    upright = min(_least_upright(shape, spread, chart) for spread in choices)
    sideways = (_least_sideways(shape, spread, chart) for spread in choices)
    return upright, min(sideways, key=lambda size: size.area)


def _is_flat(window: Size) -> bool:
    """Like a phone on its side, with columns to spare and no rows."""
    return window.width >= max(5 * window.height, 80)


def _least_rows(shape: TableShape, chart: int) -> tuple[int, int]:
    """For the piles of a game with a waste, and for the readout with any stock beside it."""
    piles = _STOCK_ROWS + _CAPTION_ROWS if shape.has_waste else 0
    return piles, chart or (_STOCK_ROWS if shape.has_stock else 1)


def _share(spare: int, shape: TableShape, spread: Spread, chart: int) -> tuple[int, int, int]:
    """Spare rows go to the piles and then to the readout. Gives their rows, and what is left."""
    least, card = _least_rows(shape, chart), max(spread.slot.height, _STOCK_ROWS)
    piles = card + _CAPTION_ROWS if shape.has_waste else 0
    readout = card if shape.has_stock else _STOCK_ROWS
    best = (least[0], _MOST_CHART_ROWS) if chart else (piles, readout)
    first = min(best[0] - least[0], spare)
    second = min(best[1] - least[1], spare - first)
    return least[0] + first, least[1] + second, spare - first - second


def _least_button_rows(spread: Spread) -> int:
    """Buttons give up their height only for the smallest cards, since fingers need it."""
    return BUTTON_ROWS if spread.card.height > 2 else 1


def _least_upright(shape: TableShape, spread: Spread, chart: int) -> Size:
    below = sum(_least_rows(shape, chart)) + _NOTE_ROWS + _least_button_rows(spread)
    return Size(max(spread.width, _UPRIGHT_WIDTH), _TITLE_ROWS + spread.height + below)


def _upright(shape: TableShape, spread: Spread, window: Size, chart: int) -> Arrangement | None:
    least = _least_upright(shape, spread, chart)
    if (spare := window.height - least.height) < 0 or window.width < least.width:
        return None
    buttons = _least_button_rows(spread)
    if spare >= BUTTON_ROWS - buttons:
        buttons, spare = BUTTON_ROWS, spare - BUTTON_ROWS + buttons
    note = _NOTE_ROWS
    if chart:  # a review has more to say than a game
        note = ceil(_USUAL_REVIEW_NOTE / window.width)
        if chart == _LEAST_CHART_ROWS:
            note = min(note, _NOTE_ROWS + spare)
    if (spare := spare + _NOTE_ROWS - note) < 0:
        return None
    piles, readout, spare = _share(spare, shape, spread, chart)
    if spare >= BUTTON_ROWS and window.width >= _ROOMY_WIDTH:
        buttons, spare = 2 * BUTTON_ROWS, spare - BUTTON_ROWS

    width = min(window.width, max(spread.width, _ROOMY_WIDTH))
    left, top = (window.width - width) // 2, _TITLE_ROWS + spare // 2
    board = Region((window.width - spread.width) // 2, top, spread.width, spread.height)
    indent = int(width > board.width)
    below = Region(left + indent, board.bottom, width - 2 * indent, piles + readout)
    return Arrangement(
        shape,
        spread,
        True,
        board,
        *_stock_and_readout(shape, spread, below, piles, chart),
        title=Region(0, 0, window.width, _TITLE_ROWS),
        toolbar=Region(left, window.height - buttons, width, buttons),
        note=Region(0, below.bottom, window.width, note),
    )


def _stock_width(spread: Spread) -> int:
    return _STOCK_WIDTH if spread.is_stretched else max(spread.card.width, _STOCK_WIDTH)


def _least_panel(shape: TableShape, spread: Spread, chart: int) -> Size:
    beside_stock = _stock_width(spread) + 1 + _COUNTERS_WIDTH if shape.has_stock else 0
    return Size(max(_PANEL_WIDTH, beside_stock), sum(_least_rows(shape, chart)) + 2 * BUTTON_ROWS)


def _least_sideways(shape: TableShape, spread: Spread, chart: int) -> Size:
    width, height = _least_panel(shape, spread, chart)
    height = _TITLE_ROWS + max(spread.height, height) + _NOTE_ROWS
    return Size(spread.width + width + _PANEL_MARGINS, height)


def _sideways(shape: TableShape, spread: Spread, window: Size, chart: int) -> Arrangement | None:
    least, is_flat = _least_sideways(shape, spread, chart), _is_flat(window)
    width, panel_rows = _least_panel(shape, spread, chart)
    note = 1 if is_flat else _NOTE_ROWS
    if chart > _LEAST_CHART_ROWS or (chart and is_flat):
        note = ceil(_LONGEST_REVIEW_NOTE / window.width)
        if chart == _LEAST_CHART_ROWS:  # as a last resort, the note runs over the buttons' edge
            note = max(min(note, window.height - _TITLE_ROWS - panel_rows), 1)
    if window.width < least.width or window.height < least.height - _NOTE_ROWS + note:
        return None
    best_width = _CHART_PANEL_WIDTH if chart else _BEST_PANEL_WIDTH
    width = max(width, min(width + window.width - least.width - 2, best_width))
    rows, margins = window.height - _TITLE_ROWS - note, window.width - spread.width - width
    gap = max(2, min(margins // 3, 6))

    # A short window drops a row of buttons, so that the others stay tall enough for a finger.
    piles, readout, spare = _share(rows - panel_rows, shape, spread, chart)
    buttons = (3 if spare >= BUTTON_ROWS else 2) * BUTTON_ROWS
    height = max(spread.height, min(piles + readout + 1 + buttons, rows))
    top = _TITLE_ROWS + (rows - height) // 2
    board = Region((margins - gap) // 2, top, spread.width, spread.height)
    panel = Region(board.right + gap, top, width, piles + readout)
    return Arrangement(
        shape,
        spread,
        False,
        board,
        *_stock_and_readout(shape, spread, panel, piles, chart),
        title=Region(0, 0, window.width, _TITLE_ROWS),
        toolbar=Region(panel.x, top + height - buttons, width, buttons),
        note=Region(0, window.height - note, window.width, note),
    )


def _full_height(shape: TableShape, spread: Spread, window: Size, chart: int) -> Arrangement | None:
    """In the flattest windows the title and the note join the panel, to leave the cards room."""
    width = _least_panel(shape, spread, chart).width
    margins, buttons = window.width - spread.width - width, 2 * BUTTON_ROWS
    piles, readout = _least_rows(shape, chart)
    note = window.height - _TITLE_ROWS - piles - readout - buttons
    has_room = margins >= _PANEL_MARGINS and note >= _LEAST_PANEL_NOTE_ROWS
    if chart or not (has_room and _is_flat(window) and spread.height <= window.height):
        return None
    board = Region(margins // 4, 0, spread.width, spread.height)
    rest = Region(board.right + 1, 0, window.width - board.right - 1, window.height)
    panel = Region(rest.x + (rest.width - width) // 2, _TITLE_ROWS, width, piles + readout)
    return Arrangement(
        shape,
        spread,
        False,
        board,
        *_stock_and_readout(shape, spread, panel, piles, chart),
        title=Region(rest.x, 0, rest.width, _TITLE_ROWS),
        toolbar=Region(panel.x, window.height - buttons, width, buttons),
        note=Region(rest.x, panel.bottom, rest.width, note),
    )


def _stock_and_readout(
    shape: TableShape, spread: Spread, area: Region, pile_rows: int, chart: int
) -> tuple[Region, dict[str, Region], Region, Region]:
    """An arrangement's `deal`, `piles`, `passes` and `readout`.

    A game with a waste has a row of three over the readout: the back that deals, with the pass
    under it, the stock's top card, and the waste. A stock that shows no card is itself the back
    that deals. Without a waste, the stock lies beside the counters.
    """
    if shape.has_waste:
        width = min(max(spread.card.width, _STOCK_WIDTH), _PILE_WIDTH)
        pitch = min((area.width - width) // 2, _PILE_PITCH)
        left = area.x + (area.width - 2 * pitch - width) // 2
        first, second, third = (
            Region(left + number * pitch, area.y, width, pile_rows - _CAPTION_ROWS)
            for number in range(3)
        )
        readout = area.split_horizontal(pile_rows)[1]
        if shape.stock_shows:
            return first, {STOCK: second, WASTE: third}, first, readout
        return first, {STOCK: first, WASTE: second}, third, readout
    if chart or not shape.has_stock:
        return Region(), {}, Region(), area
    stock, rest = area.split_vertical(_stock_width(spread))
    return stock, {}, Region(), rest.split_vertical(1)[1]
