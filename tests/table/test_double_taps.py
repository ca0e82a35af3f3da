"""The second tap of a double tap hits nothing that the first one brought up."""

import pytest

from montecarlo_core import Mode, Move
from montecarlo_core.play.session import coach
from montecarlo_textual_ui import double_taps
from support.games import played, winning_line
from support.screen import find

SIZES = [(80, 24), (38, 29)]


@pytest.fixture
def twice(monkeypatch):
    async def double_tap(seat, label):
        await seat.until(lambda: find(seat.lines, label))
        await seat.settle()
        x, y = find(["", *seat.lines[::-1]], label)
        await seat.tap((x, len(seat.lines) - y))
        with monkeypatch.context() as patch:
            patch.setattr(double_taps, "DOUBLE_TAP_SECONDS", 3600)  # however busy the machine is
            await seat.tap((x + 1, len(seat.lines) - y))

    return double_tap


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("label", ["Today's deal", "Restart deal", "Random deal"])
async def test_the_question_stays(sit, twice, size, label):
    async with sit(size=size) as seat:
        await seat.tap("c1", "d1")
        await seat.press("New")
        await twice(seat, label)
        assert seat.shows("Give up this game?")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_closing_help_touches_nothing_beneath(sit, twice, size):
    async with sit(size=size) as seat:
        await seat.tap("c1", "d1")
        before = seat.text
        await seat.press("Help")
        await twice(seat, "Close")
        assert seat.text == before


async def test_pause_stays_paused(sit, twice):
    async with sit() as seat:
        await twice(seat, "Pause")
        assert seat.game.mode is Mode.PAUSED


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_play_it_and_stop_act_once(sit, twice, size, monkeypatch):
    monkeypatch.setattr(coach, "WATCH_SECONDS", 3600)
    async with sit(size=size) as seat:
        await seat.type("v")
        await seat.tap("c1", "d1")
        await twice(seat, "Play it")
        await seat.type("w")
        await seat.type("enter")
        await twice(seat, "Stop")
        assert (seat.game.moves, seat.game.mode) == ((Move.parse("c1-d1"),), Mode.PLAYING)


async def test_undo_and_cards_take_every_tap(sit, twice, rules, monkeypatch):
    line = winning_line(rules, 42)
    async with sit(played(rules, 42, line[:2])) as seat:
        await twice(seat, "Undo")
        assert seat.game.moves == ()
        monkeypatch.setattr(double_taps, "DOUBLE_TAP_SECONDS", 3600)
        await seat.tap(*(cell for move in line for cell in move.cells))
        assert seat.game.moves == line
