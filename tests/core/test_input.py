import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import (
    STANDARD_DECK,
    Card,
    Grid,
    InputError,
    Move,
    ParseError,
    parse_seed,
    printable,
    read_deck,
)
from montecarlo_core.common.text import normalised
from montecarlo_core.notation.seeds import seed_note
from support.games import SEEDS

NAMES = [str(card) for card in STANDARD_DECK]
LABELS = [card.label for card in STANDARD_DECK]


def rows(cards, between=" ", end="\n"):
    return end.join(between.join(cards[start : start + 5]) for start in range(0, len(cards), 5))


def read(text, encoding="utf-8"):
    return read_deck(io.BytesIO(text.encode(encoding)))


DECK_FORMS = {
    "lower case": rows(NAMES).lower(),
    "tens and symbols": rows(LABELS),
    "emoji": rows([label + "\ufe0f" for label in LABELS]),
    "emoji heart": rows(LABELS).replace("♥", "❤\ufe0f"),
    "hollow suits": rows(LABELS).translate(str.maketrans("♣♠♥♦", "♧♤♡♢")),
    "space before the suit": rows([f"{label[:-1]} {label[-1]}" for label in LABELS], ", "),
    "no spaces": "".join(LABELS),
    "no-break spaces": rows(NAMES, "\u00a0"),
    "tabs and CRLF": rows(NAMES, "\t", "\r\n"),
    "bare CR": rows(NAMES, " ", "\r"),
    "quoted with semicolons": rows([f'"{name}"' for name in NAMES], ";"),
    "curly quotes": rows([f"“{name}”" for name in NAMES], ","),
    "empty cells and rows": rows(NAMES, ",,", "\n,,,\n\n"),
    "comments": "# mine\n" + rows(NAMES, end=" # AS is not read\n"),
    "title": "My deal\n" + rows(NAMES),
    "title with a word that spells a card": "Deal as played, 12 May\n" + rows(NAMES),
    "column letters": "A,B,C,D,E\n" + rows(NAMES, ","),
    "one column with a heading": "card\n" + "\n".join(NAMES),
}


@pytest.mark.parametrize("form", DECK_FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_deck_is_read_as_people_save_it(form, encoding):
    try:
        assert read(DECK_FORMS[form], encoding) == STANDARD_DECK
    except ParseError as error:
        has_no_mark = encoding in ("utf-16-le", "utf-16-be") and not DECK_FORMS[form].isascii()
        if not (has_no_mark and "UTF-8" in str(error)):
            raise


def test_a_title_in_a_windows_code_page_does_no_harm():
    assert read("Partie für Oma\n" + rows(NAMES, "\u00a0"), "cp1252") == STANDARD_DECK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rows(NAMES).replace("7C", "7X"), "line 2: '7X' is not a card"),
        (rows(NAMES).replace("7C", "AC"), "line 2: AC is doubled (also at line 1); missing: 7C"),
        (rows(NAMES[1:]), "ends at line 11 with 51 of 52 cards; missing: AC"),
        ("Title\n" + rows(NAMES[1:]), "missing: AC"),
        ("\n".join(["AX", *NAMES[1:]]), "line 1: 'AX' is not a card"),
        ("\n".join(["1C", *NAMES]), "line 1: '1C' is not a card"),
        (rows(NAMES).replace("AC", "Ace"), "line 1: 'Ace' is not a card"),
        ("# nothing\n", "no cards"),
        (rows(NAMES * 5), "at most 208 cards"),
        ("AS " * 400_000, "limit of 1 MB"),
        ("PK\3\4\0\0 a spreadsheet's own format", "not a text file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_deck_names_the_line_and_the_card(text, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        read(text)


@given(st.integers(0, 51), st.text("AKQJT0123456789CSHDXZ", min_size=1, max_size=3))
def test_a_mistyped_card_is_never_skipped(place, typo):
    lines = [*NAMES[:place], typo, *NAMES[place + 1 :]]
    if re.sub("^1?0", "T", typo) != NAMES[place]:
        with pytest.raises(ParseError):
            read("\n".join(lines))


@pytest.mark.parametrize("text", ["a1-b2", "B2-A1", " b2 – a1 ", "a1b2", "'a1-b2'"])
def test_a_move_is_read_in_any_order_and_case(text):
    assert str(Move.parse(text)) == "a1-b2"


def test_a_list_of_moves_takes_any_separators():
    moves = Move.parse_all("A1 - b1, c3;DEAL\n\td2-d1")
    assert " ".join(map(str, moves)) == "a1-b1 c3 deal d1-d2"


@pytest.mark.parametrize("text", ["", "a0", "a1-a1", "11", "a1-"])
def test_a_malformed_move_is_refused(text):
    with pytest.raises(ParseError):
        Move.parse(text)


@given(SEEDS)
def test_a_seed_is_read_as_it_is_pasted(seed):
    digits = f"{seed:020}"
    forms = [f" #{seed}\n", f"{seed:,}", f"{seed:_}", f"{seed:,}".replace(",", "\u202f")]
    forms.append("#" + "-".join([digits[:4], digits[4:12], digits[12:]]))
    assert [parse_seed(form) for form in forms] == [seed] * len(forms)


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,23", "1e5", "x", "1" + "0" * 20, "9" * 5000])
def test_a_wrong_seed_is_refused(text):
    with pytest.raises(ParseError, match="whole number"):
        parse_seed(text)


@pytest.mark.parametrize("text", ["9x9", "0x5", "5", "axb"])
def test_a_wrong_grid_is_refused(text):
    with pytest.raises(InputError, match="grid"):
        Grid.parse(text)


NEAR_INPUT = st.text("abAKTQ0123459x-#, \n♠\ufe0f\x1b²٣", max_size=30) | st.text()


@pytest.mark.parametrize("parse", [Card.parse, Move.parse, Move.parse_all, Grid.parse, parse_seed])
@given(NEAR_INPUT)
def test_any_text_gives_a_result_or_a_printable_error(parse, text):
    try:
        outcome = parse(text)
    except InputError as error:
        outcome = error
    assert str(outcome).isprintable()


@given(st.binary(max_size=300) | NEAR_INPUT.map(lambda text: (text + rows(NAMES)).encode()))
def test_any_bytes_give_a_deck_or_a_printable_error(data):
    try:
        outcome = sorted(read_deck(io.BytesIO(data)))
    except InputError as error:
        outcome = str(error)
    assert outcome == sorted(STANDARD_DECK) or outcome.isprintable()


@given(st.text())
def test_printable_text_has_no_control_characters(text):
    assert printable(text).isprintable()


RANGES = ["1-1000", "0-9", "#1-1000", "100-2000", "1 - 50", "1..9", "1:9", "1 to 9", "10 20"]


@pytest.mark.parametrize("text", [*RANGES, "1,000-2,000", "100–200", "1000-1"])
def test_a_range_is_not_taken_for_one_seed(text):
    with pytest.raises(ParseError, match="reads as a range"):
        parse_seed(text)


@pytest.mark.parametrize("text", ["1234-5678", "67890-12345", "1000 20000", "10000–20000"])
def test_two_long_groups_are_one_seed_with_a_note(text):
    seed = int(re.sub("[^0-9]", "", text))
    assert parse_seed(text) == seed
    assert f"one seed, {seed}" in seed_note(text)


@pytest.mark.parametrize("text", ["42", "1,000,000", "12 345", "#12345-67890", "2027-01-31", "x"])
def test_a_seed_that_is_no_range_needs_no_note(text):
    assert seed_note(text) is None


def test_the_command_line_points_from_a_range_to_games(cli):
    result = cli("autoplay --seed 1-1000")
    assert (result.code, "--games" in result.err) == (2, True)


@pytest.mark.parametrize(
    "text", ["#12345-67890", "1234567890-1234567890", "00000-00042", "2027-01-31", "12 345"]
)
def test_a_number_in_groups_is_one_seed(text):
    assert parse_seed(text) == int(re.sub("[^0-9]", "", text))


def test_an_ms_number_is_a_seed_only_where_the_deals_agree():
    assert [parse_seed(text) for text in ("#ms42", "MS31999")] == [42, 31999]
    with pytest.raises(ParseError, match="only below 32000"):
        parse_seed("#ms32000")


def test_long_runs_of_combining_marks_are_normalised_in_pieces():
    """Sorted as one run, which takes quadratic time, all the marks below would come first."""
    assert "\u0301\u0316" in normalised("\u0301\u0316" * 1000)
