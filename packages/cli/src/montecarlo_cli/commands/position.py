"""Commands that look at one position."""

from typing import Annotated

import typer

import montecarlo_core as core
from montecarlo_cli.board import draw_board
from montecarlo_cli.console import say
from montecarlo_cli.describe import ending, heading, hint_in_words
from montecarlo_cli.options import DEAL, Effort, Format, FormatOption, MaxNodes, given, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json


def identity(game: core.Game) -> dict[str, object]:
    return {"variant": game.rules.name, "seed": game.seed}


@takes(DEAL)
def deal(request: Request, output_format: FormatOption = Format.TEXT) -> None:
    """Show a position and its legal moves.

    Examples:
      montecarlo deal --seed 42
      montecarlo deal --seed 42 --moves "c1-d1" --format json
    """
    game = request.game()
    rules, position = game.rules, game.position
    legal = [str(move) for move in rules.moves(position)]
    if output_format is Format.JSON:
        cells, cols = [card and str(card) for card in position.cells], rules.grid.cols
        facts = {
            "grid": [cells[start : start + cols] for start in range(0, len(cells), cols)],
            "stock": [str(card) for card in position.stock],
            "left": position.left,
            "legal": legal,
            "status": game.status,
        }
        print_json(identity(game) | facts)
        return
    say(heading(rules, game.seed), "bold")
    say(draw_board(rules, position))
    say(f"Legal moves: {' '.join(legal)}" if legal else ending(rules, position, len(game.moves)))


@takes(DEAL)
def hint(
    request: Request,
    fair: Annotated[bool, typer.Option("--fair", help="Do not look at the stock.")] = False,
    effort: Effort = None,
    max_nodes: MaxNodes = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show the next move.

    Examples:
      montecarlo hint --seed 42 --moves "c1-d1"
      montecarlo hint --deck my-table.txt --fair
    """
    game = request.game()
    advice = game.hint(fair=fair, **given(effort=effort, max_nodes=max_nodes))
    if output_format is Format.JSON:
        move = advice.move and str(advice.move)
        print_json(identity(game) | {"move": move, "verdict": advice.verdict})
        return
    say(heading(game.rules, game.seed), "bold")
    say(draw_board(game.rules, game.position, advice.move.cells if advice.move else ()))
    say(hint_in_words(game.rules, game.position, advice, fair))


@takes(DEAL)
def solve(
    request: Request, max_nodes: MaxNodes = None, output_format: FormatOption = Format.TEXT
) -> None:
    """Say whether a deal can be won, and how. The solver sees the stock.

    Examples:
      montecarlo solve --seed 42
      montecarlo solve --seed 7 --variant weddings --max-nodes 5000000
    """
    game = request.game()
    solution = core.solve(game.rules, game.position, **given(max_nodes=max_nodes))
    moves = [str(move) for move in solution.moves]
    if output_format is Format.JSON:
        facts = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes}
        print_json(identity(game) | facts)
        return
    searched = f"{solution.nodes:,} position{'s' * (solution.nodes != 1)} searched"
    say(f"{heading(game.rules, game.seed)}: {solution.verdict} ({searched})", "bold")
    if moves:
        say(" ".join(moves))
    if solution.verdict is core.Verdict.UNKNOWN:
        say("The budget ran out. A larger --max-nodes may decide it.")
