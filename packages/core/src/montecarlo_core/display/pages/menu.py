"""The Menu: everything that may have no button of its own on a small screen."""

from functools import partial

from montecarlo_core.display.commands import commands
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Page, Row
from montecarlo_core.rules.position import Status

_WHILE_PLAYING = "redo restart preview watch go-back pause"
_AFTERWARDS = "undo restart review go-back"
_ALWAYS = "new puzzles saved statistics settings help"
_LONGER_LABELS = {"watch": "Watch solution", "new": "New game", "statistics": "Statistics"}


def menu_page(navigator: Navigator, offer: Offers) -> Page:
    state, on_the_table = navigator.session.state, Offers()
    actions = commands(navigator, state, on_the_table)
    labels = _LONGER_LABELS | {"preview": f"Preview: {'on' if state.previews_moves else 'off'}"}

    def press(action_id: str) -> None:
        navigator.close()
        on_the_table.handlers[action_id]()

    own = _WHILE_PLAYING if state.status is Status.PLAYING else _AFTERWARDS
    choices = [
        offer(name, labels.get(name, each.label), partial(press, name), enabled=each.enabled)
        for name in f"{own} {_ALWAYS} quit".split()
        if (each := actions.get(name))
    ]
    rows = (Row(choices=(*choices, *navigator.extras), columns=2),)
    return Page("menu", "Menu", rows, (navigator.closer(offer),))
