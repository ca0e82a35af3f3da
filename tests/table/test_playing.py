import threading

import pytest
from textual.geometry import Offset

from montecarlo_core import Game, Job, Mode, Move, Status
from support.games import Clock, lost_game, played, winning_line
from support.screen import cards_on, find, labels_of

KINGS = Move.parse("c1-d1")


async def test_a_game_is_won_by_taps(sit, rules, store):
    async with sit(motion=True) as seat:
        await seat.tap(*seat.taps_for(winning_line(rules, 42)))
        assert seat.shows("You won")
        await seat.press("Play another")
        assert (seat.game.moves, seat.game.status) == ((), Status.PLAYING)
    assert store.statistics(rules).won == 1


async def test_moves_are_made_by_keys_and_the_real_cursor_follows_them(sit, rules):
    line, row, col = winning_line(rules, 42)[:5], 0, 0
    async with sit() as seat:
        for move in line:
            for cell in move.cells:
                rows, cols, (row, col) = cell.row - row, cell.col - col, (cell.row, cell.col)
                keys = ["down"] * rows + ["up"] * -rows + ["right"] * cols + ["left"] * -cols
                await seat.type(*keys)
                x, y = seat.app.cursor_position
                assert seat.lines[y][x:].startswith(rules.card_at(seat.game.position, cell).label)
                await seat.type("enter")
        assert seat.game.moves == line


async def test_the_cursor_leaves_a_place_that_has_emptied(sit, registry):
    async with sit(Game(registry.rules("classic"), 42)) as seat:
        await seat.type("right", "right", "enter", "right", "enter")
        assert seat.game.moves == (KINGS,)
        await seat.type("enter")
        assert len(seat.game.picked) == 1


@pytest.mark.parametrize(
    "variant", ["classic", "fifteens", "relaxed-pyramid+stock=face-down+turn=3"]
)
async def test_each_kind_of_game_is_won_in_one_burst_during_its_animations(sit, registry, variant):
    rules = registry.rules(variant)
    seed, line = next((seed, line) for seed in range(2, 99) if (line := winning_line(rules, seed)))
    async with sit(Game(rules, seed), motion=True) as seat:
        await seat.tap(*seat.taps_for(line))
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
        x, y = seat.app.table.board.arrangement.corner("c1")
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


async def test_a_hint_is_played_and_undone_on_a_russian_keyboard(sit):
    async with sit() as seat:
        await seat.type("р")
        await seat.type("Ф")
        assert seat.game.moves == (KINGS,)
        await seat.type("ctrl+я")
        assert seat.game.moves == ()


async def test_a_tap_on_the_heading_stops_watching(sit):
    async with sit() as seat:
        await seat.type("w")
        await seat.type("enter")
        assert seat.game.mode is Mode.WATCHING
        await seat.tap((30, 0))
        assert seat.game.mode is Mode.PLAYING


@pytest.mark.parametrize("size", [(80, 24), (38, 29)], ids=str)
async def test_todays_deal_is_one_tap_away(sit, size):
    async with sit(size=size) as seat:
        await seat.press("Today's deal")
        assert seat.game.day == seat.game.today


async def test_a_slow_hint_blocks_no_tap(sit, monkeypatch):
    may_answer, run = threading.Event(), Job.run
    async with sit() as seat:
        monkeypatch.setattr(Job, "run", lambda *given: may_answer.wait(30) and run(*given))
        await seat.pilot.press("h")
        await seat.tap("a3", "a4")
        assert seat.game.moves == (Move.parse("a3-a4"),)
        may_answer.set()


async def test_a_review_is_stepped_by_keys_and_by_its_chart(sit, rules):
    async with sit(lost_game(rules)) as seat:
        await seat.type("e")
        await seat.type("left", "left", "right")
        assert seat.shows("move 18 of 23")
        points = (Offset(x, y) for y in range(24) for x in range(80))
        await seat.tap(next(p for p in points if seat.app.table.board.chart_move_at(p) == 4))
        assert seat.shows("move 5 of 23")
        await seat.press("Retry")
        assert (len(seat.game.moves), seat.game.mode) == (4, Mode.PLAYING)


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
