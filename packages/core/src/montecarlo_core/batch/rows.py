"""The two forms of a result file's rows: CSV and JSON Lines."""

import codecs
import csv
import json
from dataclasses import dataclass, replace
from pathlib import Path

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable, quoted

COLUMNS = ("seed", "variant", "strategy", "result", "left", "moves")
_DELIMITERS = ",;\t"
_SEED_MARK = "\0"


@dataclass(frozen=True)
class RowFormat:
    """CSV with this delimiter, or JSON Lines without one.

    `headings` are the columns of a CSV file, which a user may have moved or added to.
    """

    delimiter: str | None
    newline: str = "\n"
    headings: tuple[str, ...] = COLUMNS

    @classmethod
    def for_path(cls, path: Path) -> "RowFormat":
        delimiters = {".csv": ",", ".jsonl": None}
        if path.suffix.lower() not in delimiters:
            raise InputError(f"a result file ends in .csv or .jsonl, unlike {quoted(path.name)}")
        return cls(delimiters[path.suffix.lower()])

    def like(self, first_line: bytes) -> "RowFormat":
        """This format as a spreadsheet or an editor saved it again."""
        if first_line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in first_line:
            raise InputError("it is saved as UTF-16 or is not text; save it as UTF-8")
        if b"\r" in first_line.rstrip(b"\r\n"):
            raise InputError("its lines end in a bare carriage return; save it with LF or CRLF")
        delimiter = self.delimiter and max(_DELIMITERS, key=lambda d: first_line.count(d.encode()))
        found = RowFormat(delimiter, "\r\n" if first_line.endswith(b"\r\n") else "\n")
        if not delimiter or found.header.encode().startswith(first_line):
            return found
        headings = tuple(heading.lower() for heading in found._cells(first_line))
        for column in COLUMNS:
            if headings.count(column) != 1:
                fault = "has more than one" if column in headings else "has no"
                raise InputError(f"the header {fault} column '{column}'")
        return replace(found, headings=headings)

    @property
    def header(self) -> str:
        return self.delimiter.join(self.headings) + self.newline if self.delimiter else ""

    @property
    def line_start(self) -> str:
        """What comes before a row's seed, if that is its first column."""
        return "" if self.delimiter else '{"seed": '

    def around_seed(self, *values: str | int) -> tuple[str, str]:
        """The text before and after the seed, for a row with these other values."""
        row = dict(zip(COLUMNS[1:], values, strict=True))
        if not self.delimiter:
            return self.line_start, f", {json.dumps(row)[1:]}{self.newline}"
        cells = {column: _cell(value) for column, value in row.items()} | {"seed": _SEED_MARK}
        line = self.delimiter.join(cells.get(heading, "") for heading in self.headings)
        before, _, after = line.partition(_SEED_MARK)
        return before, after + self.newline

    def split(self, line: bytes) -> tuple[dict[str, str], bool]:
        """The values that a line has for COLUMNS, and whether it holds anything else."""
        if self.delimiter:
            cells = self._cells(line)
            row = dict(zip(self.headings, cells, strict=False))
        elif text := _text(line):
            try:
                row = {key: str(value) for key, value in json.loads(text).items()}
            except (ValueError, AttributeError, RecursionError):
                raise _not_a_row(line) from None
            cells = list(row.values())
        else:
            return {}, False
        values = {column: row[column] for column in COLUMNS if row.get(column)}
        return values, sum(map(bool, cells)) > len(values)

    def _cells(self, line: bytes) -> list[str]:
        assert self.delimiter
        text = _text(line)
        if '"' not in text:
            return [cell.strip() for cell in text.split(self.delimiter)]
        try:
            cells = next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))
        except csv.Error:
            raise _not_a_row(line) from None
        return [cell.strip() for cell in cells]


def names_match(found: str, name: str) -> bool:
    """Whether a file's cell holds this name. Releases up to 1.1.0 wrote a name just as it was."""
    return found in (name, name.strip(), _as_text(name))


def _as_text(name: str) -> str:
    """One line that no spreadsheet takes for a formula. A library's caller may use any name."""
    text = printable(name).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _cell(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    text = _as_text(value)
    needs_quotes = any(char in text for char in f'"{_DELIMITERS}')
    return '"{}"'.format(text.replace('"', '""')) if needs_quotes else text


def _text(line: bytes) -> str:
    # An added column may hold notes in any encoding. Our own values are checked by the reader.
    return line.decode(errors="replace").removeprefix("\ufeff").strip(" \r\n")


def _not_a_row(line: bytes) -> InputError:
    return InputError(f"{quoted(_text(line))} is not a row")
