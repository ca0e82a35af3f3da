"""Read the rows that a result file already has, and check that they are this run's."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO

from montecarlo_core.batch.plan import OUTCOMES
from montecarlo_core.batch.rows import COLUMNS, RowFormat, names_match
from montecarlo_core.batch.state import Row, RunState
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.plugins.registry import namesakes
from montecarlo_core.search.budgets import check_effort, check_max_nodes

_LONGEST_LINE = 4096
_BYTES_PER_SCAN = 2**20
_MOST_MOVES = 99_999
_ANY_COUNT = -(10**50)  # marks a count's place in a row; no name or seed can contain it
_NOTES_AT_RISK = (
    "its last seed is unfinished, and playing it again would erase what was added to it; "
    "end the last line, or delete that seed's rows"
)


class KeptRows:
    """The rows that a resumed run keeps.

    Each set of rules has its seeds in order. In a sweep they may take turns between any two
    seeds, so that a larger number of games can extend the file.

    After `read`, `size` is the bytes that hold whole seeds. `format` and each run's `labels` are
    then the file's own, for the new rows to follow.
    """

    def __init__(self, file: BinaryIO, row_format: RowFormat, runs: Sequence[RunState]) -> None:
        self.size = 0
        self.format = row_format
        self._file = file
        self._runs, self._run = runs, runs[0]  # the one that the last row belongs to
        self._parsed: dict[tuple[RunState, str, bytes] | None, Row] = {}
        self._notes_end = 0  # of the last row that has a value in an added column

    def read(self) -> None:
        """Give each run the seeds that the file has whole. Raises InputError if it is another's."""
        offset = 0
        for number, line in enumerate(_lines(self._file), 1):
            offset += len(line)
            try:
                if number == 1:
                    self.format = self.format.like(line)
                if len(line) == _LONGEST_LINE:
                    raise InputError("the line is too long to be a row")
                if b"\0" in line:
                    raise InputError("it has NUL bytes before its end, so rows are missing")
                if number == 1 and self.format.header:
                    self.size = offset if line.endswith(b"\n") else 0
                    self._check_cut_header(line)
                elif not line.endswith(b"\n"):
                    self._check_cut_row(line)
                elif row := self._read_row(line, offset):
                    self._run.keep(row)
                    self.size = offset if self._run.is_between_seeds() else self.size
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
        if self._notes_end > self.size:
            raise InputError(_NOTES_AT_RISK)
        for run in self._runs:
            run.count_kept()

    def _read_row(self, line: bytes, end: int) -> Row | None:
        """None for a blank line. Many rows differ only in their seed, so the rest is cached."""
        run, rest = self._run, None
        if (wanted := run.next_row()) and self.format.headings[0] == "seed":
            start = f"{self.format.line_start}{wanted[0]}".encode()
            rest = (run, wanted[1], line[len(start) :]) if line.startswith(start) else None
        if rest in self._parsed:
            return self._parsed[rest]
        values, has_notes = self.format.split(line)
        row = self._check_row(values) if values or has_notes else None
        if has_notes:
            self._notes_end = end
        elif rest and row and run is self._run:
            self._parsed[rest] = row
        return row

    def _next_runs(self) -> Sequence[RunState]:
        """Those that the next row may belong to."""
        return self._runs if self._run.is_between_seeds() else [self._run]

    def _check_cut_header(self, line: bytes) -> None:
        if not line.endswith(b"\n") and set(self.format.headings) - {"", *COLUMNS}:
            raise InputError(_NOTES_AT_RISK)

    def _check_cut_row(self, line: bytes) -> None:
        """A last line that was cut short is dropped, but only if it began as the right row."""
        if any(self._begins_row(line, run) for run in self._next_runs()):
            return
        values, has_notes = self.format.split(line)
        if values or has_notes:
            self._check_row(values)
        if has_notes:
            raise InputError(_NOTES_AT_RISK)

    def _begins_row(self, line: bytes, run: RunState) -> bool:
        """Whether a line is the start of a run's next row, however it ends."""
        if not (wanted := run.next_row()):
            return False
        seed, label = wanted
        for result in OUTCOMES:
            values = run.plan.rules.name, label, result, _ANY_COUNT, _ANY_COUNT
            before, after = self.format.around_seed(*values)
            # Each piece between the two counts is matched whole, or is where the line ends.
            rest = line
            for piece in f"{before}{seed}{after}".encode().split(b"%d" % _ANY_COUNT):
                if piece.startswith(rest):
                    return True
                if not rest.startswith(piece):
                    break
                rest = rest.removeprefix(piece).lstrip(b"0123456789")
        return False

    def _check_row(self, values: dict[str, str]) -> Row:
        if missing := [column for column in COLUMNS if column not in values]:
            raise InputError(f"the row has no {missing[0]}")
        seed, variant, label, result, left, moves = values.values()
        named = (run for run in self._next_runs() if names_match(variant, run.plan.rules.name))
        self._run = run = next(named, self._run)
        if (wanted := run.next_row()) is None:
            raise InputError("it is from a different run, with more games than this one")
        if label != wanted[1] and _with_plain_numbers(label) == _with_plain_numbers(wanted[1]):
            run.labels[run.labels.index(wanted[1])] = label
            wanted = wanted[0], label
        if not (
            seed == str(wanted[0])
            and names_match(variant, run.plan.rules.name)
            and names_match(label, wanted[1])
        ):
            if not seed.isdecimal():
                raise InputError(f"the seed {quoted(seed)} is not whole; was it reformatted?")
            raise InputError(
                f"it is from a different run: it has {quoted(f'{seed}, {variant}, {label}', 160)} "
                f"where this run has '{wanted[0]}, {run.plan.rules.name}, {wanted[1]}'"
            )
        if result.lower() not in OUTCOMES:
            raise InputError(f"the result {quoted(result)} is not won, lost or unknown")
        return (
            OUTCOMES[result.lower()],
            self._cards_left(left),
            _count("moves", moves, _MOST_MOVES),
        )

    def _cards_left(self, text: str) -> int:
        rules = self._run.plan.rules
        with suppress(InputError):
            return _count("left", text, len(rules.variant.deck))
        # The file may have been begun under other rules of this name, with a larger deck.
        decks = (len(each.variant.deck) for each in (rules, *namesakes(rules)))
        return _count("left", text, max(decks))


def _with_plain_numbers(label: str) -> str:
    """1.0 wrote a budget as it was given, as in `solver+max-nodes=1000000.0` or `=inf`."""

    def plain(found: re.Match[str]) -> str:
        check = check_effort if found[1] == "effort" else check_max_nodes
        return f"+{found[1]}={check(float(found[2]))}"

    return re.sub(r"\+(max-nodes|effort)=(inf|[0-9]+\.[0-9]+|[0-9]e\+[0-9]+)$", plain, label)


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
