"""Cards, card backs, empty slots and buttons, at any size."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.color import Color
from textual.geometry import Size

from montecarlo_core import Suit
from montecarlo_core.display import Action, Highlight
from montecarlo_textual_ui.drawing.big_text import CAP, big_text
from montecarlo_textual_ui.drawing.canvas import Ink, Sprite, inks
from montecarlo_textual_ui.drawing.palettes import Appearance, Palette
from montecarlo_textual_ui.drawing.text import centred, shortened, wrapped
from montecarlo_textual_ui.keys import key_of

_THIN, _DOUBLE, _HEAVY = "╭─╮│╰╯", "╔═╗║╚╝", "┏━┓┃┗┛"
_SIGNS = {Highlight.HINTED: "★", Highlight.BLAMED: "×"}
_JOKER_PIP = "☺"
# Only signs of the old WGL4 set, which every terminal's font has, and none draws as a wide emoji.
_ICONS = {
    "close": "×",
    "confirm": "√",
    "finish": "»",
    "help": "?",
    "hint": "☼",
    "jump": "»",
    "menu": "≡",
    "new": "+",
    "next": "→",
    "pause": "║",
    "play": "►",
    "preview": "◊",
    "previous": "←",
    "puzzle": "◊",
    "redo": "→",
    "restart": "«",
    "review": "√",
    "share": "↑",
    "statistics": "%",
    "stop": "■",
    "undo": "←",
}

Marks = tuple[Highlight, ...]


class Front(NamedTuple):
    """What a card shows. Only our own cards have a `suit`."""

    label: str
    colour: str
    suit: Suit | None = None
    is_joker: bool = False


class Outline(NamedTuple):
    """The size of a card. Unless it is `flush`, the upper half of its top row is left empty."""

    size: Size
    flush: bool = False


def _blank(
    outline: Outline, fill: str, appearance: Appearance, line: str, border: str = _THIN
) -> list[list[Ink]]:
    width, height = outline.size
    rows = [[Ink(" ", line, fill)] * width for _ in range(height)]
    if not appearance.outlined:
        if not outline.flush:
            rows[0] = [Ink("▄", fill)] * width
    elif height >= 3:
        top_left, edge, top_right, side, bottom_left, bottom_right = tuple(border)
        on_felt = appearance.palette.muted, appearance.palette.felt
        for row in rows:
            row[0] = row[-1] = Ink(side, *on_felt)
        rows[0] = inks(top_left + edge * (width - 2) + top_right, *on_felt)
        rows[-1] = inks(bottom_left + edge * (width - 2) + bottom_right, *on_felt)
    else:
        rows[0] = inks("_" * width, fill, appearance.palette.felt)
    return rows


def _put(row: list[Ink], x: int, text: str, colour: str, fill: str, bold: bool = False) -> None:
    cells = inks(set_cell_size(text, min(cell_len(text), len(row) - x)), colour, fill, bold)
    row[x : x + len(cells)] = cells


def _centre(row: list[Ink], text: str, colour: str, fill: str, bold: bool = False) -> None:
    _put(row, max(len(row) - cell_len(text), 0) // 2, text, colour, fill, bold)


def fill_for(marks: Marks, palette: Palette) -> str:
    """The colour of a card that has at least one mark."""
    if Highlight.PICKED in marks:
        return palette.picked
    return palette.hinted if Highlight.HINTED in marks else palette.blamed


def marked(label: str, marks: Marks, width: int) -> str:
    """A label with as many of its marks' brackets and signs as fit in one line."""
    label, signs = _label_and_signs(label, marks, width)
    return signs[: max(width - cell_len(label), 0)] + label


def _label_and_signs(label: str, marks: Marks, width: int) -> tuple[str, str]:
    """Marks also show without colour: picked as brackets, hinted as a star, blamed as a cross."""
    signs = "".join(sign for mark, sign in _SIGNS.items() if mark in marks)
    if Highlight.PICKED not in marks:
        return label, signs
    return (f"[{label}]", signs) if width >= cell_len(label) + 2 else (label, signs or "[")


@lru_cache(maxsize=1024)
def card_face(
    card: Front, outline: Outline, appearance: Appearance, marks: Marks = (), is_spent: bool = False
) -> Sprite:
    palette, (width, height) = appearance.palette, outline.size
    if outline.flush and not appearance.outlined:
        return card_face(card, Outline(Size(width, height + 1)), appearance, marks, is_spent)[1:]
    is_picked = Highlight.PICKED in marks
    face = fill_for(marks, palette) if marks else palette.spent if is_spent else palette.face
    border = _DOUBLE if is_picked else _HEAVY if marks else _THIN
    ink = appearance.ink_for(card.colour, card.suit)
    rows = _blank(outline, face, appearance, palette.black, border)
    label, signs = _label_and_signs(card.label, marks, width)
    picture, pip = (card.label[:-1], card.suit.symbol) if card.suit else (card.label, "")
    if card.is_joker:
        picture, pip = CAP, _JOKER_PIP

    if appearance.outlined or height <= 2:
        _centre(rows[height // 2], label, ink, face, bold=True)
        if signs:
            has_room = width >= cell_len(label) + 2 * len(signs) and not appearance.outlined
            row, x = (rows[-1], width - len(signs)) if has_room else (rows[0], width // 2)
            _put(row, x, signs, palette.black, face, bold=True)
        return rows

    inset = int(width >= 9 or (height < 5 and width >= 6))
    right = width - 1 - inset
    big = big_text(picture, width - 2, large=height >= 7 and width >= 9, raised=height == 5)
    if big and height >= 5 and width >= 7:
        for row, line in zip(rows[2 + max(height - 3 - len(big), 0) // 2 :], big, strict=False):
            _centre(row, line, ink, face)
            if card.is_joker:
                _make_motley(row, palette)
        _put(rows[1], 0 if is_picked else inset, label, ink, face, bold=True)
        if height > 5:
            _put(rows[-1], right, pip, ink, face)
    elif not pip:
        _draw_plate(rows, label, ink, face)
    else:
        # On a small card the pips are faint, so that the label stands out.
        faint = Color.parse(ink).blend(Color.parse(face), 0.55 * (not card.is_joker)).hex
        _centre(rows[height // 2], label, ink, face, bold=True)
        _put(rows[-1], right, pip, faint, face)
        if height > 3:
            _put(rows[1], inset, pip, faint, face)
    if signs:
        row, x = (rows[1], right + 1 - len(signs)) if height > 3 else (rows[-1], inset)
        _put(row, x, signs, palette.black, face, bold=True)
    return rows


def _make_motley(row: list[Ink], palette: Palette) -> None:
    """Give the left, the middle and the right of a joker's cap a colour each."""
    for x, ink in enumerate(row):
        side = x - (len(row) - 1) // 2
        colour = palette.red if side < -1 else palette.blue if side > 1 else palette.green
        row[x] = ink._replace(colour=colour)


def _draw_plate(rows: list[list[Ink]], label: str, ink: str, face: str) -> None:
    """One small sign would be lost on a card, so it stands on a plate of its colour."""
    middle, width = len(rows) // 2, min(cell_len(label) + 2, len(rows[0]))
    if len(rows) >= 5:
        _centre(rows[middle - 1], "▄" * width, ink, face)
        _centre(rows[middle + 1], "▀" * width, ink, face)
    _centre(rows[middle], centred(label, width), face, ink, bold=True)


def label_row(outline: Outline, appearance: Appearance, at_foot: bool) -> int:
    """The row of a covered card that has its label: at the end that shows."""
    return outline.size.height - 1 if at_foot else 0 if outline.flush or appearance.outlined else 1


@lru_cache(maxsize=512)
def covered_card(
    card: Front, outline: Outline, appearance: Appearance, marks: Marks, darker: bool, at_foot: bool
) -> Sprite:
    """A shaded card with only a label. Without colour, it lacks the border of a free card."""
    palette, (width, height) = appearance.palette, outline.size
    shade = fill_for(marks, palette) if marks else palette.covered[darker]
    y = label_row(outline, appearance, at_foot)
    if appearance.outlined:
        rows: list[list[Ink]] = [[] for _ in range(height)]
        rows[y] = inks("·" * width, palette.shadow, shade)
    else:
        rows = _blank(outline, shade, appearance, shade)
    label = marked(card.label, marks, width)
    _centre(rows[y], label, appearance.ink_for(card.colour, card.suit), shade, bold=True)
    return rows


@lru_cache(maxsize=64)
def card_back(outline: Outline, appearance: Appearance, is_shaded: bool = False) -> Sprite:
    palette, (width, height) = appearance.palette, outline.size
    fill = Color.parse(palette.back).darken(0.08).hex if is_shaded else palette.back
    rows = _blank(outline, fill, appearance, palette.back_pattern)
    top = 0 if outline.flush and not appearance.outlined else 1
    for number, row in enumerate(rows[top : -1 if appearance.outlined and height > 2 else None]):
        pattern = ("◇·" * width)[number % 2 :][: width - 2]
        _put(row, 1, pattern, palette.back_pattern, fill)
    return rows


@lru_cache(maxsize=64)
def empty_slot(outline: Outline, appearance: Appearance) -> Sprite:
    if not appearance.outlined:
        return _blank(outline, appearance.palette.slot, appearance, appearance.palette.slot)
    width, height = outline.size
    rows = [inks(" " * width, appearance.palette.muted) for _ in range(height)]
    _centre(rows[len(rows) // 2], "·", appearance.palette.muted, appearance.palette.felt)
    return rows


def chip(action: Action, size: Size, appearance: Appearance) -> Sprite:
    palette, label = appearance.palette, shortened(action.label, size.width)
    if appearance.outlined:
        return [[], *button(action, size.with_height(1), appearance)][-size.height :]
    line = inks(centred(label, size.width), palette.accent, palette.bar, bold=True)
    above, below = (inks(half * size.width, palette.bar) for half in "▄▀")
    return [above, line, below][: size.height] if size.height > 1 else [line]


@lru_cache(maxsize=256)
def button(action: Action, size: Size, appearance: Appearance) -> Sprite:
    """Under a tall button's label are its icon and key. With no keyboard, the icon is over it."""
    palette, (width, height) = appearance.palette, size
    fill, ink = palette.button, palette.on_button
    if not action.enabled:
        fill, ink = palette.slot, palette.muted
    elif action.primary:
        fill, ink = palette.accent, palette.on_accent
    label, key = shortened(action.label, width), key_of(action) if appearance.shows_keys else ""
    if height == 1:
        rows = [inks(f"[{' ' * (width - 2)}]" if appearance.outlined else " " * width, ink, fill)]
        _centre(rows[0], label, ink, fill, bold=action.enabled)
        return rows
    rows = _blank(Outline(size), fill, appearance, ink, _DOUBLE if action.primary else _THIN)
    if appearance.outlined:
        _centre(rows[1], label, ink, fill, bold=action.enabled)
        _centre(rows[2], key and f" {key} ", palette.muted, palette.felt)
        return rows
    icon = _ICONS.get(action.icon, "")
    first, *rest = wrapped(action.label, width, whole_words=True) or [""]
    if rest:  # a long label takes both rows
        for row, line in zip(rows[1:], (first, " ".join(rest)), strict=True):
            _centre(row, shortened(line, width), ink, fill, bold=action.enabled)
    elif appearance.shows_keys:
        faint = Color.parse(ink).blend(Color.parse(fill), 0.3).hex
        _centre(rows[1], label, ink, fill, bold=action.enabled)
        _put(rows[2], 1, "" if icon == key else icon, ink, fill)
        _put(rows[2], max(width - 1 - len(key), 0), key, faint, fill)
    else:
        _centre(rows[1], icon, ink, fill)
        _centre(rows[2 if icon else 1], label, ink, fill, bold=action.enabled)
    return rows
