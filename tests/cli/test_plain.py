import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from montecarlo_cli.plain.table import PlainTable
from montecarlo_core import Session, Settings, find_puzzle, pick_seed
from montecarlo_core.display import Presenter
from montecarlo_core.store import database
from support.games import lost_game, winning_line
from support.plugins import EXAMPLES


def typed(*lines):
    return "".join(f"{line}\n" for line in lines).encode()


def assert_in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.partition(part)[2]


def test_a_typed_game_is_won_and_counted(cli, store, rules):
    ran = cli("play --plain --seed 42", stdin=typed(*winning_line(rules, 42)))
    assert "The game is won in 26 moves." in ran.out
    assert store.statistics(rules).won == 1


def test_finish_is_offered_and_plays_the_rest(cli, store, rules):
    lines = typed(*winning_line(rules, 42)[:-1], "finish")
    out = cli("play --plain --seed 42", stdin=lines).out
    assert_in_order(out, "Any order of moves wins now", "Type finish.", "The game is won")
    assert store.statistics(rules).won == 1


def test_a_session_reads_well(cli, store, snapshot):
    store.set_setting("show_clock", False)
    lines = typed("a1-b1", "moves", "preview c1-d1", "D1-C1", "hint", "undp", "undo")
    assert cli("play --plain --ascii --seed 42", stdin=lines).out == snapshot


def test_help_has_the_rules_and_every_command(cli, registry, store):
    out = cli("play --plain --seed 42", stdin=typed("help")).out
    commands = PlainTable(Presenter(Session(registry, store)), ascii_only=False)._commands
    assert "A pair needs the same rank" in out
    assert [word for word in commands if word not in out[out.index("You can type") :]] == []


def test_an_unfinished_game_resumes_past_an_untouched_one(cli):
    cli("play --plain --seed 42", stdin=typed("c1-d1"))
    cli("play --plain --seed 7")
    resumed = cli("play --plain", stdin=typed("undo")).out
    assert resumed.index("seed 42") < resumed.index("Left 50") < resumed.index("Left 52")


def test_restart_and_daily_are_flags_too(cli, rules):
    cli("play --plain --seed 42", stdin=typed("c1-d1"))
    restarted = cli("play --plain --restart").out
    assert "seed 42" in restarted
    assert "Left 52" in restarted
    days = [date.today()]
    daily = cli("play --plain --daily").out
    days.append(date.today())  # midnight may have passed
    assert any(f"seed {pick_seed(rules, day=day, winnable=True)}\n" in daily for day in days)


def test_leaving_a_game_asks_first(cli):
    ran = cli("play --plain --seed 42", stdin=typed("c1-d1", "new 7", "no", "new 8", "yes"))
    assert "seed 7" not in ran.out
    assert "seed 8" in ran.out


def test_a_saved_game_is_removed_only_after_a_yes(cli, store):
    cli("play --plain --seed 42", stdin=typed("c1-d1"))
    out = cli("play --plain --seed 7", stdin=typed("games", "remove 1", "no")).out
    assert ("The game goes on" in out, store.recent()) == (False, [])
    cli("play --plain --seed 7", stdin=typed("games", "remove 1", "yes"))
    assert [game.seed for game in store.recent()] == [42]


def test_a_level_that_is_declined_is_not_stored(cli, store):
    ran = cli("play --plain --seed 42", stdin=typed("c1-d1", "new hard", "no"))
    assert (ran.out.endswith("The game goes on.\n"), Settings.load(store).level) == (True, "")


def test_new_takes_a_games_name(cli):
    lines = typed("new Aces Square 7", "new pyrmid", "new pyramid today", "new ms42")
    out = cli("play --plain --seed 1", stdin=lines).out
    assert_in_order(out, "Aces Square, seed 7", "mean 'pyramid'?", "Pyramid, ", "Pyramid, seed 42")


def test_a_hint_is_accepted_and_todays_things_and_past_days_open(cli):
    yesterday = date.today() - timedelta(1)
    lines = typed("today's puzzle", "my game", "stats", f"day {yesterday.day}", "hint", "accept")
    out = cli("play --plain --seed 42", stdin=lines).out
    assert_in_order(out, "for you: today's deal", "Today's puzzle", "day NUMBER", "Hint", "Played")
    assert "No:" not in out


@pytest.mark.parametrize(("option", "knight"), [("", "♞"), ("--ascii", "Kni")])
def test_own_faces_are_shown_and_named_in_moves(cli, option, knight):
    line = f"play --plain --seed 2 --variant gambit {option} --plugin"
    out = cli(line, EXAMPLES / "games/gambit.py", stdin=typed("c1-a2")).out
    assert (f"\n1 {knight:>3} " in out, f"c1-a2 ({knight} {knight})" in out) == (True, True)
    assert out.isascii() == bool(option)


def test_nothing_printed_depends_on_a_face_down_card(cli, registry, tmp_path):
    name, outputs = "pyramid+covered=face-down", []
    position = registry.rules(name).deal(7)
    deck = [str(card) for card in (*position.cells, *position.stock) if card]
    lines = "moves", "a1-b2", "3D", "preview a7", "fair", "a7", "board", "help", "restart"
    for top in deck[:6], deck[5::-1]:
        (tmp_path / "deck").write_text(" ".join([*top, *deck[6:]]))
        ran = cli(f"play --plain --variant {name} --deck", tmp_path / "deck", stdin=typed(*lines))
        outputs.append(re.sub(r"time \S+", "", ran.out))
    assert "Played a7" in outputs[0]
    assert outputs[0] == outputs[1]


def test_two_queens_are_a_move_and_one_q_quits(cli):
    ran = cli("play --plain --seed 1", stdin=typed("Q Q", "q", "undo"))
    assert ("Played d3-e4" in ran.out, "Took back" in ran.out) == (True, False)


def test_pages_are_numbered_lists_and_a_game_can_be_kept_for_later(cli, store):
    lines = "c1-d1", "variants", "99", "nonsense", "rules 17", "play", "1", "games", "1"
    ran = cli("play --plain --seed 42", stdin=typed(*lines))
    assert_in_order(ran.out, "17. Nestor", "no choice 99", "not offered", "Type play or back")
    assert_in_order(ran.out, "1. Keep it for later", "Nestor, seed", "Saved games", "Left 50")
    assert store.recent() == []


def test_a_page_that_stays_open_says_only_what_changed_and_a_move_closes_it(cli):
    ran = cli("play --plain --seed 42", stdin=typed("settings", "clock", "c1-d1"))
    assert "close.\n5. Clock: hidden\nPlayed c1-d1" in ran.out


def test_a_puzzle_refuses_a_losing_move_and_gives_the_game_back(cli, rules, store):
    puzzle = find_puzzle(rules, 3, "easy")
    losing = next(move for move in rules.moves(puzzle.position) if move != puzzle.moves[0])
    lines = "c1-d1", "puzzle easy 3", losing, *puzzle.moves, "my game"
    out = cli("play --plain --seed 42", stdin=typed(*lines)).out
    assert_in_order(out, "Puzzle 3", "taken back", "Solved", "Left 50")


def test_after_a_loss_one_can_go_back_and_watch(cli, store, rules):
    ran = cli(
        "play --plain --seed 42", stdin=typed(*lost_game(rules).moves, "back", "watch", "yes")
    )
    assert "move 19 lost it" in ran.out
    assert "The game is won" in ran.out
    assert [game.result for game in store.recent()] == ["watched"]


def test_moves_from_the_command_line_earn_no_win(cli, store, rules):
    ran = cli("play --plain --seed 42 --moves", " ".join(map(str, winning_line(rules, 42))))
    assert (ran.code, "The game is won" in ran.out) == (0, True)
    assert store.statistics(rules).best is None


def test_a_store_that_cannot_be_written_is_reported_and_play_goes_on(cli, home):
    home.write_text("not a folder")
    ran = cli("play --plain --seed 42", stdin=typed("c1-d1"))
    assert "Left 50" in ran.out
    assert "Not saving" in ran.err


def test_a_refused_restart_changes_nothing(cli, store):
    cli("play --plain --seed 42", stdin=typed("c1-d1"))
    assert cli("play --restart").code == 2
    assert "Left 50" in cli("play --plain").out
    assert store.recent() == []


def test_a_seed_that_cannot_be_won_is_refused_as_winnable(cli):
    ran = cli("play --plain --seed 10 --winnable")
    assert (ran.code, ran.out) == (2, "")
    assert "seed 10 cannot be won" in ran.err


def test_a_server_refuses_rules_without_a_playable_deal(cli):
    ran = cli("serve --port 0 --grid 1x1")
    assert (ran.code, ran.out) == (2, "")
    assert "no deal with an opening move" in ran.err


def test_two_cells_are_a_pair_and_a_line_is_played_whole(cli):
    ran = cli("play --plain --seed 42", stdin=typed("c1 d1 a1 b1", "c1 d1"))
    assert ran.out.count("No: ") == ran.out.count("Played c1-d1") == 1


def test_watching_is_asked_about(cli, store):
    ran = cli("play --plain --seed 42", stdin=typed("watch", "no"))
    assert "will not count as your win" in ran.out
    assert "The computer plays c" not in ran.out


def test_unfinished_games_are_listed_and_resumed(cli):
    cli("play --plain --seed 42", stdin=typed("c1-d1"))
    ran = cli("play --plain --seed 7", stdin=typed("games", "resume 9", "resume 1"))
    assert "1. Monte Carlo, seed 42: 50 cards left" in ran.out
    assert ran.out.index("No: there is no such game") < ran.out.index("Left 50")


def test_a_pyramid_is_played_by_its_cards(cli, store, snapshot):
    store.set_setting("show_clock", False)
    lines = typed("deal", "3c 10s", "3h-qh", "preview deal", "ah-qh")
    assert cli("play --plain --variant pyramid --seed 1", stdin=lines).out == snapshot


def test_stats_fails_on_a_store_that_cannot_be_read(cli, store, rules, home, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    store.save(lost_game(rules))
    with closing(sqlite3.connect(home / "montecarlo.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        ran = cli("stats")
    assert (ran.code, ran.out) == (1, "")
    assert "locked" in ran.err


def test_a_difficulty_is_remembered_until_any_is_chosen(cli):
    assert ", hard\n" in cli("play --plain --difficulty hard").out
    assert ", hard\n" in cli("play --plain").out
    assert cli("play --plain --difficulty easy --seed 1").code == 2
    assert ", hard\n" not in cli("play --plain --difficulty any").out
    assert ", medium\n" in cli("play --plain", stdin=typed("new medium")).out


def test_a_review_is_charted_stepped_through_and_retried(cli, rules):
    moves = " ".join(map(str, lost_game(rules).moves))
    lines = "retry 1", "review", "show me", "nxt", "the win", "close", "review 9", "retry 19"
    ran = cli("play --plain --seed 42", stdin=typed(moves, *lines))
    assert_in_order(
        ran.out,
        "No: review a game first",
        "! only move   ? mistake",
        "Review: move 19 of 23, Winnable shuffles: 100% → 0%, As dealt: lost",
        "the move played: b1 J♠, c2 J♥",
        "Type previous (Back), next, jump, show me, retry or close.",
        "Dead end",
        "did you mean next?",
        "The win",
        "Review: move 19",
        "Review: move 9",
        "Left 36",
        "Left 16",
        "counts as aided",
    )
