"""Judge every legal move of a position."""

from typing import Annotated

import typer

import montecarlo_core as core
from montecarlo_cli.board import draw_board
from montecarlo_cli.commands.position import identity, what_is_known
from montecarlo_cli.console import say, show_table
from montecarlo_cli.describe import heading
from montecarlo_cli.options import (
    DEAL,
    EngineChoice,
    Fair,
    Format,
    FormatOption,
    MaxNodes,
    given,
    takes,
)
from montecarlo_cli.progress import waiting
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json


@takes(DEAL)
def analyse(
    request: Request,
    fair: Fair = False,
    effort: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Thousands of positions to spend on the shuffles.",
            show_default="200",
        ),
    ] = None,
    max_nodes: MaxNodes = None,
    engine: Annotated[
        EngineChoice, typer.Option(help="All give the same results.")
    ] = EngineChoice.AUTO,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Give every legal move its verdict and its winnable shuffles, best first. Also `analyze`.

    Winnable shuffles: how often the game could be won if the unseen cards were shuffled and shown.

    Examples:
      montecarlo analyse --seed 42 --moves "c1-d1"
      montecarlo analyse --deck visible-cards.txt
    """
    rules = request.rules
    position, seed = what_is_known(request, fair or not request.knows_stock)
    budget = given(effort=effort, max_nodes=max_nodes)
    with waiting("Measuring the levels of these rules") as progress:
        analysis = core.analyse(rules, position, engine=engine.value, progress=progress, **budget)
    if output_format is Format.JSON:
        print_json(identity(rules, seed) | _facts(analysis))
        return
    say(heading(rules, seed), "bold")
    say(draw_board(rules, position, analysis.moves[0].move.cells if analysis.moves else ()))
    show_table(analysis)


def _facts(analysis: core.Analysis) -> dict[str, object]:
    moves = [
        {
            "move": str(each.move),
            "verdict": each.verdict,
            "chance": each.chance,
            "undecided": each.undecided,
        }
        for each in analysis.moves
    ]
    return {
        "verdict": analysis.verdict,
        "difficulty": analysis.difficulty,
        "moves": moves,
        "samples": analysis.samples,
    }
