import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import STANDARD_DECK, Game, Grid, InputError, Move, Record
from support.games import SEEDS, VARIANTS, lost_game


@pytest.fixture(scope="module")
def text(rules):
    return str(lost_game(rules).record)


@given(st.sampled_from(VARIANTS), SEEDS)
def test_a_record_round_trips(registry, variant, seed):
    game = lost_game(registry.rules(variant), seed)
    record = Record.parse(str(game.record), registry)
    assert (record.seed, record.moves, record.positions()[-1]) == (seed, game.moves, game.position)


def test_a_record_keeps_a_mix_and_a_deck_of_ones_own(registry):
    rules = registry.rules("classic", grid=Grid(4, 6), pairing="fourteen")
    record = Record.parse(str(Game(rules, rules.arrange(STANDARD_DECK)).record), registry)
    assert (record.rules.name, record.seed, record.start.cells) == (
        rules.name,
        None,
        STANDARD_DECK[:24],
    )


EDITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "upper case": lambda text: text.upper().encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "trailing spaces and blank lines": lambda text: text.replace("\n", "  \n\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "dashes": lambda text: text.replace("-", "–").encode(),
    "indents lost": lambda text: text.replace("\n  ", "\n").encode(),
    "comments": lambda text: ("# mine\n" + text.replace("\n", " # note\n")).encode(),
    "spreadsheet": lambda text: "".join(f'"{line}",,\n' for line in text.splitlines()).encode(),
    "pasted seed": lambda text: text.replace("seed: 42", "seed: #42").encode(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_record_survives_editors(registry, text, edit):
    assert str(Record.read(io.BytesIO(EDITS[edit](text)), registry)) == text


def test_a_record_cut_anywhere_says_so(registry, text):
    for length in range(1, len(text) - 1):
        with pytest.raises(InputError, match="cut off"):
            Record.parse(text[:length], registry)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("record 1", "record 4", "newer format"),
        ("c1-d1", "a1-b1", r"move 1 \(a1-b1\) is illegal: 5♠ and J♠"),
        ("variant: monte-carlo", "variant: classic", "rules of Classic differ"),
        ("variant: monte-carlo", "variant: gone", "needs a plugin"),
        ("seed: 42", "seed: 43", "not the deal of its seed"),
        ("seed: 42\n", "", "no 'seed:' line"),
        ("5S", "JS", "JS is doubled"),
        ("montecarlo-record", "shopping list", "not a record"),
        ("end", "end\nmore", "more text after"),
    ],
)
def test_a_wrong_record_names_the_cause(registry, text, old, new, message):
    with pytest.raises(InputError, match=message):
        Record.parse(text.replace(old, new, 1), registry)


@given(st.integers(0, 400), st.integers(0, 5), st.text(max_size=5))
def test_any_damage_gives_a_record_or_a_printable_error(registry, text, at, length, noise):
    try:
        outcome = Record.parse(text[:at] + noise + text[at + length :], registry).rules.name
    except InputError as error:
        outcome = str(error)
    assert outcome.isprintable()


@given(st.sampled_from(VARIANTS), SEEDS, st.integers(1, 60))
def test_a_record_may_start_in_the_middle_of_a_game(registry, variant, seed, skipped):
    whole = lost_game(registry.rules(variant), seed).record
    skipped = min(skipped, len(whole.moves))
    record = Record(whole.rules, whole.positions()[skipped], whole.moves[skipped:])
    assert Record.parse(str(record), registry) == record
    assert str(record).startswith(f"montecarlo-record {2 if skipped else 1}")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cells: JD", "cells:", "27 cells, not 28"),
        ("waste: 4H", "waste: JD", "JD is doubled"),
        ("waste: 4H", "waste: ??", "gives only in part"),
        ("waste: 4H", "waste: 4", "by rank alone"),
        ("redeals: 0", "redeals: 3", "has 3 passes, not 4"),
        ("redeals: 0", "redeals: -1", "not a number"),
        ("deal: no", "deal: maybe", "not yes or no"),
    ],
)
def test_a_wrong_start_names_the_cause(registry, old, new, message):
    rules = registry.rules("pyramid")
    text = str(Record(rules, rules.play(rules.deal(1), "deal")))
    with pytest.raises(InputError, match=message):
        Record.parse(text.replace(old, new), registry)


def test_a_real_game_under_way_is_a_record_once_every_card_is_known(registry):
    rules = registry.rules("pyramid")
    record = Record(rules, rules.play(rules.deal(1), "3C-TS"), "deal")
    text = str(record).replace("record 2", "record 3").replace("moves:", "gone: 3C\nmoves:")
    assert Record.parse(text, registry) == record


def test_equal_rules_and_records_compare_equal(registry, rules, text):
    first, second = Record.parse(text, registry), Record.parse(text, registry)
    assert len({first, second}) == len({first.rules, second.rules, rules}) == 1
    assert rules != registry.rules("classic")
    assert first != Record(rules, first.start, first.moves[:-1], 42)


def test_a_record_takes_moves_as_text_and_by_cards(registry, rules, text):
    moves = Move.parse_all("c1-d1 d2-d3")
    for given_moves in ("KS-KD d2-d3", ["c1-d1", "d2-d3"], list(moves)):
        assert Record(rules, rules.deal(42), given_moves).moves == moves
    assert str(Record.parse(text.replace("c1-d1", "KS-KD", 1), registry)) == text
