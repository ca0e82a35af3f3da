"""Many games at once: seeds, workers, result files and intervals."""

from montecarlo_core.batch.run import game_rows, run_games
from montecarlo_core.batch.summary import Comparison, Score, Summary
from montecarlo_core.play.computer import play_game, suggest
from montecarlo_core.strategies.player import Playthrough, RunError

__all__ = [
    "Comparison",
    "Playthrough",
    "RunError",
    "Score",
    "Summary",
    "game_rows",
    "play_game",
    "run_games",
    "suggest",
]
