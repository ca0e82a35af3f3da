"""What users stored with a release keeps opening. The samples are never regenerated."""

import shutil
from pathlib import Path

import pytest

from montecarlo_core import RealGame, Record, Settings, Statistics, Store, run_games
from support.stores import restore_store

SAMPLES = Path(__file__).parent / "samples"


def test_a_version_1_record_opens(registry):
    record = Record.read(SAMPLES / "record-1.txt", registry)
    assert (record.rules.name, record.seed, len(record.moves)) == ("monte-carlo", 42, 26)
    assert record.rules.status(record.positions()[-1]) == "won"


def test_a_version_1_record_with_groups_opens(registry):
    record = Record.read(SAMPLES / "record-1-groups.txt", registry)
    assert (record.rules.name, max(len(move.cells) for move in record.moves)) == ("tens", 4)
    assert record.rules.status(record.positions()[-1]) == "won"


def test_a_version_2_record_opens_in_mid_game(registry):
    record = Record.read(SAMPLES / "record-2.txt", registry)
    rules = registry.rules("pyramid")
    assert record.start == rules.play(rules.play(rules.deal(1), "deal"), "deal")
    assert (record.rules, len(record.positions())) == (rules, 7)


def test_a_saved_game_with_unknown_cards_opens(registry):
    game = RealGame.read(SAMPLES / "real-game-1.txt", registry)
    assert [card.rank for card in game.view.cells] == [5, 11, 13, 13, 2, 1, 4, 7, 4]
    assert (game.rules.name, len(game.view.unseen), game.has_suits) == ("elevens", 41, False)


def test_a_saved_game_that_was_joined_in_the_middle_opens(registry):
    game = RealGame.read(SAMPLES / "real-game-3.txt", registry)
    assert (game.rules.name, game.view.left, len(game.view.waste)) == ("relaxed-pyramid", 42, 10)


def test_a_version_1_store_opens_whole(home, registry, rules):
    restore_store(home)
    with Store() as store:
        assert Settings.load(store) == Settings(theme="light", motion=False)
        assert store.statistics(rules) == Statistics("monte-carlo", 2, 1, 0, 1, 95.0, 95.0)
        assert [len(Record.parse(game.record, registry).moves) for game in store.recent()] == [
            23,
            26,
        ]
        game = store.resume(registry)
        assert (game.rules.name, game.seed) == ("classic+grid=4x5", 42)
        assert (list(map(str, game.moves)), game.can_redo, game.elapsed) == (["c1-d1"], True, 12.0)
        assert (store.problem, store.take_notices()) == (None, [])


@pytest.mark.parametrize("name", ["results-1.csv", "results-1.jsonl"])
def test_a_version_1_result_file_resumes(registry, rules, tmp_path, name):
    path = shutil.copy(SAMPLES / name, tmp_path)
    strategies = [registry.strategy(name) for name in ("solver", "first", "random")]
    resumed = run_games(rules, range(9, 15), strategies, output=path, if_exists="resume")
    assert resumed == run_games(rules, range(9, 15), strategies)
    assert Path(path).read_bytes().startswith((SAMPLES / name).read_bytes())


def test_a_version_1_sweep_resumes(cli, tmp_path):
    path = Path(shutil.copy(SAMPLES / "sweep-1.csv", tmp_path))
    sweep = "autoplay --games 3 --strategy first --grid 4x4,5x5 --engine python --format json"
    assert cli(f"{sweep} --resume --output", path).json["runs"] == cli(sweep).json["runs"]
    assert path.read_bytes() == (SAMPLES / "sweep-1.csv").read_bytes()
