"""What a release promises. A change here may only add; the samples are never regenerated."""

import dataclasses
import enum
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest
import typer

import montecarlo_core
from montecarlo_cli.app import make_app
from montecarlo_core import (
    RealGame,
    Record,
    Session,
    Settings,
    Statistics,
    Store,
    run_games,
    testing,
)
from montecarlo_core.plugins import hooks
from montecarlo_core.session import state
from montecarlo_core.session.jobs import Job
from montecarlo_core.session.keeper import UnfinishedGame
from montecarlo_textual_ui.serving.guards import Guard
from montecarlo_textual_ui.serving.order import Order
from montecarlo_textual_ui.serving.site import Site
from support.stores import restore_store

SAMPLES = Path(__file__).parent / "samples"


def signature(function):
    """Names, kinds and defaults. Annotations print differently in each Python."""

    def shown(parameter):
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        star = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
        return star + parameter.name + (default if len(default) < 30 else "=...")

    parameters = [p for p in inspect.signature(function).parameters.values() if p.name[0] != "_"]
    return re.sub(r"=<[^,]*>", "=...", f"({', '.join(map(shown, parameters))})")


def describe(name, thing):
    if not inspect.isclass(thing):
        yield name + (signature(thing) if inspect.isfunction(thing) else "")
        return
    if issubclass(thing, Exception):
        yield f"{name} extends {thing.__base__.__name__}"
        return
    is_enum = issubclass(thing, enum.Enum)
    constructor = "" if thing is montecarlo_core.Registry or is_enum else signature(thing)
    yield name + (f" = {' '.join(thing)}" if is_enum else constructor)
    fields = (
        {field.name for field in dataclasses.fields(thing)}
        if dataclasses.is_dataclass(thing)
        else ()
    )
    for attribute in sorted(vars(thing)):
        if not attribute.startswith("_") and attribute not in fields and not attribute.isupper():
            member = getattr(thing, attribute)
            yield f"  .{attribute}{signature(member) if callable(member) else ''}"


def test_the_public_names_and_signatures(snapshot):
    lines = [
        line
        for module in (montecarlo_core, testing)
        for name in sorted(module.__all__)
        for line in describe(name, getattr(module, name))
    ]
    assert "\n".join(lines) == snapshot


def test_the_attributes_of_what_a_session_hands_out(snapshot):
    """These types are not exported, but a front end reads their attributes."""
    kinds = state.Question, state.Step, state.Preview, state.Reviewing, UnfinishedGame, Job
    names = {kind.__name__: {*vars(kind), *inspect.get_annotations(kind)} for kind in kinds}
    assert {
        kind: " ".join(sorted(name for name in own if name[0] != "_"))
        for kind, own in names.items()
    } == snapshot


def test_the_public_attributes(registry, rules, store, snapshot):
    session = Session(registry, store)
    attributes = {
        type(thing).__name__: " ".join(sorted(name for name in dir(thing) if name[0] != "_"))
        for thing in (rules, store, montecarlo_core.Game(rules, 1), session)
    }
    assert attributes == snapshot


def test_the_commands_and_options(snapshot):
    root = typer.main.get_command(make_app())
    options = {
        name: " ".join(sorted(flag for parameter in command.params for flag in parameter.opts))
        for name, command in {"montecarlo": root, **root.commands}.items()
    }
    assert options == snapshot


def test_the_hooks_and_routes(snapshot):
    routes = Site(Order(), Guard(), 1).app.router.routes()
    assert {
        "entry point group": hooks.PROJECT,
        "hooks": " ".join(
            f"{name}{signature(getattr(hooks, name))}->{part.__name__}"
            for name, part in sorted(hooks.HOOKS.items())
        ),
        "GET": " ".join(sorted(r.resource.canonical for r in routes if r.method == "GET")),
    } == snapshot


def keys_of(value):
    if isinstance(value, list):
        return [keys_of(item) for item in value[:1] if isinstance(item, dict)]
    if isinstance(value, dict):
        return {key: keys_of(item) for key, item in value.items() if not key.isdigit()}
    return None


def test_the_json_keys(cli, home, snapshot):
    restore_store(home)
    lines = ["deal", "hint", "solve", "replay --hints", "stats", "variants", "plugins", "autoplay"]
    lines += [
        "autoplay --games 2 --strategy first --strategy random",
        "autoplay --games 2 --grid 4x4,5x5",
        "deal --variant pyramid",
        "analyse --effort 1",
        "puzzle",
    ]
    shapes = {line: json.dumps(keys_of(cli(line, "--format", "json").json)) for line in lines}
    assert {line: shape.replace(": null", "") for line, shape in shapes.items()} == snapshot


def test_the_json_keys_of_levels(cli, home, snapshot):
    restore_store(home, "store-2.sql")
    totals = cli("stats --format json").json["statistics"]
    counts = [each for row in totals for each in row["levels"].values()]
    assert {"stats levels": json.dumps(keys_of(counts)).replace(": null", "")} == snapshot


def test_seeds_keep_their_deals(registry, snapshot):
    deals = {
        f"{variant} {seed}": " ".join(map(str, registry.rules(variant).deal(seed).cells))
        for variant in ("monte-carlo", "two-decks", "simple-tens")
        for seed in (0, 31_999, 32_000, 10**20 - 1)
    }
    for variant in ("elevens", "tens", "fifteens", "fourteen-out", "nestor", "giza", "pyramid"):
        deals[f"{variant} 32000"] = " ".join(map(str, registry.rules(variant).deal(32_000).cells))
    assert deals == snapshot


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
