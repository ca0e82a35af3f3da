"""Go back to another unfinished game."""

from functools import partial

from montecarlo_core import Session, format_time
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows
from montecarlo_textual_ui.wording import deal_name


class UnfinishedDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        tiles = [
            Tile(
                f"{game.rules.title} {deal_name(game.seed)}",
                self.closing(partial(session.switch_to, game)),
                about=f"{game.left} cards left, {format_time(game.seconds)}",
            )
            for game in session.unfinished_games()
        ]
        text = "Pick one to go on with. The game in hand is kept."
        body = [paragraph(text if tiles else "You have no other unfinished game."), *rows(*tiles)]
        super().__init__(session, surroundings, "Saved games", body)
