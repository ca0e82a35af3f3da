"""Real games that are joined in the middle."""

import io
import json
import random
import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_cli.board import draw_board
from montecarlo_cli.streams import TO_ASCII
from montecarlo_core import WASTE, Card, InputError, RealGame, Verdict, analyse, suggest
from montecarlo_core.real_cards import gone
from montecarlo_core.rules.rules import tables_of
from support.games import SEEDS, any_family_rules, any_rules, lost_game

MIXES = [
    "pyramid+stock=face-down+turn=3",
    "pyramid+turn=2",
    "relaxed-pyramid+passes=2+stock=face-down+overlap=yes",
]
# Seed 42 after c1-d1. Two kings have left, and nothing in the file says so.
GRID = "5S JS AS AD 4C\nTS 4D 2H 7S 6C\n8S QH 5H 7H JC\nJD QS 3C 3S 9C\n5C AC JH 9S TD\n"
ENDING = "5S 5H 9C 9D KS\nKD -- -- -- --\n" + "-- -- -- -- --\n" * 3
TOP = "QC\nAD 6H\n"
PYRAMID = TOP + "7S -- 2C\n"


@pytest.fixture(scope="module")
def read(registry):
    def read_text(text, rules=None):
        rules = registry.rules(rules) if isinstance(rules, str) else rules
        return RealGame.read(io.BytesIO(text.encode()), registry, rules)

    return read_text


def cards(text):
    return tuple(map(Card.parse, text.split()))


def possibilities(view):
    return getattr(view, "possibilities", (view,))


def in_sight(rules, state):
    """All that a board shows of a position."""
    tops = [rules.card_at(state, pile) for pile in ("stock", "waste")]
    return state.cells, tops, state.left, len(state.waste), state.redeals, rules.moves(state)


@pytest.mark.parametrize(
    "line",
    [
        *("Stock: 25", "stock 25 cards", "Stock (25)", "25 cards left in the stock"),
        *("Stock: " + "? " * 25, "Left 50, stock 25", "Left 50", "Talon = 25"),
        *("Stock,25,,,,# checked", "Stock: 25 # counted"),
    ],
)
def test_the_size_of_the_stock_is_read_as_people_write_it(read, rules, line):
    position = rules.play(rules.deal(42), "c1-d1")
    assert in_sight(rules, read(GRID + line).view) == in_sight(rules, position)


@pytest.mark.parametrize(
    "text",
    [
        ENDING,
        ENDING.replace("--", "-"),
        ENDING.replace("--", "."),
        "5S 5H 9C 9D KS\nKD\nStock: empty",
        "Stock: 0\n5S 5H 9C 9D KS KD",
        json.dumps({"grid": [line.split() for line in ENDING.splitlines()], "stock": 0}),
    ],
)
def test_gaps_are_read_as_people_write_them(read, text):
    assert read(text).record.start.cells == (*cards("5S 5H 9C 9D KS KD"), *[None] * 19)


@pytest.mark.parametrize(
    "piles",
    [
        "Stock: JC KD\nWaste: 5H 8S\nPass: 2",
        "Second pass\nWaste (top card last): 5H 8S\nStock: JC KD",
        "stock JC KD, waste 5H 8S, pass 2 of 3",
    ],
)
def test_a_pyramid_under_way_has_its_piles_and_its_pass(read, piles):
    start = read(PYRAMID + piles, "pyramid").record.start
    assert start.cells[:7] == (*cards("QC AD 6H 7S"), None, *cards("2C"), None)
    assert (start.stock, start.waste, start.redeals) == (cards("JC KD"), cards("5H 8S"), 1)


def test_piles_need_no_gaps_where_they_are_labelled(read, registry):
    rules = registry.rules("fourteen-out")
    position = lost_game(rules, 3).position
    lines = (
        f"Column {n}: "
        + " ".join(str(c) for cell in column if (c := rules.card_at(position, cell)))
        for n, column in enumerate(rules.layout.columns, 1)
    )
    assert read("\n".join(lines), rules).record.start == position
    assert read("\n".join(f"Pile {n}: --" for n in range(1, 13)), rules).view.left == 0


@pytest.mark.parametrize(
    ("text", "variant", "message"),
    [
        (GRID + "Stock: 24", None, "3 cards would have left"),
        (GRID + "Stock: 1", None, "cannot all have left with only 1 face down"),
        (GRID + "Stock: 29", None, "the deal leaves only 27"),
        (GRID.replace("9S TD", "-- --") + "Stock: 25", None, "the stock would have filled it"),
        (GRID.replace("9S", "--") + "Stock: 26", "classic", "the number of gaps is 1"),
        (GRID.replace("9S TD", "-- --"), "classic", "add its size"),
        (ENDING.replace("KD --", "-- KD"), None, "a2 is empty, but a card that slides up"),
        (ENDING.replace("KD", "QD"), None, "QC QH QS KC KD KH are missing"),
        (GRID + "Stock: 25\nGone: 5D", None, "5D cannot have left"),
        (GRID + "Stock: 25\nGone: 5S", None, "5S is doubled"),
        (GRID + "Stock: 23\nWaste: KS KD", None, "has no waste"),
        (GRID + "Stock: 25\nLeft 48", None, "48 cards are left, but it holds 50"),
        (GRID + "Stock: 25 cards: KS KD", None, "has 25 cards, but lists 2"),
        ("QC\n-- 6H\n7S -- 2C\nStock: 5 cards", "pyramid", "a2 is empty, but a3 still covers it"),
        (PYRAMID + "Stock: JC\nPass: 4", "pyramid", "there is no pass 4"),
        (PYRAMID + "Stock: 3 cards", "pyramid", "as in 'Stock: 3 cards, 7D on top'"),
        (PYRAMID + "-- " * 22 + "\nJC KD\n5H 8S", "pyramid", "label these cards"),
        (PYRAMID + "Stock: JC KX", "pyramid", "'KX' is not a card"),
        (PYRAMID + "Stock: JC\nWaste (top first): 5H 8S", "pyramid", "(top card last)"),
        (PYRAMID + "Stock: 5 cards", MIXES[0], "turned 3 at a time"),
        (TOP + "7S 2C\nStock: JC", "pyramid", "mark each gap with --"),
        ("Q\nA 6\n7 - 2\nStock: 11", "pyramid", "may be a card or a size"),
        ("TS TD 5S\n5H 5C 5D\nJS JH TC\nStock: none", "block-ten", "TH is missing"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_position_that_is_impossible_or_unclear_names_the_cause(read, text, variant, message):
    with pytest.raises(InputError, match=re.escape(message)):
        _ = read(text, variant).view


def test_a_last_card_that_the_rules_force_gives_exact_verdicts(read, registry):
    game = read("5S 5H 9C\n9D KS KD\nQS QH 7C\nStock: 1 card", "simple-pairs")
    assert game.record.start.stock[0].rank == 7
    assert analyse(game.rules, game.view).verdict is Verdict.WINNABLE
    assert game.play("a1-b1 a1-c3").record.positions()[-1].left == 6


def test_the_cards_that_have_left_are_sampled_and_gone_narrows_them(read, rules):
    stocks = {view.unseen for view in possibilities(read(GRID + "Stock: 25").view)}
    assert len(stocks) > 10
    after = rules.view(rules.play(rules.deal(42), "c1-d1"))
    assert read(GRID + "Stock: 25\nGone: KS KD").view == after
    for view in possibilities(read(GRID + "Stock: 25\nGone: K").view):
        assert [card.rank for card in view.unseen].count(13) == 2


def splits(tables, kinds):
    """Whether cards of these kinds make whole moves, by brute force."""
    moves = {*tables.groups, *((kind,) for kind in kinds if tables.alone >> kind & 1)}
    moves |= {(a, b) for a in kinds for b in kinds if tables.partners[a] >> b & 1}
    return not kinds or any(
        (kinds[0], *others) in moves
        and splits(tables, sorted((Counter(kinds[1:]) - Counter(others)).elements()))
        for size in range(len(kinds))
        for others in set(combinations(kinds[1:], size))
    )


@pytest.mark.parametrize("most_choices", [1500, 1], ids=["listed", "drawn"])
@pytest.mark.parametrize(
    ("variant", "missing", "named"),
    [
        ("monte-carlo", "5S 5H 5C 5D 9S 9H 9C KS KH", "9D"),
        ("pyramid", "5S 5H 8C 8D 8H KS KH AS QS", ""),
        ("fifteens", "AS 2S 3S 4S 5S 5H 6S 7S 8S", "9S"),
    ],
)
def test_every_set_that_could_have_left_is_equally_likely(
    registry, monkeypatch, variant, missing, named, most_choices
):
    monkeypatch.setattr(gone, "_MOST_CHOICES", most_choices)
    tables, missing, named = tables_of(registry.rules(variant)), cards(missing), cards(named)
    possible = {
        frozenset(stock)
        for stock in combinations(missing, 4)
        if splits(tables, sorted(tables.kinds[card] for card in {*missing, *named} - {*stock}))
    }
    samples = gone.GoneCards(tables, missing, named, 4).face_down(1000).samples
    counts, mean = Counter(map(frozenset, samples)), len(samples) / len(possible)
    assert counts.keys() == possible
    assert all(abs(count - mean) < 4 * mean**0.5 for count in counts.values())


@settings(max_examples=20)
@given(st.data(), SEEDS)
def test_a_game_is_followed_from_any_board_that_we_draw(read, registry, data, seed):
    built_in = st.sampled_from([*MIXES, "classic", "weddings", "quatorze"]).map(registry.rules)
    rules = data.draw(any_rules(4, 10) | any_family_rules() | built_in)
    position, rng = rules.deal(seed), random.Random(seed)
    for _ in range(rng.randrange(20)):
        if moves := rules.moves(position):
            position = rules.play(position, rng.choice(moves))
    game = read(draw_board(rules, position).plain, rules)
    for _ in range(3):
        turned = iter(position.waste[-game.awaited.count(WASTE) :])
        game = game.reveal(
            next(turned) if cell == WASTE else rules.card_at(position, cell)
            for cell in game.awaited
        )
        assert in_sight(rules, game.view) == in_sight(rules, position)
        if not game.view.moves:
            break
        move = rng.choice(game.view.moves)
        position, game = rules.play(position, move), game.play(move)


@pytest.mark.parametrize(
    "name", ["classic", "tens", "fourteen-out", "nestor", "giza", "pyramid", MIXES[0]]
)
def test_what_we_print_in_mid_game_is_read_back(read, registry, cli, name):
    rules = registry.rules(name)
    record = lost_game(rules, 3).record
    played = len(record.moves) * 3 // 4
    position, named = record.positions()[played], rules if name in MIXES else None
    deal = f"--seed 3 --variant {name} --moves '{' '.join(map(str, record.moves[:played]))}'"
    hinted = cli(f"hint --max-nodes 0 {deal}").out
    for text in (hinted, hinted.translate(TO_ASCII), cli(f"play --plain {deal}").out):
        assert in_sight(rules, read(text, named).view) == in_sight(rules, position)
    assert in_sight(rules, read(str(rules.view(position)), rules).view) == in_sight(rules, position)
    assert rules.view(read(str(position), rules).record.start).moves == rules.moves(position)


def test_one_frame_of_a_replay_is_read_and_several_are_refused(read, rules, cli):
    replay = cli("replay --seed 42 --strategy first").out
    assert read(replay.split("\n\n")[2]).view.cells == read(GRID + "Stock: 25").view.cells
    with pytest.raises(InputError, match="a second board"):
        read("\n\n".join(replay.split("\n\n")[1:3]))


def test_a_game_under_way_is_saved_whole(read, registry):
    game = read("Q\nA 6\n7 - 2\nStock: 3 cards, J\nWaste: ? ? 5\nPass: 2\nGone: K", "pyramid")
    game = game.play("c3-stock").reveal("K")
    assert RealGame.read(io.BytesIO(str(game).encode()), registry) == game
    assert suggest(game.rules, game.view, "fair", effort=1).move in game.view.moves


def test_a_card_that_the_rules_rule_out_cannot_come(read):
    game = read("5S 5H 9C\n9D KS KD\nQS QH 7C\nStock: 1 card", "simple-pairs").play("a1-b1")
    with pytest.raises(InputError, match="no game can reach this position"):
        game.reveal("8S")


def test_a_bare_grid_says_that_it_is_taken_as_an_opening(cli):
    assert "read as the opening" in cli("hint --fair --effort 1 --deck -", stdin=GRID.encode()).err
