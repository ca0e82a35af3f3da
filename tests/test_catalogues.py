"""The template follows the source, and no translation can fail when it is filled in."""

from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

from montecarlo_core.display.languages import FOLDER, language_named, language_tags
from support.made_up import source_phrases

CATALOGUES = sorted(FOLDER.glob("*.po"))


def read(path):
    with Path(path).open("rb") as file:
        return read_po(file, abort_invalid=True)


def keys(catalogue):
    return {(entry.context, entry.id) for entry in catalogue if entry.id}


def placeholders(template):
    """Only a value's first letter may differ, since that asks for a capital."""
    fields = Formatter().parse(template)
    return {(name[:1].lower() + name[1:], *rest) for _, name, *rest in fields if name is not None}


def faults(catalogue):
    for entry in catalogue:
        forms = entry.string if entry.pluralizable else [entry.string]
        if not entry.id or not any(forms):
            continue
        wanted = placeholders(entry.id[1] if entry.pluralizable else entry.id)
        if entry.pluralizable and sum(map(bool, forms)) != catalogue.num_plurals:
            yield f"plural forms of {entry.id}"
        elif any(placeholders(form) != wanted for form in forms):
            yield f"placeholders of {entry.id}"


def test_the_template_is_up_to_date():
    """If this fails, run `nox -s catalogues`."""
    assert keys(read(FOLDER / "template.pot")) == keys(source_phrases())


def test_both_english_forms_show_the_count():
    counted = [entry.id for entry in source_phrases() if entry.pluralizable]
    assert [one for one, many in counted if placeholders(one) != placeholders(many)] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_has_the_templates_placeholders_and_its_own_plural_forms(path):
    catalogue = read(path)
    assert catalogue.num_plurals == get_plural(path.stem.replace("-", "_")).num_plurals
    assert list(faults(catalogue)) == []


@pytest.mark.parametrize(
    ("said", "is_wrong"),
    [
        (("{count} {Card}", "{count} {card}", "{card} {count}"), False),
        (("", "", ""), False),
        (("{count} {card}", "{count} {card}", ""), True),
        (("{card}", "{count} {card}", "{count} {card}"), True),
        (("{count} {card.rank}", "{count} {card}", "{count} {card}"), True),
        (("{count:s} {card}", "{count} {card}", "{count} {card}"), True),
    ],
)
def test_a_wrong_entry_is_noticed(said, is_wrong):
    catalogue = Catalog(locale="ru")
    catalogue.add(("{count} {card}", "{count} {card}s"), said)
    assert bool(list(faults(catalogue))) == is_wrong


def test_each_catalogue_is_installed_under_a_name_of_its_own():
    assert language_tags() == ["en", *(path.stem for path in CATALOGUES)]
    assert len({language_named(tag).name for tag in language_tags()}) == len(language_tags())
