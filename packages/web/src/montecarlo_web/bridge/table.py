"""The game as the page sees it: a call goes in, and a reply of plain data comes out."""

import json
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from montecarlo_core import Deal, InputError, Job, Registry, Rules, Session, Store
from montecarlo_core.display import Action, Presenter, about
from montecarlo_core.store.database import STORE_FILE_NAME
from montecarlo_web.bridge.setup import Setup

# static/app/main.js knows the ids "share" and "restore" too.
_SHARE = Action("share", "Share", about="A link to this deal")
_BACK_UP = Action("backup", "Back up", about="Download your games")
_RESTORE = Action("restore", "Restore", about="Load a backup")
_SECONDS_BETWEEN_SAVES = 2.0  # of the clock alone; a tab that is killed gets no last word
_SECONDS_FOR_A_LINK = 3.0
_HEADER_BYTES = 100  # SQLite counts a file's changes in its header


class Bridge:
    """One tab's game. The store is in memory here, and the page keeps a copy of its file."""

    def __init__(
        self, setup: Setup | None = None, registry: Registry | None = None, folder: str = "/store"
    ) -> None:
        self._setup = setup or Setup.read()
        self._registry = registry or self._setup.load_registry()
        self._file = Path(folder, STORE_FILE_NAME)
        self._has_keyboard = False
        self._jobs: dict[int, Job] = {}
        self._unsent: list[Job] = []
        self._job_numbers = count(1)
        self._sent_header = b""
        self._sent_rules: Rules | None = None
        self._download: dict[str, object] | None = None
        self._restored: bytes | None = None

    def call(self, call: Sequence[Any]) -> dict[str, object]:
        """Run the method that `call` names. The reply is a `Reply` of static/messages.d.ts."""
        self._run(*call)
        self._presenter.update()
        self._report_damage()
        cancelled = [number for number, job in self._jobs.items() if job.is_cancelled()]
        for number in cancelled:
            del self._jobs[number]
        new, self._unsent = self._unsent + self._presenter.take_jobs(), []
        started = {next(self._job_numbers): job for job in new if not job.is_cancelled()}
        self._jobs |= started
        download, self._download = self._download, None
        screen = self._presenter.screen
        share = replace(_SHARE, enabled=screen.table.link is not None)
        self._presenter.set_extras([share, _BACK_UP, _RESTORE])  # for a Menu that opens later
        return {
            "screen": _as_json(screen),
            # The first cards must not wait for the rules in words, so the page calls again.
            "about": None if call[0] == "open" else self._changed_about(),
            "store": self._changed_store(),
            "download": download,
            "jobs": [[number, pickle.dumps(job)] for number, job in started.items()],
            "cancelled": cancelled,
        }

    def open(self, store: bytes | memoryview | None, link: str, has_keyboard: bool) -> None:
        """The first call. `store` is the file that the page kept."""
        self._has_keyboard = has_keyboard
        self._open_store(store)
        if link:
            self.open_link(link)

    def open_link(self, link: str) -> None:
        """The job that deals is done here if it is quick, or other cards would show meanwhile."""
        self._unsent += self._presenter.take_jobs()
        before = self._presenter.screen.table.link
        self._presenter.open_link(link, self._setup.variant)
        if self._presenter.screen.table.link == before:
            self._unsent += [job for job in self._presenter.take_jobs() if not _done_here(job)]

    def catch_up(self, commands: str) -> None:
        """Do what the player did before Python started, up to the first change of the cards.

        Later taps were aimed at cards that may have moved since.
        """

        def cards() -> object:
            screen = self._presenter.screen
            table = screen.table.cards
            return screen.page, [(s.card, s.size) for s in (*table.places, table.stock) if s]

        before = cards()
        for command in json.loads(commands):
            self._run(*command)
            if cards() != before:
                return

    def press(self, action: str, text: str | None = None) -> None:
        if action not in (_SHARE.id, _BACK_UP.id, _RESTORE.id):
            self._presenter.press(action, text or "")
        elif self._presenter.screen.page:
            self._presenter.back()
        if action == _BACK_UP.id:
            self._back_up()
        if self._restored:
            self._replace_store(self._restored)

    def back(self, times: int = 1) -> None:
        for _ in range(times):
            self._presenter.back()

    def receive(self, number: int, pickled: bytes | memoryview) -> None:
        if job := self._jobs.get(number):
            answer = pickle.loads(pickled)
            job.receive(answer)
            if answer.is_last:
                del self._jobs[number]

    def lose_jobs(self, cause: str) -> None:
        """A job's worker has failed, so its answer will not come."""
        self._session.cancel()
        self._presenter.tell("That could not be worked out", cause)

    def show_link(self, url: str) -> None:
        """For a browser that can neither share nor copy."""
        self._presenter.tell("Share", f"Copy this link:\n{url}")

    def restore(self, backup: bytes | memoryview) -> None:
        from montecarlo_web.bridge.backup import unpack  # its imports would slow the start

        try:
            store = unpack(bytes(backup))
        except InputError as error:
            text = f"That file cannot be restored: {error}. Your games are as they were."
            self._presenter.tell("Not restored", text)
        else:
            text = "It replaces the saved games, the statistics and the settings in this browser."
            agree = partial(setattr, self, "_restored", store)
            self._presenter.ask("Restore this backup?", text, "Restore", agree)

    def _run(self, name: str, *arguments: object) -> None:
        """A call that has no method here, such as `pick`, goes straight to the presenter."""
        method: Callable[..., None] = getattr(self, name, None) or getattr(self._presenter, name)
        method(*arguments)

    def _open_store(self, data: bytes | memoryview | None) -> None:
        self._file.parent.mkdir(exist_ok=True)
        if data is not None:
            self._file.write_bytes(data)
        variant = self._setup.variant
        deal = Deal(self._registry.rules(variant)) if variant else None
        self._session = Session(self._registry, Store(self._file.parent), deal, reconnects=True)
        self._presenter = Presenter(self._session, has_keyboard=self._has_keyboard, is_local=False)
        self._presenter.save_clock_every(_SECONDS_BETWEEN_SAVES)

    def _replace_store(self, data: bytes) -> None:
        self._session.close()
        self._session.store.close()
        self._restored, self._sent_header = None, b""
        self._open_store(data)
        self._presenter.tell("Restored", "The backup's games, statistics and settings are back.")

    def _report_damage(self) -> None:
        """A file that the store set aside would vanish with this tab, so it is downloaded."""
        for notice in self._session.store.take_notices():
            self._presenter.tell("Saved games", notice)
            for aside in self._file.parent.glob(f"{STORE_FILE_NAME}.damaged-*"):
                self._download = {"name": aside.name, "data": aside.read_bytes()}

    def _back_up(self) -> None:
        from montecarlo_web.bridge.backup import pack

        self._download = {"name": f"montecarlo-backup-{date.today()}.zip", "data": pack(self._file)}

    def _changed_about(self) -> str | None:
        if self._presenter.rules is self._sent_rules:
            return None
        self._sent_rules = self._presenter.rules
        return _as_json(about(self._sent_rules))

    def _changed_store(self) -> bytes | None:
        with self._file.open("rb") as file:
            header = file.read(_HEADER_BYTES)
            if header == self._sent_header:
                return None
            self._sent_header = header
            return header + file.read()


def _done_here(job: Job) -> bool:
    """Do a job, unless it takes long; it is then left as it was."""
    deadline = time.monotonic() + _SECONDS_FOR_A_LINK
    answers: list[Any] = []
    job.perform(answers.append, lambda: time.monotonic() > deadline)
    if time.monotonic() > deadline:
        return False
    job.receive(answers[-1])
    return True


def _as_json(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))
