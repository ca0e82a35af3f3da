"""Read what a player types."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from montecarlo_core import InputError

_LONGEST_LINE = 4096


def read_line(prompt: str) -> str | None:
    """One line with its spaces tidied, or None at the end of input."""
    print(prompt if sys.stdin.isatty() else "", end="", flush=True)
    line = sys.stdin.buffer.readline(_LONGEST_LINE)
    if len(line) == _LONGEST_LINE:
        raise InputError(f"a line has at most {_LONGEST_LINE} characters")
    text = line.decode(sys.stdin.encoding, errors="replace").removeprefix("\ufeff")
    return " ".join(text.split()) if line else None


@contextmanager
def noticing_ctrl_z(on_stop: Callable[[], None], on_continue: Callable[[], None]) -> Iterator[None]:
    """Call these when the shell stops the process, and when it lets it go on."""
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        on_stop()
        os.kill(os.getpid(), signal.SIGSTOP)
        on_continue()

    previous = signal.signal(signal.SIGTSTP, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, previous)
