"""The entry point: run a command, and turn failures into messages and exit codes."""

import os
import sys
from contextlib import suppress
from typing import NoReturn

BAD_INPUT, FAILURE, INTERRUPTED = 2, 1, 130


def main() -> None:
    # Imports happen inside the guard, so that an early Ctrl+C prints no traceback either.
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        _leave_now(INTERRUPTED)
    except BrokenPipeError:
        _leave_now(FAILURE)
    except (OSError, MemoryError) as error:
        _fail(getattr(error, "strerror", None) or str(error) or "out of memory")
        _leave_now(FAILURE)


def _run(arguments: list[str]) -> None:
    from montecarlo_cli import streams
    from montecarlo_core import InputError, RunError

    streams.prepare()
    try:
        if not _play_directly(arguments):
            from montecarlo_cli.app import app

            app(arguments, prog_name="montecarlo")
    except (InputError, RunError) as error:
        _fail(error)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILURE)


def _play_directly(arguments: list[str]) -> bool:
    """Typer takes as long to start as the table, so the commonest `play` lines go round it."""
    options = dict(zip(arguments[1::2], arguments[2::2], strict=False))
    is_simple = len(arguments) == 1 + 2 * len(options) and set(options) <= {"--seed", "--variant"}
    if arguments[:1] != ["play"] or not is_simple:
        return False
    from montecarlo_cli.launch import play
    from montecarlo_cli.request import Request

    play(Request(seed=options.get("--seed"), variant=options.get("--variant")))
    return True


def _fail(cause: object) -> None:
    from montecarlo_cli.streams import tell

    tell(f"error: {cause}")


def _leave_now(code: int) -> NoReturn:
    """Skip the usual exit, which would flush a closed pipe or wait for a busy thread."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(code)
