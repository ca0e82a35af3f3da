"""A newcomer's first minute, the end of a game, and what brings a player back."""

import re
from datetime import date

import pytest

from montecarlo_core import Deal, Mode, Move, Status, solve
from montecarlo_core.display import Presenter, Priority
from support.games import lost_game, played, winning_line
from support.presenting import offered, press, settle, tap, words_on

TODAY = date(2027, 2, 3)


def marked(cards, mark):
    return [spot for spot in cards.places if mark in spot.marks]


def buttons(screen):
    return [action.label for action in screen.table.actions if action.priority is Priority.MAIN]


def waiting(presenter):
    return [action.label for action in presenter.screen.table.today]


def run_out(presenter, clock):
    while presenter.screen.update_in is not None and not presenter.screen.table.is_over:
        clock.now += presenter.screen.update_in + 0.01
        settle(presenter)
    return presenter.screen


class TestTheFirstMinute:
    def test_the_first_moves_are_guided_on_the_table(self, presented):
        with presented(None) as presenter:
            lessons = []
            while (screen := presenter.screen).table.guided:
                assert (screen.page, screen.table.today) == (None, ())
                lessons.append(screen.table.note.text)
                for spot in marked(screen.table.cards, "hinted"):
                    presenter.pick(spot.id)
        assert len(lessons) == 3
        assert ("corner" in lessons[1], "slid" in lessons[2]) == (True, True)

    def test_help_is_a_picture_and_a_paragraph(self, presented):
        with presented() as presenter:
            page = press(presenter, "Help").page
        first, second = marked(page.rows[0].picture, "hinted")
        assert (first.card[0], abs(first.x - second.x), second.y) == (second.card[0], 1, 1)
        assert len(words_on(page).split()) < 120

    def test_every_game_has_a_small_picture(self, presented, registry):
        for variant in registry.variants:
            with presented(Deal(registry.rules(variant.name), 1)) as presenter:
                picture = press(presenter, "Help").page.rows[0].picture
            assert 2 <= len(marked(picture, "hinted")) <= len(picture.places) <= 9, variant.name

    def test_one_key_plays_the_hint(self, presented):
        with presented() as presenter:
            hinted = {spot.card for spot in marked(press(presenter, "Hint").table.cards, "hinted")}
            (accept,) = (each for each in presenter.screen.table.actions if "a" in each.keys)
            leaving = press(presenter, accept.label).table.motion.leaving
            assert {flight.card for flight in leaving} == hinted

    def test_dragging_a_covered_card_gives_the_reason(self, presented, registry):
        with presented(Deal(registry.rules("pyramid"), 1)) as presenter:
            presenter.drag("a1", None)
            assert "covered" in presenter.screen.table.note.text

    def test_a_tap_beside_the_cards_stops_watch(self, presented):
        with presented() as presenter:
            assert buttons(press(presenter, "Watch", "Watch")) == ["Stop"]
            presenter.pick(None)
            assert presenter.session.state.mode is Mode.PLAYING


class TestTheEnd:
    def test_a_loss_has_its_reason_then_review_and_the_puzzle(self, presented, rules):
        start = lost_game(rules, 1).record.positions()[18]
        with presented(played(rules, start, ())) as presenter:
            screen = tap(presenter, *lost_game(rules, start).moves)
            assert (screen.table.is_over, screen.table.banner.tone) == (True, "bad")
            assert screen.table.note.text == presenter.session.state.why_lost
            assert buttons(screen)[:2] == ["Review", "As a puzzle"]
            assert [each.label for each in screen.table.actions if each.primary] == ["Review"]
            assert press(presenter, "As a puzzle").table.details == ("Your mistake",)

    def test_finish_wins_and_share_tells_of_it_without_a_move(self, presented, rules, clock):
        with presented() as presenter:
            for move in winning_line(rules, 42):
                if "Finish" in buttons(presenter.screen):
                    break
                assert tap(presenter, move).table.share_text == ""
                clock.now += 3
            press(presenter, "Finish")
            table = run_out(presenter, clock).table
            time = table.counters[1].value
            assert table.celebrate
            assert table.share_text == f"Monte Carlo · #42 · Won in {time} · Unaided"

    @pytest.mark.parametrize("link", ["seed=5&game=pyramid+turn=3", "puzzle=7&level=easy"])
    def test_a_shared_command_deals_the_same_cards(self, presented, cli, link):
        with presented() as presenter:
            presenter.open_link(link)
            heading, start = settle(presenter).table.title, presenter.session.state.position
            while (state := presenter.session.state).status is Status.PLAYING:
                line = solve(state.rules, state.position).moves
                tap(presenter, *(line or state.rules.moves(state.position)[:1]))
            command = words_on(press(presenter, "Share").page).splitlines()[-1]
        out = cli(command.removeprefix("montecarlo"), "--plain").out
        assert heading in out
        assert re.search(".*".join(card.label for card in start.cells if card), out, re.S)

    def test_a_daily_deal_is_shared_by_its_date(self, presented, rules):
        with presented(Deal(daily=True), today=lambda: TODAY) as presenter:
            press(presenter, "Hint")
            text = tap(
                presenter, *winning_line(rules, presenter.session.state.seed)
            ).table.share_text
            assert text == "Monte Carlo · Deal of 3 Feb · Won in 0:00 · With help"

    def test_a_puzzle_shows_the_dead_end_of_a_move_and_back_leaves_it(self, presented, clock):
        with presented() as presenter:
            presenter.open_link("puzzle=7&level=hard")
            assert settle(presenter).depth == 1
            reason = tap(presenter, Move.parse("e1-d2")).table.note.text
            assert press(presenter, "Show me").table.note.text in reason
            end = run_out(presenter, clock).table
            assert {spot.card for spot in marked(end.cards, "blamed")} == {"JH", "JS"}
            assert "The win" not in offered(presenter)
            presenter.back()
            presenter.back()
            assert (presenter.screen.depth, presenter.screen.table.details) == (0, ("#42",))


class TestTheNextMorning:
    def test_what_is_not_done_shows_between_games(self, presented, rules):
        with presented(today=lambda: TODAY) as presenter:
            assert waiting(presenter) == ["Today's deal", "Today's puzzle"]
            presenter.press(presenter.screen.table.today[0].id)
            assert settle(presenter).table.details[-1] == "Today's deal"
            assert waiting(presenter) == ["Today's puzzle"]
            first, *rest = winning_line(rules, presenter.session.state.seed)
            assert tap(presenter, first).table.today == ()
            tap(presenter, *rest)
            assert waiting(presenter) == ["Today's puzzle"]

    def test_a_past_day_opens_from_the_calendar_and_earns_no_streak(self, presented, rules):
        with presented(today=lambda: TODAY) as presenter:
            (row,) = press(presenter, "New", "Past days").page.rows
            _, yesterday, today, tomorrow, *_ = row.weeks[-1]
            assert (row.weekdays[2], today.label, tomorrow.id) == ("Wed", "3", None)
            presenter.press(yesterday.id)
            assert settle(presenter).table.details[-1] == "Deal of 2 Feb"
            tap(presenter, *winning_line(rules, presenter.session.state.seed))
            (row,) = press(presenter, "New", "Past days").page.rows
            assert (row.weeks[-1][1].state, "to begin a streak" in row.text) == ("late", True)

    def test_statistics_are_reset_after_a_question(self, presented, store, rules):
        store.leave(lost_game(rules))
        with presented(7) as presenter:
            assert "Played: 1" in words_on(press(presenter, "Stats", "Reset", "Cancel").page)
            assert "Played: 0" in words_on(press(presenter, "Reset", "Reset").page)

    def test_a_saved_game_is_removed_after_a_question(self, presented):
        with presented(42) as presenter:
            tap(presenter, Move.parse("c1-d1"))
        with presented(7) as presenter:
            press(presenter, "Menu", "Saved games")
            for answer, left in (("Cancel", 1), ("Remove", 0)):
                presenter.press(presenter.screen.page.rows[0].choices[0].aside.id)
                assert len(press(presenter, answer).page.rows[0].choices) == left

    def test_a_seed_that_was_kept_resumes(self, presented):
        with presented(42) as presenter:
            tap(presenter, Move.parse("c1-d1"))
        with presented(7) as presenter:
            table = press(presenter, "New", "Enter a seed", "Deal", text="42").table
            assert table.counters[0].value == "50"

    def test_poor_odds_get_a_winnable_deal_whose_search_can_be_cancelled(self, presented, registry):
        with presented(Deal(registry.rules("elevens"), 1)) as presenter:
            top = press(presenter, "New", "House rules").page.rows[0]
            assert [each.label for each in top.choices] == [
                "Standard rules",
                "Play a winnable deal",
            ]
            presenter.press("winnable")
            assert "Cancel" in buttons(presenter.screen)
            assert press(presenter, "Cancel").table.details == ("#1",)
            press(presenter, "New", "House rules", "Play a winnable deal")
            assert winning_line(presenter.rules, presenter.session.state.seed)

    @pytest.mark.parametrize("has_sound", [False, True])
    def test_sound_is_offered_where_there_is_any(self, opened, has_sound):
        with opened(42) as session:
            presenter = Presenter(session, has_sound=has_sound)
            presenter.press("settings")
            assert not presenter.screen.look.sound
            presenter.press("sound")
            assert presenter.screen.look.sound == has_sound
