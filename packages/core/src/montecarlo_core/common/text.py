"""Turn outside text into something safe to show and simple to parse."""

import os
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.phrases import Phrase

MAX_FILE_BYTES = 2**20
_PIECE = 256
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x1a"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(_DASHES, "-") | dict.fromkeys(_QUOTES, " ")
)
# What a copy from a terminal or a chat brings with it.
_COLOUR_CODE_OR_FENCE = r"(?m)\x1b\[[0-9;]{0,30}m|^```[a-z]{0,10}(?=\r?$)"
_SEPARATORS = str.maketrans(",;|", "   ")


def printable(text: object) -> str:
    r"""One line with no control characters, so that it cannot steer a terminal.

    >>> print(printable("red\x1b[31m\nline"))
    red\x1b[31m line
    """
    if isinstance(text, Phrase) and text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else " " if char.isspace() else ascii(char)[1:-1]
        for char in str(text)
    )


def quoted(text: object, limit: int = 40) -> str:
    """A short, printable quotation of input for an error message."""
    whole = str(text)
    return f"'{printable(whole[:limit])}{'...' if len(whole) > limit else ''}'"


def describe_error(error: BaseException) -> str:
    """What went wrong in someone else's code, in one line."""
    if isinstance(error, InputError):
        return printable(error)
    return printable(f"{type(error).__name__}: {error}"[:500])


def normalised(text: str) -> str:
    """Undo what editors and chat programs do: odd spaces, dashes, quotes and emoji marks."""
    if not isinstance(text, str):
        raise ParseError(f"text must be a str, not of type {type(text).__name__}")
    text = text.translate(_TYPOGRAPHY)
    # Normalising sorts each run of combining marks in quadratic time, so it is given pieces.
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)


def words(text: str) -> list[str]:
    """Split on any mix of white space, commas, semicolons and bars."""
    return normalised(text).translate(_SEPARATORS).split()


def read_text(source: str | os.PathLike[str] | BinaryIO, what: str) -> str:
    """Read a small text file, whichever common encoding it was saved in."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as stream:
                return read_text(stream, what)
        except OSError as error:
            cause = f"cannot read the {what} {printable(source)}: {error.strerror}"
            raise InputError(cause) from None
    if not hasattr(source, "read"):
        raise InputError(f"source must be a path or a stream, not of type {type(source).__name__}")
    data = source.read(MAX_FILE_BYTES + 1)
    if isinstance(data, str):  # opened without "b"
        data = data.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise ParseError(f"the {what} is larger than the limit of 1 MB")
    import chardet  # it is slow to load, and the web app does not carry it

    encoding = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    text = data.decode(encoding["encoding"] or "utf-8", errors="replace").removeprefix("\ufeff")
    if "\0" in text:
        raise ParseError(f"the {what} is not a text file; save it as plain text or CSV, in UTF-8")
    return re.sub(_COLOUR_CODE_OR_FENCE, "", text)
