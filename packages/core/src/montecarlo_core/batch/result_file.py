"""A file of results that only grows, in seed order, so that any cut leaves a true prefix."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from montecarlo_core.batch.plan import RESULT_NAMES, Block, Plan, Results, RunError
from montecarlo_core.batch.rows import COLUMNS, RowFormat
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.text import printable, quoted

_OUTCOMES = {name: outcome for outcome, name in RESULT_NAMES.items()}
_LONGEST_LINE = 4096
_SEEDS_PER_READ = 10_000


class ResultFile:
    def __init__(self, path: Path, file: BinaryIO, row_format: RowFormat, plan: Plan) -> None:
        self.path = path
        self._file = file
        self._format = row_format
        self._variant = plan.rules.name
        self._labels = [plan.label(strategy) for strategy in plan.strategies]
        self._kept_bytes = 0
        self._around_seed = cache(self._format_row)

    def read(self, seeds: range) -> Iterator[Block]:
        """The seeds that the file already has whole. Raises InputError if it is another run's."""
        rows: list[tuple[int, int, int]] = []
        width, seed = len(self._labels), seeds.start
        for row, end in self._rows(seeds):
            rows.append(row)
            if len(rows) % width == 0:
                self._kept_bytes = end
            if len(rows) == width * _SEEDS_PER_READ:
                yield _block(seed, rows, width)
                rows, seed = [], seed + _SEEDS_PER_READ
        if len(rows) >= width:
            yield _block(seed, rows, width)

    def start_writing(self) -> None:
        """Drop whatever follows the last whole seed. Until now the file was not changed."""
        with _writing():
            self._file.seek(self._kept_bytes)
            self._file.truncate()
        if not self._kept_bytes:
            self._append(self._format.header)

    def write(self, seeds: range, columns: Sequence[Results]) -> None:
        per_strategy = [
            [
                f"{before}{seed}{after}"
                for seed, (before, after) in zip(
                    seeds, map(partial(self._around_seed, label), *results), strict=True
                )
            ]
            for label, results in zip(self._labels, columns, strict=True)
        ]
        self._append("".join(chain.from_iterable(zip(*per_strategy, strict=True))))

    def _append(self, text: str) -> None:
        with _writing():
            self._file.write(text.encode())
            self._file.flush()

    def _format_row(self, label: str, outcome: int, left: int, moves: int) -> tuple[str, str]:
        return self._format.around_seed(self._variant, label, RESULT_NAMES[outcome], left, moves)

    def _rows(self, seeds: range) -> Iterator[tuple[tuple[int, int, int], int]]:
        """Each whole row, and the offset of its end."""
        wanted = ((seed, label) for seed in seeds for label in self._labels)
        offset = 0
        for number, line in enumerate(iter(partial(self._file.readline, _LONGEST_LINE), b""), 1):
            offset += len(line)
            try:
                if number == 1:
                    self._format = self._format.like(line)
                if len(line) == _LONGEST_LINE:
                    raise InputError("the line is too long to be a row")
                if number == 1 and self._format.header:
                    self._check_header(line)
                elif not line.endswith(b"\n"):
                    self._check_cut_row(line, next(wanted, None))
                elif values := self._format.split(line):
                    yield self._check_row(values, next(wanted, None)), offset
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None

    def _check_header(self, line: bytes) -> None:
        is_cut = self._format.header.encode().startswith(line)
        if not is_cut and tuple(map(str.lower, self._format.split(line))) != COLUMNS:
            raise InputError(f"the header is not {','.join(COLUMNS)}")

    def _check_cut_row(self, line: bytes, wanted: tuple[int, str] | None) -> None:
        """A last line without its end is played again, but only if it began as the right row."""
        if wanted:
            before, after = self._format_row(wanted[1], 0, 0, 0)
            known = f"{before}{wanted[0]}{after[: after.rindex(RESULT_NAMES[0])]}".encode()
            if known.startswith(line) or line.startswith(known):
                return
        if values := self._format.split(line):
            self._check_row(values, wanted)

    def _check_row(self, values: list[str], wanted: tuple[int, str] | None) -> tuple[int, int, int]:
        if wanted is None:
            raise InputError("it is from a different run, with more games than this one")
        if len(values) != len(COLUMNS):
            raise InputError(f"the row has {len(values)} values, not {len(COLUMNS)}")
        seed, variant, label, result, left, moves = values
        if (seed, variant, label) != (str(wanted[0]), self._variant, wanted[1]):
            if not seed.isdecimal():
                raise InputError(f"the seed {quoted(seed)} is not whole; was it reformatted?")
            raise InputError(
                f"it is from a different run: it has {quoted(', '.join(values[:3]), 160)} where "
                f"this run has '{wanted[0]}, {self._variant}, {wanted[1]}'"
            )
        if result not in _OUTCOMES or not (left.isdecimal() and moves.isdecimal()):
            raise InputError(f"{quoted(', '.join(values[3:]))} is not a result and two counts")
        return _OUTCOMES[result], int(left), int(moves)


def _block(first_seed: int, rows: list[tuple[int, int, int]], width: int) -> Block:
    count = len(rows) // width
    columns = [Results(*zip(*rows[i : count * width : width], strict=True)) for i in range(width)]
    return range(first_seed, first_seed + count), columns


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"cannot write the results: {error.strerror}; resume later") from None


@contextmanager
def open_results(path: Path, plan: Plan, may_exist: bool) -> Iterator[ResultFile]:
    """Open a result file for one run at a time, without changing it."""
    row_format = RowFormat.for_path(path)
    try:
        is_new = not (may_exist and path.exists())
        file = path.open("x+b" if is_new else "r+b")
    except FileExistsError:
        raise InputError(f"{printable(path)} exists; use --resume or --overwrite") from None
    except OSError as error:
        raise InputError(f"cannot write {printable(path)}: {error.strerror}") from None
    try:
        with _locked(path):
            yield ResultFile(path, file, row_format, plan)
    finally:
        with suppress(OSError):  # a full disk has been reported by the write that met it
            file.close()
        with suppress(OSError):
            if is_new and not path.stat().st_size:  # a run that never began leaves nothing
                path.unlink()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a hidden file beside the results. It ends with its process, even a killed one."""
    from filelock import FileLock, Timeout  # slow to import, and most runs write no file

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
