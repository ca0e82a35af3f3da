"""Small things that many tests need."""

import random
import time
from contextlib import suppress
from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from montecarlo_core import (
    STANDARD_DECK,
    Adjacency,
    Card,
    Cell,
    Fill,
    Game,
    Grid,
    InvalidRules,
    Layout,
    Pairing,
    Place,
    Refill,
    Registry,
    Rules,
    Slide,
    Variant,
    solve,
)

VARIANTS = [variant.name for variant in Registry.load(installed=False).variants]
SEEDS = st.one_of(st.integers(0, 64_000), st.integers(0, 10**20 - 1))


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


def winning_line(rules, seed):
    return solve(rules, rules.deal(seed)).moves


def played(rules, seed, moves, **options):
    game = Game(rules, seed, **options)
    for move in moves:
        game.play(move)
    return game


def lost_game(rules, seed=42, **options):
    """The first legal move every time, which loses seed 42 of the default rules."""
    game = Game(rules, seed, **options)
    while moves := rules.moves(game.position):
        game.play(moves[0])
    return game


def wait_until(condition, what="the condition", seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@st.composite
def any_rules(draw, sides=3, spare_cards=6):
    """Random rules on a grid, among them every shape for which the solver has a shortcut."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    grid = Grid(rng.randint(1, sides), rng.randint(2, sides))
    cells = list(grid.cells)
    ranks = rng.randint(2, max(4, len(cells) // 3)) if len(cells) < 40 else 13
    pool = [card for card in STANDARD_DECK if card.rank <= ranks]
    pairs = (len(cells) + rng.randint(1, spare_cards)) // 2
    deck = rng.choices(pool, k=pairs) * 2 + rng.choices(pool, k=rng.random() < 0.2)

    links = {frozenset((a, b)) for a in cells for b in cells if rng.random() < 0.4}
    touches = rng.choice(
        [
            lambda grid, a, b: max(abs(a.row - b.row), abs(a.col - b.col)) == 1,
            lambda grid, a, b: abs(a.row - b.row) + abs(a.col - b.col) == 1,
            lambda grid, a, b: True,
            lambda grid, a, b: frozenset((a, b)) in links,
        ]
    )
    matching = {frozenset((a, b)) for a in pool for b in pool if rng.random() < 0.15}
    matches = rng.choice(
        [
            lambda a, b: a.rank == b.rank,
            lambda a, b: a.rank == b.rank,
            lambda a, b: a.rank + b.rank == ranks + 1 or a.rank == b.rank,
            lambda a, b: frozenset((a, b)) in matching or a == b,
        ]
    )
    lone_rank = rng.choice([0, 0, 0, 1])
    odd_steps = [
        rng.choice([Slide, Fill])(rng.sample(cells, rng.randint(1, len(cells)))) for _ in range(3)
    ]
    steps = rng.choice(
        [
            [Slide(cells), Fill(cells)],
            [Slide(cells), Fill(cells)],
            [Fill(cells)],
            [*map(Slide, grid.columns), Fill(cells)],
            odd_steps,
            [*odd_steps, Fill(cells[::-1])],
        ]
    )
    try:
        return Rules(
            Variant("generated", "Generated", grid, deck, auto_refill=rng.random() < 0.7),
            Adjacency("some", "near", touches),
            Pairing("some", "a match", matches, lambda card: card.rank == lone_rank),
            Refill("some", "cards move", lambda grid: steps),
        )
    except InvalidRules:
        assume(False)


@st.composite
def any_family_rules(draw, places=8, spare_cards=6):
    """Rule sets with any mix of covers, groups, a waste, house rules and either goal.

    The deck is built from whole moves, so that many deals can be won.
    """
    rng = random.Random(draw(st.integers(0, 2**32)))
    for _ in range(100):
        with suppress(InvalidRules):
            return _family_rules(rng, places, spare_cards)
    raise AssertionError("a hundred generated rule sets in a row were refused")


def _family_rules(rng, most_places, spare_cards):
    layout = _any_layout(rng, rng.randint(3, most_places))
    size = len(layout.places)
    stock = rng.choice(["none", "waste", "waste", "fill", "fill on deal", "slide"])
    pairing, moves = _any_pairing(rng)
    deck = []
    while len(deck) < size + (stock != "none") * rng.randint(1, spare_cards):
        deck += rng.choice(moves)
    if stock == "none":
        layout = _any_layout(rng, len(deck))
    cells = list(layout.cells)
    links = {frozenset((a, b)) for a in cells for b in cells if rng.random() < 0.5}
    touches = rng.choice([lambda grid, a, b: True] * 3 + [lambda grid, a, b: {a, b} in links])
    fill = Fill(rng.choice([cells, cells, rng.sample(cells, rng.randint(1, len(cells)))]))
    steps = {"none": [], "waste": [], "slide": [Slide(cells), fill]}.get(stock, [fill])
    variant = Variant(
        "generated",
        "Generated",
        deck=deck,
        auto_refill=stock != "fill on deal",
        passes=rng.randint(1, 3) * (stock == "waste"),
        goal=rng.choice(["all", "all", "layout"]),
    )
    if stock == "waste":
        side, turn = rng.choice(["face-up", "face-down"]), rng.choice([1, 1, 2, 3])
        variant = replace(variant, stock=side, turn=turn)
    if any(place.covered_by for place in layout.places):
        variant = replace(variant, overlap=rng.random() < 0.5)
    adjacency = Adjacency("some", "near", touches)
    return Rules(variant, adjacency, pairing, Refill("some", "cards move", lambda _: steps), layout)


def _any_layout(rng, size):
    """Places dealt in any order: flat, in columns, or covering each other at random."""
    cells = [Cell(*divmod(index, 3)) for index in range(size)]
    covers = rng.choice(
        [
            lambda under, over: False,
            lambda under, over: over == (under.row + 1, under.col),
            lambda under, over: over > under and rng.random() < 0.2,
        ]
    )
    places = [Place(a, covered_by=[b for b in cells if covers(a, b)]) for a in cells]
    if rng.random() < 0.3:
        rng.shuffle(places)
    return Layout("some", places, distinct_ranks=rng.random() < 0.2)


def _any_pairing(rng):
    """A pairing, and some of the sets of cards that leave under it."""
    ranks = range(1, rng.randint(2, 5) + 1)
    pool = [card for card in STANDARD_DECK if card.rank in ranks]
    matches = rng.choice(
        [
            lambda a, b: a.rank == b.rank,
            lambda a, b: a.rank + b.rank == len(ranks),
            lambda a, b: a.rank + b.rank == len(ranks) + 1,
            lambda a, b: abs(a.rank - b.rank) == 1 and a.suit.is_red == b.suit.is_red,
            lambda a, b: False,
        ]
    )
    lone_rank = rng.choice([0, 0, 1, len(ranks)])
    groups = [rng.choices(ranks, k=rng.randint(3, 4)) for _ in range(rng.choice([0, 0, 1, 2, 3]))]
    sets = [
        [[a, b] for a in pool for b in pool if matches(a, b)],
        [[card] for card in pool if card.rank == lone_rank],
        *([[Card(rank, rng.choice("CSHD")) for rank in group]] for group in groups),
    ]
    moves = [rng.choice(some) for some in sets if some for _ in range(3)] or [pool[:1]]
    return Pairing("some", "a match", matches, lambda card: card.rank == lone_rank, groups), moves


def random_steps(rules, seed):
    """Each position of a random game, its move, and the position after it."""
    position, rng = rules.deal(seed), random.Random(seed)
    while moves := rules.moves(position):
        move = rng.choice(moves)
        yield position, move, (position := rules.play(position, move))
