import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from montecarlo_core import Settings
from support.games import Clock, lost_game, played, winning_line
from support.screen import cards_on, labels_of

SIZES = [(80, 24), (40, 24), (38, 29), (41, 44), (90, 20), (94, 15), (140, 45)]


class Svg(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_table_at_each_size(sit, size, snapshot):
    async with sit(size=size) as seat:
        assert [label for label, _ in cards_on(seat.lines)] == labels_of(seat.game.position)
        assert seat.text == snapshot


@pytest.mark.parametrize("keys", ["h down enter", "enter right enter", "h v", "p"])
async def test_the_main_states_on_a_phone(sit, keys, snapshot):
    async with sit(size=(38, 29)) as seat:
        for key in keys.split():
            await seat.type(key)
        assert seat.text == snapshot


@pytest.mark.parametrize("size", [SIZES[0], SIZES[2]], ids=str)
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


async def test_ascii_is_ascii(sit):
    async with sit(ascii_only=True) as seat:
        for keys in ["h"], ["p"], ["p", "question_mark"], ["escape", "s"]:
            await seat.type(*keys)
            assert seat.text.isascii()
