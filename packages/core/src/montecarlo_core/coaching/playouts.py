"""Random play from one position, which is how deals are rated."""

from montecarlo_core.rules.position import Position, Status
from montecarlo_core.search.engine import Engine
from montecarlo_core.search.nodes import Drand48, node_of
from montecarlo_core.search.queue_space import QueueSpace
from montecarlo_core.search.shape import shape_of


def play_randomly(engine: Engine, position: Position, count: int) -> tuple[int, int]:
    """How many of `count` games were won, and the cards that all of them left."""
    rules, below = engine.rules, Drand48(0).below
    shape, node = shape_of(engine.tables), node_of(engine.tables, position)
    queue = QueueSpace(shape, len(node.cells)) if shape.is_queue(node) else None
    wins = left = 0
    for _ in range(count):
        if engine.is_cancelled():
            break
        if queue:
            cards = queue.enter(node)
            while codes := sorted(queue.moves(cards)):  # sorted, they are in the order of `Rules`
                cards = queue.after(cards, codes[below(len(codes))])
            wins, left = wins + (not cards), left + len(cards)
        else:
            end = position
            while moves := rules.moves(end):
                end = rules.play(end, moves[below(len(moves))])
            wins, left = wins + (rules.status(end) is Status.WON), left + end.left
    return wins, left
