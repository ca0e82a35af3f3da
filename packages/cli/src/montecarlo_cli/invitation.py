"""Tell the host where the served table is."""

import io
import sys

import segno
from rich.text import Text

from montecarlo_cli.console import console, say

_BORDER = 4  # modules; scanners may miss a code with less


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
    code = segno.make_qr(address)
    lines = _in_half_blocks(code) if _can_print("▀▄█") else _in_ascii(code)
    if (width := len(lines[0])) > console().width:
        return Text(f"The QR code needs a window {width} columns wide.")
    return Text("\n").join(lines)


def _in_half_blocks(code: segno.QRCode) -> list[Text]:
    code.terminal(drawn := io.StringIO(), border=_BORDER, compact=True)
    return [Text(line, "bright_white on black") for line in drawn.getvalue().splitlines()]


def _in_ascii(code: segno.QRCode) -> list[Text]:
    """Two characters make a square module, and where there is colour it is filled solid."""
    squares = ("##", "bright_white on bright_white"), ("  ", "on black")
    rows = code.matrix_iter(border=_BORDER)
    return [Text.assemble(*(squares[is_dark] for is_dark in row)) for row in rows]


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True
