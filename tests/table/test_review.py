from textual.geometry import Offset

from montecarlo_core import Mode, Settings, difficulty
from support.games import lost_game, played, winning_line

PHONE = (38, 29)


async def test_a_review_opens_on_the_turning_point_and_one_tap_retries_it(sit, rules, snapshot):
    async with sit(lost_game(rules), PHONE) as seat:
        await seat.press("Review")
        assert seat.shows("move 19 of 23")
        assert seat.text == snapshot
        await seat.press("Retry")
        assert (len(seat.game.moves), seat.game.mode) == (18, Mode.PLAYING)
        assert seat.shows("counts as aided")


async def test_a_review_steps_by_keys_and_by_the_chart_to_its_summary(sit, rules):
    async with sit(played(rules, 42, winning_line(rules, 42))) as seat:
        await seat.type("e")
        assert seat.shows("The game was won.")
        await seat.type("right", "right", "left")
        assert seat.shows("move 2 of 26")
        board = seat.app.screen.board
        points = ((x, y) for y in range(24) for x in range(80))
        await seat.tap(next(p for p in points if board.chart_move_at(Offset(*p)) == 25))
        assert seat.shows("move 26 of 26")
        await seat.press("Jump")
        assert seat.shows("Review: the end")
        await seat.type("r", "escape")
        assert seat.game.mode is Mode.OVER


async def test_a_past_game_is_reviewed_and_retried_from_the_statistics(sit, rules, store):
    store.leave(lost_game(rules))
    async with sit(played(rules, 1, winning_line(rules, 1)[:1])) as seat:
        await seat.press("Menu", "Statistics", "Lost 0:00", "Review", "Retry", "Give up")
        assert (seat.game.seed, len(seat.game.moves)) == (42, 18)


async def test_a_level_is_chosen_in_new_and_shows_in_the_title(sit, rules, store):
    async with sit(size=PHONE) as seat:
        await seat.press("New", "Level: any", "Level: easy", "Random deal")
        assert "medium" in seat.lines[0]
        assert difficulty(rules, seat.game.position) == Settings.load(store).level == "medium"
