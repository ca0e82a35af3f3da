"""Which window has which saved game. A claim ends with its process, even after `kill -9`."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Claims:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, BaseFileLock] = {}

    def take(self, game_id: str) -> bool:
        """False if another window has the game."""
        from filelock import FileLock, Timeout  # it imports asyncio, which most commands never do

        if game_id not in self._held:
            name = hashlib.sha256(str(game_id).encode()).hexdigest()[:16]
            lock = FileLock(self._folder / f"{name}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                return False
            except OSError:
                return True  # where no lock can be written, no game can be overwritten
            self._held[game_id] = lock
        return True

    def release(self, game_id: str, *, for_good: bool = False) -> None:
        if lock := self._held.pop(game_id, None):
            lock.release()
            if for_good:
                with suppress(OSError):
                    Path(lock.lock_file).unlink()

    def release_all(self) -> None:
        for game_id in list(self._held):
            self.release(game_id)
