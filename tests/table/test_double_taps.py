"""The second tap of a double tap hits nothing that the first one brought up."""

import pytest
from textual.geometry import Offset

from montecarlo_core import Move
from support.games import played, winning_line

PHONE, KINGS = (38, 29), Move.parse("c1-d1")


@pytest.fixture
def hurry(double_tap_time):
    """From this call on, all taps count as quick, however busy the machine is."""
    return lambda: double_tap_time(3600)


async def double_tap(seat, point):
    await seat.tap(point)
    await seat.tap(Offset(1, 0) + seat.place(point))


async def test_a_question_ignores_every_tap_in_its_first_moments(sit, rules, hurry):
    async with sit(played(rules, 42, [KINGS]), PHONE) as seat:
        await seat.press("New")
        hurry()
        await seat.press("Today's deal", "Give up", "Keep playing")
        await seat.type("enter")
        assert seat.shows("Give up this game?")


async def test_closing_help_touches_nothing_beneath(sit, hurry):
    async with sit(size=PHONE) as seat:
        before = seat.text
        await seat.type("question_mark")
        hurry()
        await double_tap(seat, seat.last("Close"))
        assert seat.text == before


async def test_the_card_that_replaces_a_moves_last_card_is_not_picked(sit, hurry):
    async with sit() as seat:
        hurry()
        await seat.tap("c1")
        await double_tap(seat, "d1")
        assert (seat.game.moves, seat.game.picked) == ((KINGS,), ())


@pytest.mark.parametrize("mix", ["", "+stock=face-down"])
async def test_the_last_turn_does_not_go_on_to_again(sit, registry, hurry, mix):
    async with sit(played(registry.rules(f"pyramid{mix}"), 7, [Move()] * 22)) as seat:
        hurry()
        await seat.tap(*[seat.last("Turn")] * 3)
        assert seat.shows("Again")
        assert len(seat.game.moves) == 24


async def test_enter_twice_on_the_last_pair_keeps_the_win(sit, rules, hurry):
    line = winning_line(rules, 42)
    async with sit(played(rules, 42, line[:-1])) as seat:
        hurry()
        await seat.type("enter", "right", "enter", "enter")
        assert seat.game.moves == line


async def test_a_steady_run_takes_the_cards_that_it_uncovers(sit, registry, hurry):
    rules = registry.rules("giza")
    line = winning_line(rules, 2)
    async with sit(played(rules, 2, line[:-6]), PHONE) as seat:
        hurry()
        await seat.tap(*seat.taps_for(line[-6:]))
        assert seat.game.moves == line
