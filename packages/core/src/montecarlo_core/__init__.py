"""Monte Carlo solitaire: rules, a solver, plugins, saved games and batch runs.

The names here, and `montecarlo_core.testing`, are the whole public API.
"""

from typing import TYPE_CHECKING

from montecarlo_core.coaching import (
    Analysis,
    Difficulty,
    GameReview,
    Mark,
    MoveAnalysis,
    Puzzle,
    ReviewedMove,
    analyse,
    difficulty,
    find_puzzle,
    review_game,
)
from montecarlo_core.common.errors import (
    IllegalMove,
    InputError,
    InvalidRules,
    ParseError,
    UnknownName,
)
from montecarlo_core.common.text import printable
from montecarlo_core.games.computer import play_game, suggest
from montecarlo_core.games.deals import pick_seed
from montecarlo_core.games.game import Game
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import format_time
from montecarlo_core.notation.files import read_deck
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.plugins.hooks import hookimpl
from montecarlo_core.plugins.registry import PluginReport, Registry
from montecarlo_core.real_cards.real_game import RealGame
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.cards import JOKER, STANDARD_DECK, Card, Suit
from montecarlo_core.rules.faces import Face
from montecarlo_core.rules.grid import STOCK, WASTE, Cell, Grid
from montecarlo_core.rules.layout import Layout, Place
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.policies import (
    Adjacency,
    Board,
    Fill,
    Pairing,
    Rearrange,
    Refill,
    Slide,
    Variant,
)
from montecarlo_core.rules.position import Journey, Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.hints import Hint, Review
from montecarlo_core.search.solver import Solution, Verdict, solve
from montecarlo_core.session.dealer import Deal
from montecarlo_core.session.jobs import Job
from montecarlo_core.session.keeper import UnfinishedGame
from montecarlo_core.session.session import Session
from montecarlo_core.session.state import (
    Mode,
    Note,
    Preview,
    Question,
    Reviewing,
    SessionState,
    Step,
    Tone,
)
from montecarlo_core.store.settings import Settings
from montecarlo_core.store.statistics import PastGame, Statistics
from montecarlo_core.store.store import Store
from montecarlo_core.strategies.player import Playthrough, RunError
from montecarlo_core.strategies.strategy import Strategy, StrategyContext

if TYPE_CHECKING:
    from montecarlo_core.batch import Comparison, Score, Summary, game_rows, run_games, run_sweep
else:

    def __getattr__(name):
        """Runs need processes, which a browser lacks, so their names are imported on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from montecarlo_core import batch

        return getattr(batch, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "JOKER",
    "STANDARD_DECK",
    "STOCK",
    "WASTE",
    "Adjacency",
    "Analysis",
    "Board",
    "Card",
    "Cell",
    "Comparison",
    "Deal",
    "Difficulty",
    "Face",
    "Fill",
    "Game",
    "GameReview",
    "Grid",
    "Hint",
    "IllegalMove",
    "InputError",
    "InvalidRules",
    "Job",
    "Journey",
    "Layout",
    "Mark",
    "Mode",
    "Move",
    "MoveAnalysis",
    "Note",
    "Pairing",
    "ParseError",
    "PastGame",
    "Place",
    "Playthrough",
    "PluginReport",
    "PolicyError",
    "Position",
    "Preview",
    "Puzzle",
    "Question",
    "RealGame",
    "Rearrange",
    "Record",
    "Refill",
    "Registry",
    "Review",
    "ReviewedMove",
    "Reviewing",
    "Rules",
    "RunError",
    "Score",
    "Session",
    "SessionState",
    "Settings",
    "Slide",
    "Solution",
    "Statistics",
    "Status",
    "Step",
    "Store",
    "Strategy",
    "StrategyContext",
    "Suit",
    "Summary",
    "Tone",
    "UnfinishedGame",
    "UnknownName",
    "Variant",
    "Verdict",
    "View",
    "analyse",
    "difficulty",
    "find_puzzle",
    "format_time",
    "game_rows",
    "hookimpl",
    "parse_seed",
    "pick_seed",
    "play_game",
    "printable",
    "read_deck",
    "review_game",
    "run_games",
    "run_sweep",
    "solve",
    "suggest",
]
