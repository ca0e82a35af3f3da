"""What a win and a loss look like."""

import random
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from montecarlo_core import STANDARD_DECK
from montecarlo_core.display import Phrase
from montecarlo_textual_ui.drawing.arrangement import Arrangement
from montecarlo_textual_ui.drawing.big_text import big_text
from montecarlo_textual_ui.drawing.buttons import placed_chips
from montecarlo_textual_ui.drawing.canvas import Canvas
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Scene, front_of
from montecarlo_textual_ui.drawing.sprites import Outline, card_face
from montecarlo_textual_ui.drawing.text import wrapped

CELEBRATION_SECONDS = 3.0
_FLYING_CARDS, _FLIGHT = 26, 0.4
_WON = Phrase.in_context("a large sign, best of at most 8 letters", "You won")
_LOST = Phrase.in_context("a large sign, best of at most 8 letters", "No moves")
_WIDEST_SIGN = 48


class Sign(NamedTuple):
    """The lines of a title and of a text, for the middle of a `room`."""

    room: Region
    title: Sequence[str]
    text: Sequence[str] = ()


def draw_celebration(
    canvas: Canvas, scene: Scene, arrangement: Arrangement, appearance: Appearance, progress: float
) -> None:
    """A fountain of cards, which leaves confetti and a sign when `progress` reaches 1."""
    board, palette = arrangement.board, appearance.palette
    outline = Outline(arrangement.spread.slot)
    rng = random.Random(0)
    for _ in range(board.area // 18):
        x, y = board.x + rng.randrange(board.width), board.y + rng.randrange(board.height)
        colour = rng.choice((palette.accent, palette.text, palette.muted))
        falling = round(board.height * (1 - progress) ** 2)
        if (symbol := rng.choice("♠♥♦♣★··")) and y - falling >= board.y:
            canvas.write(x, y - falling, symbol, colour)

    cards = scene.table.cards
    deck = [face.card for face in cards.faces] or list(map(str, STANDARD_DECK))
    for number, code in enumerate(rng.choices(deck, k=_FLYING_CARDS)):
        drift, lift = rng.uniform(-0.8, 0.8), rng.uniform(0.7, 1.1)
        time = (progress - number * (1 - _FLIGHT) / _FLYING_CARDS) / _FLIGHT
        if 0 < time < 1:
            x = board.x + round((board.width - outline.size.width) * (0.5 + drift * time))
            y = board.bottom - round(board.height * lift * 4 * time * (1 - time))
            canvas.paste(x, y, card_face(front_of(code, cards), outline, appearance), board)

    room = board.width if board.height >= 5 else 0
    title, *_ = _titles(appearance.language.say(_WON), room, appearance)
    width = min(cell_len(title[0]) + 4, canvas.area.width)
    area = Region(max(board.x + (board.width - width) // 2, 0), board.y, width, board.height)
    draw_sign(canvas, Sign(area, title), appearance)


def loss_sign(scene: Scene, arrangement: Arrangement, appearance: Appearance) -> Sign | None:
    """The reason for a loss, if there is room for it where it hides no card."""
    spare = arrangement.spare
    chips_end = (area.bottom for _, area in placed_chips(scene.table, arrangement))
    top = min(max([spare.y, *chips_end]) + 1, spare.bottom)
    rooms = _clear_of_cards(scene, arrangement), spare.split_horizontal(top - spare.y)[1]
    title = appearance.language.say(_LOST)
    signs = [
        Sign(room, lines, wrapped(scene.table.note.text, room.width - 2))
        for room in rooms
        for lines in _titles(title, room.width, appearance)
    ]
    fitting = (sign for sign in signs if len(sign.title) + len(sign.text) <= sign.room.height)
    return max(fitting, key=lambda sign: len(sign.title), default=None)


def _clear_of_cards(scene: Scene, arrangement: Arrangement) -> Region:
    """The longest run of the board's rows that holds no card."""
    board, places = arrangement.board, scene.occupied & arrangement.spread.corners.keys()
    taken = {y for place in places for y in arrangement.region(place).line_range}
    runs = (
        list(run) for is_taken, run in groupby(board.line_range, taken.__contains__) if not is_taken
    )
    if not (rows := max(runs, key=len, default=None)):
        return Region()
    width = max(_WIDEST_SIGN, board.width) if arrangement.upright else board.width
    width = min(width, arrangement.note.width)
    return Region(max(board.x + (board.width - width) // 2, 0), rows[0], width, len(rows))


def _titles(title: str, width: int, appearance: Appearance) -> list[Sequence[str]]:
    """The title in large letters if that can be done, and in ordinary ones."""
    large = () if appearance.outlined else big_text(title.upper(), width)
    return [lines for lines in (large, [title.upper()]) if lines]


def draw_sign(canvas: Canvas, sign: Sign, appearance: Appearance) -> None:
    """With as many empty rows around its parts as fit."""
    room, title, text = sign
    palette, spare = appearance.palette, room.height - len(title) - len(text)
    above, between, below = (
        [""] * fits for fits in (spare >= 3 or not text, bool(text and spare), spare >= 2)
    )
    heading, body = [*above, *title], [*between, *text, *below]
    top = room.y + (room.height - len(heading) - len(body)) // 2
    canvas.fill(Region(room.x, top, room.width, len(heading) + len(body)), palette.bar)
    for y, line in enumerate(heading, top):
        canvas.centre(room, y, line, palette.accent, bold=True)
    for y, line in enumerate(body, top + len(heading)):
        canvas.centre(room, y, line, palette.text)
