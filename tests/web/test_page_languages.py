"""Other languages: ours, and those of a browser's own translator."""

import pytest

pytest.importorskip("playwright")

from montecarlo_core.display import language_tags
from support.made_up import english_in
from support.page import tour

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


# The words on buttons that begin on one line and end on the next. Japanese and Chinese ones may.
BROKEN_WORDS = r"""labels => labels.flatMap(({ firstChild: node }) =>
    [...node?.data?.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}]+/gu) ?? []].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map((word) => `${word} is broken`))"""


@pytest.mark.parametrize("language", [tag for tag in language_tags() if tag != "en"])
def test_each_language_fits_a_small_phone(new_viewer, language):
    viewer = new_viewer((320, 568), seed=None, language=language)
    labels = viewer.page.locator(".button :is(span, b, small)")
    faults = {name: viewer.faults() + labels.evaluate_all(BROKEN_WORDS) for name in tour(viewer)}
    assert {name: found for name, found in faults.items() if found} == {}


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
