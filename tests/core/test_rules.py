import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.cards import createCards
from pysol_cards.random import shuffle
from pysol_cards.random_base import RandomBase

from montecarlo_core import (
    STANDARD_DECK,
    STOCK,
    WASTE,
    Card,
    Cell,
    Grid,
    IllegalMove,
    InputError,
    Move,
    Position,
    Record,
    Status,
    play_game,
)
from montecarlo_core.rules.rules import tables_of
from support.games import SEEDS, VARIANTS, any_family_rules, any_rules, played, random_steps


def text_of(cards):
    return " ".join(str(card or "--") for card in cards)


def test_seed_42_starts_as_designed(rules):
    assert text_of(rules.deal(42).cells[:5]) == "5S JS KS KD AS"


@given(SEEDS.filter(lambda seed: seed not in (0, 32000)))
def test_deals_agree_with_pysol_cards(rules, seed):
    cards = shuffle(createCards(1), seed, RandomBase.DEALS_PYSOLFC)
    theirs = [Card(card.rank, "CSHD"[card.suit]) for card in reversed(cards)]
    position = rules.deal(seed)
    assert [*position.cells, *position.stock] == theirs


@pytest.mark.parametrize("seed", [-1, 10**20, 1.5, "42", True])
def test_a_seed_out_of_range_is_refused(rules, seed):
    with pytest.raises(InputError, match="whole number of at most 20 digits"):
        rules.deal(seed)


@pytest.mark.parametrize("name", VARIANTS)
def test_golden_playthrough(registry, name, snapshot):
    rules = registry.rules(name)
    position, lines = rules.deal(42), [f"rules {rules.fingerprint}"]
    for move in play_game(rules, 42, registry.strategy("random")).moves:
        legal = len(rules.moves(position))
        lines.append(f"{text_of(position.cells)} | {len(position.stock)} | {move} of {legal}")
        position = rules.play(position, move)
    lines.append(f"{text_of(position.cells)} | {len(position.stock)} | {rules.status(position)}")
    assert "\n".join(lines) == snapshot


def cards_in(position):
    return Counter(card for card in (*position.cells, *position.stock, *position.waste) if card)


@given(st.data(), SEEDS)
def test_no_card_is_lost_or_doubled(registry, data, seed):
    rules = data.draw(
        any_rules(5, 20) | any_family_rules() | st.sampled_from(VARIANTS).map(registry.rules)
    )
    assert cards_in(rules.deal(seed)) == Counter(rules.variant.deck)
    for before, move, after in random_steps(rules, seed):
        taken = Counter(rules.cards(before, move))
        assert cards_in(after) + taken == cards_in(before)


@given(any_rules(4, 10) | any_family_rules(), SEEDS)
def test_journeys_lead_from_one_position_to_the_next(rules, seed):
    for before, move, after in random_steps(rules, seed):
        journeys = rules.journeys(before, move)
        landed = {journey.path[-1]: journey.card for journey in journeys}
        assert tuple(map(landed.get, rules.grid.cells)) == after.cells
        for journey in journeys:
            if journey.path[-1] == WASTE:
                assert journey.card in after.waste[len(before.waste) :]
                assert rules.card_at(after, WASTE) == landed[WASTE]
            elif journey.path[-1] == STOCK:
                assert journey.card == (rules.card_at(after, STOCK) or rules.card_at(before, WASTE))
            elif not journey.from_stock:
                assert rules.card_at(before, journey.path[0]) == journey.card


@given(any_rules() | any_family_rules(places=5), SEEDS)
def test_exactly_the_listed_moves_can_be_played(rules, seed):
    cells = [*rules.layout.cells, STOCK, WASTE]
    largest = 4 if len(cells) < 9 else 2
    every = {Move(some) for size in range(largest + 1) for some in combinations(cells, size)}
    for position, _, _ in islice(random_steps(rules, seed), 8):
        legal = rules.moves(position)
        order = [(move.is_deal, sorted(map(cells.index, move.cells))) for move in legal]
        assert order == sorted(order)
        assert len(set(legal)) == len(legal) <= tables_of(rules).most_moves
        for move in legal:
            assert rules.play(position, move) != position
        for move in every - set(legal):
            with pytest.raises(IllegalMove):
                rules.play(position, move)


def test_a_sliding_card_follows_the_reading_order(rules):
    journeys = rules.journeys(rules.deal(42), Move.parse("c1-d1"))
    (ace,) = (journey for journey in journeys if str(journey.card) == "AD")
    assert ace.path == (Cell(1, 0), Cell(0, 4), Cell(0, 3))


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("monte-carlo", "a1-b1", "5♠ and J♠ do not match: a pair needs the same rank"),
        ("monte-carlo", "b2-d2", "4♣ and 4♦ are not touching at a side or a corner"),
        ("monte-carlo", "e1-a2", "not touching"),
        ("monte-carlo", "a1-f1", "this game has no cell f1"),
        ("monte-carlo", "c1", "K♠ cannot leave alone"),
        ("monte-carlo", "deal", "refills by itself"),
        ("classic", "deal", "a card must leave before"),
    ],
)
def test_a_refusal_gives_its_reason(registry, variant, move, reason):
    rules = registry.rules(variant)
    with pytest.raises(IllegalMove, match=reason):
        rules.play(rules.deal(42), Move.parse(move))


def test_dealing_is_legal_with_pairs_left_but_not_when_it_changes_nothing(registry):
    rules = registry.rules("classic")
    game = played(rules, 42, [Move.parse("c1-d1")])
    assert [str(move) for move in rules.moves(game.position)] == ["a3-a4", "d3-d4", "b4-c4", "deal"]
    packed = Position((*STANDARD_DECK[:2], *[None] * 23), (), removed_since_deal=True)
    assert rules.status(packed) is Status.LOST


def test_a_game_is_won_when_only_cards_that_stay_remain(registry):
    tens = [card for card in STANDARD_DECK if card.rank == 10]
    assert registry.rules("block-ten").status(Position((*tens, *[None] * 5), ())) is Status.WON


def test_a_look_ahead_offers_no_deal_once_the_game_is_won(registry):
    rules = registry.rules("classic+pairing=ten")
    cards = [Card.parse(name) for name in ("4S", "6S", "TS", "TH", "TC", "TD")]
    position = Position((*cards[:4], *[None] * 21), tuple(cards[4:]))
    assert rules.status(rules.play(position, "a1-b1")) is Status.WON
    won = rules.after(rules.view(position), "a1-b1")
    assert won.moves == ()
    with pytest.raises(IllegalMove, match="the game is won"):
        rules.after(won, "deal")


@pytest.mark.parametrize(
    ("variant", "showing", "move", "reason"),
    [
        ("fifteens", "9S 5H 6S", "9S-5H", "9♠ and 5♥ make 14, and no other cards bring them to 15"),
        ("fifteens", "9S 5H AS", "9S-5H", "9♠ and 5♥ do not match: they make 14, not 15"),
        ("fifteens", "9S 2H 6S", "9S-2H", "9♠ and 2♥ make 11, and no other cards bring them to 15"),
        ("fifteens", "9S 8H 6S", "9S-8H", "9♠ and 8♥ do not match: they make 17, not 15"),
        ("fifteens", "TS JS QS", "TS-JS", "10♠ and J♠ make no set, as no K is free"),
        ("tens", "KS KH KD", "KS-KH", "K♠ and K♥ make no set, as no other K is free"),
        ("elevens", "JS QS KS", "JS-QS", "J♠ and Q♠ do not match: J♠ leaves only as J-Q-K"),
        (
            "elevens+adjacency=touching",
            "JS QS KS",
            "JS-QS",
            "J♠ and Q♠ are part of no set whose cards all touch",
        ),
    ],
)
def test_cards_that_no_move_contains_are_refused_for_what_is_missing(
    registry, variant, showing, move, reason
):
    rules = registry.rules(variant)
    cards = [*map(Card.parse, showing.split())]
    position = Position((*cards, *[None] * (len(rules.layout.cells) - len(cards))), ())
    with pytest.raises(IllegalMove) as refusal:
        rules.play(position, move)
    assert str(refusal.value) == reason


def test_a_deal_can_be_lost_at_once(rules):
    assert rules.status(rules.deal(990)) is Status.LOST


def test_rules_can_be_pickled(registry):
    rules = registry.rules("quatorze")
    assert pickle.loads(pickle.dumps(rules)).moves(rules.deal(1)) == rules.moves(rules.deal(1))


@pytest.mark.parametrize(
    ("variant", "suit", "corners"),
    [("monte-carlo", "No", "Yes"), ("aces-square", "Yes", "No"), ("quatorze", "No", "No")],
)
def test_help_answers_from_the_rules_in_hand(registry, variant, suit, corners):
    answers = dict(registry.rules(variant).explain())
    assert answers["Does suit matter?"].startswith(suit)
    assert answers["Do corners count?"].startswith(corners)


def test_numpy_integers_and_text_are_taken(registry, rules):
    start = rules.deal(np.int64(42))
    assert start == rules.deal(42) == rules.arrange(" ".join(map(str, start.cells + start.stock)))
    move = Move.parse("c1-d1")
    assert Move(((0, 2), (np.int8(0), 3))) == Move(("d1", "c1")) == move
    assert rules.play(start, "c1-d1") == rules.play(start, move)
    assert Card(np.int64(13), "S") is Card.parse("KS")
    assert registry.rules(grid="4x5") == registry.rules(grid=Grid(np.int64(4), 5))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("rules.deal('10')", "not the str '10'"),
        ("rules.deal(10**5000)", "not a huge int"),
        ("rules.moves(42)", "position must be a Position, .* not the int 42"),
        ("rules.status(rules.view(start))", "not a value of type View"),
        ("rules.view(registry.rules('tens').deal(1))", "belongs to other rules"),
        ("rules.moves(type(start)(('AS',) * 25, ()))", "holds the str 'AS', which is not in"),
        ("rules.play(type(start)(('AS',) * 25, ()), 'a1-b1')", "is not in this game"),
        ("rules.play(start, (0, 2))", "move must be a Move"),
        ("rules.play(start, 'c1-d1 c1-d1')", "is 2 moves, not one"),
        ("rules.after(start, 'c1-d1')", "view must be a View"),
        ("rules.arrange(range(52))", "text must be a str, not of type int"),
        ("rules.arrange(None)", "cards must be a list"),
        ("Move('c1-d1')", "Move.parse reads text"),
        ("Move((0, 2))", "a cell must be a Cell"),
        ("Move.parse(None)", "text must be a str"),
        ("registry.rules(rules)", "variant must be a name"),
        ("registry.rules(grid=(4, 5))", "grid must be a Grid"),
        ("registry.strategy(None)", "strategy must be a name"),
        ("Record(rules, 42)", "start must be a Position"),
        ("Record.read(42, registry)", "source must be a path or a stream"),
    ],
)
def test_a_wrong_type_gets_an_error_that_names_the_argument(registry, rules, call, message):
    with pytest.raises(InputError, match=message):
        eval(call, {"Move": Move, "Record": Record}, {"start": rules.deal(42), **locals()})


def test_positions_and_views_print_as_boards(registry):
    rules = registry.rules("pyramid")
    position = rules.play(rules.play(rules.deal(1), "3C-TS"), "deal")
    lines = str(rules.after(rules.view(position), "AC-QH")).splitlines()
    assert lines[:2] == ["             J♦", "           2♦  9♥"]
    assert lines[6:] == [" A♠  A♥  --  4♣  5♣  --  --", "Waste: 4♥", "Unseen: 22 of 48 cards"]
    assert "Stock: A♣ 4♦ 7♠" in str(position)
    assert ">J♦</span>" in position._repr_html_()
    assert str(Position(STANDARD_DECK[:3], ())) == " A♣  2♣\n 3♣\nStock: none"
    assert str(replace(position, redeals=1)).endswith("Waste: 4♥\nPass: 2")


def test_a_position_keeps_its_layout_for_printing(registry):
    start = registry.rules("pyramid").deal(1)
    assert str(replace(start, stock=())).splitlines() == str(start).splitlines()[:7]
