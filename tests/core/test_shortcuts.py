"""Each shortcut of the search for games with no refill, alone, against brute force on `Rules`."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from montecarlo_core import (
    Adjacency,
    Card,
    Cell,
    InvalidRules,
    Layout,
    Move,
    Pairing,
    Place,
    Position,
    Refill,
    Rules,
    Status,
    Variant,
    solve,
)
from montecarlo_core.rules.rules import advance_of, tables_of
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.fixed.cards import DealMasks
from montecarlo_core.search.fixed.matching import could_pair_off
from montecarlo_core.search.fixed.moves import removals
from montecarlo_core.search.fixed.search import LONG_SEARCH, FixedSearch
from montecarlo_core.search.nodes import DEAD, WON, decode_move, node_of
from montecarlo_core.search.shape import shape_of
from support.samples import sample

RULE_SETS = 150
POSITIONS_OF_EACH = 12


def some_rules(rng):
    """A few cards under any house rules, with ranks that have one partner, several or none."""
    ranks = range(1, 8)
    pairs = rng.choice(
        [
            [(1, 2), (3, 4), (5, 6)],
            [(rank, rank) for rank in ranks[:4]],
            [(a, b) for a in ranks[:5] for b in (a, a + 1)],
            [rng.choices(ranks, k=2) for _ in range(4)],
        ]
    )
    alone = rng.sample(ranks, rng.choice([0, 1]))
    groups = [rng.choices(ranks, k=3) for _ in range(rng.choice([0, 0, 1]))]
    sets = [*pairs, *groups, *([rank] for rank in alone)]
    deck = [rank for some in rng.choices(sets, k=5) for rank in some]
    deck += rng.choices(ranks, k=rng.choice([0, 0, 0, 1]))
    passes = rng.choice([0, 1, 1, 2, 3])
    cells = [Cell(*divmod(n, 3)) for n in range(rng.randint(3, 7) if passes else len(deck))]
    places = [
        Place(a, covered_by=[b for b in cells if b > a and rng.random() < 0.2]) for a in cells
    ]
    apart = [set(rng.sample(cells, 2)) for _ in range(rng.choice([0, 0, 3]))]
    return Rules(
        Variant(
            "generated",
            "Generated",
            deck=[Card(rank, "S") for rank in deck],
            passes=passes,
            goal=rng.choice(["all", "layout"]),
            stock=rng.choice(["face-up", "face-down"]) if passes else "face-up",
            turn=rng.choice([1, 1, 2, 3]) if passes else 1,
            overlap=rng.random() < 0.3,
        ),
        Adjacency("some", "near", lambda grid, a, b: {a, b} not in apart),
        Pairing(
            "some",
            "a match",
            lambda a, b: {a.rank, b.rank} in map(set, pairs),
            lambda card: card.rank in alone,
            groups,
        ),
        Refill("none", "the gaps stay", lambda grid: []),
        Layout("some", places),
    )


class Case:
    """A position, in the search's terms too, with the true verdict of any position of its rules."""

    def __init__(self, rules, position, can_win):
        self.rules, self.position, self.can_win = rules, position, can_win
        self.is_winnable = can_win(position)
        tables = tables_of(rules)
        self.node = node_of(tables, position)
        self.cards = DealMasks(tables, shape_of(tables), self.node)


def cases_of(rules, rng):
    advance, reached = advance_of(rules), []

    @cache
    def can_win(position):
        if moves := rules.moves(position):
            reached.append(position)
        later = [can_win(advance(position, move)) for move in moves]
        return any(later) or (not moves and rules.status(position) is Status.WON)

    can_win(rules.deal(rng.randrange(1000)))
    chosen = reached[:1] + rng.sample(reached, min(len(reached), POSITIONS_OF_EACH))
    return [Case(rules, position, can_win) for position in chosen]


@pytest.fixture(scope="module")
def cases():
    found = []
    for seed in range(RULE_SETS):
        with suppress(InvalidRules):
            found += cases_of(some_rules(rng := random.Random(seed)), rng)
    return found


def test_the_removals_that_are_tried_keep_every_win(cases):
    narrowed = 0
    for case in cases:
        cards, rules, wins = case.cards, case.rules, []
        for deals, time, taken in removals(cards, cards.every, cards.time, cards.tables.turn):
            position = case.position
            for move in [*[Move()] * deals, decode_move(cards.tables, cards.as_slots(taken, time))]:
                position = rules.play(position, move)
            wins.append(case.can_win(position))
        assert any(wins) == case.is_winnable
        narrowed += len(wins) == 1 and len(rules.moves(case.position)) > 2
    assert narrowed > 50


def test_a_king_may_have_to_stay_in_a_stock_that_is_turned_in_twos(registry):
    """With the king, the next pass turns 2 3, then K 6. Without it, the 6 goes under the 4."""
    rules = registry.rules("relaxed-pyramid+passes=2+stock=face-down+turn=2")
    seven, two, three, king, six, four = map(Card.parse, ["7S", "2S", "3S", "KS", "6S", "4S"])
    position = Position((seven, *[None] * 27), (six, four), waste=(two, three, king))
    assert solve(rules, rules.play(position, "KS")).verdict == "unwinnable"
    for engine in ("python", "compiled"):
        assert solve(rules, position, engine=engine).verdict == "winnable"


def test_cards_that_cannot_pair_off_are_lost(cases):
    ruled_out = [c for c in cases if not could_pair_off(c.cards, c.cards.every, c.cards.time)]
    assert len(ruled_out) > 50
    assert not any(case.is_winnable for case in ruled_out)


def test_a_position_is_lost_if_an_easier_game_is(cases):
    ruled_out = 0
    for case in cases:
        tables = replace(case.cards.tables, turn=1)
        for kept in case.cards.subgames + case.cards.large_subgames:
            cards = DealMasks(
                tables, case.cards.shape._replace(subgames=(), large_subgames=()), case.node
            )
            cards.every &= kept
            cards.time = cards.time_with(cards.every, cards.time)
            if FixedSearch(cards, lambda: False).decide(10**6).outcome == DEAD:
                assert not case.is_winnable
                ruled_out += 1
    assert ruled_out > 50


def test_both_engines_give_the_true_verdict_after_each_move(cases):
    """The moves of a position share a memo, so this also tests what it says of other times."""
    for case in cases[::2]:
        python, compiled = (open_engine(case.rules, name) for name in ("python", "compiled"))
        found = python.search(case.node, 10**6)
        assert (found.outcome == WON) == case.is_winnable
        assert compiled.search(case.node, 10**6) == found
        view = replace(case.rules.view(case.position), stock=case.position.stock, unseen=())
        truth = [case.can_win(case.rules.play(case.position, move)) for move in view.moves]
        assert sample(compiled, view, view.moves, 10**6, 1).won == [0xFFFF * won for won in truth]


@pytest.mark.parametrize(
    ("mix", "winnable"),
    [
        ("pyramid+passes=1", [2, 3]),
        ("relaxed-pyramid+passes=2+stock=face-down", [1, 2, 3]),
    ],
)
def test_a_stock_that_must_be_turned_in_few_passes_takes_few_nodes(registry, mix, winnable):
    rules = registry.rules(mix)
    verdicts = {seed: solve(rules, rules.deal(seed), 10_000).verdict for seed in (1, 2, 3)}
    assert verdicts == {seed: "winnable" if seed in winnable else "unwinnable" for seed in verdicts}


@pytest.mark.parametrize("seed", [315, 778, 1570])
def test_a_long_search_finds_three_families_that_block_each_other(registry, seed):
    rules = registry.rules("relaxed-pyramid")
    found = solve(rules, rules.deal(seed), 20_000)
    assert found.verdict == "unwinnable"
    assert found == solve(rules, rules.deal(seed), 20_000, engine="compiled")


def test_both_engines_go_on_alike_when_no_three_families_block_each_other(registry):
    rules = registry.rules("relaxed-pyramid")
    found = solve(rules, rules.deal(858))
    assert found.verdict == "winnable"
    assert found.nodes > LONG_SEARCH
    assert found == solve(rules, rules.deal(858), engine="compiled")
