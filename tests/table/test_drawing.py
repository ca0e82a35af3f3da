"""The geometry of any layout, and the review's chart, without an app around them."""

import random
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from textual.geometry import Offset, Region, Size

from montecarlo_core import STANDARD_DECK, Cell, Layout, Mark, Move, Note, Place
from montecarlo_textual_ui.drawing import cursor
from montecarlo_textual_ui.drawing.arrangement import fit, smallest_windows
from montecarlo_textual_ui.drawing.buttons import placed_buttons
from montecarlo_textual_ui.drawing.chart import move_at
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.painter import Moment, arrange, paint
from montecarlo_textual_ui.drawing.palettes import Appearance, palette_for
from montecarlo_textual_ui.drawing.scene import (
    Button,
    Chart,
    ChartPoint,
    Scene,
    Toolbar,
    Waste,
)
from montecarlo_textual_ui.drawing.spread import TableShape
from montecarlo_textual_ui.drawing.stacking import stacking_of
from support.screen import LABEL

SIZES = [(80, 24), (38, 29), (90, 20)]
WINDOWS = st.builds(Size, st.integers(30, 160), st.integers(10, 60))
COLOURED = Appearance(palette_for("dark", None))
OUTLINED = COLOURED._replace(outlined=True)
KEYS = (
    Button("Undo", "undo"),
    Button("Go back", "back"),
    Button("Play another", "new"),
    Button("Menu", "menu"),
)
TOOLBAR = Toolbar((KEYS[:2], KEYS[2:3], KEYS[3:]), (KEYS,))
ARROWS = Offset(1, 0), Offset(-1, 0), Offset(0, 1), Offset(0, -1)
CHART = Chart(
    (
        ChartPoint(1.0),
        ChartPoint(0.8, Mark.ONLY_MOVE),
        ChartPoint(0.75, Mark.MISTAKE),
        ChartPoint(0.4),
        ChartPoint(0.3, Mark.BAD_LUCK),
        ChartPoint(0.0),
        ChartPoint(),
    ),
    current=3,
)


def scene_of(rules, position):
    return Scene.of(rules, position)._replace(toolbar=TOOLBAR)


def lines_of(scene, window, look=OUTLINED, moment=Moment()):  # noqa: B008
    rows = paint(scene, Size(*window), look, moment).rows
    return ["".join(ink.char for ink in row).rstrip() for row in rows]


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
    cells, share = [Cell(*divmod(n, 8)) for n in range(len(spots))], rng.choice([0, 0.3, 0.9])
    places = [
        Place(
            cells[n],
            x - left,
            y - top,
            [
                cells[m]
                for m, (a, b) in enumerate(spots)
                if m > n and abs(x - a) + abs(y - b) <= 2 and rng.random() < share
            ],
        )
        for n, (x, y) in enumerate(spots)
    ]
    kind = rng.choice(["none", "stock", "waste"])
    shape = TableShape(
        Layout("strewn", places), False, rng.random() < 0.5, kind == "stock", kind == "waste"
    )
    cards = tuple(card if rng.random() < 0.8 else None for card in STANDARD_DECK[: len(places)])
    waste = Waste(*STANDARD_DECK[-2:], 1, 1, 3) if shape.has_waste else None
    chart = rng.choice([None, CHART])
    return Scene(shape, cards, 9, waste, toolbar=TOOLBAR, chart=chart)


@given(any_scene(), WINDOWS, st.sampled_from([COLOURED, OUTLINED]))
def test_every_label_shows_and_a_tap_on_it_finds_its_card(scene, window, look):
    assume(arrangement := arrange(scene, window))
    shown = labels_in(lines_of(scene, window, look))
    tapped = {label: arrangement.cell_at(point, scene.cards) for label, point in shown.items()}
    assert tapped == {card.label: cell for cell, card in scene.cards.items()}


@given(any_scene(), WINDOWS)
def test_only_cards_that_cover_each_other_overlap(scene, window):
    assume(arrangement := arrange(scene, window))
    over = stacking_of(scene.shape.layout).over
    for lower, higher in combinations(arrangement.spread.corners, 2):
        if arrangement.region(lower).overlaps(arrangement.region(higher)):
            assert higher in over[lower]


@given(any_scene(), WINDOWS)
def test_the_parts_of_the_table_keep_apart_inside_the_window(scene, window):
    for size in window, *smallest_windows(scene.shape, bool(scene.chart)):
        if not (arrangement := arrange(scene, size)):
            assert size is window
            continue
        keys = placed_buttons(scene.toolbar, arrangement)
        parts = [arrangement.board, arrangement.stock, arrangement.readout, arrangement.note]
        parts += [*arrangement.piles.values(), *(region for _, region in keys)]
        parts = [part for part in parts if part]
        assert all(len(key.label) <= region.width for key, region in keys)
        assert all(Region(0, 1, size.width, size.height - 1).contains_region(p) for p in parts)
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2))


@given(any_scene(), WINDOWS)
def test_the_arrows_reach_every_free_card_and_no_other(scene, window):
    assume(arrangement := arrange(scene, window))
    stacking = stacking_of(scene.shape.layout)
    free = {cell for cell in scene.cards if not stacking.is_covered(cell, scene.cards)}
    assume(free)
    reached = [cursor.step(arrangement, free, scene.shape.layout.cells[0], Offset())]
    for cell in reached:
        reached += {cursor.step(arrangement, free, cell, arrow) for arrow in ARROWS} - {*reached}
    assert set(reached) == free


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_variant_fits_with_its_chart_and_with_buttons_for_fingers(registry, size):
    for variant in registry.variants:
        for charted in False, True:
            arrangement = fit(TableShape.of(registry.rules(variant.name)), Size(*size), charted)
            assert {region.height for _, region in placed_buttons(TOOLBAR, arrangement)} == {3}


@pytest.mark.parametrize("size", [(98, 15), (115, 18), (75, 13)], ids=str)
def test_a_phone_on_its_side_has_buttons_for_fingers_and_uses_its_width(rules, size):
    arrangement = fit(TableShape.of(rules), Size(*size))
    assert {region.height for _, region in placed_buttons(TOOLBAR, arrangement)} == {3}
    assert arrangement.board.width > size[0] * (0.5 if size[0] > 80 else 0.35)


def test_a_long_note_is_shown_whole(rules):
    text = "A note that goes on for much longer than two rows of a narrow phone can hold, and ends."
    scene = scene_of(rules, rules.deal(1))._replace(note=Note(text), counters=(("Left", "52"),))
    assert text in " ".join(" ".join(lines_of(scene, (38, 29))).split())


@pytest.mark.parametrize("name", ["pyramid", "giza", "tens"])
def test_a_motion_leads_from_one_position_to_the_next_and_back(registry, name):
    rules = registry.rules(name)
    position = rules.deal(7)
    while (moves := rules.moves(position)) and (position.stock or not position.waste):
        before, position = position, rules.play(position, moves[0])
        for end, backwards in (position, False), (before, True):
            scene, motion = scene_of(rules, end), Motion.of(rules, before, moves[0], backwards)
            last_frame = lines_of(scene, (80, 24), moment=Moment(motion=motion, moved=1.0))
            assert labels_in(last_frame).keys() == labels_in(lines_of(scene, (80, 24))).keys()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_chart_and_both_moves_read_without_colour(registry, size, snapshot):
    rules = registry.rules("pyramid")
    position = rules.play(rules.deal(7), Move())
    scene = scene_of(rules, position)._replace(
        chart=CHART, stock_picked=True, hinted=frozenset(rules.moves(position)[0].cells)
    )
    assert "\n".join(lines_of(scene, size)) == snapshot


@given(st.integers(1, 150), st.integers(29, 60), st.data())
def test_a_tap_on_the_chart_can_choose_a_mistake_however_long_the_game(moves, width, data):
    mistake = data.draw(st.integers(0, moves - 1))
    points = [ChartPoint(0.5, Mark.MISTAKE if n == mistake else None) for n in range(moves)]
    chart, region = Chart(tuple(points), current=moves), Region(3, 0, width, 6)
    chosen = [move_at(chart, region, x) for x in range(region.x, region.right)]
    assert chosen == sorted(chosen)
    assert mistake in chosen
    assert len(set(chosen)) == min(moves, width)
