"""Collect the phrases of the source into the template, and bring each language up to date.

An argument such as `it` or `pt-PT` begins the file of a new language.
"""

import sys
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGES = Path(__file__).parents[1] / "packages"
LOCALES = PACKAGES / "core/src/montecarlo_core/locales"
TEMPLATE = LOCALES / "template.pot"

_BEGUN = datetime(2026, 12, 30, tzinfo=UTC)
_PYTHON = {"Phrase": None, "counted": (1, 2), "in_context": ((1, "c"), 2)}
_OPTIONS = {"parse_template_string": True}
_SOURCES = (("python", "*.py", _PYTHON), ("javascript", "*.js", {"phrase": None}))


def _empty_catalogue(locale: str | None) -> Catalog:
    """Its header names no person, and its dates are fixed so that a run changes only entries."""
    return Catalog(
        locale,
        header_comment="",
        project="Monte Carlo Solitaire",
        version="1",
        msgid_bugs_address=" ",
        creation_date=_BEGUN,
        revision_date=_BEGUN,
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def phrases_of_source() -> Catalog:
    """Entries name their files but not their lines, which would change with every edit."""
    found = _empty_catalogue(None)
    for method, pattern, keywords in _SOURCES:
        for path in sorted(PACKAGES.glob(f"*/src/**/{pattern}")):
            place = (Path(*path.relative_to(PACKAGES).parts[2:]).as_posix(), 0)
            entries = extract_from_file(method, path, keywords, ["Translators:"], _OPTIONS, True)
            for _, message, comments, context in entries:
                found.add(message, None, [place], auto_comments=comments, context=context)
    return found


def _write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def main() -> None:
    template = phrases_of_source()
    _write(TEMPLATE, template)
    for tag in sys.argv[1:]:
        if not (path := LOCALES / f"{tag}.po").exists():
            _write(path, _empty_catalogue(tag.replace("-", "_")))
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        _write(path, catalogue)


if __name__ == "__main__":
    main()
