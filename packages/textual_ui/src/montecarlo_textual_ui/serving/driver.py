"""The table's end of the pipe from the server."""

import os
import threading
from datetime import date
from functools import partial
from typing import cast

from textual import events, messages
from textual.drivers.web_driver import WebDriver
from textual.message import Message

from montecarlo_textual_ui.app import TableApp

_ORPHAN_SECONDS = 3.0


class BrowserDriver(WebDriver):
    """Textual's driver for the web, which also takes the notices that `Presence` sends."""

    _today: date | None = None

    @classmethod
    def today(cls) -> date:
        """The browser's date, once it has told it. A process serves one browser."""
        return cls._today or date.today()

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        app = cast(TableApp, self._app)
        match payload:
            case {"type": "away", "seconds": float(seconds)}:
                self.send_message(events.Callback(partial(app.step_away, seconds)))
            case {"type": "back", "paused": bool(paused)}:
                self.send_message(events.Callback(partial(app.come_back, paused)))
            case {"type": "today", "date": str(text)}:
                BrowserDriver._today = date.fromisoformat(text)
            case {"type": "quit"}:
                self.send_message(messages.ExitApp())  # behind the input, which is still queued
            case _:
                super().on_meta(packet_type, payload)

    def process_message(self, message: Message) -> None:
        """An escape sequence can claim a size too, but only the server's sizes have limits."""
        if not isinstance(message, events.Resize):
            super().process_message(message)

    def run_input_thread(self) -> None:
        """The input ends when the server does, however it died, and on every platform.

        An orphan would hold its game for ever, so the table leaves, by force if it must.
        """
        super().run_input_thread()
        if not self.exit_event.is_set():
            self.send_message(messages.ExitApp())
            last_resort = threading.Timer(_ORPHAN_SECONDS, os._exit, [1])
            last_resort.daemon = True
            last_resort.start()
