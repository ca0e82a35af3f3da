import pytest

from montecarlo_core import STANDARD_DECK, solve
from support.games import VARIANTS, lost_game, played, winning_line
from support.plugins import hook, write_plugin

HOSTILE = r"""
from montecarlo_core import *
print("noise")
LOUD = "[bold]x[/nope] :smile: \x1b[31m\x07"

@hookimpl
def montecarlo_pairings():
    yield Pairing("loud", LOUD, lambda a, b: a.rank == b.rank)

@hookimpl
def montecarlo_variants():
    yield Variant("loud", LOUD, pairing="loud")
    raise ValueError(LOUD)
"""

TALKATIVE = """
from montecarlo_core import *

@hookimpl
def montecarlo_strategies():
    yield Strategy("talk", "", lambda rules, view, rng: print("thinking") or view.moves[0])
"""


@pytest.mark.parametrize(
    "line",
    [
        "deal --seed 42",
        "deal --seed 42 --variant classic --moves c1-d1",
        "hint --seed 42",
        "hint --seed 10",
        "solve --seed 42",
        "analyse --seed 119 --effort 20",
        "autoplay --seed 42",
        "autoplay --games 60 --strategy solver --strategy first",
        "autoplay --games 40 --strategy first --grid 4x4,5x5 --variant monte-carlo,classic",
        "variants",
        "variants block-ten",
        "plugins",
    ],
)
def test_piped_output_is_clean_text(cli, line, snapshot):
    ran = cli(line, "--no-plugins")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out == snapshot


@pytest.mark.parametrize("command", ["deal", "play --plain"])
def test_no_face_down_card_is_printed(cli, registry, command):
    name = "pyramid+covered=face-down"
    out = cli(f"{command} --seed 7 --variant {name}").out
    cards = registry.rules(name).deal(7).cells
    assert [card.label in out for card in cards] == [False] * 21 + [True] * 7
    assert (out.count("??"), "stock 24" in out) == (21, True)


def test_deal_as_json(cli):
    facts = cli("deal --seed '#42' --moves 'D1-c1' --format json").json
    assert facts["grid"][0] == ["5S", "JS", "AS", "AD", "4C"]
    assert (facts["variant"], facts["seed"], facts["left"]) == ("monte-carlo", 42, 50)
    assert (len(facts["stock"]), facts["legal"][0], facts["status"]) == (25, "c1-d1", "playing")


def test_hint_solve_replay_and_autoplay_tell_one_story(cli, rules):
    line = [str(move) for move in winning_line(rules, 42)]
    hint, solved, replayed, auto = (
        cli(f"{command} --seed 42 --format json").json
        for command in ("hint", "solve", "replay", "autoplay")
    )
    assert (hint["move"], hint["verdict"]) == (line[0], "winnable")
    assert solved["moves"] == replayed["moves"] == auto["moves"] == line
    assert (replayed["status"], auto["results"][0]["won"]) == ("won", 1)


def test_one_game_is_a_run_like_any_other(cli, tmp_path):
    (plugin := tmp_path / "talk.py").write_text(TALKATIVE)
    line = "autoplay --seed 42 --strategy solver,talk --format json --plugin"
    ran = cli(line, plugin, "--output", tmp_path / "a.csv")
    assert ran.json["comparisons"][0]["only_first"] == 1
    assert ran.err.count("thinking") == 23  # once a move, so it was played once
    assert "exists; use --resume" in cli(line, plugin, "--output", tmp_path / "a.csv").err


def test_a_comma_list_runs_each_combination_as_it_would_run_alone(cli):
    line = "autoplay --games 20 --strategy first --format json"
    runs = cli(line, "--grid", "4x4, 5x5,5x5", "--pairing", "same-rank,fourteen").json["runs"]
    assert runs == [
        cli(line, "--grid", grid, "--pairing", pairing).json
        for pairing in ("same-rank", "fourteen")
        for grid in ("4x4", "5x5")
    ]


def test_a_lost_or_undecided_game_is_a_success(cli):
    assert cli("hint --seed 990 --format json").json["move"] is None
    assert cli("solve --seed 42 --max-nodes 3 --format json").json["verdict"] == "unknown"
    assert cli("autoplay --seed 10 --format json").json["results"][0]["lost"] == 1


def test_a_fair_hint_claims_no_verdict(cli):
    assert cli("hint --seed 10 --fair --effort 3 --format json").json["verdict"] == "unknown"


def test_policies_mix_without_code(cli):
    facts = cli("deal --grid 4x5 --pairing fourteen --adjacency anywhere --format json").json
    assert facts["variant"] == "monte-carlo+adjacency=anywhere+pairing=fourteen+grid=4x5"
    assert [len(row) for row in facts["grid"]] == [5] * 4


def test_a_repeated_option_keeps_its_last_value_and_says_so(cli):
    ran = cli("autoplay --seed 1 --seed=42 --strategy first --strategy random --format json")
    assert (ran.json["seed"], len(ran.json["results"])) == (42, 2)
    assert ran.err == "note: --seed was given 2 times; only the last, '42', counts\n"


def test_a_deck_comes_from_standard_input(cli):
    deck = " ".join(card.label for card in STANDARD_DECK).encode("utf-16")
    facts = cli("deal --deck - --format json", stdin=deck).json
    assert (facts["seed"], facts["grid"][0][0]) == (None, "AC")


def test_a_record_is_written_replayed_and_not_overwritten(cli, tmp_path):
    path = tmp_path / "game.txt"
    moves = cli("autoplay --seed 42 --strategy first --format json --record", path).json["moves"]
    assert cli("replay --format json", path).json["moves"] == moves
    before = path.read_text()
    assert cli("autoplay --seed 1 --record", path).code == 2
    assert path.read_text() == before


def test_replay_points_out_the_move_that_lost(cli, rules):
    game = lost_game(rules)
    losing, record = game.review().last_winnable + 1, str(game.record).encode()
    shown = cli("replay - --hints", stdin=record).out
    (marked,) = (line for line in shown.splitlines() if "this move lost the deal" in line)
    assert marked.startswith(f"Move {losing}: {game.moves[losing - 1]}")
    assert shown.count("hint: ") == len(game.moves)
    assert cli("replay - --hints --format json", stdin=record).json["losing_move"] == losing


def test_replay_reviews_the_game_with_a_chart_and_marks(cli):
    line = "replay --seed 42 --strategy first --hints"
    facts, shown = cli(line, "--format", "json").json, cli(line).out
    assert facts["moves"] == cli("autoplay --strategy first --seed 42 --format json").json["moves"]
    turning_point = [facts["review"][18][key] for key in ("chance", "mark", "better")]
    assert turning_point == [0, "mistake", "d2-d3"]
    assert "\n100% " in shown
    assert shown.count("? Move 19: Playing b1-c2 (J♠ J♥)") == 2  # at its move and at the end
    assert shown.endswith(f"{facts['summary']}\n")


def test_any_strategy_gives_hints_and_its_prints_stay_out_of_the_json(cli, tmp_path, rules):
    (plugin := tmp_path / "talk.py").write_text(TALKATIVE)
    options = "--strategy", "talk", "--plugin", plugin, "--format", "json"
    hint = cli("hint --seed 119", *options).json
    assert (hint["move"], hint["verdict"]) == (str(rules.moves(rules.deal(119))[0]), "unknown")
    game = played(rules, 42, winning_line(rules, 42)[:3])
    hints = cli("replay -", *options, stdin=str(game.record).encode()).json["hints"]
    firsts = [str(rules.moves(position)[0]) for position in game.record.positions()[:-1]]
    assert [hint["move"] for hint in hints] == firsts


def test_the_visible_cards_are_enough_for_a_fair_hint_and_an_analysis(cli, rules):
    visible = " ".join(map(str, rules.deal(119).cells)).encode()
    for line in ("hint --fair", "analyze --fair"):
        whole = cli(line, "--seed", 119, "--effort", 20, "--format", "json").json
        partial = cli(line, "--deck", "-", "--effort", 20, "--format", "json", stdin=visible).json
        assert partial == whole | {"seed": None}
    assert cli("analyse --deck - --effort 20 --format json", stdin=visible).json == partial
    for command in ("hint", "solve", "autoplay", "replay"):
        ran = cli(command, "--deck", "-", stdin=visible)
        assert (ran.code, "needs the order of the stock" in ran.err) == (2, True)


@pytest.mark.parametrize("name", ["elevens", "tens", "fourteen-out", "nestor", "giza", "pyramid"])
def test_the_commands_agree_on_games_with_groups_layouts_and_a_waste(cli, registry, name):
    rules = registry.rules(name)
    seed = next(s for s in range(1, 100) if solve(rules, rules.deal(s), 10_000).moves)
    deal, hint, solved, replayed, auto = (
        cli(f"{command} --variant {name} --seed {seed} --format json").json
        for command in ("deal", "hint", "solve", "replay", "autoplay")
    )
    assert solved["moves"] == replayed["moves"] == auto["moves"]
    assert (hint["move"], replayed["status"]) == (solved["moves"][0], "won")
    assert hint["move"] in deal["legal"]
    for cell, card in zip(rules.layout.cells, rules.deal(seed).cells, strict=True):
        assert deal["grid"][cell.row][cell.col] == str(card)
    assert "won in" in cli(f"autoplay --variant {name} --seed {seed}").out


def test_a_waste_shows_in_the_json_and_reads_back(cli):
    shown = cli("deal --variant pyramid --seed 1 --moves 'deal deal' --format json")
    assert (len(shown.json["waste"]), len(shown.json["stock"]), shown.json["redeals"]) == (2, 22, 0)
    again = cli("deal --deck - --format json", stdin=shown.out.encode())
    assert again.json == shown.json | {"seed": None}


def test_stats_lists_and_exports_games(cli, store, rules):
    assert "No games yet" in cli("stats").out
    store.save(game := lost_game(rules))
    facts = cli("stats --format json").json
    assert (facts["statistics"][0]["played"], facts["recent"][0]["result"]) == (1, "lost")
    assert cli("stats --export 1").out == str(game.record)
    store.save(lost_game(rules, 1))
    assert "Monte Carlo: You won 0 of your last 2 winnable deals." in cli("stats").out


def test_stats_shows_a_game_by_its_title(cli, store, registry):
    store.save(lost_game(registry.rules("monte-carlo+adjacency=sides")))
    out = cli("stats").out
    assert (out.count("Monte Carlo (sides only)"), out.count("adjacency")) == (2, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal --variant wedings", "did you mean 'weddings'?"),
        ("deal --pairing same-rnk", "did you mean 'same-rank'?"),
        ("autoplay --strategy frist", "did you mean 'first'?"),
        ("hint --fair --strategy solver", "sees the stock"),
        ("autopaly", "autoplay"),
        ("deal --seed 42 --moves 'c1-d1 a1-b1'", "move 2 (a1-b1) is illegal: 5♠ and J♠"),
        ("deal --moves 'c1-d1 ??'", "move 2: '??' is not a move"),
        ("deal --seed -1", "whole number"),
        ("deal --grid 9x9", "8x8"),
        ("deal --grid 8x8", "fewer cards"),
        ("deal --deck absent.txt", "cannot read the deck absent.txt"),
        ("deal --deck .", "cannot read the deck"),
        ("deal --deck - --seed 1", "not both"),
        ("replay absent.txt", "cannot read the record"),
        ("replay - --seed 1", "its own rules"),
        ("replay --delay nan", "delay"),
        ("autoplay --games 0", "'--games': give a whole number, 1 or more"),
        ("autoplay --games x", "'--games': give a whole number, 1 or more"),
        ("serve --port 99999", "'--port': give a whole number from 0 to 65535"),
        ("stats --export x", "'--export': give a whole number "),
        ("replay --delay soon", "'--delay': give a number"),
        ("play --theme x", "'--theme': use dark, light or high-contrast"),
        ("deal --format x", "'--format': use text or json"),
        ("autoplay --games 2 --output a.xlsx", ".csv or .jsonl"),
        ("autoplay --games 2 --output absent/a.csv", "cannot write"),
        ("autoplay --games 100000000 --grid 5x5,9x9", "8x8"),
        ("autoplay --games 2 --resume", "--output"),
        ("autoplay --games 2 --record a.txt", "one game"),
        ("autoplay --games 2 --moves c1-d1", "one game"),
        ("stats --export 9", "no game 9"),
        ("play", "needs a terminal"),
        ("play --seed x", "whole number"),
        ("play --seed 1 --daily", "one way"),
        ("serve --variant nope", "no variant"),
    ],
)
def test_bad_input_exits_2_with_the_cause(cli, line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = cli(line)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    "line", ["plugins", "variants loud", "deal --variant loud", "play --plain --variant loud"]
)
def test_a_plugins_text_stays_text(cli, tmp_path, line):
    (plugin := tmp_path / "loud.py").write_text(HOSTILE)
    ran = cli(line, "--plugin", plugin)
    assert r"[bold]x[/nope] :smile: \x1b[31m\x07" in ran.out
    assert "noise" not in ran.out
    assert "\x1b" not in ran.out + ran.err
    assert ran.err.count("warning: plugin 'loud.py'") == 1


def test_the_check_passes_the_built_ins_and_fails_a_faulty_plugin(cli, tmp_path):
    checks = cli("plugins --check --no-plugins --format json").json[0]["checks"]
    assert checks == dict.fromkeys(VARIANTS)
    (plugin := tmp_path / "broken.py").write_text("1 / 0")
    ran = cli("--plugin", plugin, "plugins", "--check")
    assert ran.code == 1
    assert "problem: failed to import" in ran.out


@pytest.mark.parametrize(
    "command",
    [
        "",
        "play",
        "serve",
        "deal",
        "hint",
        "solve",
        "analyse",
        "advise",
        "replay",
        "autoplay",
        "stats",
        "variants",
        "plugins",
    ],
)
def test_help_has_examples(cli, command):
    assert f"montecarlo {command}" in cli(f"{command} --help").out.partition("Examples:")[2]


def test_play_opens_a_puzzle_or_says_why_not(cli):
    ran = cli("play --plain --puzzle --seed 7 --difficulty medium")
    left = cli("puzzle --seed 7 --difficulty medium --format json").json["left"]
    assert (ran.code, f"Left {left}," in ran.out, "Only one of these" in ran.out) == (0, True, True)
    ran = cli("play --plain --puzzle --variant simple-pairs")
    assert (ran.code, ran.out, "puzzles" in ran.err) == (2, "", True)


@pytest.mark.parametrize("line", ["deal", "solve", "autoplay"])
def test_what_a_policy_prints_stays_out_of_the_results(cli, tmp_path, line):
    talk = "Adjacency('talk', 'near', lambda *_: True, joins=lambda *_: print('asked') or True)"
    path = write_plugin(tmp_path, "talk", hook("adjacencies", talk))
    options = f"{line} --variant simple-pairs --adjacency talk --plugin"
    for form in ("text", "json"):
        ran = cli(options, path, "--format", form)
        assert ("asked" in ran.out, "asked" in ran.err, "simple" in ran.out.lower()) == (0, 1, 1)
