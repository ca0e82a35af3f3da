"""Many games at once: seed ranges, workers, result files and intervals."""

from montecarlo_core.batch.plan import RunError
from montecarlo_core.batch.player import Playthrough, play_game
from montecarlo_core.batch.run import run_games
from montecarlo_core.batch.summary import Comparison, Score, Summary

__all__ = ["Comparison", "Playthrough", "RunError", "Score", "Summary", "play_game", "run_games"]
