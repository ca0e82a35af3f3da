"""Choose the next game."""

from montecarlo_core import Deal, Rules, Session, SessionState, Settings
from montecarlo_textual_ui.dialogs.base import Dialog
from montecarlo_textual_ui.dialogs.seed import SeedDialog
from montecarlo_textual_ui.dialogs.unfinished import UnfinishedDialog
from montecarlo_textual_ui.dialogs.variants import VariantsDialog
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows


class NewGameDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        self._rules = session.state.rules
        self._variant = Tile("", self._choose_variant)
        self._winnable = Tile("", self._switch_winnable)
        self._level = Tile("", self._step_level)
        deals = rows(
            Tile("Random deal", self.closing(self._deal), main=True),
            Tile("Today's deal", self.closing(lambda: self._deal(daily=True))),
            Tile("Enter a seed", self.closing(self._ask_for_seed)),
            Tile("Restart deal", self.closing(self._restart)),
        )
        saved = Tile("Saved games", self.closing(self._list_unfinished))
        body = [*rows(self._variant, self._level, self._winnable, of=1), *deals]
        super().__init__(session, surroundings, "New game", body, [saved], close="Cancel")

    def show(self, state: SessionState) -> None:
        self._variant.relabel(f"Variant: {self._rules.title}")
        self._level.relabel(f"Level: {state.settings.level or 'any'}")
        # A deal has a level only if it can be won.
        switch = "on" if state.settings.winnable_only or state.settings.level else "off"
        self._winnable.relabel(f"Winnable deals only: {switch}")

    def _choose_variant(self) -> None:
        self.open(VariantsDialog(self.session, self.surroundings, self._rules, self._use_variant))

    def _use_variant(self, rules: Rules) -> None:
        self._rules = rules
        self.focus_main()

    def _step_level(self) -> None:
        levels = ["", *Settings.LEVELS, ""]
        following = levels[levels.index(self.session.state.settings.level) + 1]
        self.session.change_setting("level", following)

    def _switch_winnable(self) -> None:
        settings = self.session.state.settings
        self.session.change_setting("winnable_only", not (settings.winnable_only or settings.level))
        if settings.level:
            self.session.change_setting("level", "")

    def _deal(self, seed: int | None = None, daily: bool = False) -> None:
        self.session.new_game(Deal(self._rules, seed, daily))

    def _ask_for_seed(self) -> None:
        self.open(SeedDialog(self.session, self.surroundings, self._deal))

    def _list_unfinished(self) -> None:
        self.open(UnfinishedDialog(self.session, self.surroundings))

    def _restart(self) -> None:
        self.session.restart(self._rules)
