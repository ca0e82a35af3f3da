"""How often games can be won, for a page to show. A job measures what is not known yet."""

from collections.abc import Iterable, Sequence
from functools import partial

from montecarlo_core.coaching.odds import (
    Odds,
    estimate_odds,
    known_odds,
    odds_in_words,
    remember_odds,
)
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel
from montecarlo_core.session.jobs import Report
from montecarlo_core.session.session import Session
from montecarlo_core.session.state import Note


class OddsOfGames:
    """`found` has each game's odds so far. Final ones are kept, so each is measured only once."""

    def __init__(self, session: Session, games: Iterable[Rules]) -> None:
        self.found = {rules: known_odds(rules) for rules in games}
        self._faults: dict[Rules, str] = {}
        self._unknown = [rules for rules, odds in self.found.items() if not odds]
        session.cancel_job()
        if self._unknown:
            session.start_job(partial(_measure, self._unknown), on_progress=self._learn)

    def sentence(self, rules: Rules) -> str:
        if odds := self.found[rules]:
            return odds_in_words(odds)
        return self._faults.get(rules, Phrase("Working out how many can be won…"))

    def _learn(self, news: tuple[int, Odds | PolicyError, bool]) -> None:
        index, odds, is_final = news
        rules = self._unknown[index]
        if isinstance(odds, PolicyError):
            self.found[rules], self._faults[rules] = None, Note.of(odds).text
            return
        self.found[rules] = odds
        if is_final:
            remember_odds(rules, odds)  # the job may have run in another process


def _measure(games: Sequence[Rules], report: Report, cancel: Cancel) -> None:
    for index, rules in enumerate(games):
        try:
            for odds in estimate_odds(rules, cancel):
                report((index, odds, False))
        except PolicyError as error:
            report((index, error, True))
        if final := known_odds(rules):
            report((index, final, True))
