"""Plugins written for each release keep their meaning, though built-ins now share their names.

The fingerprints, counts and moves here were printed by the releases themselves.
"""

from functools import cache
from pathlib import Path

import pytest

from montecarlo_core import Game, Record, Registry, Store, play_game

PLUGINS = Path(__file__).parent / "plugins"


@cache
def registry_with(release):
    return Registry.load([PLUGINS / f"written_for_{release}.py"], installed=False)


def courts_record(rules, fingerprint, moves):
    start = rules.deal(42)
    deck = " ".join(map(str, start.cells + start.stock))
    fields = f"variant: courts\nrules: {fingerprint}\nseed: 42\ndeck: {deck}\nmoves: {moves}"
    return f"montecarlo-record 1\n{fields}\nend\n"


@pytest.mark.parametrize(
    ("release", "name", "fingerprint", "left"),
    [
        ("1_0", "courts", "0e4984bcc57cefef", 16),
        ("1_0", "pyramid", "68fe4225fbb6faf2", 210),
        ("1_0", "classic+adjacency=sides", "caa02c3fc170930a", 46),
        ("1_0", "classic+pairing=eleven", "d4fc63a8d0efd21b", 16),
        ("1_1", "two-peaks", "b3abe862548363df", 141),
        ("1_1", "classic+adjacency=sides", "049b00f0fb0e34f7", 10),
        ("1_2", "king-tut", "9c96f2d7c71d7bff", 128),
        ("1_2", "monte-carlo", "ce734756cec042af", 98),
        ("1_3", "level", "7a43aa165fc52551", 0),
        ("1_3", "next", "a69e040535a06fee", 92),
        ("1_3", "nestor+covered=face-down", "10aac7b9de7bdf06", 162),
    ],
)
def test_its_games_and_its_strategy_play_as_they_did(release, name, fingerprint, left):
    registry = registry_with(release)
    rules, strategy = registry.rules(name), registry.strategy("lookahead")
    assert (registry.plugins[-1].problems, rules.fingerprint) == ((), fingerprint)
    assert sum(play_game(rules, seed, strategy).left for seed in range(1, 6)) == left


@pytest.mark.parametrize("name", ["elevens", "relaxed-pyramid", "giza"])
def test_it_changes_no_built_in_game(registry, name):
    assert registry_with("1_0").rules(name) == registry.rules(name)


@pytest.mark.parametrize(
    ("fingerprint", "moves"),
    [("0e4984bcc57cefef", "d4-e5 b4-c4"), ("3b768002488e7dbf", "b2-a3 c2-d3")],
    ids=["by 1.0", "by 1.1.0, which played the built-in pairing"],
)
def test_its_records_open_under_the_rules_that_they_were_played_by(rules, fingerprint, moves):
    record = Record.parse(courts_record(rules, fingerprint, moves), registry_with("1_0"))
    assert (record.rules.name, record.rules.fingerprint) == ("courts", fingerprint)
    assert record.positions()[-1].left == 48


def test_a_saved_built_in_game_opens_though_its_name_is_hidden(registry):
    game = Game(registry.rules("pyramid"), 1)
    game.play("3C-TS")
    with Store() as store:
        store.save(game)
    with Store() as store:
        resumed = store.resume(registry_with("1_0"))
    assert (resumed.rules, resumed.position) == (game.rules, game.position)
