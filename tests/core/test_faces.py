"""A game's own faces, and the joker."""

import pickle

import pytest

from montecarlo_core import (
    JOKER,
    STANDARD_DECK,
    Card,
    Face,
    IllegalMove,
    InputError,
    Position,
    Record,
    Registry,
)
from montecarlo_core.testing import check_variant
from support.games import played, winning_line
from support.plugins import example_registry, example_rules, hook, write_plugin

BY_RANK = "{card: Face(LABELS[card.rank - 1]) for card in STANDARD_DECK}"


@pytest.fixture
def load(tmp_path):
    def load_faces(faces, labels="abcdefghijklm", more=""):
        variant = hook("variants", f"Variant('g', 'G', faces={faces}, {more})")
        path = write_plugin(tmp_path, "mine", f"LABELS = {labels!r}\n{variant}")
        return Registry.load([path], installed=False)

    return load_faces


def table_of(cards):
    cells = [*map(Card.parse, cards.split())]
    return Position((*cells, *[None] * (25 - len(cells))), ())


def test_faces_change_neither_the_fingerprint_nor_the_cards_beneath(load, rules):
    own = load(BY_RANK).rules("g")
    assert (own.fingerprint, own.deal(42)) == (rules.fingerprint, rules.deal(42))
    assert own.face(Card.parse("2H")) == Face("b", "b", "black")


def test_every_sentence_and_printed_board_uses_the_faces(load):
    rules = load(BY_RANK, "☀☾★☂♞♜♝♛♚♟☘⚓龍").rules("g")
    start = rules.deal(42)
    assert str(rules.play(start, "a3-a4")).splitlines()[0] == "  ♞   ☘  龍  龍   ☀"
    with pytest.raises(IllegalMove) as refusal:
        rules.play(start, "a1-b1")
    assert str(refusal.value) == "♞ and ☘ do not match: a pair needs two cards that look the same"
    assert not {"rank", "suit"} & set(str(rules.explain()).replace("?", " ").split())


@pytest.mark.parametrize(
    ("faces", "more", "listed"),
    [
        (BY_RANK, "pairing='thirteen'", "a + l, b + k, c + j, d + i, e + h and f + g."),
        (BY_RANK, "pairing='eleven'", "e + f and k + l + m."),
        (BY_RANK.replace("- 1]", "- 1] + '+-'[card.suit.is_red]"), "", "m+/m- + m+/m-."),
    ],
)
def test_help_lists_what_goes_together_where_faces_hide_the_ranks(load, faces, more, listed):
    rules = load(faces, more=more).rules("g")
    assert listed in rules.explain()[0][1]
    assert "rank" not in rules.variant.summary + str(rules.explain())


@pytest.mark.parametrize(
    ("labels", "typed", "read"),
    [
        ("abc", "a-a", "a1-b1"),
        ("abc", "A A", "a1-b1"),
        ("abc", "bb", "c1-d1"),
        ("abc", "1. a1-b1 (a a)", "a1-b1"),
        ("aAc", "A-A", "c1-d1"),
        ("213", "1-1", "c1-d1"),
        ("①②③", "②-②", "c1-d1"),
        (["H2", "O2", "c1"], "h2-h2", "a1-b1"),
        (["H2", "O2", "c1"], "c1-d1", "c1-d1"),
        ("*.(", "*-*", "a1-b1"),
        ("abc", "c-c", "no other c is showing"),
        ("abc", "d", "no d is showing"),
        ("abc", "3", "no 3 is showing"),
        ("abc", "z", "'z' is not a move; write moves like a1-b2, a-b, c3 or deal"),
    ],
)
def test_a_label_can_be_typed(load, labels, typed, read):
    rules = load(BY_RANK, [*labels, *"defghijklm"]).rules("g")
    try:
        (result,) = rules.parse_moves(table_of("AS AH 2S 2H 3S"), typed)
    except InputError as error:
        result = error
    assert str(result) == read


def test_a_name_can_be_typed_in_place_of_a_symbol():
    assert str(*example_rules("gambit").parse_moves(table_of("AS 3S 3S"), "Rook rook")) == "b1-c1"


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ("['a']", "must be a dict from Card to Face"),
        ("{'AS': Face('a')}", "must be a Card, not the str 'AS'"),
        ("{JOKER: 'a'}", "must be a Face"),
        ("{JOKER: Face('four')}", "a label of 1 to 3 characters"),
        ("{JOKER: Face('\\x1b[H')}", "cannot be drawn"),
        ("{JOKER: Face('a', 'a' * 99)}", "a name of up to 60"),
        ("{JOKER: Face('a', 'a', 'pink')}", "black, red, blue or green, not 'pink'"),
    ],
)
def test_an_unsound_face_is_refused_at_load(load, faces, cause):
    (problem,) = load(faces).plugins[-1].problems
    assert cause in problem


def test_a_plugins_words_stay_text(load):
    faces = "{STANDARD_DECK[0]: Face('<b>', 'x\\x1b')}"
    rules = load(faces, more="author='\\x1b[2J', tips='one\\ntip'").rules("g")
    assert (rules.variant.author, rules.variant.tips) == ("\\x1b[2J", ("one tip",))
    assert rules.face(STANDARD_DECK[0]).name == "x\\x1b"
    assert "<b>" not in rules.deal(1)._repr_html_()


def test_the_check_warns_of_cards_that_look_alike_but_play_differently(load):
    with pytest.warns(UserWarning, match="both look like a, but they play differently"):
        check_variant("g", load(BY_RANK, "aacdefghijklm"), seeds=range(1, 4))


@pytest.mark.parametrize("label", ["a1", "[b]", "a-b"])
def test_the_check_warns_of_a_label_that_cannot_be_typed(load, label):
    with pytest.warns(UserWarning, match="cannot be typed"):
        check_variant("g", load(f"{{STANDARD_DECK[0]: Face({label!r})}}"), seeds=[1, 2])


@pytest.mark.parametrize("spelling", ["JO", "joker", "🃏"])
def test_the_joker_is_one_card_with_no_rank_or_suit(spelling):
    assert Card.parse(spelling) is JOKER is pickle.loads(pickle.dumps(JOKER))
    assert (JOKER.rank, JOKER.suit, min(*STANDARD_DECK, JOKER)) == (0, None, JOKER)


def test_a_game_with_several_jokers_is_typed_and_recorded():
    rules = example_rules("tomb")
    assert str(*rules.parse_moves(rules.deal(2), "joker 5s")) == "c7-g7"
    game = played(rules, 1, winning_line(rules, 1))
    assert Record.parse(str(game.record), example_registry()).positions()[-1] == game.position
