"""Standard output carries results, and standard error everything else."""

import codecs
import io
import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

from montecarlo_core import printable

TO_ASCII = str.maketrans("→♣♠♥♦─│╭╮╰╯═║╔╗╚╝━█▏…×▁▂▃▄▅▆▇░·", ">CSHD-|++++=#####-#|.x__===##:.")

_RESULTS: ContextVar[TextIO] = ContextVar("results")


def prepare() -> None:
    """Spell suits as letters where a stream cannot carry symbols, and show the core's log."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    codecs.register_error("montecarlo", _as_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="montecarlo")
    log = logging.getLogger("montecarlo")
    log.handlers = [_Messages()]
    log.setLevel(logging.INFO)


@contextmanager
def only_results() -> Iterator[None]:
    """Keep standard output for `results()`. What a plugin prints goes to standard error."""
    token = _RESULTS.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _RESULTS.reset(token)


def results() -> TextIO:
    return _RESULTS.get(sys.stdout)


def tell(message: str) -> None:
    """One line on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value), file=results())


def _as_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(TO_ASCII)
    return text.encode("ascii", "replace").decode(), error.end


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell("warning: " * (record.levelno >= logging.WARNING) + record.getMessage())
