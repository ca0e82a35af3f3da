"""Whatever a player does, in whatever order, the session keeps its word."""

import random
from contextlib import suppress

import pytest

from montecarlo_core import STOCK, WASTE, Deal, InputError, Mode, Session, Status, Store
from montecarlo_core.session import searches
from support.games import Clock
from support.made_up import english_in
from support.sessions import finish_jobs, finish_jobs_elsewhere

TIMED = (Mode.PLAYING, Mode.PREVIEWING, Mode.WATCHING, Mode.FINISHING)
PLAIN_CALLS = [
    *("deal", "preview", "confirm", "undo", "redo", "cancel", "hint", "go_back", "watch"),
    *("pause", "step_away", "come_back", "restart", "update", "finish", "accept_hint"),
]


def act(session, rng):
    state = session.state
    cells = [*state.rules.layout.cells, STOCK, WASTE, None]
    moves = state.rules.moves(state.position)
    rng.choice(
        [
            *[lambda: moves and session.play(rng.choice(moves))] * 8,
            *[getattr(session, name) for name in PLAIN_CALLS],
            *[lambda: session.pick(rng.choice(cells))] * 3,
            lambda: session.drag(rng.choice(cells[:-1]), rng.choice(cells)),
            *[lambda: session.answer(rng.random() < 0.5)] * 3,
            lambda: session.new_game(Deal(seed=rng.randrange(100))),
            lambda: session.change_setting("show_outlook", rng.random() < 0.5),
            lambda: finish_jobs(session),
            *[lambda: finish_jobs_elsewhere(session)] * 2,
        ]
    )()


@pytest.mark.parametrize("variant", ["monte-carlo", "classic", "fifteens", "pyramid"])
def test_the_clock_follows_the_mode_and_a_reconnection_loses_nothing(
    registry, variant, monkeypatch, made_up_language
):
    monkeypatch.setattr(searches, "MAX_NODES", 300)
    rng, clock, deal = random.Random(variant), Clock(), Deal(registry.rules(variant), 42)
    left = None
    for _ in range(6):
        with Store() as store, Session(registry, store, deal, reconnects=True, clock=clock) as s:
            kept = "position", "moves", "can_redo", "elapsed", "watched"
            assert not left or all(getattr(s.state, name) == getattr(left, name) for name in kept)
            assert not left or (s.state.mode is Mode.PAUSED) == (left.mode is Mode.PAUSED)
            for _ in range(40):
                with suppress(InputError):
                    act(s, rng)
                before = s.state
                clock.now += 1
                has_begun = bool(before.moves or before.elapsed)
                if before.mode not in TIMED:
                    assert s.state.elapsed == before.elapsed
                elif has_begun:
                    assert s.state.elapsed == before.elapsed + 1
                assert (before.mode is Mode.OVER) == (before.status is not Status.PLAYING)
                assert bool(before.preview) == (before.mode is Mode.PREVIEWING)
                assert not before.question or before.mode not in TIMED
                for text in (
                    before.note.text,
                    *(before.banner or ())[:1],
                    *(before.question or ())[:4],
                ):
                    assert not english_in(made_up_language.say(text))
            left = s.state
