"""Small things that many tests need."""

import random
import time

from hypothesis import assume
from hypothesis import strategies as st

from montecarlo_core import (
    STANDARD_DECK,
    Adjacency,
    Fill,
    Game,
    Grid,
    InvalidRules,
    Pairing,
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
    """Rule sets that no one would design, with every shortcut's shape among them."""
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
