"""Covered cards that lie face down, and that nothing a player gets may depend on."""

from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_core import STOCK, WASTE, InputError, InvalidRules, Move
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.rules.views import position_of
from support.games import SEEDS, random_steps
from support.plugins import example_rules

MIXES = [
    "pyramid+covered=face-down",
    "nestor+covered=face-down",
    "giza+layout=pyramid+refill=in-place+covered=face-down",
    "fifteens+layout=nestor+auto-refill=no+covered=face-down",
]


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except InputError as error:
        return str(error)


def all_that_a_player_gets(rules, position, attempts):
    view, cells = rules.view(position), rules.layout.cells
    yield from (view, str(view), view._repr_html_(), rules.free(position), rules.status(position))
    yield [(rules.card_at(position, cell), rules.covering(position, cell)) for cell in cells]
    for attempt in (*attempts, *view.moves):
        yield outcome(rules.after, view, attempt)
        yield outcome(rules.cards, position, attempt)
        yield outcome(rules.parse_moves, position, str(attempt))


@settings(max_examples=12)
@given(st.sampled_from([*MIXES, "tomb"]), SEEDS, st.randoms())
def test_nothing_depends_on_where_the_face_down_cards_lie(registry, name, seed, rng):
    rules = example_rules(name) if name == "tomb" else registry.rules(name)
    cells, deck = [*rules.layout.cells, STOCK, WASTE], rules.variant.deck
    for position, move, after in islice(random_steps(rules, seed), 0, 30, 5):
        view = rules.view(position)
        twin = position_of(tables_of(rules), view, rng.sample(view.unseen, len(view.unseen)))
        attempts = [Move(rng.sample(cells, rng.randint(1, 3))) for _ in range(4)]
        attempts += ["-".join(map(str, rng.sample(deck, rng.randint(1, 2)))) for _ in range(4)]
        ours, theirs = ([*all_that_a_player_gets(rules, p, attempts)] for p in (position, twin))
        assert ours == theirs
        shown = {journey.path[-1] for journey in rules.journeys(position, move)}
        assert shown.isdisjoint(rules.face_down(after))


def test_a_card_shows_once_it_is_free(registry):
    rules = registry.rules("pyramid+covered=face-down")
    start = rules.deal(1)
    view = rules.view(start)
    assert view.unknown == rules.face_down(start) == rules.layout.cells[:21]
    assert (view.cells[:21], len(view.unseen), view.left) == ((None,) * 21, 21 + 23, 52)
    later = rules.play(rules.play(start, "3C-TS"), "deal")
    later = replace(later, cells=(*later.cells[:-2], None, None))
    assert rules.card_at(later, "f6") == start.cells[20]
    with pytest.raises(InputError, match="that card stays face down until nothing covers it"):
        rules.play(later, "a1")


def test_face_down_is_a_rule_of_its_own(registry):
    rules = registry.rules("giza+covered=face-down")
    assert rules.fingerprint != registry.rules("giza").fingerprint
    assert rules.title == "Giza (face-down cards)"
    assert "lies face down until it is free" in rules.explain()[0][1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("classic", "no card covers another"), ("giza+overlap=yes", "cannot be face down")],
)
def test_face_down_is_refused_where_it_makes_no_sense(registry, name, cause):
    with pytest.raises(InvalidRules, match=cause):
        registry.rules(f"{name}+covered=face-down")
