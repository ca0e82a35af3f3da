"""What a win looks like."""

import random

from textual.geometry import Region

from montecarlo_core import STANDARD_DECK
from montecarlo_textual_ui.drawing.arrangement import Arrangement
from montecarlo_textual_ui.drawing.big_text import big_text
from montecarlo_textual_ui.drawing.canvas import Canvas
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.sprites import Outline, card_face

CELEBRATION_SECONDS = 3.0
_FLYING_CARDS, _FLIGHT = 26, 0.4


def draw_celebration(
    canvas: Canvas, arrangement: Arrangement, appearance: Appearance, progress: float
) -> None:
    """A fountain of cards, which leaves confetti and a sign when `progress` reaches 1."""
    board, palette, outline = (
        arrangement.board,
        appearance.palette,
        Outline(arrangement.spread.slot),
    )
    rng = random.Random(0)
    for _ in range(board.area // 18):
        x, y = board.x + rng.randrange(board.width), board.y + rng.randrange(board.height)
        colour = rng.choice((palette.accent, palette.text, palette.muted))
        falling = round(board.height * (1 - progress) ** 2)
        if (symbol := rng.choice("♠♥♦♣★··")) and y - falling >= board.y:
            canvas.write(x, y - falling, symbol, colour)

    for number, card in enumerate(rng.sample(STANDARD_DECK, _FLYING_CARDS)):
        drift, lift = rng.uniform(-0.8, 0.8), rng.uniform(0.7, 1.1)
        time = (progress - number * (1 - _FLIGHT) / _FLYING_CARDS) / _FLIGHT
        if 0 < time < 1:
            x = board.x + round((board.width - outline.size.width) * (0.5 + drift * time))
            y = board.bottom - round(board.height * lift * 4 * time * (1 - time))
            canvas.paste(x, y, card_face(card, outline, appearance), board)

    lines = big_text("YOU WON")
    if appearance.outlined or len(lines[0]) > board.width or board.height < 5:
        lines = ("Y O U   W O N",)
    width, height = min(len(lines[0]) + 4, canvas.area.width), len(lines) + 2
    left = max(board.x + (board.width - width) // 2, 0)
    sign = Region(left, board.y + (board.height - height) // 2, width, height)
    canvas.fill(sign, palette.bar)
    for y, line in enumerate(lines, sign.y + 1):
        canvas.centre(sign, y, line, palette.accent, bold=True)
