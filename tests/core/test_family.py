"""Layouts, groups, a waste and the goal, and moves read against a position."""

import textwrap
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import (
    STANDARD_DECK,
    STOCK,
    WASTE,
    Card,
    IllegalMove,
    InputError,
    Move,
    ParseError,
    Position,
    Status,
)
from montecarlo_core.rules.shuffle import dealt_apart
from support.games import SEEDS, VARIANTS, any_family_rules, any_rules, lost_game, random_steps


def cards(text):
    return tuple(None if name == "--" else Card.parse(name) for name in text.split())


def names(items):
    return " ".join(map(str, items))


def after(rules, position, line):
    for move in rules.parse_moves(position, line):
        position = rules.play(position, move)
    return position


@pytest.fixture(scope="module")
def pyramid(registry):
    return registry.rules("pyramid")


def test_a_card_is_free_once_both_cards_on_it_are_gone(pyramid):
    start = pyramid.deal(1)
    assert names(pyramid.free(start)) == "a7 b7 c7 d7 e7 f7 g7 stock"
    assert names(pyramid.covering(start, "c6")) == "c7 d7"
    later = pyramid.play(start, "3C-TS")
    assert names(pyramid.covering(later, "c6")) == "d7"
    with pytest.raises(IllegalMove, match="K♠ is covered by 4♣"):
        pyramid.play(later, "KS")


def test_the_waste_turns_back_in_the_same_order_until_the_passes_run_out(pyramid):
    start = pyramid.deal(1)
    turned = after(pyramid, start, "deal " * 24)
    assert (turned.stock, turned.waste) == ((), start.stock)
    assert pyramid.play(turned, "deal") == replace(start, redeals=1)
    with pytest.raises(IllegalMove, match="that was the last pass"):
        pyramid.play(after(pyramid, start, "deal " * 74), "deal")


def test_a_view_knows_the_stocks_top_card_and_on_a_second_pass_all(pyramid):
    start = pyramid.deal(1)
    view = pyramid.view(start)
    assert (view.stock, view.unseen) == (start.stock[:1], tuple(sorted(start.stock[1:])))
    again = pyramid.view(after(pyramid, start, "deal " * 25))
    assert (again.stock, again.unseen, again.left) == (start.stock, (), 52)


def test_the_relaxed_game_is_won_with_cards_in_the_stock(registry, pyramid):
    cleared = Position((None,) * 28, cards("6H 2C"), waste=cards("7D"))
    relaxed = registry.rules("relaxed-pyramid")
    assert (relaxed.status(cleared), relaxed.moves(cleared)) == (Status.WON, ())
    assert pyramid.moves(cleared) == (Move((STOCK, WASTE)), Move())
    with pytest.raises(IllegalMove, match="the game is won"):
        relaxed.play(cleared, "stock-waste")


@given(SEEDS)
def test_fifteens_takes_exactly_the_sets_that_make_fifteen_or_a_court(registry, seed):
    rules = registry.rules("fifteens+grid=3x3")
    start = rules.deal(seed)
    expected = {
        frozenset(some)
        for size in range(2, 10)
        for some in combinations(start.cells, size)
        if (ranks := sorted(card.rank for card in some)) == [10, 11, 12, 13]
        or (sum(ranks) == 15 and ranks[-1] < 10)
    }
    assert {frozenset(rules.cards(start, move)) for move in rules.moves(start)} == expected


def test_a_rank_that_is_in_the_column_goes_to_the_bottom_unless_all_would():
    under_the_last = (0, 0b1, 0b11)
    assert dealt_apart(cards("AS AH 2S 3S 4S"), under_the_last) == cards("AS 2S 3S 4S AH")
    assert dealt_apart(cards("AS 2S AH 2H"), under_the_last) == cards("AS 2S AH 2H")


def test_nestor_keeps_ranks_apart_in_a_deal_but_not_in_cards_that_are_given(registry):
    rules = registry.rules("nestor")
    dealt = rules.deal(1).cells
    assert [len({card.rank for card in dealt[n : n + 6]}) for n in range(0, 48, 6)] == [6] * 8
    assert rules.arrange(sorted(STANDARD_DECK)).cells == tuple(sorted(STANDARD_DECK))


@pytest.mark.parametrize(
    ("variant", "picked", "total"),
    [
        ("fifteens", "AS 5H 2C", (8, 15)),
        ("fifteens", "TS", None),
        ("elevens", "JS", None),
        ("pyramid", "JS", (11, 13)),
        ("monte-carlo", "5S", None),
        ("elevens", "", None),
    ],
)
def test_a_running_total_is_given_where_ranks_add(registry, variant, picked, total):
    assert registry.rules(variant).total(cards(picked)) == total


@pytest.mark.parametrize("name", VARIANTS)
def test_every_refusal_fits_two_lines_of_a_phone(registry, name):
    rules = registry.rules(name)
    cells = [*rules.layout.cells, STOCK, WASTE]
    refusals = set()
    for position in lost_game(rules).record.positions()[::12]:
        free = rules.free(position)[-9:]
        picks = [*combinations(cells, 1), *combinations(rules.free(position), 2), ()]
        for pick in [*picks, *combinations(free, 3), *combinations(free[:6], 4)]:
            try:
                rules.play(position, Move(pick))
            except IllegalMove as error:
                refusals.add(f"{error}.")
    assert len(refusals) > 20
    assert [text for text in refusals if len(textwrap.wrap(text, 36)) > 2] == []


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("block-ten", "5S-4C", "5♠ and 4♣ do not match: they make 9, not 10"),
        ("block-ten", "JS-KS", "J♠ and K♠ do not match: J♠ leaves only as J-J"),
        ("block-ten", "TS-AS", "10♠ never leaves"),
        ("elevens", "JS-KS", "J♠ and K♠ make no set, as no Q is free"),
        ("elevens", "5S-AS-AD-4C", "at most 3 leave together"),
        ("neighbour", "KS-AS", "K♠ leaves alone"),
        ("monte-carlo", "KS-9S", "no 9♠ is showing"),
        ("monte-carlo", "KS-KS", "no other K♠ is showing"),
        ("monte-carlo", "a1-waste", "this game has no waste"),
        ("pyramid", "a7-waste", "the waste is empty"),
        ("pyramid", "b1", "this game has no cell b1"),
        ("nestor", "deal", "there is no dealing in this game"),
    ],
)
def test_a_refusal_names_what_is_wrong(registry, variant, move, reason):
    rules = registry.rules(variant)
    with pytest.raises(IllegalMove, match=reason):
        rules.play(rules.deal(42), move)


@pytest.mark.parametrize(
    ("variant", "has", "lacks"),
    [
        ("monte-carlo", ["corners", "stock"], ["An ace", "waste", "covers"]),
        ("block-ten", ["An ace is 1."], ["corner"]),
        ("quatorze", ["An ace is 1, a jack 11, a queen 12 and a king 13."], []),
        ("fifteens", ["An ace is 1.", "A set needs"], ["corner"]),
        ("nestor", ["no other covers it"], ["stock", "corner", "gaps"]),
        ("relaxed-pyramid", ["3 passes", "layout is clear"], ["corner", "gaps"]),
    ],
)
def test_help_speaks_only_of_what_the_game_has(registry, variant, has, lacks):
    text = " ".join(" ".join(section) for section in registry.rules(variant).explain())
    assert [words for words in has + lacks if words in text] == has


@pytest.mark.parametrize(
    ("variant", "line", "moves"),
    [
        ("monte-carlo", "c1 d1", "c1-d1"),
        ("monte-carlo", "ks kd, A♠-A♦", "c1-d1 c1-d1"),
        ("monte-carlo", "KSKD", "c1-d1"),
        ("monte-carlo", "2. AS-AD 1. c1-d1 (K♠ K♦)", "c1-d1 c1-d1"),
        ("monte-carlo", '["c1-d1", "d2-d3"]', "c1-d1 d2-d3"),
        ("neighbour", "c1 c1", "c1 c1"),
        ("classic", "c1 d1 deal", "c1-d1 deal"),
        ("elevens", "AD TS 4C 7S 5S 6C js-qh-kd", "c2-b3 a3-b3 a1-a3 a1-b1-a2"),
    ],
)
def test_a_line_is_read_against_the_position(registry, variant, line, moves):
    rules = registry.rules(variant)
    assert names(rules.parse_moves(rules.deal(42), line)) == moves


def test_two_cells_are_a_pair_unless_each_leaves_alone(registry):
    rules = registry.rules("neighbour")
    position = Position(cards("6S 7S KS KD KH" + " --" * 20), ())
    assert names(rules.parse_moves(position, "c1 d1 a1 b1 a1")) == "c1 d1 a1-b1 a1"
    with pytest.raises(IllegalMove, match="7♠ and K♠"):
        rules.parse_moves(position, "c1-b1")
    with pytest.raises(IllegalMove, match=r"move 2 \(a1-c1\) is illegal"):
        rules.parse_moves(position, "e1 a1 c1")


def test_a_card_that_could_be_either_of_two_gets_a_message(registry):
    rules = registry.rules("two-decks")
    position = Position(cards("KS KD KS 5H 5H" + " --" * 20), ())
    with pytest.raises(ParseError, match=r"K♠-K♦ fits several moves; .* a1-b1 or b1-c1"):
        rules.play(position, "KS-KD")
    assert names(rules.parse_moves(position, "5H-5H KD-a1")) == "d1-e1 a1-b1"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1. c1-d1 3. d2-d3", "move 2 is missing"),
        ("1. c1-d1 1. d2-d3", "two moves have the number 1"),
        ("c1-d1\n2. d2-d3", "has no number"),
        ("c1-d1 soon", "move 2: 'soon' is not a move"),
    ],
)
def test_a_garbled_list_of_moves_is_refused(rules, line, cause):
    with pytest.raises(ParseError, match=cause):
        rules.parse_moves(rules.deal(42), line)


@given(any_rules() | any_family_rules(), SEEDS)
def test_a_line_of_legal_moves_always_means_those_moves(rules, seed):
    moves = tuple(move for _, move, _ in random_steps(rules, seed))
    assert rules.parse_moves(rules.deal(seed), names(moves)) == moves


@given(st.text("ab17KS-♠. ()deal,", max_size=20) | st.text())
def test_any_line_gives_moves_or_a_printable_error(pyramid, line):
    try:
        outcome = names(pyramid.parse_moves(pyramid.deal(1), line))
    except InputError as error:
        outcome = str(error)
    assert outcome.isprintable()


@given(any_rules(4, 10) | any_family_rules(), SEEDS)
def test_a_view_after_a_move_is_the_next_view_without_its_new_cards(rules, seed):
    for before, move, later in random_steps(rules, seed):
        ahead, seen = rules.after(rules.view(before), move), rules.view(later)
        turned = later.waste[len(later.waste) - ahead.unknown.count(WASTE) :]
        new = [rules.card_at(later, cell) for cell in ahead.unknown if cell != WASTE]
        assert sorted([*seen.unseen, *turned, *new]) == list(ahead.unseen)
        assert (ahead.left, ahead.waste + turned) == (later.left, later.waste)
        for cell in (*rules.layout.cells, STOCK, WASTE):
            known = None if cell in ahead.unknown else rules.card_at(later, cell)
            assert rules.card_at(ahead, cell) == known
        if seen.moves:
            sure = [m for m in seen.moves if m.cells and not set(m.cells) & set(ahead.unknown)]
            assert [move for move in ahead.moves if move.cells] == sure


def test_looking_two_moves_ahead_keeps_track_of_the_unknown_cards(rules):
    ahead = rules.after(rules.after(rules.view(rules.deal(42)), "KS-KD"), "AS-AD")
    assert names(ahead.unknown) == "b5 c5 d5 e5"
    with pytest.raises(IllegalMove, match="a new card is not known yet"):
        rules.after(ahead, "d5-e5")
