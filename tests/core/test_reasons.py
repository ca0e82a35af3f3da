"""Each sentence that says why a move loses is read back, and held against brute force."""

import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest
from hypothesis import Phase, example, given, settings

from montecarlo_core import Card, Move, Position, Record, Status, play_game
from montecarlo_core.coaching import claims, reasons
from montecarlo_core.coaching.advice import why_better
from montecarlo_core.coaching.differences import visible_difference
from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.coaching.review import explain_loss
from montecarlo_core.notation.naming import move_name
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.search.sampling import uncertain
from support.brute_force import after_line, cards_of, follower
from support.games import SEEDS, any_family_rules, any_rules, random_steps

CARD = "(?:10|[2-9AJQK])[♠♥♦♣]"
CARDS = rf"{CARD}(?:(?:,| and) {CARD})*"
RANKS = {"ace": 1, "ten": 10, "jack": 11, "queen": 12, "king": 13}
NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
# The rules come from a seed, which cannot be shrunk.
quickly = settings(phases=[Phase.explicit, Phase.generate])


def cards_in(text):
    return [Card.parse(label) for label in re.findall(CARD, text)]


def number(word):
    return int(word) if word.isdigit() else NUMBERS.split().index(word)


def lies_over(rules, position, upper, lower):
    places = [[i for i, c in enumerate(position.cells) if c == card] for card in (upper, lower)]
    return any(tables_of(rules).covers[low] >> up & 1 for up in places[0] for low in places[1])


def check(rules, after, lines, outcome):
    """Assert what the words say of a lost position, and give the name of their pattern."""
    tables, named = tables_of(rules), cards_in(outcome)
    ends = [cards_of(end) for end in lines.ends]
    assert not lines.can_win
    if outcome == "no line of play wins":
        return "no line"
    if outcome == "no move is left":
        assert lines.longest == 0
        return "no move"
    if found := re.fullmatch(r"the game ends within (\w+) moves?, whatever you play", outcome):
        assert lines.longest <= number(found[1])
        return "ends within"
    if found := re.fullmatch(r"at least (\w+) cards? \w+ left (.*), whatever you play", outcome):
        in_layout = found[2] == "in the layout"
        left = (sum(map(bool, end.cells)) if in_layout else end.left for end in lines.ends)
        assert min(left) >= number(found[1])
        return "at least"
    if re.fullmatch(rf"{CARDS} can never meet(, nor can {CARDS})?", outcome):
        assert lines.leaving.isdisjoint(named)
        assert all(map(tables.match, named[::2], named[1::2]))
        return "never meet"
    if re.fullmatch(rf"{CARDS} lie too far apart ever to meet", outcome):
        assert all(end >= Counter(named) for end in ends) or any(map(tables.leaves_alone, named))
        return "too far"
    if re.fullmatch(rf"{CARDS} can never leave", outcome):
        assert lines.leaving.isdisjoint(named)
        return "never leave"
    if re.fullmatch(rf"{CARDS} (cannot all be matched|has nothing left to match)", outcome):
        assert all(end & Counter(named) for end in ends)
        return "unmatched"
    if found := re.fullmatch(rf"{CARD} can never leave, because (.*last partner.*)", outcome):
        card, *partners = named
        assert all(card in end for end in ends)
        others = (cards_of(after) - Counter([card])).elements()
        assert sorted(partners) == sorted(other for other in others if tables.match(card, other))
        for partner in partners:
            over, under = (lies_over(rules, after, *two) for two in permutations((card, partner)))
            assert {"it covers": over, "it lies b": over or under}.get(found[1][:9], under)
        return "last partner"
    endings = "can never all leave.*|cannot all be matched|block each other|lie too far apart.*"
    subject, claim = re.fullmatch(f"the (.*?) ({endings})", outcome).groups()
    words = re.findall(r"(\w+)s\b", subject) if subject != "remaining cards" else range(1, 14)
    ranks = {RANKS.get(word) or int(word) for word in words}
    assert all(any(card.rank in ranks for card in end) for end in ends)
    for upper, lowers in re.findall(
        rf"({CARD}) covers ({CARD}(?:(?:,| and) {CARD}(?! c))*)", claim
    ):
        assert all(lies_over(rules, after, Card.parse(upper), low) for low in cards_in(lowers))
    return claim.partition("because")[0]


def choices(rules, seed):
    """Each legal move of each position of a random game."""
    return [(at, move) for at, _, _ in random_steps(rules, seed) for move in rules.moves(at)]


def test_every_reason_is_true_of_any_rules(monkeypatch):
    patterns = Counter()
    limits = {name: getattr(claims, name) for name in ("_FEW_COVERS", "_FEW_MOVES")}

    @settings(quickly, max_examples=400)
    @given(any_rules() | any_family_rules() | any_family_rules(places=11, spare_cards=3), SEEDS)
    def hold(rules, seed):
        lines_from, can_follow = follower(rules), seed % 3 > 0
        monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 10**6 if can_follow else 0)
        for limit, most in limits.items():  # sometimes nothing is short enough
            monkeypatch.setattr(claims, limit, most if seed % 5 else 0)
        for position, move in choices(rules, seed)[-12:]:
            after, reason = rules.play(position, move), why_loses(rules, position, move)
            lines = lines_from(after)
            assert (reason is None) == lines.can_win
            if not reason:
                continue
            patterns[check(rules, after, lines, reason.outcome)] += 1
            assert reason.text == f"After {move_name(rules, position, move)}, {reason.outcome}."
            assert reason.dead_end[0] == move
            assert rules.status(after_line(rules, position, reason.dead_end)) is Status.LOST
            blamed = {rules.card_at(position, cell) for cell in reason.blamed}
            assert blamed <= set(cards_of(after))
            single = {card for card in position.cells if cards_of(position)[card] == 1}
            assert set(cards_in(reason.outcome)) & single <= blamed
            if can_follow:
                assert reason.ends_within == lines.longest
                stranded = (
                    card for card in cards_of(after).elements() if card not in lines.leaving
                )
                assert sorted(reason.stranded) == sorted(stranded)

    hold()
    assert len(patterns) >= 12, patterns


def test_a_reason_from_a_view_holds_however_the_unseen_cards_lie(monkeypatch):
    monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 500)
    patterns = Counter()

    @settings(quickly, max_examples=300)
    @given(any_rules() | any_family_rules(), SEEDS)
    def hold(rules, seed):
        lines_from = follower(rules)
        hiding = [(p, m) for p, m in choices(rules, seed) if 0 < len(rules.view(p).unseen) <= 4]
        for position, move in hiding[:4]:
            view = rules.view(position)
            orders = {replace(position, stock=view.stock + s) for s in permutations(view.unseen)}
            reason = why_loses(rules, view, move)
            for after in (rules.play(order, move) for order in orders if reason):
                patterns[check(rules, after, lines_from(after), reason.outcome)] += 1
                assert set(cards_in(reason.outcome)) <= {*view.cells, *view.stock, *view.waste}

    hold()
    assert len(patterns) >= 4, patterns


def test_what_is_said_to_be_visible_is_so(registry):
    kinds = Counter()

    @settings(quickly, max_examples=40)
    @example(registry.rules(), 4)
    @example(registry.rules("classic"), 1)
    @example(registry.rules("nestor"), 1)
    @given(any_rules() | any_family_rules(places=12, spare_cards=2), SEEDS)
    def hold(rules, seed):
        def removals(view):
            return [sorted(rules.cards(view, move)) for move in view.moves if not move.is_deal]

        @cache
        def run(view):
            return max((run(rules.after(view, m)) + bool(m.cells) for m in view.moves), default=0)

        views = [rules.view(position) for position, _, _ in random_steps(rules, seed)][-8:]
        for view, move, better in (
            (v, *two) for v in views for two in permutations(v.moves[-3:], 2)
        ):
            if not (found := visible_difference(rules, view, move, better)):
                continue
            own, other = rules.after(view, move), rules.after(view, better)
            counts = re.findall(r"(\w+) (?:pair|move|card)s?\b(?! in sight give)", found.text)
            counts = [number(word) for word in counts]
            kind = re.search("taken before|waited|leaves|uncovers|run of", found.text)[0]
            kinds[kind] += 1
            if kind == "leaves":
                assert counts == [len(removals(own)), len(removals(other))]
            elif kind == "uncovers":
                covered = {cell for cell in rules.layout.cells if rules.covering(view, cell)}
                assert counts == [len(covered & set(rules.free(each))) for each in (own, other)]
            elif kind == "run of":
                assert run(own) == counts[0] < counts[1] <= run(other)
            else:
                assert sorted(rules.cards(view, better)) not in removals(own)
                assert move.is_deal or sorted(rules.cards(view, move)) in removals(other)
            assert found.foresight == (counts[1] + 1 if kind == "run of" else 1)

    hold()
    assert len(kinds) == 5, kinds


def position_of(rules, cells, stock=""):
    laid = {rules.layout.index(Move.parse(cell).cells[0]): card for cell, card in cells.items()}
    cards = (
        laid.get(place) and Card.parse(laid[place]) for place in range(len(rules.layout.cells))
    )
    return Position(tuple(cards), tuple(map(Card.parse, stock.split())))


def test_the_cards_that_block_each_other_are_named_and_marked(registry):
    rules = registry.rules("nestor")
    position = position_of(rules, {"a1": "QS", "a2": "QH", "b1": "QC", "c1": "QD"})
    reason = why_loses(rules, position, Move.parse("b1-c1"))
    assert (
        reason.text == "After Q♣ Q♦, Q♠ can never leave, because its last partner, Q♥, covers it."
    )
    assert ([str(cell) for cell in reason.blamed], reason.foresight) == (["a1", "a2"], 1)
    typed = why_loses(rules, position, Move.parse("b1-c1"), typed=True, suits=False)
    assert typed.text.startswith("After b1-c1 (Q Q), Q can never leave")
    assert pickle.loads(pickle.dumps(reason)) == reason


def test_cards_that_stay_in_distant_columns_are_named_without_following_the_lines(
    registry, monkeypatch
):
    monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 0)
    rules = registry.rules("weddings")
    cells = {"a1": "QS", "b1": "QH", "c1": "QC", "d1": "QD", "e1": "5C", "e2": "5D"}
    reason = why_loses(rules, position_of(rules, cells), Move.parse("b1-c1"))
    assert reason.text == "After Q♥ Q♣, Q♠ and Q♦ lie too far apart ever to meet."
    assert ([str(cell) for cell in reason.blamed], reason.ends_within) == (["a1", "d1"], None)


def test_nothing_is_proven_from_a_guess_at_the_cards_that_have_left(registry):
    rules = registry.rules("pyramid+passes=1")
    view = rules.view(position_of(rules, {"a1": "QS", "a2": "AH", "b2": "QD"}, "AC 2C JD"))
    wins, loses = Move.parse("a2-b2"), Move.parse("b2-stock")
    assert "Q♠ can never leave" in why_better(rules, view, wins, loses)
    assert why_better(rules, uncertain([view]), wins, loses) is None


@pytest.mark.parametrize("seed", [2, 4, 8])
def test_the_losing_move_of_a_random_game_gets_an_exact_reason(rules, seed):
    record = Record(rules, rules.deal(seed), play_game(rules, seed, "random").moves)
    move = explain_loss(record, typed=False, max_nodes=10**5).move
    after = rules.play(move.position, move.move)
    lines = follower(rules)(after)
    check(rules, after, lines, move.reason.split(", ", 1)[1].rstrip("."))
    assert move.ends_within == lines.longest
    assert set(move.stranded) == set(cards_of(after)) - lines.leaving
