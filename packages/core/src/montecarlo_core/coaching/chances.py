"""The verdicts and the chances of all the moves of a position."""

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.search.engine import Engine, Verdict
from montecarlo_core.search.plain_space import PlainSpace
from montecarlo_core.search.sampling import Sampler

# What the API calls a `chance`, in words for players. Their own chance is a good deal lower.
SHUFFLES_LABEL = Phrase("Winnable shuffles")
SHUFFLES_MEANING = Phrase(
    "Winnable shuffles: how often the game could be won if the unseen cards were shuffled "
    "and then shown. Your own chance is lower."
)

# A search must at least be able to walk to the end of the game, with some room to turn back.
_LEAST_NODES_PER_CARD = 4
_QUICK_TRY_DIVISOR = 10


def sampler_for(engine: Engine, view: View, nodes_per_search: int) -> Sampler:
    """Its shuffles are not those of `fair`, whose moves a review would otherwise flatter."""
    salt = " ".join(map(str, (*view.cells, *view.waste))).encode()
    per_card = _LEAST_NODES_PER_CARD if engine.tables.fits_kernel else 3 * PlainSpace.node_cost
    return Sampler(engine, view, max(nodes_per_search, per_card * view.left), salt)


def move_verdicts(engine: Engine, position: Position, max_nodes: int) -> dict[Move, Verdict]:
    """Whether the game can be won after each legal move.

    The position gets `max_nodes`. Then each move gets a quick try, and those that are still
    undecided share as many nodes again, so a long list of moves does not multiply the wait.
    """
    rules = engine.rules
    solution = engine.solve(position, max_nodes)
    if solution.verdict is Verdict.UNWINNABLE:
        return dict.fromkeys(rules.moves(position), Verdict.UNWINNABLE)
    verdicts = dict.fromkeys(rules.moves(position), Verdict.UNKNOWN)
    verdicts.update(dict.fromkeys(solution.moves[:1], Verdict.WINNABLE))
    for budget in (max_nodes // _QUICK_TRY_DIVISOR, max_nodes):
        undecided = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for move in undecided:
            after = rules.play(position, move)
            verdicts[move] = engine.solve(after, budget // len(undecided)).verdict
    return verdicts
