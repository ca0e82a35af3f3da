"""What the bundled front ends draw and say, and the presenter that works it out from a session.

This is shared by the packages of this project. It is not part of the public API.
"""

from montecarlo_core.coaching.chances import SHUFFLES_MEANING
from montecarlo_core.coaching.measurements import measurements_of, remember_measurements
from montecarlo_core.coaching.odds import Odds, known_odds, measure_odds, odds_in_words
from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.common.errors import message_of
from montecarlo_core.common.phrases import (
    Phrase,
    as_sentence,
    capitalised,
    joined,
    labelled,
    percent,
    sentences,
    series,
)
from montecarlo_core.display.about import about
from montecarlo_core.display.double_taps import DoubleTapGuard, Tap
from montecarlo_core.display.languages import (
    ENGLISH,
    Language,
    best_language,
    language_named,
    language_tags,
)
from montecarlo_core.display.presenter import Presenter
from montecarlo_core.display.progress import progress_lines
from montecarlo_core.display.values import (
    Action,
    Cards,
    Chart,
    ChartPoint,
    Counter,
    Day,
    Flight,
    Highlight,
    Look,
    Message,
    Motion,
    NumberField,
    OwnFace,
    Page,
    Priority,
    Row,
    Screen,
    Spot,
    Table,
)
from montecarlo_core.notation.naming import move_name
from montecarlo_core.notation.seeds import seed_note
from montecarlo_core.plugins.registry import title_of
from montecarlo_core.session.first_deals import first_seed
from montecarlo_core.store.statistics import listing_of

__all__ = [
    "ENGLISH",
    "SHUFFLES_MEANING",
    "Action",
    "Cards",
    "Chart",
    "ChartPoint",
    "Counter",
    "Day",
    "DoubleTapGuard",
    "Flight",
    "Highlight",
    "Language",
    "Look",
    "Message",
    "Motion",
    "NumberField",
    "Odds",
    "OwnFace",
    "Page",
    "Phrase",
    "Presenter",
    "Priority",
    "Row",
    "Screen",
    "Spot",
    "Table",
    "Tap",
    "about",
    "as_sentence",
    "best_language",
    "capitalised",
    "first_seed",
    "joined",
    "known_odds",
    "labelled",
    "language_named",
    "language_tags",
    "listing_of",
    "measure_odds",
    "measurements_of",
    "message_of",
    "move_name",
    "odds_in_words",
    "percent",
    "progress_lines",
    "remember_measurements",
    "seed_note",
    "sentences",
    "series",
    "title_of",
    "why_loses",
]
