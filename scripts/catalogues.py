"""Collect the phrases of the source into the template, and bring each language up to date."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGES = Path(__file__).parents[1] / "packages"
LOCALES = PACKAGES / "core/src/montecarlo_core/locales"
TEMPLATE = LOCALES / "template.pot"

_PYTHON = {"Phrase": None, "counted": (1, 2), "in_context": ((1, "c"), 2)}
_OPTIONS = {"parse_template_string": True}
_SOURCES = (("python", "*.py", _PYTHON), ("javascript", "*.js", {"phrase": None}))


def phrases_of_source() -> Catalog:
    """Entries name their files but not their lines, which would change with every edit."""
    found = Catalog(project="Monte Carlo Solitaire", fuzzy=False, header_comment="")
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
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        _write(path, catalogue)


if __name__ == "__main__":
    main()
