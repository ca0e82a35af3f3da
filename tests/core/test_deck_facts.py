"""A word of a deck file that could change the verdict is understood or refused, never skipped."""

import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import Card, InputError, RealGame, Registry

LAYOUT = "QC\nAD 6H\n7S -- 2C\n"
PILES = "Stock: JC KD\nWaste: 5H 8S\n"
OPENING = Registry.load(installed=False).rules("pyramid").deal(9)
DEALT = [str(card) for card in (*OPENING.cells, *OPENING.stock)]
ROWS = "".join(" ".join(DEALT[n * (n + 1) // 2 :][: n + 1]) + "\n" for n in range(7))
SHOWING = f"{ROWS}Stock: {DEALT[28]}\n"
WHOLE = f"{ROWS}Stock: {' '.join(DEALT[28:])}\n"


@pytest.fixture(scope="module")
def read(registry):
    def read_text(text, name="pyramid"):
        return RealGame.read(io.BytesIO(text.encode()), registry, name and registry.rules(name))

    return read_text


@pytest.mark.parametrize(
    "line", ["Pass: three", "Round: 3", "Last pass", "Redeals left: 0", "Cycle 3", "Durchgang: 3"]
)
def test_an_unknown_wording_is_refused_wherever_it_stands(read, line):
    for text in (f"{LAYOUT}{PILES}{line}", f"{line}\n{LAYOUT}{PILES}", f"{SHOWING}{line}"):
        with pytest.raises(InputError, match=re.escape(f"'{line}'")):
            read(text)


@pytest.mark.parametrize(
    ("text", "quotation"),
    [
        (LAYOUT + "Stock: JC KD\nWaste (newest first): 8S 5H", "(newest first)"),
        (LAYOUT + "Stock: JC KD\nWaste: 8S 5H newest first", "newest first"),
        (LAYOUT + "Stock: JC KD\nWaste: 2 cards, 8S on top, 5H", "on top, 5H"),
        (LAYOUT + "Stock: JC KD\nWaste: 2 cards, 8S on top\n5H", "5H"),
        (LAYOUT + "Stock: JC on top\nWaste: 5H 8S", "Stock: JC on top"),
        (LAYOUT + PILES + "Discards: 3S TS", "Discards"),
        (LAYOUT + PILES + "Waste: 3S TS", "'Waste:'"),
        (LAYOUT + PILES + "Pass: 2\nPass: 3", "pass"),
        (LAYOUT + PILES + "Pass 2 of 2", "3 passes"),
        (LAYOUT + PILES + "checked twice", "'checked twice'"),
        ("card,notes\nQC,last pass\nAD 6H\n7S -- 2C\n" + PILES, "last pass"),
        (WHOLE + "Last pass", "Last pass"),
        (WHOLE.replace("Stock:", "Stock (reversed):"), "(reversed)"),
        (json.dumps({"grid": LAYOUT.splitlines(), "stock": "JC", "round": 3}), "round"),
        (json.dumps({"grid": LAYOUT.splitlines(), "stock": "JC", "redeals": "2"}), "redeals"),
        ('{"grid": ["QC", "AD 6H", "7S -- 2C"], "stock": "KD", "Stock": "JC"}', "twice"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_quotes_what_was_not_understood(read, text, quotation):
    with pytest.raises(InputError, match=re.escape(quotation)):
        read(text)


@given(
    st.lists(st.sampled_from(["so", "third", "3", "time", "5D", "newest", "(", ":"]), min_size=1)
)
def test_no_word_below_the_first_card_of_a_game_under_way_is_skipped(read, words):
    with pytest.raises(InputError):
        read(f"{LAYOUT}{PILES}lap {' '.join(words)}")


@pytest.mark.parametrize(
    "text",
    [
        f"{LAYOUT}{PILES}Redeals: 2",
        f"Sunday with Gran\n2027-01-31\n,,\n{LAYOUT}\n\n{PILES}Pass: 3  # the last",
        f"{LAYOUT.replace('--', '_')}{PILES}Pass: 3",
        f"{LAYOUT.replace('--', '__')}Stock (top first): JC KD\nWaste: 5H 8S on top\nPass: 3",
        "CQ\nDA H6\nS7 -- C2\nStock: CJ DK\nWaste: H5 S8\nPass: 3",
    ],
)
def test_these_are_all_one_position(read, text):
    assert read(text) == read(f"{LAYOUT}{PILES}Pass: 3")


@pytest.mark.parametrize("ten", ["X{}", "x{}", "{}T", "{}10", "{}X"])
def test_a_ten_may_be_an_x_and_the_suit_may_come_first(read, ten):
    def spelled(match):
        rank, suit = match[0]
        return ten.format(suit) if rank == "T" else suit + rank if ten[0] == "{" else match[0]

    assert read(re.sub(r"\b[2-9ATJQK][CSHD]\b", spelled, WHOLE)).record.start == OPENING


def test_cards_that_are_typed_may_have_their_suit_first(registry):
    game = RealGame(registry.rules("elevens")).reveal("S5 SJ SK DK SA DA C4 XS D4")
    assert game.correct("c3 H4").view.cells[-2:] == (Card(10, "S"), Card(4, "H"))


def test_a_stock_of_one_card_may_be_given_by_its_rank(read):
    game = read("2 2 3 3 4\n4 5 5 6 6\n8 8 9 9 J\nJ Q Q K K\nA A T T 7\nStock: 1 card, 7", None)
    assert [card.rank for card in game.record.start.stock] == [7]


def test_gaps_that_can_only_be_at_the_end_need_no_marks(read):
    assert read("5 J 4 10 4\n5 J 10", None).view.left == 8
    with pytest.raises(InputError, match="line 2: row 2 needs 5 places, but has 4"):
        read("5 J 4 10 4\n5 J 10 2\n2 3 3\nStock: empty", None)


@pytest.mark.parametrize("rows", ["AD 6H\n7S 2C", "AD --\n7S 2C\n-- -- -- -- --"])
def test_a_row_of_the_wrong_length_is_named(read, rows):
    with pytest.raises(InputError, match="line 3: row 3 needs 3 places, but has 2"):
        read(f"QC\n{rows}\n{PILES}")


@pytest.mark.parametrize("text", [LAYOUT + PILES, WHOLE])
def test_rows_in_the_shape_of_another_game_suggest_it(read, text):
    with pytest.raises(InputError, match="--variant pyramid"):
        read(text, None)


def test_what_was_read_is_said_back(cli):
    typed = f"{LAYOUT}{PILES}Pass: 3".encode()
    assert cli("solve --variant pyramid --deck -", stdin=typed).err == (
        "note: read as Pyramid under way: 5 laid out, 2 in the stock with J♣ on top, "
        "2 in the waste with 8♠ on top, pass 3 of 3\n"
    )


@pytest.mark.parametrize("name", ["monte-carlo", "relaxed-pyramid", "nestor"])
def test_a_cleared_table_is_read_back(read, cli, name):
    seed = next(
        n for n in range(99) if cli(f"solve --variant {name} --format json --seed", n).json["moves"]
    )
    deal = f"--variant {name} --seed {seed} --format json"
    printed = cli(f"deal {deal} --moves", " ".join(cli(f"solve {deal}").json["moves"])).out
    assert cli("deal --format json --deck -", stdin=printed.encode()).json["status"] == "won"
