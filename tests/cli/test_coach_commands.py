"""`puzzle`, and what `replay --hints` says of a lost game."""

from montecarlo_core import Move, Status, find_puzzle
from support.brute_force import after_line


def test_a_puzzle_as_json_has_the_keys_of_a_deal_and_a_winning_line(cli, rules):
    facts = cli("puzzle --seed 7 --difficulty easy --format json").json
    assert set(facts) == {*cli("deal --format json").json, "moves", "difficulty"}
    position = find_puzzle(rules, 7, "easy").position
    assert [card for row in facts["grid"] for card in row] == [c and str(c) for c in position.cells]
    assert (facts["seed"], facts["stock"], facts["difficulty"]) == (7, [], "easy")
    end = after_line(rules, position, map(Move.parse, facts["moves"]))
    assert rules.status(end) is Status.WON


def test_a_puzzle_as_text_keeps_its_solution_until_asked(cli, rules):
    puzzle = find_puzzle(rules, 7, "easy")
    line = " ".join(map(str, puzzle.moves))
    assert line not in cli("puzzle --seed 7 --difficulty easy").out
    solved = cli("puzzle --seed 7 --difficulty Easy --solution").out
    assert line in solved
    assert solved.count(" loses. ") == len(rules.moves(puzzle.position)) - 1


def test_rules_without_puzzles_and_unknown_levels_are_refused(cli):
    for options, cause in ("--variant tens", "Tens has no puzzles"), ("--difficulty x", "or hard"):
        ran = cli(f"puzzle {options}")
        assert (ran.code, cause in ran.err) == (2, True)


def test_replay_gives_the_reason_for_the_move_that_lost(cli):
    facts = cli("replay --seed 11 --strategy first --hints --format json").json
    first, loss = facts["review"][0], facts["review"][facts["losing_move"] - 1]
    assert loss["reason"] == (
        "Playing 2♦ 2♠ loses. After it, you are stuck within 3 moves, whatever you play."
    )
    assert (loss["ends_within"], "KS" in loss["stranded"]) == (3, True)
    assert (loss["dead_end"][0], loss["winning_line"][0]) == ("b3-c4", loss["better"])
    assert (first["reason"], first["ends_within"], first["stranded"]) == (None, None, None)
