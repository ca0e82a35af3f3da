"""The page of the player's other unfinished games."""

from functools import partial

from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.commands import SAVED_GAMES
from montecarlo_core.display.game_table import name_of_deal
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.games.wording import format_time
from montecarlo_core.session.keeper import UnfinishedGame

_REMOVE = Phrase.in_context("button that deletes a saved game", "Remove")


class SavedGames:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._session = navigator, navigator.session
        self._games = self._session.unfinished_games()

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        choices = tuple(self._choice(offer, *each) for each in enumerate(self._games, 1))
        text = Phrase("Pick one to go on with. The game on the table is kept.")
        row = Row(
            text=text if choices else Phrase("You have no other unfinished game."), choices=choices
        )
        return Page("saved", SAVED_GAMES, (row,), (navigator.closer(offer),))

    def _choice(self, offer: Offers, number: int, game: UnfinishedGame) -> Action:
        session = self._session
        deal = name_of_deal(game.seed, game.day, session.state.today, session.typed)
        name = joined(", ", [game.rules.title, deal])
        left = Phrase.counted("{count} card left", "{count} cards left", count=game.left)
        return offer(
            f"saved-{number}",
            name,
            self._navigator.at_the_table(partial(session.switch_to, game)),
            about=joined(" · ", [left, format_time(game.seconds)]),
            aside=offer(f"remove-{number}", _REMOVE, partial(self._ask_to_remove, game, name)),
        )

    def _ask_to_remove(self, game: UnfinishedGame, name: str) -> None:
        def remove() -> None:
            self._session.remove_saved(game)
            self._games = self._session.unfinished_games()
            if game in self._games:  # another window has it, as the note says
                self._navigator.tell(name, self._session.state.note.text)

        text = joined("\n", [name, Phrase("It will count as played and not won.")])
        self._navigator.ask(Phrase("Remove this saved game?"), text, _REMOVE, remove)
