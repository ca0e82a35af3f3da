"""The list of games, and the page that tells of one before it is dealt."""

from functools import partial

from montecarlo_core.coaching.odds import Odds, estimate_odds, known_odds, odds_in_words
from montecarlo_core.display.about import about
from montecarlo_core.display.cards import cards_of
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.plugins.mixes import base_name
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.words.printing import capitalised
from montecarlo_core.search.engine import Cancel
from montecarlo_core.session.dealer import Deal
from montecarlo_core.session.jobs import Report, Topic

_PICTURED_SEED = 1


class GameList:
    def __init__(self, navigator: Navigator) -> None:
        registry = navigator.session.registry
        games = (registry.rules(variant.name) for variant in registry.variants)
        self._pictures = {rules: cards_of(rules, rules.deal(_PICTURED_SEED)) for rules in games}

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        in_hand = base_name(navigator.session.state.rules)
        families: dict[str, list[Action]] = {}
        for rules, picture in self._pictures.items():
            reading = partial(_read_about, navigator, rules)
            odds = known_odds(rules)
            families.setdefault(rules.variant.family, []).append(
                offer(
                    f"game-{rules.name}",
                    rules.title,
                    _starting(navigator, rules),
                    primary=rules.name == in_hand,
                    about=_summary(rules, odds),
                    picture=picture,
                    aside=offer(f"rules-{rules.name}", "Rules", reading),
                )
            )
        rows = tuple(Row(family, choices=tuple(games)) for family, games in families.items())
        return Page("games", "Choose a game", rows, (navigator.closer(offer),))


class OddsLine:
    """How often some rules' deals can be won, in words. A job estimates it if it is not known."""

    def __init__(self, navigator: Navigator, rules: Rules) -> None:
        self._odds, jobs = known_odds(rules), navigator.hand.jobs
        jobs.cancel(Topic.PAGE)
        if not self._odds:
            jobs.start(Topic.PAGE, partial(_report_odds, rules), on_progress=self._learn)

    def __str__(self) -> str:
        return odds_in_words(self._odds) if self._odds else "Working out how many can be won…"

    def _learn(self, odds: Odds) -> None:
        self._odds = odds


def _report_odds(rules: Rules, report: Report, cancel: Cancel) -> None:
    for odds in estimate_odds(rules, cancel):
        report(odds)


def _summary(rules: Rules, odds: Odds | None) -> str:
    summary = rules.variant.summary
    return f"{summary}. {capitalised(odds_in_words(odds, short=True))}." if odds else summary


def _starting(navigator: Navigator, rules: Rules) -> Handler:
    return navigator.at_the_table(partial(navigator.session.new_game, Deal(rules)))


def _read_about(navigator: Navigator, rules: Rules) -> None:
    def game_page(navigator: Navigator, offer: Offers) -> Page:
        play = offer("play", "Play", _starting(navigator, rules), primary=True)
        rows = Row(text=str(odds)), *about(rules)
        return Page("game", rules.title, rows, (navigator.closer(offer, "Back"), play))

    odds = OddsLine(navigator, rules)
    navigator.open(game_page)
