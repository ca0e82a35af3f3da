"""Tell the host where the served table is."""

import sys

import segno
from rich.text import Text

from montecarlo_cli.console import console, say

_BORDER = 4  # modules; scanners may miss a code with less
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def invite(local: str, network: list[str] | None) -> None:
    """`network` is None when the server listens on loopback only."""
    say(f"Playing on this machine: {local}")
    if network is None:
        say("For a phone on your network, add --lan. The connection is not encrypted.")
    else:
        for address in network:
            say(f"On your network: {address}", "bold")
        if not network:
            say("No network address was found. Is this machine connected?")
        say(_qr_code([*network, local][0]))
        say("The connection is not encrypted. Anyone who has or overhears the address can play.")
    say("Press Ctrl+C to stop.")
    sys.stdout.flush()


def _qr_code(address: str) -> Text:
    """The code's light squares are what is printed, so it scans on a dark terminal too."""
    modules = segno.make_qr(address).matrix_iter(border=_BORDER)
    light = [[1 - dark for dark in row] for row in modules]
    lines = _in_half_blocks(light) if _can_print("▀▄█") else _in_ascii(light)
    if (width := len(lines[0])) > console().width:
        return Text(f"The QR code needs a window {width} columns wide.")
    return Text("\n").join(lines)


def _in_half_blocks(light: list[list[int]]) -> list[Text]:
    rows = [*light, [0] * len(light)]  # a code has an odd number of rows
    pairs = zip(rows[::2], rows[1::2], strict=True)
    lines = ("".join(map(_HALVES.__getitem__, zip(*pair, strict=True))) for pair in pairs)
    return [Text(line, "bright_white on black") for line in lines]


def _in_ascii(light: list[list[int]]) -> list[Text]:
    """Two characters make a square module, and where there is colour it is filled solid."""
    squares = ("  ", "on black"), ("##", "bright_white on bright_white")
    return [Text.assemble(*(squares[module] for module in row)) for row in light]


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True
