"""All that the rules say to a player can be said in another language."""

from itertools import islice
from random import Random

import pytest

from montecarlo_core import STOCK, WASTE, InputError, Move
from montecarlo_core.common.errors import message_of
from montecarlo_core.plugins.house_rules import house_rules
from montecarlo_core.plugins.registry import title_of
from support.games import VARIANTS, random_steps
from support.made_up import english_in

MIXES = [
    "relaxed-pyramid+stock=face-down+turn=3+passes=1+overlap=yes",
    "nestor+layout=giza+covered=face-down",
    "simple-tens+grid=6x6+refill=slide+auto-refill=no",
]


def refusals(rules):
    cells, rng = [*rules.layout.cells, STOCK, WASTE], Random(1)
    for position, _, _ in islice(random_steps(rules, 1), 0, None, 3):
        attempts = [Move(rng.sample(cells, size % 5)) for size in range(20)]
        for attempt in (*attempts, "K-K", "7 7 7 7 7", "z9 a1-b1"):
            try:
                rules.parse_moves(position, str(attempt))
            except InputError as error:
                yield message_of(error)


@pytest.mark.parametrize("name", [*VARIANTS, *MIXES])
def test_titles_help_and_refusals_leave_no_english(registry, made_up_language, name):
    rules = registry.rules(name)
    texts = [rules.title, rules.variant.summary, rules.variant.family, *refusals(rules)]
    texts += [text for section in rules.explain() for text in section]
    assert {word for text in texts for word in english_in(made_up_language.say(text))} <= {
        "stock",  # typed words
        "waste",
    }


@pytest.mark.parametrize("name", ["classic", "tens", "pyramid"])
def test_house_rules_leave_no_english(registry, made_up_language, name):
    for rule in house_rules(registry, registry.rules(name)):
        texts = [rule.title, *(text for c in rule.choices for text in (c.label, c.detail))]
        assert [english_in(made_up_language.say(text)) for text in texts] == [[]] * len(texts)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("monte-carlo+adjacency=sides", "Monte Carlo (sides only)"),
        ("long-gone+pairing=odd-one+passes=2", "Long Gone (odd one, 2 passes)"),
        ("long-gone+future=yes", "Long Gone"),
    ],
)
def test_a_stored_name_has_a_title_even_without_its_plugin(registry, name, title):
    assert title_of(registry, name) == title
