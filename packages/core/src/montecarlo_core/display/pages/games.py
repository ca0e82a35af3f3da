"""The list of games, and the page that tells of one before it is dealt."""

from functools import partial

from montecarlo_core.display.about import about
from montecarlo_core.display.cards import cards_of
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.play.session.dealer import Deal
from montecarlo_core.rules.rules import Rules

_PICTURED_SEED = 1


class GameList:
    def __init__(self, navigator: Navigator) -> None:
        registry = navigator.session.registry
        games = (registry.rules(variant.name) for variant in registry.variants)
        self._pictures = {rules: cards_of(rules, rules.deal(_PICTURED_SEED)) for rules in games}

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        in_hand = navigator.session.state.rules.name.partition("+")[0]
        families: dict[str, list[Action]] = {}
        for rules, picture in self._pictures.items():
            reading = partial(navigator.open, partial(_game_page, rules))
            families.setdefault(rules.variant.family, []).append(
                offer(
                    f"game-{rules.name}",
                    rules.title,
                    starting(navigator, rules),
                    primary=rules.name == in_hand,
                    about=rules.variant.summary,
                    picture=picture,
                    aside=offer(f"rules-{rules.name}", "Rules", reading),
                )
            )
        rows = tuple(Row(family, choices=tuple(games)) for family, games in families.items())
        return Page("games", "Choose a game", rows, (navigator.closer(offer),))


def starting(navigator: Navigator, rules: Rules) -> Handler:
    return navigator.at_the_table(partial(navigator.session.new_game, Deal(rules)))


def _game_page(rules: Rules, navigator: Navigator, offer: Offers) -> Page:
    play = offer("play", "Play", starting(navigator, rules), primary=True)
    return Page("game", rules.title, about(rules), (navigator.closer(offer, "Back"), play))
