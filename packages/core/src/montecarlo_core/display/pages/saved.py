"""The page of the player's other unfinished games."""

from functools import partial

from montecarlo_core.display.game_table import name_of_deal
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Page, Row
from montecarlo_core.games.wording import counted, format_time
from montecarlo_core.session.keeper import game_of


class SavedGames:
    def __init__(self, navigator: Navigator) -> None:
        self._games = navigator.session.unfinished_games()

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        choices = tuple(
            offer(
                f"saved-{number}",
                f"{game.rules.title}, {name_of_deal(navigator, game_of(game))}",
                navigator.at_the_table(partial(navigator.session.switch_to, game)),
                about=f"{counted(game.left, 'card')} left, {format_time(game.seconds)}",
            )
            for number, game in enumerate(self._games, 1)
        )
        text = "Pick one to go on with. The game in hand is kept."
        row = Row(text=text if choices else "You have no other unfinished game.", choices=choices)
        return Page("saved", "Saved games", (row,), (navigator.closer(offer),))
