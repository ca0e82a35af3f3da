import threading

from montecarlo_core import Game, Move, Status, solve
from montecarlo_core.play.session import coach
from montecarlo_core.search.hints import Adviser
from support.games import lost_game, played, winning_line
from support.screen import cards_on, labels_of


async def test_a_hint_marks_a_winning_pair_and_owns_up_to_the_stock(sit):
    async with sit() as seat:
        await seat.press("Hint")
        assert seat.shows("K♠ K♦ keeps the deal winnable. This hint knows the stock.")
        assert seat.text.count("★") == 2


async def test_a_fair_hint_says_that_it_is_fair(sit):
    async with sit(fair_hints=True) as seat:
        await seat.type("h")
        assert seat.shows("does not see the stock")


async def test_a_hint_in_a_lost_cause_is_legal_and_honest(sit, rules):
    async with sit(Game(rules, 10), show_outlook=True) as seat:
        assert "not winnable" in seat.lines[0]
        await seat.type("h")
        assert seat.shows("cannot be won from here")
        assert seat.text.count("★") == 2


async def test_a_slow_hint_blocks_nothing_and_its_stale_answer_is_dropped(sit, monkeypatch):
    may_answer = threading.Event()
    async with sit() as seat:
        stale = Game(seat.game.rules, 42).hint()
        monkeypatch.setattr(Adviser, "hint", lambda *_: may_answer.wait(30) and stale)
        await seat.pilot.press("h")
        await seat.tap("a3", "a4")
        assert seat.game.moves == (Move.parse("a3-a4"),)
        may_answer.set()
        await seat.app.workers.wait_for_complete()
        await seat.settle()
        assert "★" not in seat.text


async def test_after_a_loss_one_can_go_back_to_the_last_winnable_position(sit, rules):
    async with sit(lost_game(rules)) as seat:
        assert seat.shows("The deal was winnable until move 19.")
        await seat.press("Go back")
        assert len(seat.game.moves) == 18
        assert solve(rules, seat.game.position).verdict == "winnable"


async def test_a_preview_shows_the_landing_but_not_the_stock(sit, rules):
    async with sit() as seat:
        await seat.press("Preview")
        await seat.tap("c1", "d1")
        after = rules.play(seat.game.position, Move.parse("c1-d1"))
        assert [label for label, _ in cards_on(seat.lines)] == labels_of(after)[:23]
        await seat.press("Cancel")
        assert seat.game.moves == ()
        await seat.tap("c1", "d1")
        await seat.press("Play it")
        assert seat.game.position == after


async def test_the_solution_plays_out_and_is_no_win(sit, rules, store, monkeypatch):
    monkeypatch.setattr(coach, "WATCH_SECONDS", 0.01)
    async with sit(played(rules, 42, winning_line(rules, 42)[:20])) as seat:
        await seat.type("w")
        await seat.type("enter")
        await seat.until(lambda: seat.game.status is Status.WON)
    assert (store.statistics(rules).won, store.recent()[0].result) == (0, "watched")


async def test_watching_stops_at_a_tap(sit, monkeypatch):
    monkeypatch.setattr(coach, "WATCH_SECONDS", 60)
    async with sit() as seat:
        await seat.type("w")
        await seat.type("enter")
        await seat.press("Stop")
        assert (seat.game.moves, seat.game.watched) == ((), False)
        assert seat.shows("Hint")
