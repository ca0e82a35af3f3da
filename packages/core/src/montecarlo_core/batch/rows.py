"""The two forms of a result file's rows: CSV and JSON Lines."""

import codecs
import csv
import json
from dataclasses import dataclass
from pathlib import Path

from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.text import quoted

COLUMNS = ("seed", "variant", "strategy", "result", "left", "moves")
_DELIMITERS = ",;\t"


@dataclass(frozen=True)
class RowFormat:
    """CSV with this delimiter, or JSON Lines without one. Names never need quoting."""

    delimiter: str | None
    newline: str = "\n"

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
        return RowFormat(delimiter, "\r\n" if first_line.endswith(b"\r\n") else "\n")

    @property
    def header(self) -> str:
        return self.delimiter.join(COLUMNS) + self.newline if self.delimiter else ""

    def around_seed(self, *values: str | int) -> tuple[str, str]:
        """The text before and after the seed, for a row with these other values."""
        if self.delimiter:
            return "", "".join(f"{self.delimiter}{value}" for value in values) + self.newline
        rest = json.dumps(dict(zip(COLUMNS[1:], values, strict=True)))
        return '{"seed": ', f", {rest[1:]}{self.newline}"

    def split(self, line: bytes) -> list[str]:
        """A line's values, in column order; none for a blank line."""
        try:
            text = line.decode().removeprefix("\ufeff").strip()
            if self.delimiter and '"' in text:
                values = next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))
            elif self.delimiter or not text:
                values = text.split(self.delimiter)
            else:
                row = json.loads(text)
                values = [str(row[column]) for column in COLUMNS]
        except (ValueError, csv.Error, KeyError, TypeError, RecursionError):
            raise InputError(f"{quoted(line.decode(errors='replace'))} is not a row") from None
        while values and not values[-1].strip():
            values.pop()
        return [value.strip() for value in values]
