"""Playing on columns and pyramids, and with a waste."""

import pytest

from montecarlo_core import STOCK, WASTE, Game, Move
from support.games import Clock
from support.screen import LABEL, find


@pytest.fixture
def pyramid(registry):
    """Its bottom row is K♠ K♦ 5♥ 9♣ Q♦ J♥ 5♣, and its stock begins J♣ A♦."""
    return Game(registry.rules("pyramid"), 7, clock=Clock())


async def test_turning_the_stock_is_not_picking_its_top_card(sit, pyramid):
    async with sit(pyramid, (38, 29)) as seat:
        await seat.tap(find(seat.lines, "J♣"))
        assert (seat.game.picked, seat.game.moves) == ((STOCK,), ())
        await seat.press("Turn")
        assert seat.game.moves == (Move(),)
        assert seat.shows("Pass 1 of 3 Stock 23 Waste 1")
        await seat.drag(STOCK, "e7")
        assert seat.game.moves[-1] == Move.parse("e7-stock")
        await seat.tap(WASTE)
        assert seat.shows("[J♣]")


@pytest.mark.parametrize("mix", ["", "+stock=face-down"])
async def test_dragging_from_the_stock_to_the_waste_turns_a_card(sit, registry, mix):
    async with sit(Game(registry.rules(f"pyramid{mix}"), 7)) as seat:
        await seat.drag(STOCK, WASTE)
        await seat.drag(find(seat.lines, "Turn"), WASTE)
        assert seat.game.moves == (Move(), Move())


async def test_a_covered_card_says_what_covers_it_and_cannot_be_dragged(sit, pyramid):
    async with sit(pyramid) as seat:
        place = find(seat.lines, "7♠")
        await seat.drag(place, (70, 20), drop=False)
        assert find(seat.lines, "7♠") == place
        await seat.drag(place, (70, 20))
        assert seat.shows("7♠ is covered by K♦ and 5♥")


async def test_the_cursor_keeps_to_free_cards(sit, pyramid):
    async with sit(pyramid) as seat:
        await seat.type(*["left"] * 7, "enter", "enter")
        assert seat.game.moves == (Move.parse("a7"), Move.parse("b7"))
        await seat.type("down", "enter")
        assert seat.game.picked == (STOCK,)


async def test_a_pause_gives_no_card_away(sit, pyramid):
    async with sit(pyramid) as seat:
        await seat.type("d", "p")
        assert seat.shows("Paused")
        assert not LABEL.search(seat.text)
