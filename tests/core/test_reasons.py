"""Each claim about why a move loses is held against brute force."""

import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest
from hypothesis import Phase, example, given, settings

from montecarlo_core import (
    Card,
    Face,
    Move,
    Position,
    Record,
    Registry,
    Status,
    hookimpl,
    play_game,
)
from montecarlo_core.coaching import reasons
from montecarlo_core.coaching.advice import why_better
from montecarlo_core.coaching.claims import Claim, Fact, claim_in_words
from montecarlo_core.coaching.differences import Gain, visible_difference
from montecarlo_core.coaching.futures import certain_win
from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.coaching.review import explain_loss
from montecarlo_core.coaching.words import Names
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.search.sampling import possible_position, uncertain
from support.brute_force import after_line, cards_of, follower
from support.games import SEEDS, any_family_rules, any_rules, random_steps
from support.made_up import english_in
from support.policies import any_policy_rules

# The rules come from a seed, which cannot be shrunk.
quickly = settings(phases=[Phase.explicit, Phase.generate])
ANY_GAME = any_rules() | any_family_rules() | any_policy_rules()


def cards(text):
    return tuple(map(Card.parse, text.split()))


def lies_over(rules, position, upper, lower):
    places = [[i for i, c in enumerate(position.cells) if c == card] for card in (upper, lower)]
    return any(tables_of(rules).covers[low] >> up & 1 for up in places[0] for low in places[1])


def check(rules, after, lines, claim):
    """Assert what a claim says of a lost position, and give its fact."""
    tables, named = tables_of(rules), claim.cards
    ends = [cards_of(end) for end in lines.ends]
    assert not lines.can_win
    assert not named or all(end & Counter(named) for end in ends)
    assert all(lies_over(rules, after, *cover) for cover in claim.covers)
    match claim.fact:
        case Fact.NO_MOVE | Fact.ENDS_WITHIN:
            assert lines.longest <= claim.count
        case Fact.CARDS_STAY:
            assert min(end.left for end in lines.ends) >= claim.count > tables.leftover
        case Fact.NEVER_LEAVE:
            assert lines.leaving.isdisjoint(named)
            assert len(named) > tables.leftover
        case Fact.NEVER_MEET:
            assert lines.leaving.isdisjoint(named)
            assert all(map(tables.match, named[::2], named[1::2]))
        case Fact.TOO_FAR if len(named) == 2:
            assert all(end >= Counter(named) for end in ends) or any(
                map(tables.leaves_alone, named)
            )
        case Fact.LAST_PARTNERS:
            card, *partners = named
            assert all(card in end for end in ends)
            others = (cards_of(after) - Counter([card])).elements()
            assert sorted(partners) == sorted(c for c in others if tables.match(card, c))
            assert [set(cover) for cover in claim.covers] == [{card, each} for each in partners]
    return claim.fact


def choices(rules, seed):
    """Each legal move of each position of a random game."""
    return [(at, move) for at, _, _ in random_steps(rules, seed) for move in rules.moves(at)]


def test_every_reason_is_true_of_any_rules(monkeypatch, made_up_language):
    facts = Counter()
    limits = {name: getattr(reasons, name) for name in ("FEW_COVERS", "_FEW_MOVES")}

    @settings(quickly, max_examples=400)
    @given(ANY_GAME | any_family_rules(places=11, spare_cards=3), SEEDS)
    def hold(rules, seed):
        lines_from, can_follow = follower(rules), seed % 3 > 0
        monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 10**6 if can_follow else 0)
        for limit, most in limits.items():  # sometimes nothing is short enough
            monkeypatch.setattr(reasons, limit, most if seed % 5 else 0)
        for position, move in choices(rules, seed)[-12:]:
            after, reason = rules.play(position, move), why_loses(rules, position, move)
            lines = lines_from(after)
            assert (reason is None) == lines.can_win
            if not reason:
                continue
            facts[check(rules, after, lines, reason.claim)] += 1
            assert set(english_in(made_up_language.say(reason.text))) <= {"JO", "stock", "waste"}
            assert reason.dead_end[0] == move
            assert rules.status(after_line(rules, position, reason.dead_end)) is Status.LOST
            showing = {rules.card_at(position, cell) for cell in reason.blamed}
            assert showing <= set(reason.blamed_cards) <= set(cards_of(after))
            if can_follow:
                assert reason.ends_within == lines.longest
                stranded = (
                    card for card in cards_of(after).elements() if card not in lines.leaving
                )
                assert sorted(reason.stranded) == sorted(stranded)

    hold()
    assert set(facts) == set(Fact)


def test_a_reason_from_a_view_holds_however_the_unseen_cards_lie(monkeypatch):
    monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 500)
    facts = Counter()

    @settings(quickly, max_examples=300)
    @given(ANY_GAME | any_policy_rules(always=["face-down"]), SEEDS)
    def hold(rules, seed):
        lines_from = follower(rules)
        hiding = [(p, m) for p, m in choices(rules, seed) if 0 < len(rules.view(p).unseen) <= 4]
        for position, move in hiding[:4]:
            view = rules.view(position)
            orders = {possible_position(rules, view, each) for each in permutations(view.unseen)}
            reason = why_loses(rules, view, move)
            for after in (rules.play(order, move) for order in orders if reason):
                facts[check(rules, after, lines_from(after), reason.claim)] += 1
                assert not set(reason.blamed) & set(view.unknown)

    hold()
    assert len(facts) >= 4, facts


def test_what_is_said_to_be_visible_is_so(registry):
    gains = Counter()

    @settings(quickly, max_examples=60)
    @example(registry.rules(), 4)
    @example(registry.rules("classic"), 1)
    @example(registry.rules("nestor"), 1)
    @example(registry.rules("nestor+covered=face-down"), 1)
    @given(any_rules() | any_family_rules(places=12, spare_cards=2) | any_policy_rules(), SEEDS)
    def hold(rules, seed):
        def removals(view):
            return [sorted(rules.cards(view, move)) for move in view.moves if not move.is_deal]

        @cache
        def run(view):
            return max((run(rules.after(view, m)) + bool(m.cells) for m in view.moves), default=0)

        def uncovered(position, move):
            after = rules.play(position, move)
            return sum(bool(rules.covering(position, cell)) for cell in rules.free(after))

        for position, _, _ in list(random_steps(rules, seed))[-8:]:
            view = rules.view(position)
            for move, better in permutations(view.moves[-3:], 2):
                if not (found := visible_difference(rules, view, move, better)):
                    continue
                gains[found.gain] += 1
                own, other = rules.after(view, move), rules.after(view, better)
                counts = found.count, found.more
                if tables_of(rules).has_functions:  # then nothing that turns up may add a move
                    assert own.moves == rules.moves(rules.play(position, move))
                if found.gain is Gain.MORE_MOVES:
                    assert counts == (len(removals(own)), len(removals(other)))
                elif found.gain is Gain.MORE_UNCOVERED:
                    assert counts == (uncovered(position, move), uncovered(position, better))
                elif found.gain is Gain.LONGER_RUN:
                    assert run(own) == found.count < found.more <= run(other)
                else:
                    assert sorted(rules.cards(view, better)) not in removals(own)
                    assert move.is_deal or sorted(rules.cards(view, move)) in removals(other)

    hold()
    assert set(gains) == set(Gain)


def test_a_win_is_certain_only_if_every_card_shows_and_every_line_wins():
    found = Counter()

    @settings(quickly, max_examples=150)
    @given(ANY_GAME, SEEDS)
    def hold(rules, seed):
        lines_from = follower(rules)
        for position, _, _ in list(random_steps(rules, seed))[-4:]:
            cells = (*rules.layout.cells, "stock", "waste")
            all_show = sum(bool(rules.card_at(position, cell)) for cell in cells) == position.left
            line = certain_win(rules, position)
            assert bool(line) == (all_show and lines_from(position).random_wins == 1)
            assert not line or rules.status(after_line(rules, position, line)) is Status.WON
            found[bool(line)] += 1

    hold()
    assert min(found[True], found[False]) > 10


def test_a_long_win_is_certain_at_once_where_the_order_never_matters(registry):
    rules = registry.rules("simple-carlo")
    positions = [position for position, _, _ in random_steps(rules, 1)]
    assert [bool(certain_win(rules, at)) for at in positions] == [not at.stock for at in positions]


def position_of(rules, cells, stock=""):
    laid = {rules.layout.index(Move.parse(cell).cells[0]): card for cell, card in cells.items()}
    layout = (
        laid.get(place) and Card.parse(laid[place]) for place in range(len(rules.layout.cells))
    )
    return Position(tuple(layout), cards(stock))


def test_the_cards_that_block_each_other_are_named_and_marked(registry):
    rules = registry.rules("nestor")
    position = position_of(rules, {"a1": "QS", "a2": "QH", "b1": "QC", "c1": "QD"})
    reason = why_loses(rules, position, Move.parse("b1-c1"))
    assert reason.text == (
        "Playing Q♣ Q♦ loses. After it, Q♠ can never leave. Its last partner, Q♥, covers it."
    )
    assert ([str(cell) for cell in reason.blamed], reason.foresight) == (["a1", "a2"], 1)
    typed = why_loses(rules, position, Move.parse("b1-c1"), typed=True, suits=False)
    assert typed.text.startswith("Playing b1-c1 (Q Q) loses. After it, Q can never leave.")
    assert pickle.loads(pickle.dumps(reason)) == reason


def test_cards_that_stay_in_distant_columns_are_named_without_following_the_lines(
    registry, monkeypatch
):
    monkeypatch.setattr(reasons, "_MOST_MOVES_TO_FOLLOW", 0)
    rules = registry.rules("weddings")
    cells = {"a1": "QS", "b1": "QH", "c1": "QC", "d1": "QD", "e1": "5C", "e2": "5D"}
    reason = why_loses(rules, position_of(rules, cells), Move.parse("b1-c1"))
    assert reason.claim == Claim(Fact.TOO_FAR, cards("QD QS"))
    assert ([str(cell) for cell in reason.blamed], reason.ends_within) == (["a1", "d1"], None)


@pytest.mark.parametrize(
    ("name", "stuck", "kinds"),
    [
        ("aces-square", "6C 7C 9C 10C", "clubs"),
        ("pyramid", "5C 5D 8H 8S", "5s and 8s"),
        ("monte-carlo", "AC AD AH", "aces"),
    ],
)
def test_many_cards_are_named_by_what_they_match_by(registry, name, stuck, kinds):
    rules = registry.rules(name)
    words = claim_in_words(Names(rules, rules.deal(1)), Claim(Fact.TOO_FAR, cards(stuck)))
    assert words == f"After it, these lie too far apart for all of them to leave: {kinds}."


def test_cards_are_named_by_their_faces(registry):
    nestor = registry.rules("nestor").variant
    faces = {card: Face("abcdefghijklm"[card.rank - 1] * 2) for card in nestor.deck}

    class Letters:
        @hookimpl
        def montecarlo_variants(self):
            yield replace(nestor, name="letters", faces=faces)

    rules = Registry.load([Letters()], installed=False).rules("letters")
    position = position_of(rules, {"a1": "QS", "a2": "QH", "b1": "QC", "c1": "QD"})
    assert why_loses(rules, position, Move.parse("b1-c1")).outcome == (
        "After it, ll can never leave. Its last partner, ll, covers it."
    )
    twins = position_of(rules, {"a1": "QS", "b1": "QH", "c1": "QC"})
    assert Names(rules, twins).move(Move.parse("a1-b1")) == "a1-b1 (ll ll)"
    assert Names(rules, position).kinds(cards("AC AD 2S")) == "aa and bb"


def test_a_blamed_card_may_still_be_in_the_stock(registry):
    rules = registry.rules("pyramid+passes=1")
    position = position_of(rules, {"a1": "QS", "b2": "5D"}, "8C 2C JD AC 3H")
    reason = why_loses(rules, position, Move.parse("b2-stock"))
    assert (reason.blamed, reason.blamed_cards) == ((), cards("3H"))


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
    check(rules, after, lines, why_loses(rules, move.position, move.move).claim)
    assert move.ends_within == lines.longest
    assert set(move.stranded) == set(cards_of(after)) - lines.leaving
