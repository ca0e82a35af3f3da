"""The rules that a mix can change: a face-down stock, turning several cards, overlap and more."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain, combinations, islice

import pytest
from hypothesis import given

from montecarlo_core import STOCK, WASTE, Card, IllegalMove, InputError, Move, Position, Registry
from montecarlo_core.plugins.house_rules import house_rules
from montecarlo_core.plugins.mixes import parts_of
from montecarlo_core.rules.rules import tables_of
from support.games import SEEDS, any_family_rules, random_steps
from support.plugins import hook, write_plugin

KING_TUT = "relaxed-pyramid+stock=face-down+turn=3"


def names(items):
    return " ".join(map(str, items))


def position_of(rules, stock="", **cards):
    cells = (cards.get(str(cell)) for cell in rules.layout.cells)
    return Position(
        tuple(card and Card.parse(card) for card in cells), tuple(map(Card.parse, stock.split()))
    )


@pytest.mark.parametrize(
    ("given_name", "name"),
    [
        ("relaxed-pyramid+turn=3+stock=face-down", KING_TUT),
        ("Relaxed Pyramid + Stock=Face Down + turn = 03", KING_TUT),
        ("pyramid+overlap=true+goal=layout+passes=1", "pyramid+passes=1+goal=layout+overlap=yes"),
        ("pyramid+passes=3+goal=all+stock=face-up+turn=1+overlap=no", "pyramid"),
        ("pyramid+turn=3+turn=1", "pyramid"),
        ("classic+auto_refill=yes+grid=4x5", "classic+grid=4x5+auto-refill=yes"),
    ],
)
def test_a_mix_has_one_name(registry, given_name, name):
    assert registry.rules(given_name).name == registry.rules(name).name == name


def test_a_mix_has_the_fingerprint_of_the_variant_that_it_equals(registry):
    def fingerprints(*names):
        return {registry.rules(name).fingerprint for name in names}

    assert len(fingerprints("monte-carlo+auto-refill=no", "classic")) == 1
    assert len(fingerprints("pyramid+goal=layout", "relaxed-pyramid")) == 1
    keys = ["", "+passes=1", "+stock=face-down", "+turn=2", "+turn=3", "+overlap=yes"]
    assert len(fingerprints(*(f"pyramid{key}" for key in keys))) == len(keys)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pyramid+turn=three", "turn takes a whole number"),
        ("pyramid+turn=0", "from 1 to 8"),
        ("pyramid+passes=21", "from 0 to 20"),
        ("pyramid+stock=hidden", "stock is face-up or face-down, not 'hidden'"),
        ("pyramid+overlap", "overlap is yes or no"),
        ("pyramid+pases=1", "did you mean 'passes'"),
        ("monte-carlo+turn=3", "for a game with a waste"),
        ("giza+stock=face-down", "for a game with a waste"),
        ("monte-carlo+overlap=yes", "cards that cover one another"),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused_with_the_cause(registry, name, cause):
    with pytest.raises(InputError, match=cause):
        registry.rules(name)


def test_the_parts_of_a_mix(registry):
    parts = parts_of(registry.rules(KING_TUT))
    assert (parts["base"], parts["grid"], parts["turn"]) == ("relaxed-pyramid", None, 3)
    assert parts_of(registry.rules("classic+grid=4x5"))["grid"] == "4x5"


@pytest.mark.parametrize(
    ("name", "title"),
    [
        (KING_TUT, "Relaxed Pyramid (face-down stock, turn 3)"),
        ("classic+grid=4x5+pairing=fourteen", "Classic (make 14, 4x5 grid)"),
        ("monte-carlo+auto-refill=no+adjacency=sides", "Monte Carlo (sides only, you deal)"),
    ],
)
def test_a_mix_has_a_title_in_a_players_words(registry, name, title):
    assert registry.rules(name).title == title


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        (
            "pyramid",
            "Kings leave alone, with one tap|Again turns the waste",
            "face down|lies on it",
        ),
        (f"{KING_TUT}+passes=1+overlap=yes", "face down|up to 3 cards|once|lies on it", "Again"),
        ("simple-tens", "add up to 10", "jack|queen|king"),
        ("simple-tens+pairing=fifteen", "add up to 15", "jack|queen|king"),
        ("simple-tens+grid=6x6", "36 cards are laid out", "stock"),
        ("block-ten", "Tens never leave", "one tap"),
    ],
)
def test_help_reads_a_mix_back(registry, name, has, lacks):
    text = dict(registry.rules(name).explain())["Rules"]
    assert [words for words in f"{has}|{lacks}".split("|") if words in text] == has.split("|")


def offered(registry, name):
    found = house_rules(registry, registry.rules(name))
    return {rule.key: [choice.label for choice in rule.choices] for rule in found}


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("classic+grid=2x8", "grid adjacency pairing refill auto_refill"),
        ("giza", "pairing overlap covered"),
        ("pyramid+passes=4", "passes goal stock turn overlap covered"),
    ],
)
def test_each_choice_leads_to_a_mix_in_which_it_is_the_current_one(registry, name, keys):
    found = house_rules(registry, registry.rules(name))
    assert " ".join(rule.key for rule in found) == keys
    for rule in found:
        (current,) = (choice for choice in rule.choices if choice.is_current)
        assert (current.mix, current.label) == (name, rule.value)
        assert all(registry.rules(choice.mix).name == choice.mix for choice in rule.choices)
    other = next(choice for choice in found[0].choices if not choice.is_current)
    assert house_rules(registry, registry.rules(other.mix))[0].value == other.label


def test_absurd_mixes_are_not_offered(registry):
    default = offered(registry, "monte-carlo")
    assert {"Make 15", "3x3 grid", "Gaps stay", "Pyramid layout"}.isdisjoint(
        chain(*default.values())
    )
    pairings = offered(registry, "simple-tens")["pairing"]
    assert pairings == ["Same rank", "Make 10", "Same suit", "Make 11", "Make 15"]


def test_a_games_own_part_is_offered_once_though_a_plugin_hides_its_name(tmp_path):
    source = hook("pairings", "Pairing('eleven', 'any two cards', lambda a, b: True)")
    own = Registry.load([write_plugin(tmp_path, "mine", source)], installed=False)
    for name in ("elevens", "elevens+pairing=eleven"):
        assert offered(own, name)["pairing"][-2:] == ["Eleven", "Make 11"]


def test_a_plugins_parts_are_offered_unless_they_are_broken(tmp_path, registry):
    source = hook(
        "adjacencies", "Adjacency('same-row', 'in a row', lambda _, a, b: a.row == b.row)"
    )
    source += hook("pairings", "Pairing('broken', '', lambda a, b: 1 / 0)")
    source += hook("layouts", "Layout('junk', [1, 2])")
    source += hook("variants", "Variant('giza', 'Mine')")
    own = Registry.load([write_plugin(tmp_path, "mine", source)], installed=False)
    choices = offered(own, "monte-carlo")
    assert (choices["adjacency"][-1], "Broken" in choices["pairing"]) == ("Same row", False)
    assert house_rules(own, registry.rules("giza")) == ()


def test_sides_leaves_out_the_corners(registry):
    rules = registry.rules("monte-carlo+adjacency=sides")
    assert names(rules.moves(position_of(rules, a1="5S", b1="5H", b2="5D"))) == "a1-b1 b1-b2"
    assert dict(rules.explain())["Do corners count?"].startswith("No")


def test_turning_three_ends_with_what_is_left_and_going_back_is_a_deal_of_its_own(registry):
    rules = registry.rules("pyramid+turn=3")
    position, piles = position_of(rules, "2S 3S 4S 5S", a1="AS"), []
    for _ in range(3):
        position = rules.play(position, "deal")
        piles.append((names(position.stock), names(position.waste), position.redeals))
    assert piles == [("5S", "2S 3S 4S", 0), ("", "2S 3S 4S 5S", 0), ("2S 3S 4S 5S", "", 1)]


def test_a_face_down_stock_neither_shows_nor_plays_even_once_it_is_known(registry):
    rules = registry.rules("pyramid+stock=face-down")
    first_pass = position_of(rules, "QS", a1="AS")
    for position in (first_pass, replace(first_pass, redeals=1)):
        assert (names(rules.moves(position)), names(rules.free(position))) == ("deal", "a1")
        assert rules.card_at(position, STOCK) is rules.card_at(rules.view(position), STOCK) is None
        assert len(rules.view(position).stock) == position.redeals
        with pytest.raises(IllegalMove, match="the stock is face down"):
            rules.play(position, "a1-stock")
        with pytest.raises(IllegalMove, match="no Q♠ is showing"):
            rules.play(position, "AS-QS")


@pytest.mark.parametrize(
    ("name", "unknown", "known"),
    [(KING_TUT, "waste waste waste", ""), ("pyramid+turn=3", "waste waste stock", "4H")],
)
def test_a_look_ahead_does_not_know_the_cards_that_are_turned(registry, name, unknown, known):
    rules = registry.rules(name)
    later = rules.after(rules.view(rules.deal(1)), "deal")
    assert (names(later.unknown), names(later.waste), later.left) == (unknown, known, 52)
    assert rules.card_at(later, WASTE) is None
    assert Move() not in later.moves
    assert rules.after(later, "3C-TS").unknown == later.unknown


def test_overlap_pairs_a_card_with_its_only_cover(registry):
    rules = registry.rules("pyramid+overlap=yes")
    assert names(rules.moves(position_of(rules, a1="AS", a2="QS"))) == "a1-a2"
    assert not registry.rules("pyramid").moves(position_of(rules, a1="AS", a2="QS"))
    for cards, reason in [
        ({"a2": "QS", "b2": "2S"}, "A♠ is covered by 2♠$"),
        ({"a2": "QS", "a3": "2S"}, "is covered by 2♠$"),
        ({"a2": "JS"}, "they make 12, not 13"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            rules.play(position_of(rules, a1="AS", **cards), "a1-a2")


@given(any_family_rules(), SEEDS)
def test_a_pair_is_legal_just_when_both_cards_are_free_or_overlap(rules, seed):
    tables = tables_of(rules)
    for position, _, _ in islice(random_steps(rules, seed), 8):
        free, expected = rules.free(position), set()
        for a, b in combinations(tables.cells, 2):
            cards = rules.cards(position, Move((a, b)))
            lies_on = tables.overlap and any(
                over in free
                and under in rules.layout
                and all(
                    cell == over or not tables.covers[tables.slot(under)] >> index & 1 or not card
                    for index, (cell, card) in enumerate(
                        zip(rules.layout.cells, position.cells, strict=True)
                    )
                )
                for under, over in ((a, b), (b, a))
            )
            can_meet = ({a, b} <= set(free) or lies_on) and tables.touch(*map(tables.slot, (a, b)))
            if can_meet and len(cards) == 2 and tables.match(*cards):
                expected.add(Move((a, b)))
        assert {move for move in rules.moves(position) if len(move.cells) == 2} == expected


@given(any_family_rules(), SEEDS)
def test_a_view_holds_just_the_cards_that_have_shown(rules, seed):
    seen = 0  # how many cards of the stock have shown, as a person would count them
    for position, move, later in random_steps(rules, seed):
        view = rules.view(position)
        if rules.variant.passes and not position.redeals:
            seen = int(bool(rules.card_at(position, STOCK)))
        elif position.redeals:
            seen = len(position.stock)
        assert view.stock == position.stock[:seen]
        others = random.Random(seed).sample(position.stock[seen:], len(view.unseen))
        assert rules.view(replace(position, stock=(*view.stock, *others))) == view

        ahead = rules.after(view, move)
        assert set(ahead.moves) <= set(rules.moves(later)) or ahead.moves == (Move(),)
        assert len(ahead.waste) + ahead.unknown.count(WASTE) == len(later.waste)
        assert Counter(ahead.unseen) == Counter(view.unseen)
        for cell in tables_of(rules).cells:
            shown = None if cell in ahead.unknown else rules.card_at(later, cell)
            assert rules.card_at(ahead, cell) == shown
