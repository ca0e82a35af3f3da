"""Choose the next game."""

from montecarlo_core import Deal, Rules, Session, SessionState
from montecarlo_textual_ui.dialogs.base import Dialog
from montecarlo_textual_ui.dialogs.seed import SeedDialog
from montecarlo_textual_ui.dialogs.unfinished import UnfinishedDialog
from montecarlo_textual_ui.dialogs.variants import VariantsDialog
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows


class NewGameDialog(Dialog):
    def __init__(self, session: Session, around: Surroundings) -> None:
        self._rules = session.state.rules
        self._variant = Tile("", self._choose_variant)
        self._winnable = Tile("", self._switch_winnable)
        deals = rows(
            Tile("Random deal", self.closing(self._deal), main=True),
            Tile("Today's deal", self.closing(lambda: self._deal(daily=True))),
            Tile("Enter a seed", self.closing(self._ask_for_seed)),
            Tile("Restart deal", self.closing(self._restart)),
        )
        saved = Tile("Saved games", self.closing(self._list_unfinished))
        body = [*rows(self._variant, self._winnable, of=1), *deals]
        super().__init__(session, around, "New game", body, [saved], close="Cancel")

    def show(self, state: SessionState) -> None:
        self._variant.relabel(f"Variant: {self._rules.title}")
        switch = "on" if state.settings.winnable_only else "off"
        self._winnable.relabel(f"Winnable deals only: {switch}")

    def _choose_variant(self) -> None:
        self.open(VariantsDialog(self.session, self.around, self._rules, self._use_variant))

    def _use_variant(self, rules: Rules) -> None:
        self._rules = rules
        self.focus_main()

    def _switch_winnable(self) -> None:
        self.session.change_setting("winnable_only", not self.session.state.settings.winnable_only)

    def _deal(self, seed: int | None = None, daily: bool = False) -> None:
        self.session.new_game(Deal(self._rules, seed, daily))

    def _ask_for_seed(self) -> None:
        self.open(SeedDialog(self.session, self.around, self._deal))

    def _list_unfinished(self) -> None:
        self.open(UnfinishedDialog(self.session, self.around))

    def _restart(self) -> None:
        self.session.restart(self._rules)
