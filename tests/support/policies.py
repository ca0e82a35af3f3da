"""Generated rules whose policies see the board, or that hide cards, keep some or have jokers."""

import random
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from hypothesis import strategies as st

from montecarlo_core import (
    JOKER,
    STANDARD_DECK,
    Adjacency,
    Cell,
    Fill,
    InvalidRules,
    Layout,
    Pairing,
    Place,
    Rearrange,
    Refill,
    Rules,
    Slide,
    Variant,
)

FEATURES = ("joins", "finds", "rearrange", "leftover", "face-down", "joker")


@st.composite
def any_policy_rules(draw, always=(), never=(), places=6, spare_cards=4):
    """Small games with at least one of FEATURES. Their functions are erratic, but repeatable."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    allowed = [feature for feature in FEATURES if feature not in never]
    for _ in range(200):
        features = {*always, *rng.sample(allowed, rng.randint(not always, min(2, len(allowed))))}
        with suppress(InvalidRules):
            return _rules(rng, features, places, spare_cards)
    raise AssertionError("two hundred generated rule sets in a row were refused")


def with_hidden_cards_shuffled(rules, position, rng):
    """Another position that looks the same to a player."""
    view = rules.view(position)
    cards = iter(rng.sample(view.unseen, len(view.unseen)))
    places = zip(rules.layout.cells, view.cells, strict=True)
    cells = tuple([next(cards) if cell in view.unknown else card for cell, card in places])
    return replace(position, cells=cells, stock=(*view.stock, *cards))


def _rules(rng, features, most_places, spare_cards):
    salt = rng.random()

    def roll(*facts):
        """A number below 12 that any change in the facts may change, even in a card's suit."""
        return zlib.crc32(repr((salt, facts)).encode()) % 12

    def matches(a, b):
        return a.rank == b.rank or JOKER in (a, b)

    def joins(board, a, b):
        return roll(sorted((a, b)), list(board.cards.values())) > 2

    def finds(board):
        for size in (1, 2, 3):
            for cells in combinations(board.cards, size):
                if (
                    roll([board.cards[cell] for cell in cells], len(board.gaps))
                    < (4, 4, 1)[size - 1]
                ):
                    yield cells

    def order(cards):
        return sorted(cards, key=lambda card: roll(card, cards))

    stock = rng.choice(["none", "waste", "fill", "fill on deal", "slide"])
    if features & {"finds", "rearrange"}:  # these multiply the positions that brute force must see
        spare_cards = 2
    size = rng.randint(2, most_places // 2) * 2
    spare = (stock != "none") * rng.randint(1, spare_cards // 2) * 2
    pool = [card for card in STANDARD_DECK if card.rank <= 3]
    deck = [card for card in rng.choices(pool, k=(size + spare) // 2) for _ in range(2)]
    deck[::2] = [rng.choice([c for c in pool if c.rank == card.rank]) for card in deck[::2]]
    for index in range(rng.randint(1, 2) if "joker" in features else 0):
        deck[2 * index] = JOKER

    cells = [Cell(*divmod(index, 3)) for index in range(size)]
    has_covers = "face-down" in features or rng.random() < 0.2
    places = [
        Place(a, covered_by=[b for b in cells if has_covers and b == (a.row + 1, a.col)])
        for a in cells
    ]
    steps = {"none": [], "waste": [], "slide": [Slide(cells), Fill(cells)]}.get(
        stock, [Fill(cells)]
    )
    if "rearrange" in features:
        showing = [p.cell for p in places if not (p.covered_by and "face-down" in features)]
        moved = rng.sample(showing, rng.randint(2, len(showing)))
        steps.insert(stock == "slide", Rearrange(moved, order))
    links = {frozenset(pair) for pair in combinations(cells, 2) if rng.random() < 0.7}
    variant = Variant(
        "generated",
        "Generated",
        deck=deck,
        auto_refill=stock != "fill on deal",
        passes=rng.randint(1, 2) * (stock == "waste"),
        goal=rng.choice(["all", "all", "layout"]),
        leftover=rng.randint(1, 3) * ("leftover" in features),
        covered="face-down" if "face-down" in features else "face-up",
    )
    return Rules(
        variant,
        Adjacency(
            "some",
            "near",
            lambda grid, a, b: frozenset((a, b)) in links,
            joins=joins if "joins" in features else None,
        ),
        Pairing(
            "some", "a match", **{"finds": finds} if "finds" in features else {"matches": matches}
        ),
        Refill("some", "cards move", lambda _: steps),
        Layout("some", places),
    )
