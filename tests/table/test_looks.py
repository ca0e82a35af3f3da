import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.geometry import Region, Size

from montecarlo_core import Game, Grid, Layout, Move, Place, Settings
from montecarlo_textual_ui.drawing.arrangement import fit, smallest_windows
from montecarlo_textual_ui.drawing.buttons import placed_buttons
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.painter import Moment, paint
from montecarlo_textual_ui.drawing.palettes import Appearance, palette_for
from montecarlo_textual_ui.drawing.spread import TableShape
from support.games import Clock, lost_game, played, winning_line
from support.scenes import scene_of
from support.screen import FAMILY, LABEL, cards_on, labels_of

SIZES = [(80, 24), (40, 24), (38, 29), (41, 44), (90, 20), (140, 45)]
GRIDS = st.builds(Grid, st.integers(1, 8), st.integers(1, 8))


class Svg(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_table_at_each_size(sit, size, snapshot):
    async with sit(size=size) as seat:
        assert [label for label, _ in cards_on(seat.lines)] == labels_of(seat.game.position)
        assert seat.text == snapshot


@pytest.mark.parametrize(
    "keys", ["h down enter", "enter right enter", "h v", "p", "question_mark", "n", "m", "o", "s"]
)
async def test_the_main_states_on_a_phone(sit, keys, snapshot):
    async with sit(size=(38, 29)) as seat:
        for key in keys.split():
            await seat.type(key)
        assert seat.text == snapshot


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
async def test_won_and_lost(sit, rules, size, snapshot):
    for game in (
        played(rules, 42, winning_line(rules, 42), clock=Clock()),
        lost_game(rules, clock=Clock()),
    ):
        async with sit(game, size) as seat:
            assert seat.text == snapshot


async def test_a_dragged_card_follows_the_pointer_and_its_target_shows(sit, snapshot):
    async with sit() as seat:
        x, y = seat.place("d1")
        await seat.drag("c1", (x - 2, y + 1), drop=False)
        assert seat.shows("Drop K♠ on K♦")
        assert seat.text == snapshot


@pytest.mark.parametrize("theme", Settings.THEMES)
async def test_themes(sit, theme, snapshot):
    async with sit(size=(40, 24), theme=theme, four_colour=theme == "light") as seat:
        await seat.type("h")
        picture = re.sub(r"terminal-\d+", "terminal", seat.app.export_screenshot(simplify=True))
        # The export links a web font, which a snapshot has no use for.
        assert re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S) == snapshot(
            extension_class=Svg
        )


async def test_without_colour_every_mark_has_a_shape(sit, monkeypatch, snapshot):
    monkeypatch.setenv("NO_COLOR", "1")
    async with sit() as seat:
        await seat.type("h")
        await seat.type("down", "enter", "right")
        assert seat.text == snapshot


@pytest.mark.parametrize("key", ["h", "p", "question_mark", "n"])
async def test_ascii_is_ascii(sit, key):
    async with sit(ascii_only=True) as seat:
        await seat.type(key)
        assert seat.text.isascii()


def test_a_move_plays_out(rules, snapshot):
    game, move = Game(rules, 42, clock=Clock()), Move.parse("c1-d1")
    motion = Motion.of(rules, game.position, move)
    game.play(move)
    scene, look = (
        scene_of(game),
        Appearance(palette_for("dark", None), outlined=True),
    )

    def frame(moment):
        rows = paint(scene, Size(80, 24), look, moment).rows
        return "\n".join("".join(ink.char for ink in row).rstrip() for row in rows)

    assert frame(Moment(motion=motion, moved=1.0)) == frame(Moment())
    for moved in (0.15, 0.45, 0.75):
        assert frame(Moment(motion=motion, moved=moved)) == snapshot


@given(GRIDS, st.builds(Size, st.integers(1, 200), st.integers(1, 70)))
def test_a_grid_fits_if_the_window_is_as_large_as_is_asked_for(rules, grid, window):
    shape = TableShape(Layout("grid", map(Place, grid.cells)))
    arrangement = fit(shape, window)
    if any(window.width >= w and window.height >= h for w, h in smallest_windows(shape)):
        assert arrangement
    for game in (Game(rules, 42), Game(rules, 990)) if arrangement else ():
        keys = placed_buttons(scene_of(game).toolbar, arrangement)
        parts = [arrangement.board, arrangement.stock, arrangement.readout, arrangement.note]
        parts += [region for _, region in keys]
        assert all(len(key.label) <= region.width for key, region in keys)
        assert all(Region(0, 1, window.width, window.height - 1).contains_region(p) for p in parts)
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2))


@pytest.mark.parametrize("size", SIZES, ids=str)
@given(GRIDS)
def test_every_grid_fits_the_promised_sizes(size, grid):
    assert fit(TableShape(Layout("grid", map(Place, grid.cells))), Size(*size))


@pytest.mark.parametrize("size", [(80, 24), (38, 29), (90, 20)], ids=str)
@pytest.mark.parametrize("name", FAMILY[:-1])  # the two pyramids look alike
async def test_the_family_shows_every_card_and_which_are_free(
    sit, registry, monkeypatch, name, size, snapshot
):
    monkeypatch.setenv("NO_COLOR", "1")
    rules = registry.rules(name)
    async with sit(Game(rules, 7, clock=Clock()), size) as seat:
        position = seat.game.position
        face_up = labels_of(position)
        if rules.variant.passes:
            face_up.append(position.stock[0].label)
        assert sorted(LABEL.findall(seat.text)) == sorted(face_up)
        assert seat.text == snapshot
