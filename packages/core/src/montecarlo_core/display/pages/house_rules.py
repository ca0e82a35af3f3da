"""House rules: change parts of the game in hand, and read the result before dealing it."""

from contextlib import suppress
from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.games import OddsLine
from montecarlo_core.display.values import Page, Row
from montecarlo_core.plugins.house_rules import HouseRule, house_rules
from montecarlo_core.plugins.mixes import base_name
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal


class HouseRulesPage:
    """Nothing changes for the player until they press Play."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._session = navigator, navigator.session
        in_hand = self._session.state.rules
        self._setting = f"house_rules:{base_name(in_hand)}"
        self._shortcuts: dict[str, Rules] = {}
        for label, name in (
            ("Standard rules", base_name(in_hand)),
            ("Your last house rules", self._session.store.settings().get(self._setting)),
        ):
            with suppress(InputError):  # a plugin's part may be gone
                self._shortcuts[label] = self._session.registry.rules(str(name))
        self._show(in_hand)

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        changes = tuple(
            offer(
                f"rule-{rule.key}",
                f"{rule.title}: {rule.value}",
                partial(navigator.open, partial(self._choice_page, rule)),
            )
            for rule in self._house_rules
        )
        shortcuts = tuple(
            offer(label.lower().replace(" ", "-"), label, partial(self._show, rules))
            for label, rules in self._shortcuts.items()
            if rules != self._rules
        )
        (_, in_words), *_ = self._rules.explain()
        rows = (
            Row(self._rules.title, str(self._odds), choices=changes),
            Row("The rules in full", in_words, choices=shortcuts),
        )
        buttons = [navigator.closer(offer, "Cancel")]
        if (seed := self._session.state.seed) is not None:
            buttons.append(offer("same-seed", "Same seed", partial(self._play, seed)))
        buttons.append(offer("play", "Play", partial(self._play, None), primary=True))
        return Page("house-rules", "House rules", rows, tuple(buttons))

    def _show(self, rules: Rules) -> None:
        self._rules = rules
        self._house_rules = house_rules(self._session.registry, rules)
        self._odds = OddsLine(self._navigator, rules)

    def _choice_page(self, rule: HouseRule, navigator: Navigator, offer: Offers) -> Page:
        def choose(mix: str) -> None:
            navigator.close()
            self._show(self._session.registry.rules(mix))

        choices = tuple(
            offer(
                choice.mix,
                choice.label,
                partial(choose, choice.mix),
                about=choice.detail,
                primary=choice.is_current,
                chosen=choice.is_current,
            )
            for choice in rule.choices
        )
        rows, buttons = (Row(choices=choices),), (navigator.closer(offer, "Back"),)
        return Page(f"rule-{rule.key}", rule.title, rows, buttons)

    def _play(self, seed: int | None) -> None:
        if self._rules.name != base_name(self._rules):
            self._session.store.set_setting(self._setting, self._rules.name)
        self._navigator.close_all()
        self._session.new_game(Deal(self._rules, seed))
