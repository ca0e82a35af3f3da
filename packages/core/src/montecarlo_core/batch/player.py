"""Play some of a run's deals with each of its strategies, on either engine."""

import time
from collections.abc import Callable, Sequence

from montecarlo_core.batch.plan import OUTCOMES, GameColumns, Plan
from montecarlo_core.batch.seeds import Start, are_seeds
from montecarlo_core.search.engine import Engine
from montecarlo_core.strategies.builtin import kernel_game
from montecarlo_core.strategies.player import Player

Done = tuple[list[GameColumns], float]  # each strategy's games, and the seconds that all took
Worker = Callable[[Sequence[Start]], Done]


class PlanPlayer:
    """A `Worker` that plays in the calling thread. Each thread needs its own."""

    def __init__(self, plan: Plan, engine: Engine) -> None:
        self._plan, self._engine = plan, engine
        self._players = [
            Player(strategy, engine, plan.max_nodes, plan.effort) for strategy in plan.strategies
        ]

    def __call__(self, deals: Sequence[Start]) -> Done:
        start = time.perf_counter()
        return [self._play(player, deals) for player in self._players], time.perf_counter() - start

    def _play(self, player: Player, deals: Sequence[Start]) -> GameColumns:
        how, keeps_moves = kernel_game(player.strategy), self._plan.keeps_moves
        if how and self._engine.compiled and not keeps_moves and are_seeds(deals):
            played = self._engine.play_seeds(how, deals, self._plan.max_nodes)
            solved = played.nodes if how == "solve" else ()
            return GameColumns(played.outcomes, played.left, played.moves, solved)
        with player.prints_diverted():
            games, nodes = zip(*map(player.play, deals), strict=True)
        return GameColumns(
            [OUTCOMES[game.result] for game in games],
            [game.left for game in games],
            [len(game.moves) for game in games],
            nodes,
            games if keeps_moves else (),
        )
