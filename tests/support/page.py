"""What the tests of the web app's look and input share."""

from playwright.sync_api import expect

from montecarlo_core import Registry
from support.games import lost_game

LOST_SEED = 3  # taking the first pair each time loses it by a clear mistake


def rules_of(game=None):
    return Registry.load(installed=False).rules(game)


def visit(player, game, seed=42):
    """Follow a link within the running app, which saves starting Python again."""
    player.page.evaluate("link => { location.hash = link }", f"game={game}&seed={seed}")
    rules = rules_of(game)
    expect(player.page.locator("#heading h1")).to_have_text(rules.title)
    expect(player.page.locator("#heading p")).to_contain_text(f"#{seed}")
    return rules


def lose(player):
    rules = visit(player, "monte-carlo", LOST_SEED)
    player.play(rules, rules.deal(LOST_SEED), lost_game(rules, LOST_SEED).record.moves)


def resize(player, width, height):
    player.page.set_viewport_size({"width": width, "height": height})
    player.page.evaluate(
        "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_left(player, cards):
    expect(player.page.locator(".counters dd").first).to_have_text(str(cards))


def catch_up(player):
    """Wait until the game has answered all input so far, by opening and closing the Menu."""
    player.page.keyboard.press("m")
    expect(player.page.get_by_role("dialog", name="Menu")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def go_back(player):
    """Close the page that is on top."""
    title = player.page.locator("#page-title")
    shown = title.inner_text()
    player.page.keyboard.press("Escape")
    expect(title.filter(has_text=shown)).to_have_count(0)
