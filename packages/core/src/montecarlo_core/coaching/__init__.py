"""Coaching: a deal's level, the analysis of a position, the review of a game, and puzzles."""

from montecarlo_core.coaching.analysis import Analysis, MoveAnalysis, analyse
from montecarlo_core.coaching.levels import Difficulty, difficulty
from montecarlo_core.coaching.puzzles import Puzzle, find_puzzle
from montecarlo_core.coaching.review import GameReview, review_game
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove

__all__ = [
    "Analysis",
    "Difficulty",
    "GameReview",
    "Mark",
    "MoveAnalysis",
    "Puzzle",
    "ReviewedMove",
    "analyse",
    "difficulty",
    "find_puzzle",
    "review_game",
]
