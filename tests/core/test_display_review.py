"""The review as a table: its reason, its two futures, and the hint after a retry."""

import re

import pytest

from montecarlo_core import Deal, Status
from support.games import lost_game
from support.presenting import press, settle


def marked(table, mark):
    return {spot.card for spot in table.cards.places if mark in spot.marks}


def step_to_the_end(presenter):
    while next(a for a in presenter.screen.table.actions if a.label == "Next").enabled:
        press(presenter, "Next")
    return presenter.screen.table


@pytest.fixture
def reviewing(presented, rules):
    with presented(lost_game(rules, lost_game(rules, 1).record.positions()[18])) as presenter:
        settle(presenter)
        press(presenter, "Review")
        yield presenter


def test_it_opens_on_the_move_that_lost_with_the_chance_before_and_after(reviewing):
    table = reviewing.screen.table
    assert table.title == "Review: move 3 of 5"
    assert [(each.label, each.value) for each in table.counters] == [
        ("Winnable shuffles", "100% → 0%"),
        ("As dealt", "lost"),
    ]
    assert (len(marked(table, "picked")), len(marked(table, "hinted"))) == (2, 2)
    assert marked(table, "blamed")


def test_both_futures_can_be_stepped_through(reviewing):
    blamed = marked(reviewing.screen.table, "blamed")
    assert press(reviewing, "Show me").table.title == "Dead end"
    end = step_to_the_end(reviewing)
    assert (end.note.text.startswith("No move is left"), marked(end, "blamed")) == (True, blamed)
    assert press(reviewing, "The win").table.title == "The win"
    assert step_to_the_end(reviewing).counters[0].value == "0"
    assert press(reviewing, "Close").table.title == "Review: move 3 of 5"


@pytest.mark.parametrize("fair", [False, True])
def test_after_a_retry_the_hint_is_the_reviews_move(reviewing, fair):
    reviewing.session.change_setting("fair_hints", fair)
    better = marked(reviewing.screen.table, "hinted")
    assert press(reviewing, "Retry").table.note.text.startswith("You are back before move 3.")
    assert marked(press(reviewing, "Hint").table, "hinted") == better


def test_the_table_names_cards_and_buttons_and_never_cells(presented, registry):
    rules = registry.rules("pyramid+passes=1")
    game = lost_game(rules, lost_game(rules, 3).record.positions()[-8])
    assert game.status is Status.LOST
    with presented(Deal(game=game)) as presenter:
        said = [settle(presenter).table.note.text]
        press(presenter, "Review")
        for move in range(len(game.moves) + 1):
            presenter.go_to(move)
            said.append(presenter.screen.table.note.text)
    assert any("Turn" in text for text in said)
    assert not [text for text in said if re.search(r"\b[a-h][1-8]\b|stock-|, deal|for deal", text)]


def test_the_colours_that_show_are_explained(reviewing):
    assert [each.id for each in reviewing.screen.table.legend] == ["picked", "hinted", "blamed"]
    reviewing.go_to(0)
    assert [each.value for each in reviewing.screen.table.legend] == ["the move played"]


def test_show_me_plays_by_itself_until_a_tap(reviewing, clock):
    reason = press(reviewing, "Show me").table.note
    clock.now += reviewing.screen.update_in + 0.01
    table = settle(reviewing).table
    assert (table.counters[1].value, table.note) == ("1/4", reason)
    reviewing.pick(None)
    assert reviewing.screen.update_in is None


def test_where_the_game_was_lost_already_it_says_so_and_does_not_urge_a_retry(reviewing):
    reviewing.go_to(3)
    table = reviewing.screen.table
    assert (table.counters[1].value, marked(table, "hinted")) == ("already lost", set())
    assert [action.label for action in table.actions if action.primary] == ["Jump"]


@pytest.mark.parametrize("go", [lambda p: press(p, "Jump"), lambda p: p.go_to(0)])
def test_the_first_move_is_reached_from_the_summary_that_opens_over_it(presented, rules, go):
    with presented(lost_game(rules, 18)) as presenter:
        settle(presenter)
        assert "could never be won" in press(presenter, "Review").table.note.text
        go(presenter)
        assert presenter.screen.table.note.text.startswith("Playing 8♠ 8♣ was a mistake.")
