"""A newcomer's first game: an easy deal that guides its first moves."""

from itertools import islice

import pytest

from montecarlo_core import Deal, Move, difficulty, solve
from montecarlo_core.session.first_deals import CANDIDATES, FIRST_DEALS, first_seed, first_seeds
from support.sessions import finish_jobs

SEED = 1000004


def test_the_shipped_deals_are_the_first_that_will_do(rules):
    assert {rules.fingerprint: tuple(islice(first_seeds(rules, CANDIDATES), 8))} == FIRST_DEALS
    assert first_seed(rules) == SEED


def test_the_guide_shows_a_pair_a_corner_and_a_slide(opened, rules):
    with opened(first_seed=SEED) as session:
        shown = []
        while (state := session.state).guided:
            first, second = state.hint.cells
            shown.append((abs(first.row - second.row), abs(first.col - second.col), state))
            session.pick(first)
            assert session.state.note == state.note
            session.pick(second)
        side, corner, (*_, slide) = shown
        assert (sum(side[:2]), corner[:2]) == (1, (1, 1))
        before, cards = corner[2].position, set(rules.cards(slide.position, slide.hint))
        assert cards <= set(before.cells)
        assert all(set(rules.cards(before, move)) != cards for move in rules.moves(before))
        assert "by yourself" in state.note.text
        session.play(" ".join(map(str, solve(rules, state.position).moves)))
        assert session.state.unaided


def test_the_guide_goes_on_after_a_reconnection_until_another_move(opened, rules):
    with opened(seat="phone", first_seed=SEED) as session:
        session.accept_hint()
    with opened(seat="phone") as session:
        assert "corner" in session.state.note.text
        session.visit(Deal(seed=SEED))
        state = session.state
        assert (state.guided, state.hint, state.busy) == (True, Move.parse("c1-d2"), False)
        session.play(next(move for move in rules.moves(state.position) if move != state.hint))
        session.undo()
        assert (session.state.guided, session.state.hint) == (False, None)


def test_a_hint_takes_the_place_of_the_guide(opened):
    with opened(first_seed=SEED) as session:
        session.hint()
        assert (finish_jobs(session).guided, session.state.note.text[:5]) == (False, "Hint:")


def test_only_a_newcomers_random_deal_is_easy_and_guided(opened, rules):
    with opened(SEED) as session:
        assert not session.state.guided
    with opened() as session:
        state = session.state
        assert (state.guided, state.level) == (True, difficulty(rules, state.position))
        session.play(" ".join(map(str, solve(rules, state.position).moves)))
    with opened(first_seed=SEED) as session:
        state = session.state
        assert (state.guided, state.level, state.settings.level) == (False, None, "")


@pytest.mark.parametrize(("variant", "lessons"), [("classic", 2), ("pyramid", 1)])
def test_other_games_guide_what_they_have(opened, registry, variant, lessons):
    rules = registry.rules(variant)
    with opened(Deal(rules), first_seed=first_seed(rules), typed=True) as session:
        while (state := session.state).guided:
            assert f"Type {state.hint}." in state.note.text
            session.accept_hint()
        assert (len(state.moves), solve(rules, state.position).verdict) == (lessons, "winnable")
