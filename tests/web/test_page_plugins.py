"""Plugins' games: their own faces, hidden cards, refills that rearrange, and large boards."""

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from support.games import winning_line
from support.page import centre_of
from support.plugins import EXAMPLES, write_plugin

pytestmark = pytest.mark.browser

GAMES = sorted(EXAMPLES.glob("games/*.py"))
LABELS = ["<b>", "WWW", "龍鳳凰", "🍎", "i", "&lt"]
LABELLED = f"""
    COLOURS = ["black", "red", "blue", "green"]
    FACES = {{card: Face({LABELS}[card.rank % 6], colour=COLOURS[card.rank % 4])
             for card in STANDARD_DECK}}

    @hookimpl
    def montecarlo_variants():
        yield Variant("flat", "Flat", Grid(6, 8), faces=FACES)
        yield Variant("heap", "Heap", layout="pyramid", adjacency="anywhere", refill="none",
                      passes=1, faces=FACES)
"""
# Of each card's first label: its text, whether taps on both of its ends reach that card,
# and whether a browser may translate it.
LETTERING = """spots => spots.map((spot) => {
    const label = spot.querySelector("text");
    const { left, right, top, height } = label.getBoundingClientRect();
    const ends = [left, right].map((x) => document.elementFromPoint(x, top + height / 2));
    const mayBeTranslated = spot.firstElementChild.translate;
    return [label.textContent, ends.every((each) => each === spot), mayBeTranslated];
})"""
# Where the picture in each card's button is, once all motion is held at a moment.
POSES = """milliseconds => {
    for (const each of document.getAnimations()) each.currentTime = milliseconds;
    return Object.fromEntries([...document.querySelectorAll(".spot")].map((spot) =>
        [spot.dataset.spot, spot.firstElementChild.getBoundingClientRect().toJSON()]));
}"""


@pytest.fixture
def watcher(new_viewer):
    """A viewer of the example games, whose animations stand still until `POSES` moves them."""
    viewer = new_viewer(plugins=GAMES, reduced_motion="no-preference")
    viewer.context.new_cdp_session(viewer.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    return viewer


def test_labels_stay_text_and_in_sight_also_on_covered_cards(new_viewer, tmp_path):
    viewer = new_viewer((320, 568), plugins=[write_plugin(tmp_path, "labelled", LABELLED)])
    for game in ("flat", "heap"):
        viewer.visit(game)
        drawn = viewer.page.locator(".spot[data-card]").evaluate_all(LETTERING)
        assert {tuple(each) for each in drawn} == {(label, True, False) for label in LABELS}, game
    viewer.do("new", "games")
    expect(viewer.page.locator(".picture text").get_by_text("<b>").first).to_be_attached()


def test_a_game_of_letters_is_won_by_touch(new_viewer):
    viewer = new_viewer((320, 568), plugins=GAMES)
    for move in winning_line(viewer.visit("wordfall", 3), 3):
        for cell in move.cells:
            viewer.tap(viewer.page.locator(f"[data-spot={cell}]"))
    viewer.see("You won")
    assert set(viewer.page.locator(".wreath text").all_text_contents()) == set("AEOPST")


def test_a_narrow_card_takes_the_taps_that_just_miss_it(viewer):
    viewer.resize(320, 568)
    viewer.visit("two-decks+grid=8x8")
    card = viewer.page.locator("[data-spot=d4]")
    box = card.bounding_box()
    viewer.page.mouse.click(box["x"] - 1, centre_of(card)[1])
    expect(card).to_have_attribute("aria-pressed", "true")


def test_a_card_that_is_freed_turns_over(watcher):
    rules = watcher.visit("tomb", 2)
    expect(watcher.card("joker").locator(".figure")).to_be_visible()
    position = rules.deal(2)
    hidden = set(rules.face_down(position))
    while not (freed := hidden - set(rules.face_down(position))):
        watcher.make([move := rules.moves(position)[0]])
        position = rules.play(position, move)
    widths = [watcher.page.evaluate(POSES, at)[str(min(freed))]["width"] for at in (0, 600)]
    assert widths[0] < 1 < 40 < widths[1]


def test_rearranged_cards_travel_from_where_they_lay(watcher):
    rules = watcher.visit("carousel", 3)
    before, start = watcher.page.evaluate(POSES, 5000), rules.deal(3)
    watcher.make([move := rules.moves(start)[0]])
    setting_out, arrived = (watcher.page.evaluate(POSES, at) for at in (0, 5000))
    paths = [each.path for each in rules.journeys(start, move) if not each.from_stock]
    assert sum(len(path) > 1 for path in paths) > 10
    for path in paths:
        assert setting_out[str(path[-1])] == before[str(path[0])]
    assert arrived == before
