import io
import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_cli.streams import TO_ASCII
from montecarlo_core import (
    WASTE,
    Card,
    IllegalMove,
    InputError,
    ParseError,
    RealGame,
    Registry,
    read_deck,
)
from support.games import SEEDS, VARIANTS, any_family_rules, any_rules, lost_game

START = Registry.load(installed=False).rules().deal(42)
NAMES = [str(card) for card in (*START.cells, *START.stock)]
RANKS = [name[0] for name in NAMES]
WORDS = dict(zip("ATJQK", ["Ace", "ten", "Jack", "queen", "KING"], strict=True))
SUITS = {"C": "Clubs", "S": "spades", "H": "hearts", "D": "diamonds"}


def rows(cards=NAMES, template="{cards}", between=" "):
    return "".join(
        template.format(n=n + 1, i=n, cards=between.join(cards[n * 5 : n * 5 + 5])) + "\n"
        for n in range(5)
    )


def stock(cards=NAMES, between=" "):
    return between.join(cards[25:]) + "\n"


@pytest.fixture
def read(registry):
    def read_text(text, variant=None):
        rules = variant and registry.rules(variant)
        return RealGame.read(io.BytesIO(text.encode()), registry, rules)

    return read_text


WHOLE = {
    "labels": f"Grid:\n{rows()}Stock: {stock()}",
    "labels on one line": f"layout: {' '.join(NAMES[:25])} talon: {stock()}",
    "the stock first": f"Stock (27 cards):\n{stock()}Tableau\n{rows()}",
    "labelled rows": rows(template="Row {n}: {cards}") + "Rest: " + stock(),
    "numbered rows": rows(template="{n}. {cards}") + stock(),
    "rows from zero": ",0,1,2,3,4\n" + rows(NAMES, "{i},{cards}", ",") + stock(),
    "numbers and letters": "row;a;b;c;d;e\n" + rows(NAMES, "{n};{cards}", ";") + f"stock;{stock()}",
    "labelled columns": "".join(f"Column {n + 1}: {' '.join(NAMES[n:25:5])}\n" for n in range(5))
    + stock(),
    "a notes column": "a,b,c,d,e,Notes\n" + rows(NAMES, '{cards},"KS, KD"', ",") + stock(),
    "notes first": "note\ta\tb\tc\td\te\n" + rows(NAMES, "AS\t{cards}", "\t") + stock(),
    "notes without a heading": rows(template="{cards}  checked twice, as usual") + stock(),
    "one card a line": "n,card,comment\n"
    + "".join(f"{n},{c},ok\n" for n, c in enumerate(NAMES, 1)),
    "notes after a dash": rows(template="{cards} - checked twice") + stock() + "- copied today\n",
    "a footer": rows() + stock() + "Copied from the kitchen table\n",
    "titles that look like labels": "Left 3\nCards\nSeat 2\n2027-01-31\n" + rows() + stock(),
    "a date on top": "2027-01-31\n" + rows() + stock(),
    "spelled out": ", ".join(f"{WORDS.get(r, r)} of {SUITS[s]}" for r, s in NAMES),
    "a markdown table": "|a|b|c|d|e|\n|---|---|---|---|---|\n"
    + rows(NAMES, "|{cards}|", "|")
    + stock(),
    "a JSON list": json.dumps(NAMES, indent=1),
    "JSON rows": json.dumps([*(NAMES[n : n + 5] for n in range(0, 25, 5)), NAMES[25:]]),
    "JSON objects": json.dumps([{"rank": rank, "suit": SUITS[suit]} for rank, suit in NAMES]),
    "fenced JSON": f"```json\n{json.dumps({'stock': NAMES[25:], 'grid': NAMES[:25]})}\n```\n",
    "a Python list": repr(NAMES),
    "colour codes": rows(template="\x1b[1;31m{cards}\x1b[0m") + stock(),
    "a printed position": str(START),
}


@pytest.mark.parametrize("form", WHOLE)
def test_a_whole_deck_is_read_as_people_bring_it(read, form):
    assert read(WHOLE[form]).record.start == START


@pytest.mark.parametrize("form", ["labels", "the stock first", "a JSON list", "numbered rows"])
def test_read_deck_takes_the_forms_that_need_no_rules(form):
    assert read_deck(io.BytesIO(WHOLE[form].encode())) == (*START.cells, *START.stock)


TITLES = [
    *("Queen of hearts", "Ace of Spades night\nKing hearts", "Waste", "Gone", "Stock: 3 cards"),
    *("Row 3\nRow 2", "Column 1", "Pass 2", "7", "K Q J", "?", "- - -", '{"deal" 1}'),
    *("1 2 3 go", "Left 50, stock 25", "notes, 5", "Sunday - 2nd pass"),
]


@pytest.mark.parametrize("title", TITLES)
def test_any_title_may_stand_above_a_whole_deck(read, title):
    text = f"{title}\n{rows()}{stock()}"
    assert read(text).record.start == START
    assert read_deck(io.BytesIO(text.encode())) == (*START.cells, *START.stock)


def test_a_title_that_names_a_card_may_stand_above_the_cards_that_show(read, rules):
    assert read("Queen of hearts\n" + rows()).view == rules.view(START)
    assert read("Queen of hearts\n" + rows(RANKS)).view.left == 52


def test_a_record_keeps_its_seed(read, rules, cli, tmp_path):
    text = str(lost_game(rules, 42).record)
    assert (read(text).record.seed, str(read(text))) == (42, text)
    (path := tmp_path / "game.txt").write_text(text)
    for command in ("deal", "solve", "hint --fair", "analyse --engine python"):
        assert cli(f"{command} --format json --deck", path).json["seed"] == 42


PYRAMID = Registry.load(installed=False).rules("pyramid").deal(9)
DEALT = [str(card) for card in (*PYRAMID.cells, *PYRAMID.stock)]
PYRAMID_ROWS = [DEALT[n * (n + 1) // 2 :][: n + 1] for n in range(7)]


def number(card):
    return str(Card.parse(card).rank)


def pyramid(order=range(7), spell=str, between=" ", end="\n"):
    lines = [*(PYRAMID_ROWS[n] for n in order), DEALT[28:]]
    return end.join(between.join(map(spell, line)) for line in lines)


BASE_FIRST = range(6, -1, -1)
SPELLINGS = {
    "cards": {},
    "numbers": {"spell": number, "between": ", "},
    "numbers with suits": {"spell": lambda card: number(card) + card[1]},
    "0 for ten": {"spell": lambda card: card.replace("T", "0")},
    "packed cards": {"between": ""},
    "packed cards on a line": {"between": "", "end": " "},
    "packed ranks": {"spell": lambda card: card[0].replace("T", "0"), "between": "", "end": " "},
    "packed with 10": {"spell": lambda card: card[0].replace("T", "10"), "between": ""},
    "packed with 1": {"spell": lambda c: {"T": "0", "A": "1"}.get(c[0], c[0]), "between": ""},
    "bars between rows": {"end": " | "},
    "slashes between rows": {"spell": number, "end": " / "},
}


def ranks_of(position):
    return [card.rank for card in (*position.cells, *position.stock)]


@pytest.mark.parametrize("form", SPELLINGS)
def test_a_pyramid_is_read_as_users_of_solvers_type_it(read, form):
    for order in (range(7), BASE_FIRST):
        start = read(pyramid(order, **SPELLINGS[form]), "pyramid").record.start
        assert ranks_of(start) == ranks_of(PYRAMID)
    with pytest.raises(ParseError, match="in another order"):
        read(pyramid([0, 1, 2, 4, 3, 5, 6], **SPELLINGS[form]), "pyramid")


def test_a_pyramid_base_first_is_not_read_straight_through_beside_its_stock(read):
    *layout, rest = pyramid(BASE_FIRST).splitlines()
    for lines in ([rest, *layout], [*layout[:-1], f"{layout[-1]} {rest}"]):
        with pytest.raises(ParseError, match="in another order"):
            read("\n".join(lines), "pyramid")


def test_rows_out_of_order_are_noticed_in_json_and_beside_columns(read):
    start = read(json.dumps(pyramid(BASE_FIRST).splitlines()), "pyramid").record.start
    assert start == PYRAMID
    *base_first, _ = pyramid(BASE_FIRST).splitlines()
    columns = [f"Column {n + 1}: {' '.join(DEALT[28 + n :: 8])}" for n in range(8)]
    with pytest.raises(ParseError, match="in another order"):
        read("\n".join([*columns, *base_first]), "giza")


@pytest.mark.parametrize("width", [1, 4, 7, 13, 28, 52])
@pytest.mark.parametrize("between", [" ", ""])
def test_an_evenly_wrapped_deck_is_in_dealing_order(read, width, between):
    lines = (between.join(DEALT[n : n + width]) for n in range(0, 52, width))
    assert read("\n".join(lines), "pyramid").record.start == PYRAMID


def test_a_row_of_numbers_may_begin_with_an_ace_or_count_upwards(read):
    ranks = [str(rank) for rank in [1, 2, 3, 1, 2, 3, 1, 2, 1, 2, *[*range(4, 14)] * 4, 3, 3]]
    lines = [*(ranks[n * (n + 1) // 2 :][: n + 1] for n in range(7)), ranks[28:]]
    start = read("\n".join(map(" ".join, lines)), "pyramid").record.start
    assert ranks_of(start) == list(map(int, ranks))


@pytest.mark.parametrize(
    "text",
    [
        rows(),
        rows() + "? " * 27,
        rows() + "Stock: " + "??," * 26 + NAMES[-1],
        rows() + "Stock: 27 cards",
        json.dumps(NAMES[:25] + [None] * 27),
    ],
)
def test_the_stock_may_be_unknown(read, rules, text):
    game = read(text)
    assert (game.view, game.record, game.has_suits) == (rules.view(START), None, True)


@pytest.mark.parametrize(
    "text",
    [
        rows(RANKS) + stock(RANKS),
        "Game 5\n" + rows(RANKS) + stock(RANKS),
        "Day 1\n" + rows(RANKS) + stock(RANKS),
        "  a b c d e\n" + rows(RANKS, "{n} {cards}") + stock(RANKS),
        rows(RANKS, "{n} {cards}") + "6 " + stock(RANKS),
    ],
)
def test_ranks_alone_will_do_where_suit_does_not_matter(read, text):
    game = read(text)
    start = game.record.start
    assert [str(card)[0] for card in (*start.cells, *start.stock)] == RANKS
    assert not game.has_suits


def test_a_stock_that_begins_with_the_next_rows_number_keeps_that_card(read):
    ranks = RANKS[25:]
    ranks.insert(0, ranks.pop(ranks.index("6")))
    assert read(rows(RANKS, "{n} {cards}") + " ".join(ranks)).record.start.stock[0].rank == 6


def test_made_up_suits_never_decide_a_move(read):
    game = read(rows(RANKS))
    assert {str(game.play(text).moves[0]) for text in ("KS-KD", "KH-KC", "K K")} == {"c1-d1"}


@pytest.mark.parametrize(
    ("text", "variant", "message"),
    [
        (" ".join(NAMES[:24]), None, "24 of 52 cards; give all of them, or the 25 that show"),
        (" ".join(NAMES[:26]), None, "26 of 52 cards"),
        (rows() + "? " * 26, None, "51 of 52 cards"),
        (rows().replace("KD", "KS"), None, "line 1: KS is doubled"),
        (rows().replace("QH", "QX"), None, "line 3: 'QX' is not a card"),
        (rows().replace("QH", "Q"), None, "line 3: 'Q' is not a card"),
        (rows().replace("QH", "?"), None, "line 3: this card is face up"),
        (rows() + stock().replace("9S", "Nine"), None, "line 6: 'Nine' is not a card"),
        (
            rows(RANKS).replace("9", "5").replace("8", "5"),
            None,
            "line 5: 5 is one too many: the deck has 4",
        ),
        (" ".join(RANKS[:16]), "aces-square", "5 needs its suit in this game"),
        (f"{' '.join(NAMES[:24])}\nStock: {' '.join(NAMES[24:])}", None, "follows 24 cards"),
        (stock() + rows(), None, "these may be the stock"),
        (f"Pack: {stock()}Shown: {rows()}", None, "these may be the stock"),
        ("".join(reversed(rows(template="{n} {cards}").splitlines(True))), None, "their numbers"),
        (rows(template="Row {n}: {cards}").replace("Row 1", "Row 3"), None, "labels are not in"),
        ("Column 1:\nColumn 2:\n" + rows(), None, "columns hold 5 5 5 5 5 cards"),
        ("b a c d e\n" + rows(), None, "order of their letters"),
        (" ".join(NAMES[:28]), "pyramid", "the stock's top card is face up"),
        (rows().replace("AC", "1C"), None, "line 5: '1C' is not a card"),
        (rows(RANKS) + "5 J K K A", None, "is one too many"),
        ('{"grid": ["5S",}', None, "not valid JSON"),
        ('{"seed": 42, "moves": []}', None, "give its seed instead"),
        ('["5S", 1.5]', None, "item 2 of the list: '1.5' is not a card"),
        ("[" * 100_000, None, "at most 208 cards"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_wrong_or_unclear_cards_name_the_cause(read, text, variant, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, variant)


def lines_of(position, layout, lines, label=""):
    return "".join(
        label.format(n) + " ".join(str(position.cells[layout.index(cell)]) for cell in line) + "\n"
        for n, line in enumerate(lines, 1)
    )


@pytest.mark.parametrize("name", ["nestor", "fourteen-out", "giza"])
def test_columns_are_never_taken_for_rows(registry, read, name):
    rules = registry.rules(name)
    start, layout = rules.deal(5), rules.layout
    by_rows = [[c for c in sorted(layout.cells) if c.row == row] for row in range(layout.rows)]
    assert read(lines_of(start, layout, by_rows, "{} "), name).record.start == start
    assert read(lines_of(start, layout, [layout.cells]), name).record.start == start
    if name == "nestor":
        with pytest.raises(ParseError, match="may be rows or the dealing order"):
            read(lines_of(start, layout, by_rows), name)
        with pytest.raises(ParseError, match="may be rows or the dealing order"):
            read("Deck: " + lines_of(start, layout, by_rows, " " * 6).lstrip(), name)
        assert read(str(start), name).record.start == start
    if name == "fourteen-out":
        with pytest.raises(ParseError, match="may be columns or the dealing order"):
            read(lines_of(start, layout, layout.columns), name)
        assert (
            read(lines_of(start, layout, layout.columns, "Column {}: "), name).record.start == start
        )


# One game for each way to draw a board, to refill it, and to take cards.
@pytest.mark.parametrize(
    "name",
    [
        *("monte-carlo", "two-decks", "elevens", "aces-square", "tens"),
        *("fourteen-out", "nestor", "giza", "pyramid"),
    ],
)
def test_our_own_output_is_read_back(registry, read, cli, name):
    rules = registry.rules(name)
    record = lost_game(rules, 3).record
    positions = record.positions()
    for command in ("hint --max-nodes 0", "deal", "autoplay --strategy first"):
        drawn = cli(f"{command} --seed 3 --variant {name}").out
        in_ascii = drawn.translate(TO_ASCII)
        assert read(drawn).view == read(in_ascii).view == rules.view(record.start)
    assert read(drawn).rules == rules
    assert rules.parse_moves(record.start, drawn) == record.moves
    for played in (0, len(record.moves) // 2):
        moves = " ".join(map(str, record.moves[:played]))
        printed = cli(f"deal --seed 3 --variant {name} --format json --moves", moves).out
        assert read(printed).record.start == positions[played]
    assert read(str(record)).record.positions() == positions


def shown(rules, position, cells):
    """The cards at the awaited cells, where the waste stands for each card just turned."""
    turned = iter(position.waste[-cells.count(WASTE) :])
    return [next(turned) if cell == WASTE else rules.card_at(position, cell) for cell in cells]


@given(st.data(), SEEDS)
def test_telling_the_cards_as_they_show_follows_the_real_game(registry, data, seed):
    built_in = st.sampled_from(VARIANTS).map(registry.rules)
    rules = data.draw(any_rules(4, 10) | any_family_rules() | built_in)
    position, game, rng = rules.deal(seed), RealGame(rules), random.Random(seed)
    expected = ()
    for _ in range(30):
        if game.moves:
            assert sorted(game.awaited) == sorted(expected)
        game = game.reveal(shown(rules, position, game.awaited))
        assert game.view == rules.view(position)
        if not game.view.moves:
            break
        move = rng.choice(game.view.moves)
        expected = rules.after(game.view, move).unknown
        position, game = rules.play(position, move), game.play(move)


def test_moves_go_only_as_far_as_the_cards_are_known(read, rules):
    game = read(rows() + "9S TD " + "? " * 25)
    assert game.play("c1-d1").view == rules.view(rules.play(START, "c1-d1"))
    assert read(str(game.play("c1-d1"))) == game.play("c1-d1")
    with pytest.raises(
        IllegalMove, match=r"move 2 \(c1-d1\) brings cards that are not known, at d5"
    ):
        _ = game.play("c1-d1 c1-d1").view
    with pytest.raises(IllegalMove, match="no move can follow it"):
        game.play("c1-d1 c1-d1 b2-b3")


def test_a_card_that_has_left_cannot_come_again(read):
    game = read(rows()).play("c1-d1")
    with pytest.raises(ParseError, match="e5: KS is doubled"):
        game.reveal([Card.parse("9S"), Card.parse("KS")])
    with pytest.raises(ParseError, match="3 cards, not 2"):
        game.reveal("9S TD 8D")


def test_an_earlier_card_is_corrected_and_the_moves_are_kept(read):
    right = read(rows()).play("c1-d1").reveal("9S TD")
    wrong = read(rows().replace("QH", "6H").replace("KS KD", "KH KD")).play("c1-d1").reveal("TD 9S")
    assert wrong.correct("b3 QH").correct("KH KS").correct("TD 9S, 9S TD") == right
    for text, message in {
        "KS 2D": "with that card, move 1 .c1-d1. is illegal",
        "a1 JS": "a1: JS is doubled .also at b1",
        "2D 2C": "'2D' is neither a cell nor a card that was told",
        "a1": "and then the true card",
    }.items():
        with pytest.raises(InputError, match=message):
            right.correct(text)


@given(st.sampled_from(sorted(WHOLE)), st.integers(0, 400), st.integers(0, 4), st.text(max_size=4))
def test_damage_never_gives_another_deal(registry, form, at, length, noise):
    text = WHOLE[form][:at] + noise + WHOLE[form][at + length :]
    try:
        cells = RealGame.read(io.BytesIO(text.encode(errors="replace")), registry).view.cells
    except InputError as error:
        cells = START.cells if str(error).isprintable() else None
    assert cells == START.cells


def test_a_board_whose_columns_are_half_a_card_apart_is_read_back(cli, tmp_path):
    (plugin := tmp_path / "hexes.py").write_text(
        "from montecarlo_core import *\n"
        "@hookimpl\ndef montecarlo_layouts():\n"
        "    yield Layout('hexes', [Place(c, y=c.row + c.col % 2 / 2) for c in Grid(4, 5).cells])"
    )
    registry = Registry.load([plugin], installed=False)
    rules = registry.rules("monte-carlo+layout=hexes")
    drawn = cli(f"deal --variant {rules.name} --plugin", str(plugin)).out
    assert RealGame.read(io.BytesIO(drawn.encode()), registry, rules).view == rules.view(
        rules.deal(1)
    )
