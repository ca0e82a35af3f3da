"""A round of samples, for tests that compare engines."""

from montecarlo_core.search.nodes import encode_move, node_of_view


def sample(engine, view, moves, max_nodes, seed):
    codes = [encode_move(engine.tables, move) for move in moves]
    node = node_of_view(engine.tables, view)
    return engine.search_orders(node, len(view.unseen), codes, max_nodes, seed)
