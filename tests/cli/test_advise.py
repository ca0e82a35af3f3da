import pytest

from montecarlo_core import RealGame, suggest

GRID = "5S JS KS KD AS\nAD 4C TS 4D 2H\n7S 6C 8S QH 5H\n7H JC JD QS 3C\n3S 9C 5C AC JH\n"


@pytest.fixture
def advise(cli):
    return lambda typed, *more: cli("advise --effort 1", *map(str, more), stdin=typed.encode())


@pytest.mark.parametrize(
    ("name", "seed"), [("simple-tens", 1), ("elevens", 42), ("classic", 42), ("pyramid", 2)]
)
def test_a_whole_game_is_played_by_enter_and_the_cards_that_came(
    advise, cli, registry, tmp_path, name, seed
):
    rules = registry.rules(name)
    position, game, lines = rules.deal(seed), RealGame(rules), []
    while game.awaited or game.view.moves:
        if game.awaited:
            lines.append(" ".join(rules.card_at(position, cell).label for cell in game.awaited))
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
    assert len(cli("analyse --format json --deck", str(saved)).json["moves"]) == 2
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
