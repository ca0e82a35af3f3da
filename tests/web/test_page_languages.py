"""Other languages: ours, and those of a browser's own translator."""

import re

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

pytest.importorskip("playwright")

from montecarlo_core.display import languages
from support.made_up import english_in, source_phrases
from support.page import faults_of_tour, tour

pytestmark = pytest.mark.browser

# Like Chrome's, it puts elements of its own in place of text nodes. Its language is capitals.
TRANSLATE = """() => {
    const nodes = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
        if (!node.data.trim() || node.parentElement.closest("font, [translate=no]")) continue;
        const font = document.createElement("font");
        font.textContent = node.data.toUpperCase();
        node.replaceWith(font);
    }
    return document.body.textContent.toUpperCase();
}"""


def test_no_label_goes_stale_under_a_browsers_translator(new_viewer):
    plain, translated = new_viewer(), new_viewer()
    for screen, _ in zip(tour(plain), tour(translated), strict=True):
        expected = plain.page.evaluate("document.body.textContent.toUpperCase()")
        assert translated.page.evaluate(TRANSLATE).split() == expected.split(), screen


def _longer(word):
    return word + word[: (len(word) + 1) // 2].lower()


def _wide(word):
    return "語" * ((len(word) + 1) // 2)


@pytest.fixture
def made_up_languages(tmp_path, monkeypatch):
    """Here "de" has words half as long again, and "ja" has wide characters and no spaces."""
    for tag, respell, space in [("de", _longer, " "), ("ja", _wide, "")]:
        catalogue = Catalog(locale="en", fuzzy=False)

        def say(text, respell=respell, space=space):
            words = re.sub(r"(\{.*?\})|[A-Za-z']+", lambda m: m[1] or respell(m[0]), text)
            return words.replace(" ", space)

        for entry in filter(lambda entry: entry.id, source_phrases()):
            said = tuple(map(say, entry.id)) if entry.pluralizable else say(entry.id)
            catalogue.add(entry.id, said, context=entry.context)
        with (tmp_path / f"{tag}.mo").open("wb") as file:
            write_mo(file, catalogue)
    monkeypatch.setattr(languages, "FOLDER", tmp_path)


@pytest.mark.parametrize("language", ["de", "ja"])
def test_long_words_and_wide_characters_fit_a_small_phone(new_viewer, made_up_languages, language):
    viewer = new_viewer((320, 568), seed=None, language=language)
    assert faults_of_tour(viewer) == {}


def test_a_change_of_language_leaves_none_of_the_old_one(viewer, made_up_language):
    viewer.lose()
    viewer.do("review")
    viewer.send("open_page", "settings")
    viewer.session.change_setting("language", made_up_language.tag)
    viewer.send("update")
    names = viewer.page.locator("#cards *, #chart *, #page *").evaluate_all(
        "all => all.map((each) => each.ariaLabel ?? '').join()"
    )
    text = viewer.page.inner_text("#table") + viewer.page.inner_text("#page") + names
    assert english_in(text) == []
