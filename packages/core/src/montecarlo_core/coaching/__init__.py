"""Coaching: a deal's level, the analysis of a position, and the review of a game."""

from montecarlo_core.coaching.analysis import Analysis, MoveAnalysis, analyse
from montecarlo_core.coaching.levels import Difficulty, difficulty
from montecarlo_core.coaching.review import GameReview, review_game
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove

__all__ = [
    "Analysis",
    "Difficulty",
    "GameReview",
    "Mark",
    "MoveAnalysis",
    "ReviewedMove",
    "analyse",
    "difficulty",
    "review_game",
]
