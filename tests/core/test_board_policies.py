"""`joins`, `finds`, `Rearrange` and `leftover`, and what a faulty function's author is told."""

import pickle
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import (
    STOCK,
    WASTE,
    Adjacency,
    Card,
    Cell,
    IllegalMove,
    Move,
    Pairing,
    PolicyError,
    Position,
    Refill,
    Registry,
    Rules,
    Status,
)
from montecarlo_core.plugins.house_rules import house_rules
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.testing import check_variant
from support.games import SEEDS, random_steps
from support.plugins import example_registry, example_rules, hook, write_plugin

PYRAMID = "layout='pyramid', refill='none', passes=2, goal='layout'"
SAME_RANK = "([a, b] for a, b in combinations(board.cards, 2) if rank(board, a) == rank(board, b))"
PRELUDE = """\
import functools, random; from itertools import *
rank = lambda board, cell: board.cards[cell].rank
calls, seen = count(), []
"""
POLICY_LINE = 7


def joins(answer, more=""):
    policy = f"Adjacency('odd', 'odd', lambda *_: True, joins=lambda board, a, b: {answer})"
    return hook("adjacencies", policy) + hook(
        "variants", f"Variant('g', 'G', adjacency='odd', {more})"
    )


def finds(answer, more="adjacency='anywhere'"):
    policy = f"Pairing('odd', 'luck', finds=lambda board: {answer})"
    return hook("pairings", policy) + hook("variants", f"Variant('g', 'G', pairing='odd', {more})")


def order(answer, more=""):
    step = f"Rearrange(grid.cells, lambda cards: {answer})"
    policy = f"Refill('odd', 'odd', lambda grid: [{step}, Fill(grid.cells)])"
    parts = f"adjacency='anywhere', refill='odd', {more}"
    return hook("refills", policy) + hook("variants", f"Variant('g', 'G', {parts})")


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    def load_source(source):
        path = write_plugin(tmp_path_factory.mktemp("plugin"), "mine", PRELUDE + source)
        return Registry.load([path], installed=False)

    return load_source


@pytest.mark.parametrize(
    ("source", "twin"),
    [
        (joins("max(abs(a.row - b.row), abs(a.col - b.col)) == 1"), "monte-carlo"),
        (finds(SAME_RANK, ""), "monte-carlo"),
        (order("sorted(cards, key=lambda card: not card)"), "simple-carlo"),
        (
            order("sorted(cards, key=lambda card: not card)", "auto_refill=False"),
            "simple-carlo+auto-refill=no",
        ),
        (
            finds(SAME_RANK, f"adjacency='anywhere', overlap=True, {PYRAMID}"),
            "relaxed-pyramid+pairing=same-rank+passes=2+overlap=yes",
        ),
        (
            finds(SAME_RANK, f"adjacency='anywhere', covered='face-down', {PYRAMID}"),
            "relaxed-pyramid+pairing=same-rank+passes=2+covered=face-down",
        ),
    ],
    ids=["joins", "finds", "order", "order on deal", "finds with overlap", "finds face down"],
)
def test_a_function_plays_as_the_tables_that_it_imitates(load, source, twin):
    registry = load(source)
    rules, twin = registry.rules("g"), registry.rules(twin)
    assert (tables_of(rules).fits_kernel, tables_of(twin).fits_kernel) == (False, True)
    for seed in range(1, 5):
        for before, move, after in random_steps(twin, seed):
            assert rules.view(before) == twin.view(before)
            assert rules.play(before, move) == after
        assert rules.status(after) == twin.status(after)


def test_a_policy_sees_the_cards_that_show_and_the_gaps():
    boards, variant = [], example_rules("tomb").variant
    rules = Rules(
        variant,
        Adjacency("any", "anywhere", lambda grid, a, b: True),
        Pairing("watching", "nothing", finds=lambda board: boards.append(board) or []),
        Refill("none", "the gaps stay", lambda grid: []),
        example_rules("tomb").layout,
    )
    start = rules.deal(1)
    rules.moves(Position((*start.cells[:-1], None), start.stock[1:], waste=start.stock[:1]))
    board = boards[-1]
    assert [*board.cards] == [*rules.layout.cells[21:27], STOCK, WASTE]
    assert [*board.cards.values()] == [*start.cells[21:27], start.stock[1], start.stock[0]]
    assert (board.gaps, board.grid) == ({Cell(6, 6)}, rules.layout)


@given(st.sampled_from(["gambit", "wordfall", "carousel"]), SEEDS, st.randoms())
def test_a_move_is_played_or_refused_as_the_list_says_and_journeys_end_where_it_does(
    name, seed, rng
):
    rules = example_rules(name)
    for before, move, after in islice(random_steps(rules, seed), 0, None, 6):
        landed = {journey.path[-1]: journey.card for journey in rules.journeys(before, move)}
        assert tuple(map(landed.get, rules.grid.cells)) == after.cells
        if (other := Move(rng.sample(rules.grid.cells, len(move.cells)))) not in rules.moves(
            before
        ):
            with pytest.raises(IllegalMove):
                rules.play(before, other)


def test_a_refusal_says_which_policy_forbids_the_move(load):
    rules = load(joins("a.row == b.row")).rules("g")
    with pytest.raises(IllegalMove, match=r"^A♠ and A♦ are not odd$"):
        rules.play(rules.deal(42), "AS-AD")
    rules = load(finds(SAME_RANK, "")).rules("g")
    with pytest.raises(IllegalMove, match=r"^a move needs luck$"):
        rules.play(rules.deal(42), "a1-b1")
    with pytest.raises(IllegalMove, match=r"^A♠ and A♦ are not touching"):
        rules.play(rules.deal(42), "AS-AD")


@pytest.mark.parametrize("name", ["gambit", "wordfall", "carousel"])
def test_no_function_is_asked_about_a_card_that_is_not_known_yet(name):
    rules = example_rules(name)
    view = rules.view(rules.deal(1))
    later = rules.after(view, view.moves[0])
    assert (len(later.unknown), later.moves) == (len(view.moves[0].cells), ())
    with pytest.raises(IllegalMove, match="not known yet"):
        rules.after(later, Move(rules.grid.cells[:2]))


def test_finds_is_not_asked_once_the_game_is_won(load):
    rules = load(finds("[[min(board.cards)]]")).rules("g")
    *_, (_, _, end) = random_steps(rules, 1)
    assert rules.status(end) is Status.WON


def test_a_game_with_a_leftover_ends_as_soon_as_it_is_won(load):
    rules = load(hook("variants", "Variant('g', 'G', leftover=2)")).rules("g")
    four = Position((*map(Card.parse, ["AS", "AH", "2S", "2H"]), *[None] * 21), ())
    two = rules.play(four, "a1-b1")
    assert (rules.status(four), rules.status(two)) == (Status.PLAYING, Status.WON)
    with pytest.raises(IllegalMove, match="the game is won"):
        rules.play(two, Move.parse("a1-b1"))
    assert "You win when at most 2 cards are left." in rules.explain()[0][1]


def test_a_mix_may_change_the_leftover(registry):
    rules = registry.rules("classic+leftover=2")
    assert (rules.variant.leftover, rules.title) == (2, "Classic (2 cards may stay)")
    assert example_rules("wordfall+leftover=3").name == "wordfall"


def test_the_fingerprint_follows_what_a_function_does_not_how_it_is_written(load):
    same, rewritten, other = (
        load(joins(answer)).rules("g").fingerprint
        for answer in ("a.row == b.row", "not b.row - a.row", "a.row == b.row or a.col == b.col")
    )
    assert same == rewritten != other


def test_rules_reach_a_process_that_has_never_seen_their_plugin(load):
    cached = "@functools.cache\ndef near(a, b): return a.row == b.row\n"
    rules = load(cached + joins("near(a, b) if len(board.gaps) < 25 else 1 / 0")).rules("g")
    code = "import pickle, sys; r = pickle.load(sys.stdin.buffer); print(*r.moves(r.deal(1)))"
    ran = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(rules), capture_output=True
    )
    assert ran.stdout.decode().split() == [*map(str, rules.moves(rules.deal(1)))] != []


LATE = "if board.gaps else"  # so that the variant loads, and fails in play
FAULTS = {
    "joins raises": (joins(f"1 / 0 {LATE} True"), "it raised ZeroDivisionError"),
    "joins guesses a field": (joins(f"board.stock {LATE} True"), "docs/plugins.md"),
    "joins gives text": (joins(f"'no' {LATE} True"), "must return True or False"),
    "joins varies": (joins(f"next(calls) % 2 {LATE} True"), "answers differently"),
    "joins edits": (joins(f"bool(board.cards.pop(a, 1)) {LATE} True"), "changed the board"),
    "finds exits": (finds(f"exit() {LATE} {SAME_RANK}"), "SystemExit"),
    "finds gives nothing": (finds(f"None {LATE} {SAME_RANK}"), "but it returned None"),
    "finds gives bare cells": (finds(f"board.cards {LATE} {SAME_RANK}"), "a list of cells"),
    "finds gives cards": (finds(f"[board.cards.values()] {LATE} {SAME_RANK}"), "a list of cells"),
    "finds gives a gap": (finds(f"[board.gaps] {LATE} {SAME_RANK}"), "where no card shows"),
    "finds gives no cells": (finds(f"[[]] {LATE} {SAME_RANK}"), "1 to 16 cells"),
    "finds repeats a cell": (finds(f"[['a1', 'a1']] {LATE} {SAME_RANK}"), "a1 twice"),
    "finds never ends": (finds(f"repeat(['a1']) {LATE} {SAME_RANK}"), "limit of 10,000"),
    "finds varies": (
        finds(f"[[['a1', 'b1'][next(calls) % 2]]] {LATE} {SAME_RANK}"),
        "answers differently",
    ),
    "order drops the gaps": (order("filter(None, cards)"), "all the cards and Nones"),
    "order makes a card": (order("[card or JOKER for card in cards]"), "all the cards and Nones"),
    "order varies": (order("random.sample(cards, len(cards))"), "answers differently"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_function_is_named_with_its_line_in_play_and_by_the_check(load, fault):
    source, cause = FAULTS[fault]
    registry = load(source)
    rules, place = registry.rules("g"), f"(mine.py, line {POLICY_LINE})"
    assert rules.fingerprint
    for each in (rules, pickle.loads(pickle.dumps(rules)))[: 1 if "calls" in source else 2]:
        with pytest.raises(PolicyError) as in_play:
            list(random_steps(each, 1))
        assert cause in str(in_play.value)
        assert place in str(in_play.value)
    with pytest.raises(AssertionError) as checked:
        check_variant("g", registry)
    assert place in str(checked.value)


def test_the_check_finds_a_function_that_remembers_earlier_moves(load):
    has_gone_back = "seen.append(len(board.cards)) or seen[-1] > min(seen)"
    remembering = f"[] if {has_gone_back} else {SAME_RANK}"
    with pytest.raises(AssertionError, match=r"answers differently.*mine.py, line 7"):
        check_variant("g", load(finds(remembering)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (joins("a.suit"), "no attribute 'suit' (mine.py, line 7)"),
        (joins("True").replace("lambda board, a, b: True", "3"), "`joins` must be a function"),
        (finds("[]").replace("finds=", "max, finds="), "takes the place of `matches`"),
        (order("cards").replace("[Rearr", "[Fill([]), Rearr"), "must come before any Fill"),
        (order("cards", "layout='giza', covered='face-down'"), "a8 may lie face down"),
        (order("cards", "passes=1"), "its refill can only Rearrange"),
        (joins("True", "leftover=52"), "from 0 to 51"),
        (joins("True", "pairing='ten', leftover=3"), "4 cards can never leave"),
        (joins("True", "score=3"), "argument 'score' (mine.py, line 10); docs/plugins.md"),
        ("from montecarlo_core import Swap", "docs/plugins.md"),
        (hook("scores", "1"), "docs/plugins.md"),
    ],
)
def test_what_can_never_work_is_refused_at_load(load, source, cause):
    (problem,) = load(source).plugins[-1].problems
    assert cause in problem


@pytest.mark.parametrize("more", ["", "covered='face-down'"])
def test_a_pyramid_with_a_waste_can_be_rearranged_after_every_move(load, more):
    step = "Rearrange(grid.cells[-7:], lambda cards: cards[::-1])"
    parts = f"layout='pyramid', adjacency='anywhere', refill='odd', passes=1, {more}"
    source = hook("refills", f"Refill('odd', 'the base flips', lambda grid: [{step}])")
    rules = load(source + hook("variants", f"Variant('g', 'G', {parts})")).rules("g")
    start = rules.deal(1)
    assert rules.play(start, "deal").cells == start.cells[:-7] + start.cells[:-8:-1]
    assert "After every move, the base flips." in rules.explain()[0][1]


def test_house_rules_do_not_lend_a_policy_that_was_written_for_other_cards():
    def mixes(name):
        found = house_rules(example_registry(), example_rules(name))
        return {choice.mix for rule in found for choice in rule.choices}

    assert {mix for mix in mixes("monte-carlo") if "chess" in mix or "carousel" in mix} == {
        "monte-carlo+refill=carousel"
    }
    assert "gambit" in mixes("gambit+adjacency=touching")


def test_house_rules_keep_pairings_apart_from_games_that_they_do_not_suit(load):
    registry = load(finds(SAME_RANK))
    offered = {rule.key: rule for rule in house_rules(registry, registry.rules("simple-carlo"))}
    assert not any("odd" in choice.mix for choice in offered["pairing"].choices)
    assert "pairing" not in {rule.key for rule in house_rules(registry, registry.rules("g"))}
