"""A game's chances as a chart made of text."""

from collections.abc import Sequence
from math import ceil

from montecarlo_core.coaching.reviewed import Mark, ReviewedMove

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NOT_KNOWN = "·"
_AXIS_WIDTH = len("100% ")
_BY_WEIGHT = (Mark.MISTAKE, Mark.BAD_LUCK, Mark.ONLY_MOVE)


def chance_chart(moves: Sequence[ReviewedMove], width: int, height: int) -> str:
    """A bar for each move, with the marks and the move numbers beneath.

    Where the moves do not fit, neighbours share a bar, which shows the lowest of their chances.
    """
    if not moves:
        return ""
    room, height = max(width - _AXIS_WIDTH, 1), max(height, 1)
    per_bar, bar_width = ceil(len(moves) / room), 2 if 2 * len(moves) <= room else 1
    groups = [moves[start : start + per_bar] for start in range(0, len(moves), per_bar)]
    bars = [_bar(group, height) for group in groups]
    rows = ["".join(cell * bar_width for cell in row) for row in zip(*bars, strict=True)]
    marks = "".join(_symbol(group).ljust(bar_width) for group in groups)
    labels = ["100%", *[""] * (height - 2), "0%"][:height]
    lines = zip([*labels, "", "#"], [*rows, marks, _numbers(groups, bar_width, room)], strict=True)
    return "\n".join(f"{label:>{_AXIS_WIDTH - 1}} {line}".rstrip() for label, line in lines)


def _bar(group: Sequence[ReviewedMove], height: int) -> list[str]:
    """Its characters from the top down. A chance of nothing still shows as a thin line."""
    chances = [move.chance for move in group if move.chance is not None]
    if not chances:
        return [" "] * (height - 1) + [_NOT_KNOWN]
    eighths = max(round(min(chances) * height * 8), 1)
    return [_EIGHTHS[max(0, min(8, eighths - 8 * row))] for row in reversed(range(height))]


def _symbol(group: Sequence[ReviewedMove]) -> str:
    marks = {move.mark for move in group}
    return next((mark.symbol for mark in _BY_WEIGHT if mark in marks), " ")


def _numbers(groups: Sequence[Sequence[ReviewedMove]], bar_width: int, room: int) -> str:
    """Move 1 and every fifth move, where there is space."""
    line = ""
    for index, group in enumerate(groups):
        column = index * bar_width
        for move in group:
            label = str(move.number)
            fits = (not line or len(line) < column) and column + len(label) <= room
            if fits and (move.number == 1 or move.number % 5 == 0):
                line = line.ljust(column) + label
    return line
