"""What the bundled front ends draw, and the presenter that works it out from a session.

This is shared by the packages of this project. It is not part of the public API.
"""

from montecarlo_core.display.about import about
from montecarlo_core.display.presenter import Presenter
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
    Page,
    Priority,
    Row,
    Screen,
    Spot,
    Table,
)

__all__ = [
    "Action",
    "Cards",
    "Chart",
    "ChartPoint",
    "Counter",
    "Day",
    "Flight",
    "Highlight",
    "Look",
    "Message",
    "Motion",
    "NumberField",
    "Page",
    "Presenter",
    "Priority",
    "Row",
    "Screen",
    "Spot",
    "Table",
    "about",
]
