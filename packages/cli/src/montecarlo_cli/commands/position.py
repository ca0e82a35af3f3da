"""Commands that look at one position."""

import montecarlo_core as core
from montecarlo_cli.board import draw_board
from montecarlo_cli.console import say
from montecarlo_cli.describe import ending, heading, hint_in_words
from montecarlo_cli.options import (
    DEAL,
    Effort,
    Fair,
    Format,
    FormatOption,
    MaxNodes,
    StrategyName,
    given,
    takes,
)
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json


def identity(rules: core.Rules, seed: int | None) -> dict[str, object]:
    return {"variant": rules.name, "seed": seed}


def position_facts(game: core.Game) -> dict[str, object]:
    """A position as JSON, which `--deck` reads back."""
    rules, position = game.rules, game.position
    rows, cols = range(rules.layout.rows), range(rules.layout.cols)
    by_cell = dict(zip(rules.layout.cells, position.cells, strict=True))
    cards = [[by_cell.get(core.Cell(row, col)) for col in cols] for row in rows]
    facts: dict[str, object] = {
        "grid": [[card and str(card) for card in row] for row in cards],
        "stock": [str(card) for card in position.stock],
        "left": position.left,
        "legal": [str(move) for move in rules.moves(position)],
        "status": game.status,
    }
    if rules.variant.passes:
        facts |= {"waste": [str(card) for card in position.waste], "redeals": position.redeals}
    if rules.variant.covered == "face-down":
        facts["face_down"] = [str(cell) for cell in rules.face_down(position)]
    return facts


def deal_of(game: core.Game) -> int | core.Position:
    """The seed where it can stand for the position, since it also seeds a strategy."""
    return game.position if game.seed is None or game.moves else game.seed


def what_is_known(request: Request, fair: bool) -> tuple[core.Position | core.View, int | None]:
    """The position and its seed. If `fair`, only a view of it, which a partial deck gives too."""
    return request.view() if fair else request.game().position, request.known_seed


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
        print_json(identity(game.rules, game.seed) | position_facts(game))
        return
    say(heading(rules, game.seed), "bold")
    say(draw_board(rules, position))
    say(f"Legal moves: {' '.join(legal)}" if legal else ending(rules, position, len(game.moves)))


@takes(DEAL)
def hint(
    request: Request,
    fair: Fair = False,
    strategy: StrategyName = None,
    effort: Effort = None,
    max_nodes: MaxNodes = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show the next move.

    Examples:
      montecarlo hint --seed 42 --moves "c1-d1"
      montecarlo hint --seed 42 --strategy first
      montecarlo hint --deck my-table.txt --fair
    """
    rules = request.rules
    player = request.registry.strategy(strategy or ("fair" if fair else "solver"))
    if fair and player.sees_stock:
        raise core.InputError(f"--fair cannot go with '{player.name}', which sees the stock")
    position, seed = what_is_known(request, fair=not player.sees_stock)
    budget = given(effort=effort, max_nodes=max_nodes)
    advice = core.suggest(rules, position, player, seed=seed or 0, **budget)
    if output_format is Format.JSON:
        move = advice.move and str(advice.move)
        print_json(identity(rules, seed) | {"move": move, "verdict": advice.verdict})
        return
    say(heading(rules, seed), "bold")
    say(draw_board(rules, position, advice.move.cells if advice.move else ()))
    say(hint_in_words(rules, position, advice, player))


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
        print_json(identity(game.rules, game.seed) | facts)
        return
    searched = f"{solution.nodes:,} node{'s' * (solution.nodes != 1)} searched"
    say(f"{heading(game.rules, game.seed)}: {solution.verdict} ({searched})", "bold")
    if moves:
        say(" ".join(moves))
    if solution.verdict is core.Verdict.UNKNOWN:
        say("The budget ran out. A larger --max-nodes may decide it.")
