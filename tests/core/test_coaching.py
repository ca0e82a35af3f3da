import pickle
import re
from collections import Counter
from dataclasses import asdict, fields, is_dataclass, replace
from inspect import signature
from itertools import count, permutations

import pytest
from hypothesis import Phase, given, settings

import montecarlo_core
from montecarlo_core import (
    Card,
    Difficulty,
    Game,
    Grid,
    InputError,
    Mark,
    Position,
    Record,
    Review,
    ReviewedMove,
    Status,
    Verdict,
    analyse,
    difficulty,
    play_game,
    review_game,
    solve,
    suggest,
)
from montecarlo_core.coaching import known_thresholds, levels
from montecarlo_core.coaching.advice import fair_advice
from montecarlo_core.coaching.analysis import crossroads
from montecarlo_core.coaching.chart import chance_chart
from montecarlo_core.coaching.levels import NoLevels, has_levels, measure_thresholds, seed_of_level
from montecarlo_core.coaching.review import explain_loss, reviews
from montecarlo_core.coaching.thresholds import SHIPPED
from montecarlo_core.coaching.tips import tips_for
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.hints import Adviser
from montecarlo_core.search.sampling import uncertain
from support.brute_force import after_line
from support.games import (
    SEEDS,
    VARIANTS,
    any_family_rules,
    any_rules,
    lost_game,
    played,
    winning_line,
)
from support.made_up import english_in
from support.plugins import example_rules
from support.policies import any_policy_rules


def record_of(rules, seed, strategy="first", moves=None):
    return Record(rules, rules.deal(seed), play_game(rules, seed, strategy).moves[:moves], seed)


def final_review(record, **options):
    *_, review = review_game(record, **options)
    assert review.done
    return review


def can_win(rules, position):
    return solve(rules, position).verdict is Verdict.WINNABLE


def test_winnable_deals_fall_into_thirds_and_no_others_have_a_level(rules):
    rated = {seed: difficulty(rules, rules.deal(seed)) for seed in range(1, 121)}
    assert all(bool(level) == can_win(rules, rules.deal(seed)) for seed, level in rated.items())
    counts = Counter(filter(None, rated.values()))
    assert all(0.2 < counts[level] / counts.total() < 0.47 for level in Difficulty)


@pytest.mark.parametrize(
    ("name", "engine"), [("monte-carlo", "python"), *((name, "compiled") for name in VARIANTS)]
)
def test_the_shipped_thresholds_are_those_measured_today(registry, name, engine):
    """If the solver's budget now reaches other deals, run scripts/thresholds.py."""
    rules = registry.rules(name)
    assert SHIPPED[rules.fingerprint] == measure_thresholds(open_engine(rules, engine))


@pytest.mark.parametrize("level", Difficulty)
def test_a_deal_of_a_level_is_found(rules, level):
    assert difficulty(rules, rules.deal(seed_of_level(rules, level, count(500)))) is level


def test_rules_whose_deals_do_not_differ_say_so(registry):
    rules = registry.rules("simple-pairs")
    with pytest.raises(NoLevels, match="Simple Pairs are all alike"):
        seed_of_level(rules, "hard", count())
    assert (has_levels(rules), difficulty(rules, rules.deal(1))) == (False, "easy")


def test_new_rules_are_measured_once_with_progress_and_can_be_cancelled(registry, monkeypatch):
    monkeypatch.setattr(known_thresholds, "_known", {})
    monkeypatch.setattr(levels, "_THOROUGH", levels._Care(playouts=200, deals=15))
    rules, shares = registry.rules(grid=Grid(5, 4)), []
    watch = {"progress": shares.append, "cancel": lambda: len(shares) > 3}
    assert seed_of_level(rules, "easy", count(), **watch) is None
    assert has_levels(rules) is None
    shares.clear()
    won = rules.deal(next(seed for seed in count() if can_win(rules, rules.deal(seed))))
    for _ in range(2):
        assert difficulty(rules, won, progress=shares.append) in list(Difficulty)
    assert (shares == sorted(shares), shares[-1], has_levels(rules)) == (True, 1, True)


def test_a_game_that_runs_a_plugins_code_has_levels(monkeypatch):
    monkeypatch.setattr(known_thresholds, "_known", {})
    rules = example_rules("carousel")
    for level in Difficulty:
        assert difficulty(rules, rules.deal(seed_of_level(rules, level, count()))) is level


def test_a_games_own_tips_come_first_and_others_only_where_they_hold(registry):
    wordfall = example_rules("wordfall")
    assert tips_for(wordfall) == wordfall.variant.tips != ()
    assert tips_for(example_rules("gambit")) == ()
    shown, hidden = (registry.rules(f"giza+covered=face-{side}") for side in ("up", "down"))
    assert tips_for(hidden) == tips_for(shown)[:1] != tips_for(shown)


def test_a_chance_is_the_share_of_orders_that_can_be_won(rules):
    position = record_of(rules, 42).positions()[11]
    assert len(position.stock) == 5
    analysis = analyse(rules, position)
    orders = [replace(position, stock=stock) for stock in permutations(position.stock)]
    for each in analysis.moves:
        exact = sum(can_win(rules, rules.play(order, each.move)) for order in orders) / len(orders)
        assert each.chance == pytest.approx(exact, abs=0.06)
    assert any(0.1 < each.chance < 0.9 for each in analysis.moves)


def test_chances_do_not_peek_at_the_stock(rules):
    position = rules.deal(42)
    seen = rules.view(position), position, replace(position, stock=position.stock[::-1])
    analyses = [analyse(rules, each, effort=10) for each in seen]
    chances = [{each.move: each.chance for each in analysis.moves} for analysis in analyses]
    assert chances[0] == chances[1] == chances[2]
    assert (analyses[0].verdict, analyses[0].difficulty) == ("unknown", None)
    assert {each.verdict for each in analyses[0].moves} == {"unknown"}


def test_both_engines_give_one_analysis(rules):
    python, compiled = (
        analyse(rules, rules.deal(11), effort=20, engine=name) for name in ("python", "compiled")
    )
    assert python == compiled


@settings(max_examples=30, phases=[Phase.generate])
@given(any_rules() | any_family_rules(places=6, spare_cards=4) | any_policy_rules(), SEEDS)
def test_analysis_and_review_hold_for_any_rules(monkeypatch, made_up_language, rules, seed):
    monkeypatch.setattr(known_thresholds, "_known", {rules.fingerprint: None})
    record = record_of(rules, seed, "random")
    analysis = analyse(rules, record.start, effort=2)
    assert Counter(each.move for each in analysis.moves) == Counter(rules.moves(record.start))
    assert analysis.verdict is solve(rules, record.start).verdict
    order = [(each.verdict is Verdict.WINNABLE, each.chance) for each in analysis.moves]
    assert order == sorted(order, reverse=True)
    for each in analysis.moves:
        assert each.verdict is solve(rules, rules.play(record.start, each.move)).verdict

    review = final_review(record)
    winnable = [can_win(rules, position) for position in record.positions()]
    assert review.turning_point == (winnable.index(False) or None if False in winnable else None)
    told = [review.summary, *(move.sentence for move in review.moves)]
    assert {word for text in told for word in english_in(made_up_language.say(text))} <= {
        "JO",
        "deal",
        "stock",
        "waste",
    }
    for each in review.moves:
        assert each.was_lost == (not winnable[each.number - 1])
        legal = rules.moves(each.position)
        keeping = [move for move in legal if can_win(rules, rules.play(each.position, move))]
        assert (each.mark is Mark.ONLY_MOVE) == (len(legal) > 1 and keeping == [each.move])
        assert (each.mark is Mark.MISTAKE) == (each.better in set(legal) - {each.move})
        if each.number == review.turning_point:
            assert each.mark in (Mark.MISTAKE, Mark.BAD_LUCK) or each.chance is None
        else:
            assert each.mark is not Mark.BAD_LUCK
        assert bool(each.dead_end) == (each.number == review.turning_point)
        assert bool(each.winning_line) == (each.instead in keeping)
        assert each.winning_line or not each.dead_end
        for line, end in (each.dead_end, Status.LOST), (each.winning_line, Status.WON):
            assert not line or rules.status(after_line(rules, each.position, line)) is end
        assert each.chance is None or each.chance <= each.chance_before <= 1


def test_a_review_fills_in_from_the_turning_point(rules):
    record = record_of(rules, 42)
    steps = list(review_game(record))
    judged = [[each.number for each in review.moves if each.sentence] for review in steps]
    assert judged[:3] == [[], [19], [1, 19]]
    assert [review.done for review in steps] == [False] * 23 + [True]
    assert {review.turning_point for review in steps} == {19}
    losing = steps[1].moves[18]
    assert (losing.mark, losing.chance_before, losing.chance) == (Mark.MISTAKE, 1, 0)
    assert can_win(rules, rules.play(losing.position, losing.better))

    loss = pickle.loads(pickle.dumps(explain_loss(record, typed=True, max_nodes=10**5)))
    assert next(reviews(record, typed=True, max_nodes=0, loss=loss)) == steps[1]
    assert loss.note == (
        "This deal could be won, but move 19 lost it. "
        "To find a better move, you had to look 6 moves ahead."
    )


def test_the_table_gets_cards_and_buttons_and_typed_play_gets_cells(registry):
    rules = registry.rules("classic")
    record = Record(rules, (lost := record_of(rules, 1, "random")).positions()[26], lost.moves[26:])
    *_, table = reviews(record, typed=False, max_nodes=10**4)
    words = " ".join([table.summary, *(move.sentence for move in table.moves)])
    assert not re.search(r"\b[a-e][1-5]\b", words)
    assert "The game was already lost before “Deal”." in words
    losing = table.moves[table.turning_point - 1]
    assert losing.sentence == (
        "Playing 10♥ 10♣ was a mistake that lost the game. After it, Q♥ and Q♠ can never meet. "
        "Playing K♥ K♠ would have kept the win."
    )
    assert [rules.card_at(losing.position, cell).label for cell in losing.blamed] == ["Q♥", "Q♠"]
    typed = explain_loss(record, typed=True, max_nodes=10**4).move
    assert typed.sentence.startswith(f"Move {losing.number}: Playing {losing.move} (10♥ 10♣) was")
    assert replace(typed, sentence="") == replace(losing, sentence="")


def test_a_mistake_that_did_no_harm_says_what_could_be_seen(rules):
    move = final_review(record_of(rules, 4, "random", moves=2)).moves[1]
    assert (move.mark, move.foresight, move.dead_end) == (Mark.MISTAKE, 3, ())
    assert move.sentence.endswith(
        "Moves in a row with the cards in sight: 1 after 3♦ 3♠, but at least 2 after Q♠ Q♥. "
        "To find a better move, you had to look 3 moves ahead. "
        "As the cards really lay, it did no harm."
    )


def test_a_share_of_shuffles_is_told_apart_from_what_really_happened(rules):
    review = final_review(record_of(rules, 18))
    first = review.moves[0]
    assert (first.was_lost, first.verdict, first.winning_line) == (True, "unwinnable", ())
    assert "Winnable shuffles: 3% after d2-e3 (8♠ 8♣), but 48% after" in first.sentence
    assert first.sentence.endswith("As the cards really lay, the game was already lost.")
    assert review.summary.startswith("As the cards really lay, this deal could never be won.")


def test_where_the_solver_gives_up_the_review_points_at_the_fall_in_the_chart(registry):
    rules = registry.rules("classic")
    review = final_review(record_of(rules, 5, "random"), max_nodes=20_000)
    assert (review.turning_point, review.focus) == (None, 13)
    assert "falls most from move 12 to move 13: from 72% to 6%." in review.summary
    assert review.moves[-1].was_lost


def test_an_analysis_says_what_its_columns_are(registry, rules):
    _, headings, *_ = str(analyse(rules, rules.deal(119), effort=5)).splitlines()
    assert re.split("  +", headings) == ["Move", "Cards", "As dealt", "Winnable shuffles"]
    nestor = registry.rules("nestor")
    assert "%" not in str(analyse(nestor, nestor.deal(2)))


def test_hints_follow_a_line_that_the_adviser_is_told(rules):
    adviser, start = Adviser(rules), rules.deal(42)
    own = adviser.hint(start, 10**4, None).move
    other = next(m for m in rules.moves(start) if m != own and can_win(rules, rules.play(start, m)))
    line = (other, *solve(rules, rules.play(start, other)).moves)
    adviser.learn(start, line)
    assert (adviser.hint(start, 0, None).move, adviser.known_win(start)) == (other, line)


@pytest.mark.parametrize(
    ("keys", "seen"), [("", 1), ("+stock=face-down", 0), ("+stock=face-down+turn=3", 0)]
)
def test_fair_play_and_the_review_see_only_what_has_shown(registry, keys, seen):
    rules = registry.rules(f"relaxed-pyramid+passes=1{keys}")
    cells = (*map(Card.parse, ["QS", "5C", "9S"]), *[None] * 25)
    stock = tuple(map(Card.parse, ["2C", "3D", "6H", "8C", "4H", "AH", "JD", "7S"]))
    turned = rules.play(Position(cells, stock), "deal")
    rest = turned.stock
    hidden = replace(turned, stock=rest[:seen] + rest[seen:][::-1])
    assert rules.view(turned).unseen == tuple(sorted(rest[seen:]))
    judged = [final_review(Record(rules, p, rules.moves(p)[:1])).moves[0] for p in (turned, hidden)]
    assert 0 < judged[0].chance == judged[1].chance < 1
    assert suggest(rules, turned, "fair", effort=2) == suggest(rules, hidden, "fair", effort=2)


def test_fair_play_makes_the_moves_that_it_did_in_1_0(rules):
    game = Game(rules, 7)
    for _ in range(8):
        game.play(game.hint(fair=True, effort=10).move)
    assert " ".join(map(str, game.moves)) == "b1-a2 e2-d3 c4-d4 a2-b2 b2-b3 d3-c4 c1-d2 b2-c3"


def test_a_game_under_way_has_the_mean_chance_of_what_it_may_be(rules):
    position = record_of(rules, 42).positions()[11]
    hopeless = replace(position, stock=(Card.parse("KS"),) * 5)
    alone = analyse(rules, rules.view(position), effort=30).moves[0]
    advice = fair_advice(rules, uncertain(map(rules.view, (position, hopeless))), 10)
    assert advice.verdict is Verdict.UNKNOWN
    assert advice.moves[0].move == advice.move
    assert advice.moves[0].chance == pytest.approx(alone.chance / 2, abs=0.15)


def test_the_best_looking_move_that_loses_is_bad_luck(rules):
    start = rules.deal(273)
    best = analyse(rules, rules.view(start), effort=30).moves[0].move
    assert can_win(rules, start)
    assert not can_win(rules, rules.play(start, best))
    review = final_review(Record(rules, start, (best,)))
    assert (review.moves[0].mark, review.moves[0].better) == (Mark.BAD_LUCK, None)
    assert "lost the game by bad luck" in review.summary
    assert can_win(rules, rules.play(start, review.moves[0].instead))


def test_a_review_says_where_no_choice_can_matter(registry, rules):
    pairs = registry.rules("simple-pairs")
    assert "No choice could matter" in final_review(record_of(pairs, 1, moves=4)).summary
    assert "No choice" not in final_review(record_of(rules, 42, moves=2)).summary
    assert str(final_review(record_of(rules, 42, moves=0))) == "The deal can still be won."


def test_a_cancelled_review_gives_nothing_half_judged(rules):
    record, polls = record_of(rules, 11), count()
    cut = list(review_game(record, cancel=lambda: next(polls) > 1500))
    assert cut
    assert cut == list(review_game(record))[:-1][: len(cut)]


def test_a_crossroads_counts_the_moves_that_keep_the_win(rules):
    warnings = set()
    for position in record_of(rules, 119, "solver").positions():
        legal = rules.moves(position)
        keeping = sum(can_win(rules, rules.play(position, move)) for move in legal)
        warning = crossroads(rules, position)
        assert bool(warning) == (0 < keeping <= len(legal) / 2)
        assert not warning or warning.values == {"count": keeping, "moves": len(legal)}
        warnings.add(warning)
    assert len(warnings) > 1


def test_the_chart_has_a_bar_and_a_mark_for_each_move_or_shares_them():
    judged = [(1, None), (0.75, Mark.ONLY_MOVE), (0.25, Mark.MISTAKE), (0, None), (None, None)]
    moves = [ReviewedMove(n, Position((), ()), None, *each) for n, each in enumerate(judged, 1)]
    assert chance_chart(moves, 20, 2).splitlines() == [
        "100% ██▄▄",
        "  0% ████▄▄▁▁··",
        "       ! ?",
        "   # 1       5",
    ]
    assert chance_chart(moves, 8, 2).splitlines() == ["100% ▄", "  0% █▁·", "     !?", "   # 1 5"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda rules: analyse(rules, 42), "position must be"),
        (lambda rules: analyse("classic", rules.deal(1)), "rules must be"),
        (lambda rules: analyse(rules, rules.deal(1), effort=0), "effort"),
        (lambda rules: difficulty(rules, 42), "position must be"),
        (lambda rules: review_game("game.txt"), "record must be"),
    ],
)
def test_a_wrong_argument_is_named(rules, call, cause):
    with pytest.raises(InputError, match=cause):
        call(rules)


def test_a_review_can_be_rebuilt_from_its_fields(rules):
    games = Game(rules, 42), lost_game(rules), played(rules, 42, winning_line(rules, 42))
    found = [game.review() for game in games]
    assert [Review(**asdict(review)) for review in found] == found
    assert [str(pickle.loads(pickle.dumps(review))) for review in found] == [
        "This deal can be won.",
        "This deal could be won, but move 19 lost it.",
        "The game was won.",
    ]


def test_every_field_of_a_public_dataclass_is_an_argument():
    """Otherwise `Kind(**asdict(value))` raises, as it would for anyone who stores one as JSON."""
    public = [getattr(montecarlo_core, name) for name in montecarlo_core.__all__]
    for kind in (each for each in public if isinstance(each, type) and is_dataclass(each)):
        assert {field.name for field in fields(kind)} <= set(signature(kind).parameters), kind
