"""The geometry of any layout, and the review's chart, without an app around them."""

import random
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from textual.geometry import Offset, Region, Size

from montecarlo_core import STANDARD_DECK, Game, Mark, Move, Step
from montecarlo_core.display import (
    Action,
    Cards,
    Chart,
    ChartPoint,
    Counter,
    Highlight,
    Message,
    Priority,
    Spot,
    Table,
)
from montecarlo_core.display.cards import cards_of, motion_of
from montecarlo_textual_ui.drawing import cursor
from montecarlo_textual_ui.drawing.arrangement import fit, smallest_windows
from montecarlo_textual_ui.drawing.buttons import placed_buttons
from montecarlo_textual_ui.drawing.chart import move_at
from montecarlo_textual_ui.drawing.painter import Moment, arrange
from montecarlo_textual_ui.drawing.scene import Scene
from montecarlo_textual_ui.drawing.spread import TableShape
from support import scenes
from support.games import Clock
from support.scenes import COLOURED, OUTLINED, scene_of
from support.screen import FAMILY, LABEL

SIZES = [(80, 24), (38, 29), (90, 20)]
WINDOWS = st.builds(Size, st.integers(30, 160), st.integers(10, 60))
MAIN = tuple(Action(label, label) for label in ("Go back", "Review", "Play another", "Menu"))
EXTRA = tuple(Action(label, label, priority=Priority.EXTRA) for label in ("Undo", "Restart", "New"))
ARROWS = Offset(1, 0), Offset(-1, 0), Offset(0, 1), Offset(0, -1)
CHART = Chart(
    (
        ChartPoint(1.0),
        ChartPoint(0.8, Mark.ONLY_MOVE, "!"),
        ChartPoint(0.75, Mark.MISTAKE, "?"),
        ChartPoint(0.4),
        ChartPoint(0.3, Mark.BAD_LUCK, "~"),
        ChartPoint(0.0),
        ChartPoint(),
    ),
    current=3,
    title="Chance",
    legend=tuple(Counter(mark.symbol, mark.label, mark) for mark in Mark),
)


def scene_with(cards, **fields):
    return Scene(Table("game", "", (), (), cards, MAIN + EXTRA, takes_picks=True, **fields))


def lines_of(scene, window, look=OUTLINED, moment=Moment()):  # noqa: B008
    return [line.rstrip() for line in scenes.lines_of(scene, window, look, moment)]


def labels_in(lines):
    return {
        m[0]: Offset(m.start(), y) for y, line in enumerate(lines) for m in LABEL.finditer(line)
    }


@st.composite
def any_scene(draw):
    """Places strewn on half steps, which cover each other from any side, and some are empty."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    spots = []
    for _ in range(rng.randint(2, 45)):
        x, y = rng.randrange(12) / 2, rng.randrange(9) / 2
        if all(abs(x - a) >= 1 or abs(y - b) >= 1 for a, b in spots):
            spots.append((x, y))
    left, top = (min(values) for values in zip(*spots, strict=True))
    share, places = rng.choice([0, 0.3, 0.9]), []
    for (x, y), card in zip(spots, STANDARD_DECK, strict=False):
        near = (other for other in places if abs(x - left - other.x) + abs(y - top - other.y) <= 2)
        covers = [other for other in near if rng.random() < share]
        over = {name for other in covers for name in (other.id, *other.covered_by)}
        places.append(
            Spot(
                f"place {len(places)}",
                x - left,
                y - top,
                covered_by=tuple(sorted(over)),
                depth=max((other.depth + 1 for other in covers), default=0),
                card=str(card) if rng.random() < 0.8 else None,
                free=not any(other.card for other in places if other.id in over),
                marks=tuple(rng.sample([*Highlight], rng.choice([0, 0, 1, 2]))),
            )
        )
    kind = rng.choice(["none", "stock", "waste", "face-down waste"])
    shows = kind == "waste"
    stock = Spot("stock", card="QD" if shows else None, face_down=not shows, size=9, free=shows)
    waste = Spot("waste", card="KD", size=1, free=True) if "waste" in kind else None
    stock = None if kind == "none" else stock
    cards = Cards(tuple(places), stock, waste, False, rng.random() < 0.5, stock_shows=shows)
    return scene_with(cards, chart=rng.choice([None, CHART]))


@given(any_scene(), WINDOWS, st.sampled_from([COLOURED, OUTLINED]))
def test_every_label_shows_and_a_tap_on_it_finds_its_card(scene, window, look):
    assume(arrangement := arrange(scene, window))
    shown = labels_in(lines_of(scene, window, look))
    tapped = {label: arrangement.place_at(point, scene.occupied) for label, point in shown.items()}
    assert tapped == {card.label: place for place, card in scene.faces.items()}


@given(any_scene(), WINDOWS)
def test_only_cards_that_cover_each_other_overlap(scene, window):
    assume(arrangement := arrange(scene, window))
    for lower, higher in combinations(arrangement.spread.corners, 2):
        if arrangement.region(lower).overlaps(arrangement.region(higher)):
            assert higher in scene.spots[lower].covered_by


@given(any_scene(), WINDOWS)
def test_the_parts_of_the_table_keep_apart_inside_the_window(scene, window):
    for size in window, *smallest_windows(scene.shape, bool(scene.table.chart)):
        if not (arrangement := arrange(scene, size)):
            assert size is window
            continue
        buttons = placed_buttons(scene.table.actions, arrangement)
        parts = [arrangement.board, arrangement.readout, arrangement.note, arrangement.title]
        parts += {arrangement.deal, *arrangement.piles.values()}
        parts = [part for part in (*parts, *dict(buttons).values()) if part]
        assert dict(buttons).keys() >= set(MAIN)
        assert all(len(action.label) <= region.width for action, region in buttons)
        assert all(size.region.contains_region(part) for part in parts)
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2))


@given(any_scene(), WINDOWS)
def test_the_arrows_reach_every_free_card_and_no_other(scene, window):
    assume(arrangement := arrange(scene, window))
    free = scene.pickable
    assume(free)
    reached = [cursor.step(arrangement, free, "elsewhere", Offset())]
    for cell in reached:
        reached += {cursor.step(arrangement, free, cell, arrow) for arrow in ARROWS} - {*reached}
    assert set(reached) == free


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_variant_fits_with_its_chart_and_with_buttons_for_fingers(registry, size):
    for variant in registry.variants:
        rules = registry.rules(variant.name)
        for charted in False, True:
            arrangement = fit(TableShape.of(cards_of(rules, rules.deal(1))), Size(*size), charted)
            assert {region.height for _, region in placed_buttons(MAIN, arrangement)} == {3}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_smallest_and_the_largest_grids_fit(registry, size):
    for grid in "1x2", "1x8", "8x1", "6x8", "8x6", "7x7":
        rules = registry.rules(grid=grid)
        assert arrange(scene_with(cards_of(rules, rules.deal(1))), Size(*size))


@pytest.mark.parametrize("size", [(94, 15), (98, 15), (115, 18)], ids=str)
def test_a_phone_on_its_side_has_cards_as_large_as_its_buttons(registry, rules, size):
    scene = scene_of(registry, Game(rules, 42))
    arrangement = arrange(scene, Size(*size))
    buttons = dict(placed_buttons(scene.table.actions, arrangement)).values()
    assert {region.height for region in buttons} == {3}
    assert arrangement.card.area >= max(region.area for region in buttons)


@pytest.mark.parametrize("size", [*SIZES, (94, 15)], ids=str)
@pytest.mark.parametrize("name", ["monte-carlo", "giza", "pyramid"])
def test_a_reviews_longest_note_shows_whole_and_hides_no_card_or_button(registry, name, size):
    rules, text = registry.rules(name), " ".join(f"word{n}" for n in range(38))
    scene = scene_with(cards_of(rules, rules.deal(1)), note=Message(text), chart=CHART)
    shown = " ".join(" ".join(lines_of(scene, size)).split())
    assert text in shown
    assert len(LABEL.findall(shown)) == len(scene.faces)
    assert all(action.label in shown for action in MAIN)


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
@pytest.mark.parametrize("name", ["monte-carlo", "pyramid"])
def test_a_review_explains_its_colours_beside_a_long_note(registry, name, size):
    rules = registry.rules(name)
    note, legend = Message("word " * 40), (Counter("", "the move played", Highlight.PICKED),)
    scene = scene_with(cards_of(rules, rules.deal(1)), note=note, chart=CHART, legend=legend)
    shown = " ".join(lines_of(scene, size))
    assert ("[] the move played" in shown, "? mistake" in shown) == (True, True)


def test_a_loss_with_every_place_full_has_its_sign_beside_the_cards(rules):
    ending = {"banner": Message("Lost", "bad"), "note": Message("word " * 18), "is_over": True}
    scene = scene_with(cards_of(rules, rules.deal(1)), today=MAIN[:1], **ending)
    shown = " ".join(lines_of(scene, (80, 24)))
    assert ("NO MOVES" in shown, shown.count("word"), len(LABEL.findall(shown))) == (True, 18, 25)


@pytest.mark.parametrize("name", ["pyramid", "pyramid+stock=face-down+turn=3", "tens"])
def test_a_motion_leads_from_one_position_to_the_next_and_back(registry, name):
    rules = registry.rules(name)
    position = rules.deal(7)
    while (moves := rules.moves(position)) and (position.stock or not position.waste):
        before, position = position, rules.play(position, moves[0])
        for end, backwards in (position, False), (before, True):
            scene = scene_with(cards_of(rules, end))
            motion = motion_of(rules, Step(before, moves[0], backwards), 1)
            last_frame = lines_of(scene, (80, 24), moment=Moment(motion=motion, moved=1.0))
            assert labels_in(last_frame).keys() == labels_in(lines_of(scene, (80, 24))).keys()


def test_a_move_plays_out(rules, snapshot):
    step = Step(rules.deal(42), Move.parse("c1-d1"))
    scene = scene_with(cards_of(rules, rules.play(step.before, step.move)))
    for moved in (0.15, 0.45, 0.75):
        moment = Moment(motion=motion_of(rules, step, 1), moved=moved)
        assert "\n".join(lines_of(scene, (80, 24), moment=moment)) == snapshot


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_chart_and_every_mark_read_without_colour(registry, size, snapshot):
    rules = registry.rules("pyramid")
    position = rules.play(rules.deal(7), Move())
    marks = {
        Highlight.HINTED: rules.moves(position)[0].cells,
        Highlight.BLAMED: Move.parse("b3-c7").cells,
    }
    turn = Action("deal", "Turn", marks=(Highlight.PICKED,))
    scene = scene_with(cards_of(rules, position, marks), chart=CHART, deal=turn)
    assert "\n".join(lines_of(scene, size)) == snapshot


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", [*FAMILY[:-1], "relaxed-pyramid+stock=face-down"])
def test_the_family_shows_every_card_and_which_are_free(registry, name, size, snapshot):
    scene = scene_of(registry, Game(registry.rules(name), 7, clock=Clock()))
    text = "\n".join(lines_of(scene, size))
    assert sorted(LABEL.findall(text)) == sorted(card.label for card in scene.faces.values())
    assert text == snapshot


@given(st.integers(1, 150), st.integers(29, 60), st.data())
def test_a_tap_on_the_chart_can_choose_a_mistake_however_long_the_game(moves, width, data):
    mistake = data.draw(st.integers(0, moves - 1))
    points = [ChartPoint(0.5, Mark.MISTAKE if n == mistake else None) for n in range(moves)]
    chart, region = Chart(tuple(points), current=moves), Region(3, 0, width, 6)
    chosen = [move_at(chart, region, x) for x in range(region.x, region.right)]
    assert chosen == sorted(chosen)
    assert mistake in chosen
    assert len(set(chosen)) == min(moves, width)
