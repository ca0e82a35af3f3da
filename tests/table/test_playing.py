import pytest

from montecarlo_core import Cell, Game, Move, Status
from support.games import VARIANTS, Clock, played, winning_line
from support.screen import cards_on, find, labels_of

KINGS = Move.parse("c1-d1")


async def test_a_game_is_won_by_taps(sit, rules, store):
    async with sit(motion=True) as seat:
        for move in winning_line(rules, 42):
            await seat.tap(*move.cells)
        assert seat.shows("You won")
        await seat.press("Play another")
        assert (seat.game.moves, seat.game.status) == ((), Status.PLAYING)
    assert store.statistics(rules).won == 1


async def test_a_game_is_won_by_drags(sit, rules):
    async with sit(size=(40, 24), motion=True) as seat:
        for move in winning_line(rules, 42):
            await seat.drag(*reversed(move.cells))
        assert seat.game.status is Status.WON


async def test_a_game_is_won_by_keys(sit, rules):
    keys, cursor = [], Cell(0, 0)
    for cell in (cell for move in winning_line(rules, 42) for cell in move.cells):
        rows, cols = cell.row - cursor.row, cell.col - cursor.col
        keys += ["down"] * rows + ["up"] * -rows + ["right"] * cols + ["left"] * -cols + ["enter"]
        cursor = cell
    async with sit() as seat:
        await seat.type(*keys)
        assert seat.game.status is Status.WON


@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_variant_is_won_in_one_burst_during_its_animations(sit, registry, variant):
    rules = registry.rules(variant)
    seed, line = next((seed, line) for seed in range(2, 99) if (line := winning_line(rules, seed)))
    async with sit(Game(rules, seed), motion=True) as seat:
        stock = seat.app.table.board.arrangement.stock.offset
        await seat.tap(*(target for move in line for target in move.cells or [stock]))
        assert seat.game.moves == line


async def test_a_refusal_says_why_and_holds_the_second_card(sit):
    async with sit() as seat:
        await seat.tap("b2", "d2")
        assert seat.shows("4♣ and 4♦ are not touching")
        await seat.tap("c1")
        assert seat.shows("a pair needs the same rank")
        assert seat.shows("[K♠]")
        await seat.tap("d1")
        assert seat.game.moves == (KINGS,)


@pytest.mark.parametrize("put_down", ["c1", (0, 22)])
async def test_a_second_tap_or_the_felt_puts_a_card_down(sit, put_down):
    async with sit() as seat:
        await seat.tap("c1", put_down, "d1")
        assert seat.game.moves == ()
        assert seat.shows("[K♦]")


async def test_a_drop_on_nothing_cancels_and_other_buttons_do_nothing(sit):
    async with sit() as seat:
        before = seat.text
        await seat.drag("c1", (0, 22))
        await seat.tap("c1", "d1", button=3)
        assert seat.text == before


async def test_a_slip_of_one_column_is_a_tap(sit):
    async with sit() as seat:
        x, y = seat.app.table.board.arrangement.corner(Cell(0, 2))
        await seat.drag((x, y + 1), (x - 1, y + 1))
        assert seat.shows("[K♠]")


async def test_undo_and_redo_are_in_order_with_taps(sit):
    async with sit(motion=True) as seat:
        undo = find(seat.lines, "Undo")
        await seat.tap("c1", "d1", undo, "a3", "a4", undo)
        await seat.press("Redo")
        assert seat.game.moves == (Move.parse("a3-a4"),)


async def test_pause_hides_the_cards_and_it_and_dialogs_stop_the_clock(sit, rules):
    clock = Clock()
    async with sit(played(rules, 42, [KINGS], clock=clock)) as seat:
        await seat.press("Pause")
        assert cards_on(seat.lines) == []
        clock.now += 100
        await seat.press("Resume", "Help")
        clock.now += 100
        await seat.press("Close")
        clock.now += 7
        await seat.until(lambda: seat.shows("0:07"))


async def test_the_layout_follows_a_resize(sit):
    async with sit() as seat:
        await seat.pilot.resize_terminal(30, 10)
        await seat.until(lambda: seat.shows("needs 34x17"))
        await seat.pilot.resize_terminal(38, 29)
        await seat.tap("c1", "d1")
        assert [label for label, _ in cards_on(seat.lines)] == labels_of(seat.game.position)
        assert seat.game.moves == (KINGS,)


async def test_without_a_store_the_game_goes_on_and_says_so(sit, home):
    home.write_text("not a folder")
    async with sit() as seat:
        await seat.tap("c1", "d1")
        assert seat.game.moves == (KINGS,)
        assert seat.shows("Not saving")
        await seat.type("q")
        assert seat.shows("Quit and lose this game?")
