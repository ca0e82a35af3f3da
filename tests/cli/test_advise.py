import re
import signal
import subprocess
from pathlib import Path

import pytest

from montecarlo_core import WASTE, RealGame, suggest
from support.command import start_process

GRID = "5S JS KS KD AS\nAD 4C TS 4D 2H\n7S 6C 8S QH 5H\n7H JC JD QS 3C\n3S 9C 5C AC JH\n"


@pytest.fixture
def advise(cli):
    return lambda typed, *more: cli("advise --effort 1", *map(str, more), stdin=typed.encode())


@pytest.mark.parametrize(
    ("name", "seed"),
    [("simple-tens", 1), ("classic+grid=3x3", 42), ("pyramid+passes=1+stock=face-down+turn=3", 2)],
)
def test_a_whole_game_is_played_by_enter_and_the_cards_that_came(
    advise, cli, registry, tmp_path, name, seed
):
    rules = registry.rules(name)
    position, game, lines = rules.deal(seed), RealGame(rules), []
    while game.awaited or game.view.moves:
        if game.awaited:
            turned = iter(position.waste[-game.awaited.count(WASTE) :])
            seen = (
                next(turned) if c == WASTE else rules.card_at(position, c) for c in game.awaited
            )
            lines.append(" ".join(card.label for card in seen))
            game = game.reveal(lines[-1])
        else:
            move = suggest(rules, game.view, "fair", effort=1).move
            position, game = rules.play(position, move), game.play(move)
            lines.append("")
    saved = tmp_path / "game.txt"
    result = advise("\n".join([*lines, "", "never read"]), "--variant", name, "--record", saved)
    assert (result.code, "No:" in result.out) == (0, False)
    assert f"The game is {rules.status(position)}" in result.out
    assert RealGame.read(saved, registry).view == rules.view(position)


def test_an_impossible_card_is_named_at_once_and_a_typo_is_undone(advise, registry, tmp_path):
    typed = f"{GRID}KS KD\n9S KS\n9S TC\nundo\n9s 10♦\na1 b1\nsave {tmp_path / 'game.txt'}\n"
    out = advise(typed).out
    assert "No: e5: KS is doubled" in out
    assert "No: 5♠ and J♠ do not match" in out
    rules = registry.rules()
    after = rules.view(rules.play(rules.deal(42), "c1-d1"))
    assert RealGame.read(tmp_path / "game.txt", registry).view == after


def test_what_is_saved_is_read_by_every_command_that_needs_no_stock(advise, cli, tmp_path):
    saved = tmp_path / "game.txt"
    typed = "5 J K K A A 4 10 4\nb2-b3\n2 7\na3 b3\n6\n"
    first = advise(typed, "--variant", "elevens", "--record", saved).out
    assert ("It ends before the last move" in first, "♠" in first) == (True, False)
    assert "Best move: " in advise("", "--deck", saved).out
    assert cli("hint --fair --format json --deck", str(saved)).json["move"] in ("a3-b3", "b3-c3")
    assert (
        len(
            cli("analyse --engine python --effort 1 --format json --deck", str(saved)).json["moves"]
        )
        == 2
    )
    for command in ("solve --deck", "hint --deck", "deal --deck", "replay"):
        result = cli(command, str(saved))
        assert (result.code, "needs the order of the stock" in result.err) == (2, True)


def test_a_queen_is_not_taken_for_quit(advise):
    assert "Type the cards at a2 b2." in advise("q\n", "--variant", "pyramid").out


def test_rows_are_not_taken_for_columns(advise):
    out = advise("JD KC 2S AH 4H 2C 6C 6H\n", "--variant", "nestor").out
    assert "No: that is 8 cards, but the next line of the layout has 6" in out


def test_no_file_is_replaced_unasked(advise, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("mine")
    assert advise(GRID, "--record", kept).code == 2
    assert "exists; choose another name" in advise(f"{GRID}save {kept}\n").out
    assert kept.read_text() == "mine"


def test_the_record_is_up_to_date_when_the_process_is_killed(registry, tmp_path):
    saved = tmp_path / "game.txt"
    arguments = ("advise", "--effort", 1, "--record", saved)
    with start_process(*arguments, stdin=subprocess.PIPE) as process:
        process.stdin.write("".join(GRID.splitlines(True)[:2]))
        process.stdin.flush()
        assert any("a3 b3" in line for line in process.stdout)
        process.send_signal(signal.SIGKILL)
    assert len(RealGame.read(saved, registry).awaited) == 15


def test_a_record_that_cannot_be_written_does_not_end_the_game(advise, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    result = advise(f"{GRID}save game.txt\n", "--record", "folder", "--overwrite")
    assert (result.code, "cannot write folder" in result.err) == (2, True)
    assert "5S JS KS" in Path("game.txt").read_text()


def test_an_odd_name_gives_a_file_or_a_message(advise, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = advise(f"{GRID}save {'x' * 300}\nsave a\0b\nsave ~tonight.txt\n")
    assert (result.code, result.out.count("No: cannot write")) == (0, 2)
    assert "5S JS KS" in Path("~tonight.txt").read_text()


def test_cards_at_the_first_question_begin_an_opening_and_say_so(advise):
    out = advise(GRID).out
    assert re.search("(?s)Has the game begun.*taken as a new game.*Left 52, stock 27", out)


def test_the_advice_says_what_its_figure_is_and_has_runners_up(advise):
    out = advise(GRID).out
    assert re.search(r"Best move: .*can win in \d+% of shuffles.*\nNext best: ", out)
    assert "Chance" not in out


def test_why_gives_the_reason_against_another_move(advise):
    out = advise("yes\n0\nKC 9C KH KS 7C\nKD 7H 9S - -\n\n\n\nwhy not KH KS\n").out
    assert re.search(r"a1-a2 \(K♣ K♦\) is the best.*\nc1-d1 \(K♥ K♠\) loses\. \w.* K♥", out)


def test_a_pyramid_under_way_asks_for_its_piles_and_is_saved(advise, registry, tmp_path):
    saved = tmp_path / "game.txt"
    typed = "y\n2\n3\n2\nQC\nAD 6H\n7S - 2C\n\n\n\n\n8S JC\ngone K\n"
    out = advise(typed, "--variant", "pyramid", "--record", saved).out
    assert "top of the waste, and then the card that now shows on top of the stock" in out
    assert ("No:" in out, "Left 10, stock 3, waste 2, pass 2 of 3" in out) == (False, True)
    assert "c3-stock" in map(str, RealGame.read(saved, registry).view.moves)


def test_a_miscount_and_an_earlier_typo_are_fixed_in_place(advise):
    *first, last = GRID.replace("AD", "JH").splitlines(True)
    typed = f"yes\n24\n{''.join(first)}{last}fix a2 AD\n{last}fix stock 25 cards\n{last}"
    out = advise(typed).out
    assert re.search("(?s)JH is doubled .also at a2.*no game can reach.*Left 50, stock 25", out)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("5S JS\nwhy\n", "no advice until you have typed the cards"),
        ("5S JS\n5S\n", "If the earlier one is wrong, correct it first"),
        ("5 5 5 5\n5\n", "If the earlier one is wrong, correct it first"),
        (f"yes\n2\n{GRID}", "Check the cards and the counts"),
    ],
)
def test_a_refusal_says_how_to_go_on(advise, typed, said):
    assert said in advise(typed).out


def test_a_pyramid_typed_base_first_is_refused(advise):
    out = advise("5c Ts Qs 9h 4s Tc 2d\nKc As Jh Qh 6d 6h\n", "--variant", "pyramid").out
    assert "No: these rows begin at the base" in out
    assert "at a4 b4 c4 d4" in advise("4 83 6q3\n", "--variant", "pyramid").out


def test_the_rules_are_named_and_a_games_name_is_taken(advise, cli):
    assert re.match("(?s)Monte Carlo.*A pair needs .*another game's name", advise("").out)
    by_argument = cli("advise pyramid").out
    assert by_argument.startswith("Pyramid")
    assert "Type the card at a1" in advise("Relaxed Pyramid\nno\n").out
    assert "did you mean" in advise("piramid\n").out.lower()


def test_a_move_that_wins_comes_with_its_line(advise):
    out = advise("yes\n0\nKC 9C KH KS 7C\nKD 7H 9S - -\n\n\n\n").out
    line = re.search("The whole line: (.*)", out)[1]
    assert "The game is won" in advise(f"yes\n0\nKC 9C KH KS 7C\nKD 7H 9S - -\n\n\n\n{line}\n").out


def test_answers_on_the_piles_outlive_a_kill_and_are_asked_again(advise, tmp_path):
    saved = tmp_path / "game.txt"
    arguments = ("advise", "--variant", "pyramid", "--record", saved)
    with start_process(*arguments, stdin=subprocess.PIPE) as process:
        process.stdin.write("yes\n2\nJC KD 3H\n")
        process.stdin.flush()
        assert any("in the waste" in line for line in process.stdout)
        process.send_signal(signal.SIGKILL)
    out = advise("\n\n5H 8S TS\nQC\nAD 6H\n7S - 2C\n\n\n\n\n", "--deck", saved).out
    assert ("No:" in out, "Left 11, stock 3, waste 3, pass 2 of 3" in out) == (False, True)
    assert "J♣" in out
