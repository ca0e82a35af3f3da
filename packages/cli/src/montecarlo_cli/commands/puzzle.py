"""Show a puzzle, and on request its solution."""

from typing import Annotated

import typer

from montecarlo_cli.board import draw_board
from montecarlo_cli.commands.position import identity, position_facts
from montecarlo_cli.console import say
from montecarlo_cli.options import RULES, Format, FormatOption, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json, tell
from montecarlo_core import Game, find_puzzle
from montecarlo_core.display import move_name, why_loses

_Number = Annotated[str | None, typer.Option(metavar="N", help="The puzzle's number.")]


@takes({"seed": _Number} | RULES)
def puzzle(
    request: Request,
    difficulty: Annotated[
        str, typer.Option(metavar="LEVEL", help="easy, medium or hard.")
    ] = "medium",
    solution: Annotated[
        bool, typer.Option("--solution", help="Show the winning line, and why other moves lose.")
    ] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show an ending in which only one move wins.

    Examples:
      montecarlo puzzle --seed 7 --difficulty hard
      montecarlo puzzle --seed 7 --variant giza --solution
    """
    rules, level = request.rules, difficulty.strip().lower()
    found = find_puzzle(rules, request.seed_number, level)
    assert found  # only a cancelled search gives none
    position = found.position
    if found.level != level:
        tell(f"note: no {level} puzzle was found for this number; the nearest is {found.level}")
    if output_format is Format.JSON:
        facts = {"moves": [str(move) for move in found.moves], "difficulty": found.level}
        game = Game(rules, position)
        print_json(identity(rules, found.number) | position_facts(game) | facts)
        return
    moves = rules.moves(position)
    say(f"{rules.title}, puzzle {found.number}, {found.level}", "bold")
    say(draw_board(rules, position, found.moves[0].cells if solution else ()))
    say(f"Legal moves: {' '.join(map(str, moves))}")
    if not solution:
        say("Only one of them wins. --solution shows which.")
        return
    for move in moves:
        if reason := why_loses(rules, position, move, typed=True):
            say(reason.text)
    say(f"{move_name(rules, position, found.moves[0], typed=True)} wins:")
    say(" ".join(map(str, found.moves)))
