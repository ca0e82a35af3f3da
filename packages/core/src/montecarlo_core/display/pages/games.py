"""The list of games, and the page that tells of one before it is dealt."""

from functools import partial

from montecarlo_core.coaching.odds import odds_in_words
from montecarlo_core.common.phrases import Phrase, as_sentence, sentences
from montecarlo_core.display.about import about, byline
from montecarlo_core.display.cards import cards_of
from montecarlo_core.display.navigator import BACK, Navigator
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.pages.odds import OddsOfGames
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.plugins.mixes import base_name
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal

PLAY = Phrase.in_context("button that starts a game", "Play")
_PICTURED_SEED = 1


class GameList:
    def __init__(self, navigator: Navigator) -> None:
        registry = navigator.session.registry
        games = [registry.rules(variant.name) for variant in registry.variants]
        self._pictures = {rules: cards_of(rules, rules.deal(_PICTURED_SEED)) for rules in games}
        self._odds = OddsOfGames(navigator.session, games)

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        in_hand = base_name(navigator.session.state.rules)
        families: dict[str, list[Action]] = {}
        for rules, picture in self._pictures.items():
            reading = partial(navigator.open, partial(self._game_page, rules))
            families.setdefault(rules.variant.family, []).append(
                offer(
                    f"game-{rules.name}",
                    rules.title,
                    _starting(navigator, rules),
                    primary=rules.name == in_hand,
                    about=self._summary(rules),
                    picture=picture,
                    aside=offer(f"rules-{rules.name}", Phrase("Rules"), reading),
                )
            )
        rows = tuple(Row(family, choices=tuple(games)) for family, games in families.items())
        return Page("games", Phrase("Choose a game"), rows, (navigator.closer(offer),))

    def _summary(self, rules: Rules) -> str:
        odds = self._odds.found[rules]
        chance = as_sentence(odds_in_words(odds, short=True)) if odds else ""
        return sentences(as_sentence(rules.variant.summary), chance, byline(rules))

    def _game_page(self, rules: Rules, navigator: Navigator, offer: Offers) -> Page:
        play = offer("play", PLAY, _starting(navigator, rules), primary=True)
        rows = Row(text=sentences(byline(rules), self._odds.sentence(rules))), *about(rules)
        return Page("game", rules.title, rows, (navigator.closer(offer, BACK), play))


def _starting(navigator: Navigator, rules: Rules) -> Handler:
    return navigator.at_the_table(partial(navigator.session.new_game, Deal(rules)))
