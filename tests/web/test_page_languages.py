"""Other languages: ours, and those of a browser's own translator."""

import pytest

pytest.importorskip("playwright")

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
