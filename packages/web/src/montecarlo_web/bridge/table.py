"""The game as the page sees it: a call goes in, and a reply of plain data comes out."""

import io
import json
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count
from typing import Any
from zipfile import ZipFile

from montecarlo_core import InputError, Job, Registry, Rules, Store
from montecarlo_core.display import (
    Action,
    DoubleTapGuard,
    Phrase,
    Presenter,
    Tap,
    about,
    joined,
    languages,
    message_of,
    sentences,
)
from montecarlo_web.bridge import backup, early_taps
from montecarlo_web.bridge.setup import Setup

_SHARE = Action("share", Phrase("Share"), icon="share")
_BACK_UP = Action("backup", Phrase("Back up"), icon="download")
_RESTORE = Action("restore", Phrase("Restore"), icon="upload")  # main.js opens the file dialog
_STORAGE_PROBLEMS = {
    "full": Phrase("this browser's storage is full"),
    "failing": Phrase("this browser's storage is switched off or failing"),
}
_SECONDS_BETWEEN_SAVES = 2.0  # of the clock alone; a tab that is killed gets no last word
_SECONDS_FOR_A_LINK = 3.0
_HEADER_BYTES = 100  # SQLite counts a file's changes in its header

Data = bytes | memoryview
Tapped = dict[str, Any] | None  # the fields of a Tap. Taps made before Python started have none.


class Bridge:
    """One tab's game. The store is in memory here, and the page keeps a copy of its file."""

    def __init__(
        self, setup: Setup | None = None, registry: Registry | None = None, folder: str = "/store"
    ) -> None:
        self._setup = setup or Setup.read()
        self._registry = registry or self._setup.load_registry()
        self._file = Store(folder).path
        self._jobs: dict[int, Job] = {}
        self._unsent: list[Job] = []
        self._job_numbers = count(1)
        self._sent_header = b""
        self._sent_about: tuple[Rules, str] | None = None
        self._download: dict[str, object] | None = None
        self._storage_problem: str | None = None
        self._agreed_backup: bytes | None = None
        self._before_restoring: bytes | None = None

    def call(self, call: Sequence[Any]) -> dict[str, object]:
        """Run the method that `call` names. The reply is a `Reply` of static/messages.d.ts."""
        self._shares = False
        was_restoring = self._before_restoring is not None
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
        self._guard.shown(screen, time.time())
        share = replace(_SHARE, enabled=screen.table.link is not None)
        self._presenter.set_extras([share, _BACK_UP, _RESTORE])  # for a Menu that opens later
        return {
            "screen": as_json(screen),
            "about": self._changed_about(),
            "store": self._changed_store(),
            "is_restoring": self._before_restoring is not None and not was_restoring,
            "download": download,
            "shares": self._shares,
            "jobs": [[number, pickle.dumps(job)] for number, job in started.items()],
            "cancelled": cancelled,
        }

    def open(
        self, store: Data | None, link: str, device: dict[str, Any], catalogue: Data | None = None
    ) -> None:
        """The first call. `store` is the file that the page kept, and `device` is for Presenter."""
        self._device = device
        if catalogue:
            self.add_languages(catalogue)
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

    def add_languages(self, *catalogues: Data) -> None:
        """Only the player's own comes with `open`, so that nobody waits for the others."""
        languages.FOLDER = self._file.parent / "languages"
        for catalogue in catalogues:
            with ZipFile(io.BytesIO(catalogue)) as archive:
                archive.extractall(languages.FOLDER)

    def catch_up(self, played: str, pending: str) -> None:
        early_taps.catch_up(self._presenter, json.loads(played), json.loads(pending), self._run)

    def pick(self, spot: str | None, tap: Tapped = None) -> None:
        for each in self._guard.picks(spot, Tap(**tap)) if tap else [spot]:
            self._presenter.pick(each)

    def press(self, action: str, text: str | None = None, tap: Tapped = None) -> None:
        if tap and not self._guard.admits(action, Tap(**tap)):
            return
        if action not in (_SHARE.id, _BACK_UP.id, _RESTORE.id):
            self._presenter.press(action, text or "")
        elif self._presenter.screen.page:
            self._presenter.back()
        self._shares = action == _SHARE.id
        if action == _BACK_UP.id:
            self._back_up()
        if agreed := self._agreed_backup:
            self._agreed_backup, self._before_restoring = None, self._file.read_bytes()
            self._replace_store(agreed)

    def back(self, times: int = 1) -> None:
        for _ in range(times):
            self._presenter.back()

    def receive(self, number: int, pickled: Data) -> None:
        if job := self._jobs.get(number):
            answer = pickle.loads(pickled)
            job.receive(answer)
            if answer.is_last:
                del self._jobs[number]

    def lose_jobs(self, cause: str) -> None:
        """A job's worker has failed, so its answer will not come."""
        self._presenter.session.cancel()
        self._presenter.tell(Phrase("That could not be worked out"), cause)

    def show_link(self, text: str) -> None:
        """For a browser that can neither share nor copy."""
        self._presenter.tell(_SHARE.label, joined("\n", [Phrase("Copy this:"), text]))

    def report_storage(self, problem: str) -> None:
        """Why the page cannot keep the store's file, or "" now that it can again."""
        self._storage_problem = _STORAGE_PROBLEMS.get(problem)
        self._store.report_problem(self._storage_problem)

    def restore(self, data: Data, size: int) -> None:
        try:
            backup.check_size(size)
            store = backup.unpack(bytes(data))
        except InputError as error:
            self._not_restored(
                Phrase("That file cannot be restored: {why}.", why=message_of(error))
            )
        else:
            self._presenter.ask(
                Phrase("Restore this backup?"),
                Phrase("It replaces the saved games, statistics and settings in this browser."),
                _RESTORE.label,
                partial(setattr, self, "_agreed_backup", store),
            )

    def finish_restoring(self, problem: str) -> None:
        """A backup that the page could not store would be gone at the next visit."""
        before, self._before_restoring = self._before_restoring, None
        if not problem:
            text = Phrase("The backup's games, statistics and settings are back.")
            self._presenter.tell(Phrase("Restored"), text)
        elif before:
            self._replace_store(before)
            self._not_restored(Phrase("Nothing was stored: {why}.", why=_STORAGE_PROBLEMS[problem]))

    def _run(self, name: str, *arguments: object) -> None:
        """A call that has no method here, such as `drag`, goes straight to the presenter."""
        method: Callable[..., None] = getattr(self, name, None) or getattr(self._presenter, name)
        method(*arguments)

    def _open_store(self, data: Data | None) -> None:
        self._file.parent.mkdir(exist_ok=True)
        if data is not None:
            self._file.write_bytes(data)
        self._store = Store(self._file.parent)
        session = self._setup.open_session(self._registry, self._store)
        session.seconds_between_saves = _SECONDS_BETWEEN_SAVES
        self._presenter = Presenter(session, is_local=False, has_sound=True, **self._device)
        self._store.report_problem(self._storage_problem)
        self._guard = DoubleTapGuard(self._presenter.screen)

    def _replace_store(self, data: bytes) -> None:
        self._presenter.session.close()
        self._store.close()
        self._sent_header = b""
        self._open_store(data)

    def _not_restored(self, why: str) -> None:
        text = sentences(why, Phrase("Your games are as they were."))
        self._presenter.tell(Phrase("Not restored"), text)

    def _report_damage(self) -> None:
        """A file that the store set aside would vanish with this tab, so it is downloaded."""
        for notice in self._store.take_notices():
            self._presenter.tell(Phrase("Saved games"), notice)
            for aside in self._file.parent.glob(f"{self._file.name}.damaged-*"):
                self._download = {"name": aside.name, "data": aside.read_bytes()}

    def _back_up(self) -> None:
        name = f"montecarlo-backup-{date.today()}.zip"
        self._download = {"name": name, "data": backup.pack(self._file)}

    def _changed_about(self) -> str | None:
        rules, language = self._presenter.rules, self._presenter.language
        before, self._sent_about = self._sent_about, (rules, language.tag)
        return None if self._sent_about == before else as_json(language.translated(about(rules)))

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


def as_json(value: object) -> str:
    return json.dumps(value, default=vars, ensure_ascii=False, separators=(",", ":"))
