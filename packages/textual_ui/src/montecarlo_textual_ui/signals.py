"""Leave the terminal in order when the process is stopped, continued or told to end."""

import asyncio
import signal
import sys
from collections.abc import Callable
from functools import partial

from textual.app import App


def handle_signals(
    app: App[None], on_stop: Callable[[], None], on_continue: Callable[[], None]
) -> None:
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, partial(app.exit, return_code=128 + number))

    # Textual's own handler restores the terminal and then stops the process.
    stop_process = signal.getsignal(signal.SIGTSTP)

    def stop() -> None:
        on_stop()
        if callable(stop_process):
            stop_process(signal.SIGTSTP, None)

    def repaint(_: App[None]) -> None:
        on_continue()
        app.screen.refresh(layout=True)

    loop.add_signal_handler(signal.SIGTSTP, stop)
    app.app_resume_signal.subscribe(app, repaint)
