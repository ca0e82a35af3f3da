"""What the bundled front ends draw, and the presenter that works it out from a session.

This is shared by the packages of this project. It is not part of the public API.
"""

from montecarlo_core.common.files import write_file
from montecarlo_core.display.about import about
from montecarlo_core.display.presenter import Presenter
from montecarlo_core.display.values import (
    Action,
    Cards,
    Chart,
    ChartPoint,
    Counter,
    Day,
    Entry,
    Flight,
    Highlight,
    Look,
    Message,
    Motion,
    Page,
    Priority,
    Row,
    Screen,
    Spot,
    Table,
)
from montecarlo_core.notation.counts import counts_line
from montecarlo_core.notation.naming import move_name
from montecarlo_core.notation.seeds import seed_note
from montecarlo_core.play.odds import known_odds, odds_in_words
from montecarlo_core.play.store.backups import check_store
from montecarlo_core.play.store.database import FILE_NAME as STORE_FILE_NAME
from montecarlo_core.plugins.mixes import parts_of
from montecarlo_core.strategies.builtin import SOLVER

__all__ = [
    "SOLVER",
    "STORE_FILE_NAME",
    "Action",
    "Cards",
    "Chart",
    "ChartPoint",
    "Counter",
    "Day",
    "Entry",
    "Flight",
    "Highlight",
    "Look",
    "Message",
    "Motion",
    "Page",
    "Presenter",
    "Priority",
    "Row",
    "Screen",
    "Spot",
    "Table",
    "about",
    "check_store",
    "counts_line",
    "known_odds",
    "move_name",
    "odds_in_words",
    "parts_of",
    "seed_note",
    "write_file",
]
