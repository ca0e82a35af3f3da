"""Many games at once: seeds, workers, result files and intervals."""

from montecarlo_core.batch.run import game_rows, run_games, run_sweep
from montecarlo_core.batch.summary import Comparison, Score, Summary

__all__ = ["Comparison", "Score", "Summary", "game_rows", "run_games", "run_sweep"]
