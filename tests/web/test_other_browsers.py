import json

import pytest

from support import other_browsers
from support.other_browsers import until

pytestmark = pytest.mark.browser

# Where a tap would reach the button of this name, or null while something lies over it.
POINT_ON = """(name => {
    const named = (each) => (each.getAttribute("aria-label") ?? each.innerText).includes(name);
    const button = [...document.querySelectorAll("button")].find(named);
    if (!button) return null;
    const { x, y, width, height } = button.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return button.contains(document.elementFromPoint(...point)) ? point : null;
})"""


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_game_is_played_and_resumed(name, site_address, tmp_path):
    def point_on(label):
        return tab.evaluate(f"{POINT_ON}({json.dumps(label)})")

    def click(*labels):
        for label in labels:
            tab.click(*until(lambda label=label: point_on(label)))

    def text():
        return tab.evaluate("document.body.innerText")

    def wait_until_live():
        until(lambda: tab.evaluate("document.documentElement.dataset.state") in ("live", "stopped"))
        assert tab.evaluate("document.documentElement.dataset.state") == "live", text()

    with getattr(other_browsers, name)(tmp_path) as tab:
        tab.go(f"{site_address}#seed=42")
        wait_until_live()
        click("king of spades", "king of diamonds")
        until(lambda: point_on("nine of spades") and point_on("ten of diamonds"))  # from the stock
        click("Hint")
        until(lambda: "winnable" in text())

        tab.reload()
        wait_until_live()
        until(lambda: point_on("ten of diamonds"))
        assert not point_on("king of spades")
        assert "Not saving" not in text()
        click("Undo")
        until(lambda: point_on("king of spades"))
