"""Plays what the player did on the page's pictures while Python was starting."""

from collections.abc import Callable, Sequence
from typing import Any

from montecarlo_core import Tone
from montecarlo_core.display import Presenter, Screen


def catch_up(
    presenter: Presenter,
    played: Sequence[Sequence[Any]],
    pending: Sequence[Sequence[Any]],
    run: Callable[..., None],
) -> None:
    """The page has shown the outcome of the commands that are `played`, but not of the rest.

    So each `pending` tap is aimed at a card of one picture, and must follow that card if a move
    has shifted it. They end where the player would have done otherwise: at a card that is gone,
    at a refusal on a table that they never saw, or at a page.
    """
    screen = presenter.screen
    for command in played:
        run(*command)
        screen = presenter.screen  # it numbers the motions that it has shown, as in the recording
    seen = _cards(screen)
    for name, *arguments in pending:
        cards = _cards(screen)
        if screen.page or (cards != seen and screen.table.note.tone == Tone.BAD):
            return
        if name in ("pick", "drag"):
            places = [_places_now(spot, seen, cards) for spot in arguments]
            if any(len(found) != 1 for found in places):
                return
            arguments = [found[0] for found in places]
        run(name, *arguments)
        screen = presenter.screen


def _cards(screen: Screen) -> dict[str, str | None]:
    cards = screen.table.cards
    return {spot.id: spot.card for spot in (*cards.places, cards.stock, cards.waste) if spot}


def _places_now(spot: str, seen: dict[str, str | None], now: dict[str, str | None]) -> list[str]:
    """Where the card that was seen at `spot` may be. With two decks, that can be two places."""
    if (card := seen.get(spot)) is None or now == seen:
        return [spot]
    return [place for place in now if now[place] == card]
