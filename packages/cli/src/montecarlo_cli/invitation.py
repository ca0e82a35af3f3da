"""Tell the host where the served table is."""

import sys

import segno
from rich.text import Text

from montecarlo_cli.console import say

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
    """Light modules are the ink, so it also scans on a dark terminal without colour."""
    light = [[1 - dark for dark in row] for row in segno.make_qr(address).matrix_iter(border=2)]
    light.append([0] * len(light))
    pairs = zip(light[::2], light[1::2], strict=False)
    lines = ("".join(map(_HALVES.__getitem__, zip(*pair, strict=True))) for pair in pairs)
    return Text("\n").join(Text(line, "bright_white on black") for line in lines)
