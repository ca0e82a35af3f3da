"""Plugins' games in a session: their own hooks, faces and hidden cards, and their faults."""

import random

import pytest

from montecarlo_core import Deal, Game, Mode, Record, Registry, Session, Store
from support.plugins import example_registry, example_rules, write_plugin
from support.policies import with_hidden_cards_shuffled
from support.sessions import finish_jobs, finish_jobs_elsewhere

# It is sound at the opening, which is all that is tried when a plugin loads.
FAULTY = """import os
def joins(board, a, b):
    return 1 / (len(board.cards) > int(os.getenv("FAILS_AT", 4))) > 0

@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("brittle", "anywhere", lambda *_: True, joins=joins)

@hookimpl
def montecarlo_variants():
    yield Variant("brittle", "Brittle", Grid(2, 4), [Card(1, "S")] * 8, adjacency="brittle")
"""


@pytest.mark.parametrize("name", ["gambit", "wordfall", "carousel", "tomb"])
def test_an_example_is_hinted_saved_and_resumed(name):
    registry, rules = example_registry(), example_rules(name)
    with Store() as store, Session(registry, store, Deal(rules, 2)) as session:
        session.hint()
        session.play(finish_jobs_elsewhere(session).hint)
        position = session.state.position
        store.save(middle := Game(rules, position))
    with Store() as store, Session(registry, store) as session:
        assert (session.state.position, str(session.state.position)) == (position, str(position))
        assert store.resume(registry).record.start in (middle.record.start, rules.deal(2))


def test_no_note_or_preview_depends_on_a_face_down_card(opened, registry):
    rules, rng = registry.rules("pyramid+covered=face-down"), random.Random(1)

    def shown(position):
        with opened(Game(rules, position)) as session:
            seen = []
            for cell in rules.layout.cells:
                session.pick(cell)
                seen.append((session.state.note, session.state.picked))
            for move in rules.moves(position):
                session.preview(move)
                seen.append((session.state.banner, session.state.preview))
            return seen

    position = rules.deal(1)
    assert shown(position) == shown(with_hidden_cards_shuffled(rules, position, rng))


@pytest.fixture
def faulty(tmp_path, store):
    registry = Registry.load([write_plugin(tmp_path, "mine", FAULTY)], installed=False)
    with Session(registry, store, Deal(registry.rules("brittle"), 1)) as session:
        session.play("a1-b1")
        yield session


def tap_a_pair(session):
    for cell in session.state.rules.moves(session.state.position)[0].cells:
        session.pick(cell)


@pytest.mark.parametrize(
    "action",
    [
        tap_a_pair,
        lambda session: (session.preview(), tap_a_pair(session)),
        lambda session: session.play(session.state.rules.moves(session.state.position)[0]),
        lambda session: session.change_setting("show_outlook", True),
        Session.hint,
        Session.watch,
        Session.go_back,
        Session.review,
    ],
)
def test_a_faulty_policy_becomes_a_note_and_the_game_is_kept(faulty, action):
    action(faulty)
    state = finish_jobs_elsewhere(faulty)
    assert "(mine.py, line 4)" in state.note.text
    assert (state.mode, len(state.moves), state.busy) == (Mode.PLAYING, 1, False)
    faulty.close()
    assert len(faulty.store.resume(faulty.registry).moves) == 1


def test_a_policy_that_begins_to_fail_ends_a_review_with_its_message(faulty, monkeypatch):
    faulty.review()
    monkeypatch.setenv("FAILS_AT", "8")
    assert "mine.py" in finish_jobs(faulty).reviewing.so_far.summary


def test_a_faulty_policy_in_a_puzzle_becomes_a_note(faulty, store):
    store.puzzles.add_mistake(Record(faulty.state.rules, faulty.state.position))
    assert faulty.open_mistake()
    tap_a_pair(faulty)
    assert "mine.py" in faulty.state.note.text


def test_a_saved_game_whose_policy_now_fails_is_kept_for_later(faulty, store):
    faulty.close()
    store.seat.write(
        ("UPDATE saves SET played = 2, record = replace(record, 'a1-b1', 'a1-b1 a1-b1')", {})
    )
    assert store.resume(faulty.registry) is None
    assert "mine.py" in store.take_notices()[0]


def test_a_hint_that_takes_long_can_be_cancelled(opened):
    with opened(42) as session:
        session.hint()
        (job,) = session.take_jobs()
        assert session.state.thinking
        session.cancel()
        assert (job.is_cancelled(), finish_jobs(session).thinking) == (True, False)
