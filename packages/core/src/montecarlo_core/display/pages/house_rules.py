"""House rules: change parts of the game in hand, and read the result before dealing it."""

from contextlib import suppress
from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.navigator import BACK, CANCEL, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.games import PLAY
from montecarlo_core.display.pages.odds import OddsOfGames
from montecarlo_core.display.values import Page, Row
from montecarlo_core.plugins.house_rules import HouseRule, house_rules
from montecarlo_core.plugins.mixes import base_name
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal

HOUSE_RULES = Phrase("House rules")
_FEW_WINNABLE = 0.5


class HouseRulesPage:
    """Nothing changes for the player until they press Play."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._session = navigator, navigator.session
        in_hand = self._session.state.rules
        self._setting = f"house_rules:{base_name(in_hand)}"
        self._shortcuts: dict[str, tuple[str, Rules]] = {}
        for key, label, name in (
            ("standard", Phrase("Standard rules"), base_name(in_hand)),
            ("last", Phrase("Your last rules"), self._session.store.settings().get(self._setting)),
        ):
            with suppress(InputError):  # a plugin's part may be gone
                self._shortcuts[key] = label, self._session.registry.rules(str(name))
        self._show(in_hand)

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        shortcuts = [
            offer(key, label, partial(self._show, rules), enabled=rules != self._rules)
            for key, (label, rules) in self._shortcuts.items()
        ]
        if (odds := self._odds.found[self._rules]) and 0 < odds.share < _FEW_WINNABLE:
            winnable = partial(self._play, winnable=True)
            shortcuts.append(offer("winnable", Phrase("Play a winnable deal"), winnable))
        changes = tuple(
            offer(
                f"rule-{rule.key}",
                rule.title,
                partial(navigator.open, partial(self._choice_page, rule)),
                value=rule.value,
            )
            for rule in self._house_rules
        )
        (heading, in_words), *_ = self._rules.explain()
        odds_line = self._odds.sentence(self._rules)
        rows = (
            Row(self._rules.title, odds_line, choices=tuple(shortcuts), columns=2),
            Row(choices=changes),
            Row(heading, in_words),
        )
        buttons = [navigator.closer(offer, CANCEL)]
        if (seed := self._session.state.seed) is not None:
            buttons.append(offer("same-seed", Phrase("Same seed"), partial(self._play, seed)))
        buttons.append(offer("play", PLAY, self._play, primary=True))
        return Page("house-rules", HOUSE_RULES, rows, tuple(buttons))

    def _show(self, rules: Rules) -> None:
        self._rules = rules
        self._house_rules = house_rules(self._session.registry, rules)
        self._odds = OddsOfGames(self._session, [rules])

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
        rows, buttons = (Row(choices=choices),), (navigator.closer(offer, BACK),)
        return Page(f"rule-{rule.key}", rule.title, rows, buttons)

    def _play(self, seed: int | None = None, winnable: bool = False) -> None:
        if self._rules.name != base_name(self._rules):
            self._session.store.set_setting(self._setting, self._rules.name)
        self._navigator.close_all()
        self._session.new_game(Deal(self._rules, seed, winnable=winnable))
