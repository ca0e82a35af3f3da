"""The second half of a double tap hits nothing that the first half brought up."""

import pytest

from montecarlo_core import Deal, Mode, Move, Session, Status
from montecarlo_core.display import Presenter
from montecarlo_core.display.double_taps import DoubleTapGuard, Tap
from support.games import played, winning_line
from support.presenting import settle

KINGS = Move.parse("c1-d1")


class Player:
    """Gives each input some seconds after the last. Unless told, taps land far apart."""

    def __init__(self, presenter):
        self.presenter, self.guard = presenter, DoubleTapGuard(presenter.screen)
        self.now, self.x = 0.0, 0

    @property
    def game(self):
        return self.presenter.session.state

    def press(self, action_id, after=5.0, away=100, key=""):
        if self.guard.admits(action_id, self._tap(after, away, key)):
            self.presenter.press(action_id)
        self.guard.shown(settle(self.presenter), self.now)

    def pick(self, *places, after=5.0, away=100, key=""):
        for place in places:
            for admitted in self.guard.picks(str(place), self._tap(after, away, key)):
                self.presenter.pick(admitted)
            self.guard.shown(settle(self.presenter), self.now)

    def _tap(self, after, away, key):
        self.now, self.x = self.now + after, self.x + away
        return Tap(self.now, self.x, 0, key)


@pytest.fixture
def sit(registry, store):
    def sit_down(name="monte-carlo", seed=42, moves=()):
        game = played(registry.rules(name), seed, moves)
        return Player(Presenter(Session(registry, store, Deal(game=game))))

    return sit_down


@pytest.mark.parametrize("aces", [("c1", "d1"), ("d1", "c1")])
@pytest.mark.parametrize("away", [5, 100])
def test_a_pair_and_then_the_pair_in_its_place_both_leave(sit, aces, away):
    player = sit()
    player.pick("c1", "d1", *aces, after=0.22, away=away)
    assert player.game.moves == (KINGS, KINGS)


def test_a_double_tap_does_not_pick_the_card_that_takes_the_place(sit):
    player = sit()
    player.pick("c1", "d1", "d1", after=0.22)
    assert (player.game.moves, player.game.picked) == ((KINGS,), ())
    player.pick("c1", after=0.6)
    assert list(map(str, player.game.picked)) == ["c1"]


@pytest.mark.parametrize("how", [{"after": 0.45}, {"after": 0.65}, {"after": 0.1, "away": 90}])
def test_two_taps_on_the_last_turn_spend_no_pass(sit, how):
    player = sit("pyramid", 7, [Move()] * 23)
    player.press("deal")
    player.press("deal", **how)
    assert player.game.position.redeals == 0
    player.press("deal", after=0.7)
    assert player.game.position.redeals == 1


def test_two_taps_on_the_last_card_of_a_face_down_stock_spend_no_pass(sit):
    player = sit("pyramid+stock=face-down", 7, [Move()] * 23)
    player.pick("stock", "stock", after=0.45, away=36)
    assert (len(player.game.moves), player.game.position.redeals) == (24, 0)


@pytest.mark.parametrize("turned", [0, 23])
def test_a_held_key_turns_the_stock_and_spends_no_pass(sit, turned):
    player = sit("pyramid", 7, [Move()] * turned)
    for after in [5, 0.66, *[0.03] * 60]:
        player.press("deal", after, key="d")
    assert (len(player.game.moves), player.game.position.redeals) == (24, 0)


def test_enter_twice_on_the_last_pair_keeps_the_win(sit, rules):
    *most, last = winning_line(rules, 42)
    player = sit(moves=most)
    player.pick(*last.cells, after=0.1, key="enter")
    player.press("another", after=0.4, key="enter")
    assert player.game.status is Status.WON
    player.press("another", after=1, key="enter")
    assert player.game.status is Status.PLAYING


@pytest.mark.parametrize("key", ["", "enter"])
def test_a_question_ignores_an_early_answer_but_not_escape(sit, key):
    player = sit(moves=[KINGS])
    player.presenter.session.new_game()
    player.guard.shown(settle(player.presenter), player.now)
    player.press("yes", after=0.3, key=key)
    assert player.game.question
    player.press("close", after=0.1, key="escape")
    assert (player.game.question, player.game.moves) == (None, (KINGS,))


def test_a_page_is_neither_closed_nor_played_through_by_a_double_tap(sit):
    player = sit()
    player.press("help")
    player.press("close", after=0.2, away=36)
    assert player.presenter.screen.page
    player.press("close")
    player.pick("c1", after=0.2, away=36)
    player.pick("d1", after=0.2)
    assert (player.game.moves, list(map(str, player.game.picked))) == ((), ["d1"])


def test_pause_stays_paused(sit):
    player = sit()
    player.press("pause")
    player.press("resume", after=0.2, away=10)
    assert player.game.mode is Mode.PAUSED


def test_undo_and_a_steady_run_of_cards_take_every_tap(sit, registry):
    line = winning_line(registry.rules("giza"), 2)
    player = sit("giza", 2, line)
    for _ in range(6):
        player.press("undo", after=0.1, away=0)
    assert player.game.moves == line[:-6]
    player.now += 1
    player.pick(*(cell for move in line[-6:] for cell in move.cells), after=0.1, away=20)
    assert player.game.moves == line
