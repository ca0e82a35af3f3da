"""A file of results that only grows, in seed order, so that any cut leaves a true prefix."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from montecarlo_core.batch.plan import OUTCOMES, RESULT_NAMES, Block, Plan, Results, RunError
from montecarlo_core.batch.rows import COLUMNS, RowFormat
from montecarlo_core.batch.seeds import Seeds, Start
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.text import printable, quoted

_LONGEST_LINE = 4096
_SEEDS_PER_READ = 10_000
_BYTES_PER_SCAN = 2**20
_MOST_MOVES = 99_999
_ANY_COUNT = -(10**50)  # marks a count's place in a row; no name or seed can contain it
_NOTES_AT_RISK = (
    "its last seed is unfinished, and playing it again would erase what was added to it; "
    "end the last line, or delete that seed's rows"
)

Row = tuple[int, int, int]  # the outcome, the cards left and the number of moves
Wanted = tuple[Start, str] | None  # the seed and strategy of the run's next row, if it has one


class ResultFile:
    def __init__(self, path: Path, file: BinaryIO, row_format: RowFormat, plan: Plan) -> None:
        self.path = path
        self._file = file
        self._format = row_format
        self._variant = plan.rules.name
        self._labels = [plan.label(strategy) for strategy in plan.strategies]
        self._cards = len(plan.rules.variant.deck)
        self._kept_bytes = 0
        self._notes_end = 0  # of the last row that has a value in an added column
        self._around_seed = cache(self._format_row)

    def read(self, seeds: Seeds) -> Iterator[Block]:
        """The seeds that the file already has whole, which are taken from the queue.

        Raises InputError if the file is another run's.
        """
        rows: list[Row] = []
        whole: list[Start] = []
        width = len(self._labels)

        def next_wanted() -> Wanted:
            ahead = seeds.peek(1)
            return (ahead[0], self._labels[len(rows) % width]) if ahead else None

        for row, end in self._rows(next_wanted):
            rows.append(row)
            if len(rows) % width == 0:
                whole += seeds.take(1)
                self._kept_bytes = end
            if len(whole) == _SEEDS_PER_READ:
                yield _block(whole, rows, width)
                rows, whole = [], []
        if self._notes_end > self._kept_bytes:
            raise InputError(_NOTES_AT_RISK)
        if whole:
            yield _block(whole, rows, width)

    def start_writing(self) -> None:
        """Drop whatever follows the last whole seed. Until now the file was not changed."""
        with _writing():
            self._file.seek(self._kept_bytes)
            self._file.truncate()
        if not self._kept_bytes:
            self._append(self._format.header)

    def write(self, seeds: Sequence[Start], columns: Sequence[Results]) -> None:
        per_strategy = [
            [
                f"{before}{seed}{after}"
                for seed, (before, after) in zip(
                    seeds, map(partial(self._around_seed, label), *results[:3]), strict=True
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

    def _rows(self, next_wanted: Callable[[], Wanted]) -> Iterator[tuple[Row, int]]:
        """Each whole row, and the offset of its end."""
        offset = 0
        for number, line in enumerate(_lines(self._file), 1):
            offset += len(line)
            try:
                if number == 1:
                    self._format = self._format.like(line)
                if len(line) == _LONGEST_LINE:
                    raise InputError("the line is too long to be a row")
                if b"\0" in line:
                    raise InputError("it has NUL bytes before its end, so rows are missing")
                if number == 1 and self._format.header:
                    self._kept_bytes = offset if line.endswith(b"\n") else 0
                    self._check_cut_header(line)
                elif not line.endswith(b"\n"):
                    self._check_cut_row(line, next_wanted())
                elif any(row := self._format.split(line)):
                    self._notes_end = offset if row[1] else self._notes_end
                    yield self._check_row(row[0], next_wanted()), offset
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None

    def _check_cut_header(self, line: bytes) -> None:
        if not line.endswith(b"\n") and set(self._format.headings) - {"", *COLUMNS}:
            raise InputError(_NOTES_AT_RISK)

    def _check_cut_row(self, line: bytes, wanted: Wanted) -> None:
        """A last line without its end is played again, but only if it began as the right row."""
        if wanted and self._begins_row(line, *wanted):
            return
        values, has_notes = self._format.split(line)
        if values or has_notes:
            self._check_row(values, wanted)
        if has_notes:
            raise InputError(_NOTES_AT_RISK)

    def _begins_row(self, line: bytes, seed: Start, label: str) -> bool:
        """Whether a line is the start of what `write` gives for this game, however it ends."""
        for outcome in RESULT_NAMES:
            before, after = self._format_row(label, outcome, _ANY_COUNT, _ANY_COUNT)
            # Each piece between the two counts is matched whole, or is where the line ends.
            rest = line
            for piece in f"{before}{seed}{after}".encode().split(b"%d" % _ANY_COUNT):
                if piece.startswith(rest):
                    return True
                if not rest.startswith(piece):
                    break
                rest = rest.removeprefix(piece).lstrip(b"0123456789")
        return False

    def _check_row(self, values: dict[str, str], wanted: Wanted) -> Row:
        if missing := [column for column in COLUMNS if column not in values]:
            raise InputError(f"the row has no {missing[0]}")
        if wanted is None:
            raise InputError("it is from a different run, with more games than this one")
        seed, variant, label, result, left, moves = values.values()
        if (seed, variant, label) != (str(wanted[0]), self._variant, wanted[1]):
            if not seed.isdecimal():
                raise InputError(f"the seed {quoted(seed)} is not whole; was it reformatted?")
            raise InputError(
                f"it is from a different run: it has {quoted(f'{seed}, {variant}, {label}', 160)} "
                f"where this run has '{wanted[0]}, {self._variant}, {wanted[1]}'"
            )
        if result.lower() not in OUTCOMES:
            raise InputError(f"the result {quoted(result)} is not won, lost or unknown")
        return (
            OUTCOMES[result.lower()],
            _count("left", left, self._cards),
            _count("moves", moves, _MOST_MOVES),
        )


def _count(column: str, text: str, most: int) -> int:
    if not (text.isdecimal() and len(text) <= len(str(most)) and int(text) <= most):
        raise InputError(f"'{column}' is {quoted(text)}, not a count from 0 to {most}")
    return int(text)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """The lines, without the tail of NUL bytes that a power cut can leave."""
    left = file.seek(0, os.SEEK_END)
    while left:
        start = file.seek(max(left - _BYTES_PER_SCAN, 0))
        left = start + len(file.read(left - start).rstrip(b"\0"))
        if left > start:
            break
    file.seek(0)
    while line := file.readline(min(left, _LONGEST_LINE)):
        left -= len(line)
        yield line


def _block(seeds: list[Start], rows: list[Row], width: int) -> Block:
    end = len(seeds) * width
    return seeds, [Results(*zip(*rows[i:end:width], strict=True)) for i in range(width)]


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
        advice = "pass if_exists='resume' or 'overwrite'"
        raise InputError(f"{printable(path)} exists; {advice}") from None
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
