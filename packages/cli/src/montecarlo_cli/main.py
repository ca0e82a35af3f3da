"""The entry point: run a command, and turn failures into messages and exit codes."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn

BAD_INPUT, FAILURE, INTERRUPTED = 2, 1, 130


def main() -> None:
    gc.set_threshold(200_000)  # start-up makes many objects and little garbage
    # Imports happen inside the guard, so that an early Ctrl+C prints no traceback either.
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        _leave_now(INTERRUPTED)
    except SystemExit as request:
        if request.code == INTERRUPTED:  # Typer turns the interrupt into this exit
            _leave_now(INTERRUPTED)
        raise
    except BrokenPipeError:
        _leave_now(FAILURE)
    except (OSError, MemoryError) as error:
        _fail(getattr(error, "strerror", None) or str(error) or "out of memory")
        _leave_now(FAILURE)


def _run(arguments: list[str]) -> None:
    import montecarlo_core as core
    from montecarlo_cli import streams

    streams.prepare()
    try:
        if arguments == ["play"]:  # importing Typer would add a third to the table's start-up
            from montecarlo_cli.launch import play

            play(core.Registry.load())
        else:
            from montecarlo_cli.app import make_app

            make_app()(arguments, prog_name="montecarlo")
    except (core.InputError, core.RunError) as error:
        _fail(error)
        sys.exit(BAD_INPUT if isinstance(error, core.InputError) else FAILURE)


def _fail(cause: object) -> None:
    from montecarlo_cli.streams import tell

    tell(f"error: {cause}")


def _leave_now(code: int) -> NoReturn:
    """Skip the usual exit, which would flush a closed pipe or wait for a busy thread."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(code)
