"""Plugins' games on the screen: their faces, their hidden cards, their odds and their faults."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_core import Deal, Game, Move, Registry, Session, Store
from montecarlo_core.coaching import odds
from montecarlo_core.display import Presenter
from support.games import Clock
from support.plugins import example_registry, example_rules, write_plugin
from support.policies import any_policy_rules, with_hidden_cards_shuffled
from support.presenting import offered, press, settle, tap, words_on

OWN_GAMES = """
import os

def moody(board, a, b):
    return {None: True}[os.environ.get("MOOD")]

def joins(board, a, b):
    return 1 / (len(board.cards) > 4) > 0

@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("brittle", "anywhere", lambda *_: True, joins=joins)
    yield Adjacency("moody", "anywhere", lambda *_: True, joins=moody)

@hookimpl
def montecarlo_variants():
    yield Variant("brittle", "Brittle", Grid(2, 4), [Card(1, "S")] * 8, adjacency="brittle")
    aces = [Card(1, suit) for suit in "SHDC"] * 2
    yield Variant("moody", "Moody", Grid(2, 4), aces, adjacency="moody")
    deck = [Card(rank, suit) for rank in (1, 2, 3) for suit in "SH"]
    yield Variant("tiny", "Tiny", Grid(2, 3), deck, author="The tests", tips=["Look twice."])
"""


@pytest.fixture
def own_games(tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "_known", dict(odds._known))
    return Registry.load([write_plugin(tmp_path, "mine", OWN_GAMES)], installed=False)


@pytest.fixture
def at(store):
    sessions = []

    def present(registry, name, seed):
        sessions.append(Session(registry, store, Deal(registry.rules(name), seed), clock=Clock()))
        return Presenter(sessions[-1])

    yield present
    for session in sessions:
        session.close()


def test_own_faces_are_drawn_and_spoken(at):
    presenter, rules = at(example_registry(), "gambit", 3), example_rules("gambit")
    position, cards = rules.deal(3), presenter.screen.table.cards
    face, move = rules.face(position.cells[0]), rules.moves(position)[0]
    assert {each.card: each.label for each in cards.faces}[cards.places[0].card] == face.label
    assert cards.places[0].name.startswith(face.name)
    assert rules.face(rules.cards(position, move)[0]).name in tap(presenter, move).table.spoken
    assert press(presenter, "Help").page.rows[0].picture.faces == cards.faces


def test_a_card_that_is_uncovered_turns_over(at, registry):
    presenter = at(registry, "nestor+covered=face-down", 1)
    rules, before = presenter.rules, presenter.screen.table.cards
    table = tap(presenter, rules.moves(rules.deal(1))[0]).table
    backs = {spot.id for spot in before.places if spot.face_down}
    turned = {
        (spot.id,): spot.card for spot in table.cards.places if spot.card and spot.id in backs
    }
    assert {flight.path: flight.card for flight in table.motion.turning} == turned != {}
    assert "Uncovered" in table.spoken


@settings(max_examples=15)
@given(any_policy_rules(always=["face-down"]), st.integers(0, 99))
def test_no_screen_depends_on_a_face_down_card(registry, rules, seed):
    rng, position = random.Random(seed), rules.deal(seed)
    if moves := rules.moves(position)[: seed % 2]:
        position = rules.play(position, moves[0])

    def screens_of(position):
        deal = Deal(game=Game(rules, position))
        with Store() as store, Session(registry, store, deal, clock=Clock()) as session:
            presenter = Presenter(session)
            yield presenter.screen
            for cell in rules.face_down(position):
                for other in rules.free(position)[:2]:
                    presenter.drag(str(other), str(cell))
                    yield presenter.screen
                presenter.pick(str(cell))
                yield presenter.screen
            for move in rules.moves(position):
                session.preview(move)
                yield presenter.screen
            presenter.press("help")
            yield presenter.screen

    twin = with_hidden_cards_shuffled(rules, position, rng)
    assert list(screens_of(position)) == list(screens_of(twin))


def test_the_list_measures_a_plugins_odds_once_and_names_its_author(at, own_games):
    presenter = at(own_games, "tiny", 1)
    press(presenter, "New", "Other games")
    assert offered(presenter)["Tiny"].about.endswith("winnable. A game by The tests.")
    presenter.press("rules-brittle")
    assert "mine.py" in words_on(presenter.screen.page)
    odds._known.pop(presenter.rules.fingerprint)  # as in the next process
    presenter.back()
    presenter.back()
    presenter.press("games")
    assert "winnable" in offered(presenter)["Tiny"].about


def test_help_has_the_author_and_the_tips(at, own_games):
    presenter = at(own_games, "tiny", 1)
    assert "A game by The tests." in words_on(press(presenter, "Help").page)
    assert "Look twice." in words_on(press(presenter, "Questions and tips").page)


def test_a_registry_of_one_game_offers_no_others(at, registry):
    presenter = at(registry.only("nestor"), "nestor", 1)
    assert "Other games" not in words_on(press(presenter, "New").page)
    assert "Covered cards" in words_on(press(presenter, "House rules").page)


@pytest.mark.parametrize("page", ["menu", "help", "games", "house-rules", "puzzles", "review"])
def test_a_policy_that_begins_to_fail_shows_its_message(at, own_games, monkeypatch, page):
    presenter = at(own_games, "moody", 1)
    tap(presenter, Move.parse("a1-b1"))
    for seed in range(2, 6):  # the rules remember the moves of their last few positions
        presenter.rules.moves(presenter.rules.deal(seed))
    monkeypatch.setenv("MOOD", "bad")
    assert "mine.py" in presenter.screen.table.note.text
    presenter.open_page(page)
    settle(presenter)
    while presenter.screen.depth:
        presenter.back()
    screen = tap(presenter, Move.parse("a1-b1"))
    assert "mine.py" in screen.table.note.text
    assert screen.table.counters[0].value == "6"
