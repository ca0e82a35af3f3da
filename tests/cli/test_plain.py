from datetime import date

from montecarlo_core import pick_seed
from support.games import lost_game, winning_line


def typed(*lines):
    return "".join(f"{line}\n" for line in lines).encode()


def test_a_typed_game_is_won_and_counted(cli, store, rules):
    ran = cli("play --plain --seed 42", stdin=typed(*winning_line(rules, 42)))
    assert "The game is won in 26 moves." in ran.out
    assert store.statistics(rules).won == 1


def test_a_session_reads_well(cli, store, snapshot):
    store.set_setting("show_clock", False)
    lines = typed(
        "a1-b1", "moves", "preview c1-d1", "D1-C1", "hint", "undp", "undo", "stats", "help"
    )
    assert cli("play --plain --ascii --seed 42", stdin=lines).out == snapshot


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


def test_after_a_loss_one_can_go_back_and_watch(cli, store, rules):
    ran = cli(
        "play --plain --seed 42", stdin=typed(*lost_game(rules).moves, "back", "watch", "yes")
    )
    assert "was winnable until move" in ran.out
    assert "The game is won" in ran.out
    assert [game.result for game in store.recent()] == ["watched"]


def test_moves_from_the_command_line_earn_no_win(cli, store, rules):
    cli("play --plain --seed 42 --moves", " ".join(map(str, winning_line(rules, 42))))
    assert store.statistics(rules).best is None


def test_a_store_that_cannot_be_written_is_reported_and_play_goes_on(cli, home):
    home.write_text("not a folder")
    ran = cli("play --plain --seed 42", stdin=typed("c1-d1"))
    assert "Left 50" in ran.out
    assert "Not saving" in ran.err
