"""Picked cards become a move, or a refusal with its reason."""

import random
from contextlib import suppress

import pytest
from hypothesis import given

from montecarlo_core import STANDARD_DECK, Card, Deal, Game, IllegalMove, Move, Session
from montecarlo_core.session.selection import Selection
from support.games import SEEDS, any_family_rules


@pytest.fixture
def picking(registry, store):
    def pick(variant, deal, cells):
        rules = registry.rules(variant)
        if isinstance(deal, str):
            first = [Card.parse(name) for name in deal.split()]
            deal = rules.arrange(first + [card for card in STANDARD_DECK if card not in first])
        session = Session(registry, store, Deal(game=Game(rules, deal)))
        for cell in cells.split():
            if "-" in cell:
                session.drag(*Move.parse(cell).cells)
            else:
                session.pick(*Move.parse(cell).cells)
        return session.state

    return pick


def names(cells):
    return " ".join(map(str, cells))


@pytest.mark.parametrize("taps", ["a1 c1 d1", "a1 c1 c1 d1", "a1 c1 d1 c1"])
def test_after_a_refusal_the_pair_leaves_however_it_is_tapped(picking, taps):
    assert names(picking("monte-carlo", 42, taps).moves) == "c1-d1"


def test_a_card_held_after_a_refusal_can_still_be_put_down(picking):
    assert picking("monte-carlo", 42, "a1 c1 c1 c1").picked == ()


def test_a_group_gathers_with_its_running_total(picking):
    state = picking("fifteens", "2S 3S 4S 6S", "a1 b1 c1")
    assert (names(state.picked), state.note.text) == ("a1 b1 c1", "Total: 2 + 3 + 4 = 9 of 15.")
    assert names(picking("fifteens", "2S 3S 4S 6S", "a1 b1 c1 d1").moves) == "a1-b1-c1-d1"


def test_one_card_of_a_group_can_be_put_down(picking):
    assert names(picking("fifteens", "2S 3S 4S 6S", "a1 b1 c1 b1").picked) == "a1 c1"


@pytest.mark.parametrize("gestures", ["a1-b1 c1", "a1 b1-c1", "a1-b1 b1-c1"])
def test_a_drag_joins_two_cards_of_a_group(picking, gestures):
    assert names(picking("elevens", "JS QH KC", gestures).moves) == "a1-b1-c1"


def test_a_covered_card_says_what_covers_it_and_leaves_the_picks(picking):
    state = picking("pyramid", 1, "a7 a6")
    assert (names(state.picked), state.note.text) == ("a7", "3♥ is covered by A♠ and A♥.")


@given(any_family_rules(), SEEDS)
def test_every_legal_move_can_be_picked_in_any_order(rules, seed):
    rng, position = random.Random(seed), rules.deal(seed)
    while moves := rules.moves(position):
        for move in rng.sample(moves, min(len(moves), 4)):
            if move.cells:
                selection = Selection(rules, position)
                cells = rng.sample(move.cells, len(move.cells))
                *early, last = map(selection.pick, cells)
                assert not any(early)
                assert (last or selection.pick(cells[-1])) == move
        position = rules.play(position, rng.choice(moves))


def test_a_wrong_card_leaves_the_good_picks(picking):
    state = picking("fifteens", "2S 3S 4S 6S 9S", "a1 b1 c1 a2")
    assert (names(state.picked), state.note.tone) == ("a1 b1 c1", "bad")
    assert names(picking("fifteens", "2S 3S 4S 6S 9S", "a1 b1 c1 a2 d1").moves) == "a1-b1-c1-d1"


@pytest.mark.parametrize(("taps", "picked"), [("a2 a2", "a2"), ("a2 b2 c2", "a1 b1 c1")])
def test_after_a_wrong_card_only_a_second_tap_on_it_begins_afresh(picking, taps, picked):
    state = picking("fifteens", "2S 3S 4S 6S 9S 8H 7H", f"a1 b1 c1 {taps}")
    assert (names(state.picked), state.moves) == (picked, ())


@given(any_family_rules(), SEEDS)
def test_only_marked_cards_ever_leave(rules, seed):
    rng, position = random.Random(seed), rules.deal(seed)
    selection = Selection(rules, position)
    for cell in rng.choices(rules.free(position), k=40):
        marked = {*selection.picked, cell}
        with suppress(IllegalMove):
            move = selection.pick(cell)
            assert move is None or marked >= set(move.cells)


@pytest.mark.parametrize("gesture", ["a6", "a6-g7", "g7-a6"])
def test_a_face_down_card_is_refused_without_being_named(picking, gesture):
    note = picking("pyramid+covered=face-down", 1, gesture).note
    assert (note.tone, "3♥" in note.text) == ("bad", False)
