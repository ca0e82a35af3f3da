"""Locks that end with their process, even after `kill -9`."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

Release = Callable[[], None]


def lock(path: Path, wait: float = 0.0) -> Release:
    """Held until the result is called. Raises TimeoutError if someone else has it."""
    if sys.platform == "emscripten":  # in a browser, no other process can see these files
        return lambda: None
    from filelock import FileLock  # the web app does not carry it

    path.parent.mkdir(parents=True, exist_ok=True)
    held = FileLock(path, thread_local=False)
    held.acquire(wait)
    return held.release


class Claims:
    """Which saved games this window has open."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, Release] = {}

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._held

    def take(self, game_id: str) -> bool:
        """False if another window has the game."""
        if game_id not in self._held:
            try:
                self._held[game_id] = lock(self._path(game_id))
            except OSError as error:
                # Where no lock can be written, no game can be overwritten either.
                return not isinstance(error, TimeoutError)
        return True

    def release(self, game_id: str, *, for_good: bool = False) -> None:
        if release := self._held.pop(game_id, None):
            release()
            if for_good:
                with suppress(OSError):
                    self._path(game_id).unlink()

    def release_all(self) -> None:
        for game_id in list(self._held):
            self.release(game_id)

    def _path(self, game_id: str) -> Path:
        return self._folder / f"{hashlib.sha256(str(game_id).encode()).hexdigest()[:16]}.lock"
