"""Write a result file. Rows are only appended, in order, so a crash leaves its start intact."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from montecarlo_core.batch.kept_rows import KeptRows
from montecarlo_core.batch.plan import RESULT_NAMES, GameColumns
from montecarlo_core.batch.rows import RowFormat
from montecarlo_core.batch.seeds import Start
from montecarlo_core.batch.state import RunState
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable
from montecarlo_core.strategies.player import RunError


class ResultFile:
    def __init__(
        self, path: Path, file: BinaryIO, row_format: RowFormat, runs: Sequence[RunState]
    ) -> None:
        self.path = path
        self.kept = KeptRows(file, row_format, runs)
        self._file = file
        self._around_seed = cache(self._format_row)

    def start_writing(self) -> None:
        """Drop whatever follows the last whole seed. Until now the file was not changed."""
        with _writing():
            self._file.seek(self.kept.size)
            self._file.truncate()
        if not self.kept.size:
            self._append(self.kept.format.header)

    def write(self, run: RunState, seeds: Sequence[Start], columns: Sequence[GameColumns]) -> None:
        around_seed = partial(self._around_seed, run.plan.rules.name)
        per_strategy = [
            [
                f"{before}{seed}{after}"
                for seed, (before, after) in zip(
                    seeds, map(partial(around_seed, label), *results[:3]), strict=True
                )
            ]
            for label, results in zip(run.labels, columns, strict=True)
        ]
        self._append("".join(chain.from_iterable(zip(*per_strategy, strict=True))))

    def _append(self, text: str) -> None:
        with _writing():
            self._file.write(text.encode())
            self._file.flush()

    def _format_row(
        self, variant: str, label: str, outcome: int, left: int, moves: int
    ) -> tuple[str, str]:
        return self.kept.format.around_seed(variant, label, RESULT_NAMES[outcome], left, moves)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"cannot write the results: {error.strerror}; resume later") from None


@contextmanager
def open_results(path: Path, runs: Sequence[RunState], may_exist: bool) -> Iterator[ResultFile]:
    """Open a result file for one run at a time, without changing it."""
    row_format = RowFormat.for_path(path)
    try:
        is_new = not (may_exist and path.exists())
        file = path.open("x+b" if is_new else "r+b")
    except FileExistsError:
        advice = "pass if_exists='resume' or 'overwrite'"
        raise InputError(f"{printable(path)} exists; {advice}") from None
    except OSError as error:
        raise InputError(f"cannot write {printable(path)}: {error.strerror}") from None
    try:
        with _locked(path):
            yield ResultFile(path, file, row_format, runs)
    finally:
        with suppress(OSError):  # a full disk has been reported by the write that met it
            file.close()
        with suppress(OSError):
            if is_new and not path.stat().st_size:  # a run that never began leaves nothing
                path.unlink()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a hidden file beside the results. It ends with its process, even a killed one."""
    target = path.resolve()
    marker = target.with_name(f".{target.name}.lock")
    lock = FileLock(marker, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is writing to {printable(path)}") from None
    except (OSError, NotImplementedError):
        pass  # a folder that is read-only or has no locks must not stop a run
    try:
        yield
    finally:
        # Removed while it is held, so that it cannot be another run's by then. Windows refuses
        # this, and there the release removes it.
        with suppress(OSError):
            marker.unlink()
        lock.release()
