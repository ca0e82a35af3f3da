"""The Menu: everything that may have no button of its own on a small screen."""

from dataclasses import replace
from functools import partial

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.commands import MENU, commands
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.history import STATISTICS
from montecarlo_core.display.pages.settings import SWITCH
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.rules.position import Status

_WHILE_PLAYING = "redo restart preview watch go-back pause"
_AFTERWARDS = "undo restart review go-back"
_LONGER_LABELS = {
    "watch": Phrase("Watch solution"),
    "new": Phrase("New game"),
    "statistics": STATISTICS,
}


def menu_page(navigator: Navigator, offer: Offers) -> Page:
    state, on_the_table = navigator.session.state, Offers()
    actions = commands(navigator, state, on_the_table)
    actions["preview"] = replace(actions["preview"], value=SWITCH[state.previews_moves])

    def press(action_id: str) -> None:
        navigator.close()
        on_the_table.handlers[action_id]()

    def choices(names: str) -> tuple[Action, ...]:
        return tuple(
            offer(
                name,
                _LONGER_LABELS.get(name, each.label),
                partial(press, name),
                keys=tuple(key for key in each.keys[:1] if key != "q"),  # Q closes a page
                enabled=each.enabled,
                value=each.value,
                icon=each.icon,
            )
            for name in names.split()
            if (each := actions.get(name))
        )

    groups = {
        Phrase("This game"): choices(
            _WHILE_PLAYING if state.status is Status.PLAYING else _AFTERWARDS
        ),
        Phrase("Your games"): choices("new puzzles saved statistics"),
        Phrase.in_context("heading in the Menu", "More"): (
            *choices("settings help"),
            *navigator.extras,
            *choices("quit"),
        ),
    }
    rows = tuple(Row(heading, choices=group, columns=2) for heading, group in groups.items())
    return Page("menu", MENU, rows, (navigator.closer(offer),))
