"""Many games at once: seeds, workers, result files and intervals."""

from montecarlo_core.batch.plan import Playthrough, RunError
from montecarlo_core.batch.player import play_game
from montecarlo_core.batch.run import game_rows, run_games
from montecarlo_core.batch.suggestions import suggest
from montecarlo_core.batch.summary import Comparison, Score, Summary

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
