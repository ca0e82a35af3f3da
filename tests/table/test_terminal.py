"""Through a real pty, where nothing pauses between events."""

import re
import signal
import sqlite3
from contextlib import closing

import psutil

from montecarlo_core import Record
from support.command import COMMAND
from support.games import lost_game, wait_until, winning_line
from support.screen import cards_on, find, labels_of
from support.terminal import Terminal, drag, tap


def wait_for_cards(terminal, position):
    wait_until(lambda: [label for label, _ in cards_on(terminal.lines)] == labels_of(position))


def test_bursts_of_taps_and_drags_survive_kill_9(rules, store):
    line = winning_line(rules, 42)
    history = Record(rules, rules.deal(42), line).positions()

    def burst(moves):
        ends = [[places[rules.grid.index(cell)] for cell in move.cells] for move in moves]
        return "".join(drag(b, a) if i % 2 else tap(a) + tap(b) for i, (a, b) in enumerate(ends))

    with Terminal([*COMMAND, "play", "--seed", 42]) as terminal:
        wait_for_cards(terminal, history[0])
        places = [place for _, place in cards_on(terminal.lines)]
        terminal.send(burst(line[:12]))
        wait_until(lambda: re.search(r"0:0[1-9]|0:[1-5]\d", "".join(terminal.lines)), "the clock")
        terminal.send(burst(line[12:13]))
        wait_for_cards(terminal, history[13])

    with Terminal([*COMMAND, "play"]) as terminal:
        wait_for_cards(terminal, history[13])
        assert not find(terminal.lines, "0:00")
        terminal.send(tap(find(terminal.lines, "Undo")) * 3 + burst(line[10:]))
        terminal.wait_for("You won")
        terminal.send("q")
        assert terminal.exit_code() == 0
    assert (store.statistics(rules).played, store.statistics(rules).won) == (1, 1)


def test_no_key_is_lost_to_a_burst_or_a_loss_of_focus_and_the_cursor_follows(rules):
    with Terminal([*COMMAND, "play", "--seed", 7]) as terminal:
        wait_for_cards(terminal, rules.deal(7))
        focus_lost, down_to_the_seed = "\x1b[O", "\x1b[C" + "\x1b[B" * 2
        terminal.send(f"{focus_lost}n{down_to_the_seed}\r49\x7f2\r")
        wait_for_cards(terminal, rules.deal(42))
        terminal.send(tap(find(terminal.lines, "10♠")))
        wait_until(lambda: terminal.text_at_cursor.startswith("10♠]"), "the cursor")
        terminal.send("\x1b[B")
        wait_until(lambda: terminal.text_at_cursor.startswith("8♠"), "the cursor")
        terminal.send(drag(cards_on(terminal.lines)[0][1], (200, 90)) + "h")
        terminal.wait_for("keeps the deal winnable")  # though a drag ended outside the window
        terminal.send("\x03")
        assert terminal.exit_code() == 130


def test_no_frame_is_lost_when_the_terminals_cursor_moves(rules):
    moves = " ".join(map(str, lost_game(rules, 1).moves))
    with Terminal([*COMMAND, "play", "--seed", 1, "--moves", moves]) as terminal:
        terminal.wait_for("lost it")
        terminal.send("e")
        terminal.wait_for("was a mistake")
        for key, title in [("w", "Dead end"), ("q", "Review: move 21")] * 5:
            terminal.send(key)
            terminal.wait_for(title)


def test_quitting_while_a_dialog_opens_prints_no_traceback(rules):
    with Terminal([*COMMAND, "play", "--seed", 42]) as terminal:
        wait_for_cards(terminal, rules.deal(42))
        terminal.send("q???")
        assert terminal.exit_code() == 0
        assert b"Traceback" not in terminal.raw


def test_no_color_sends_no_colour_and_sixteen_colours_send_no_more(rules):
    for environment, unwanted in (
        ({"NO_COLOR": "1"}, rb"[\[;](?:[349][0-8]|10[0-7])[;m]"),
        ({"TERM": "xterm", "COLORTERM": ""}, rb"[\[;][34]8;"),
    ):
        with Terminal([*COMMAND, "play", "--seed", 42], environment=environment) as terminal:
            wait_for_cards(terminal, rules.deal(42))
            assert not re.search(unwanted, b"".join(re.findall(rb"\x1b\[[0-9;]*m", terminal.raw)))


def test_sigterm_restores_the_terminal_and_keeps_the_game(rules, registry, store):
    with Terminal([*COMMAND, "play", "--seed", 42, "--moves", "c1-d1"]) as terminal:
        terminal.wait_for("Left")
        terminal.send("h")
        terminal.wait_for("Hint:")
        terminal.process.terminate()
        assert terminal.exit_code() == 143
        assert terminal.raw.rindex(b"\x1b[?1000l") > terminal.raw.rindex(b"\x1b[?1000h")
        assert b"\x1b[?1049l" in terminal.raw
    assert store.resume(registry).position.left == 50


def test_a_stopped_table_stops_its_clock_and_repaints_when_continued(rules, home):
    def saved_seconds():
        with closing(sqlite3.connect(home / "montecarlo.db")) as connection:
            return connection.execute("SELECT seconds FROM saves").fetchone()[0]

    with Terminal([*COMMAND, "play", "--seed", 42]) as terminal:
        wait_for_cards(terminal, rules.deal(42))
        terminal.send("\x1b[C\x1b[C\r\x1b[C\r")
        wait_for_cards(terminal, after := rules.play(rules.deal(42), "c1-d1"))
        at_the_move = saved_seconds()
        terminal.process.send_signal(signal.SIGTSTP)
        process = psutil.Process(terminal.process.pid)
        wait_until(lambda: terminal.lines and process.status() == psutil.STATUS_STOPPED)
        assert saved_seconds() > at_the_move  # stepping away stops the clock, and saves it
        terminal.clear()
        terminal.process.send_signal(signal.SIGCONT)
        wait_for_cards(terminal, after)
