"""Real cards, in games whose plugins see the board, hide cards or have faces of their own."""

import io
import random
from itertools import pairwise

import pytest

from montecarlo_core import (
    JOKER,
    STANDARD_DECK,
    Adjacency,
    Face,
    Fill,
    Grid,
    InputError,
    Pairing,
    RealGame,
    Rearrange,
    Refill,
    Registry,
    Slide,
    Variant,
    hookimpl,
)

LOW = [card for card in STANDARD_DECK if card.rank <= 4]
LETTERS = {card: Face("AKxé"[card.rank - 1], f"n{card.rank}th") for card in LOW}


def neighbours_in_order(board):
    for a, b in pairwise(board.cards):
        if board.cards[a].suit == board.cards[b].suit:
            yield a, b


class Games:
    @hookimpl
    def montecarlo_adjacencies(self):
        def joins(board, a, b):
            return a.row == b.row or len(board.gaps) % 4 == 0

        yield Adjacency("odd", "in one row", lambda grid, a, b: True, joins=joins)

    @hookimpl
    def montecarlo_pairings(self):
        yield Pairing("in-order", "one suit", finds=neighbours_in_order)

    @hookimpl
    def montecarlo_refills(self):
        def by_suit(cards):
            return sorted(cards, key=lambda card: card.suit if card else "Z")

        def steps(grid):
            return [Slide(grid.cells), Rearrange(grid.cells[:3], by_suit), Fill(grid.cells)]

        yield Refill("sorted", "the top row is sorted", steps)

    @hookimpl
    def montecarlo_variants(self):
        yield Variant("joined", "Joined", Grid(3, 3), LOW, "odd")
        yield Variant("found", "Found", Grid(3, 3), LOW, "anywhere", "in-order", leftover=2)
        yield Variant("sorted", "Sorted", Grid(3, 3), LOW, refill="sorted")
        yield Variant("jokers", "Jokers", Grid(3, 3), [*LOW, JOKER, JOKER])
        yield Variant("letters", "Letters", Grid(3, 3), LOW, faces=LETTERS)


NAMES = ["joined", "found", "sorted", "jokers", "letters", "nestor+covered=face-down"]


@pytest.fixture(scope="module")
def registry():
    return Registry.load([Games()], installed=False)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_a_game_is_followed_from_its_opening_and_saved(registry, name, seed):
    rules, rng = registry.rules(name), random.Random(seed)
    position, game = rules.deal(seed), RealGame(rules)
    while True:
        game = game.reveal(rules.card_at(position, cell) for cell in game.awaited)
        assert game.view == rules.view(position)
        assert RealGame.read(io.BytesIO(str(game).encode()), registry).view == game.view
        if not game.view.moves:
            break
        move = rng.choice(game.view.moves)
        position, game = rules.play(position, move), game.play(move)


def test_cards_are_typed_by_their_faces(registry):
    rules = registry.rules("letters")
    game = RealGame(rules).reveal("a k X N4th a a a K k")
    assert "".join(rules.face(card).label for card in game.view.cells) == "AKxéAAAKK"
    with pytest.raises(InputError, match="every 'A' has been told"):
        game.correct("b1 A")
    with pytest.raises(InputError, match="write cards like A, K, x"):
        game.correct("b1 pear")


def test_a_file_never_takes_a_face_for_a_rank(registry):
    with pytest.raises(InputError, match="the cards beneath"):
        RealGame.read(io.BytesIO(b"A A A\nA 2 2\n2 2 3"), registry, registry.rules("letters"))


def test_a_printed_view_with_face_down_cards_is_read_back(registry):
    rules = registry.rules(NAMES[-1])
    position = rules.deal(1)
    for _ in range(3):
        view = rules.view(position)
        assert (
            RealGame.read(io.BytesIO(str(view).encode()), registry, rules).view.cells == view.cells
        )
        position = rules.play(position, view.moves[0])


def test_a_game_under_way_needs_its_stock_where_a_plugin_decides_the_moves(registry):
    rules, grid = registry.rules("found"), b"AC 2S 3H\n4D AS 2H\n3D 4C AH\n"
    assert RealGame.read(io.BytesIO(grid + b"Stock: 2D"), registry, rules).view.left == 10
    with pytest.raises(InputError, match="list the cards"):
        RealGame.read(io.BytesIO(grid + b"Stock: 1 card"), registry, rules)


def test_json_keeps_the_cards_that_lie_face_down(cli):
    printed = cli(f"deal --variant {NAMES[-1]} --format json")
    assert (len(printed.json["face_down"]), None in printed.json["grid"][0]) == (40, False)
    again = cli("deal --deck - --format json", stdin=printed.out.encode())
    assert again.json == printed.json | {"seed": None}
