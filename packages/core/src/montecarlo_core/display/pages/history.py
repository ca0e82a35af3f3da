"""Statistics, and the page of one past game."""

from contextlib import suppress
from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.files import write_file
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.progress import puzzle_facts
from montecarlo_core.display.replay import Replay
from montecarlo_core.display.review import ReviewSteps
from montecarlo_core.display.values import Counter, Page, Row
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import deal_name, format_time
from montecarlo_core.session.jobs import Topic
from montecarlo_core.session.state import Note
from montecarlo_core.store.days import DEAL
from montecarlo_core.store.improvement import Improvement, solve_seeds
from montecarlo_core.store.statistics import PastGame, Statistics, facts_of

_RECENT_GAMES = 20


class StatisticsPage:
    def __init__(self, navigator: Navigator) -> None:
        store, rules = navigator.session.store, navigator.session.state.rules
        self._current = store.statistics(rules)
        self._others = [each for each in store.all_statistics() if each != self._current]
        self._recent = store.recent(_RECENT_GAMES)
        self._streak = navigator.streak(DEAL)
        self._puzzles = tuple(Counter(*fact) for fact in puzzle_facts(store, rules).items())
        self._improvement = Improvement(store, rules)
        if seeds := self._improvement.unsolved_seeds:
            work = partial(solve_seeds, rules, seeds)
            navigator.hand.jobs.start(Topic.PAGE, work, self._improvement.learn)
        self._titles = {rules.name: rules.title}
        for name in {each.variant for each in self._others} - {rules.name}:
            with suppress(InputError):  # its plugin may be gone
                self._titles[name] = navigator.session.registry.rules(name).title

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        recent = tuple(
            offer(
                f"past-{place}",
                _outcome(navigator, game),
                partial(navigator.open, partial(self._past_game_page, game)),
                about=self._occasion(navigator, game),
            )
            for place, game in enumerate(self._recent, 1)
        )
        is_checking = bool(self._improvement.unsolved_seeds)
        trend = "Checking which deals could be won…" if is_checking else str(self._improvement)
        rows = (
            self._totals(self._current, trend),
            self._streak.row(),
            *([Row("Puzzles", facts=self._puzzles)] if self._puzzles else []),
            Row("Recent games", "" if recent else "No finished games yet.", choices=recent),
            *map(self._totals, self._others),
        )
        return Page("statistics", "Statistics", rows, (navigator.closer(offer),))

    def _totals(self, totals: Statistics, text: str = "") -> Row:
        levels = {name.capitalize(): f"won {won} of {n}" for name, n, won in totals.levels}
        facts = tuple(Counter(*fact) for fact in (facts_of(totals) | levels).items())
        return Row(self._titles.get(totals.variant, totals.variant), text, facts=facts)

    def _occasion(self, navigator: Navigator, game: PastGame) -> str:
        day = f"{game.ended.astimezone(navigator.zone):%Y-%m-%d}"
        title = self._titles.get(game.variant, game.variant)
        return ", ".join(filter(None, (day, title, game.level)))

    def _past_game_page(self, game: PastGame, navigator: Navigator, offer: Offers) -> Page:
        def step_through(as_review: bool) -> None:
            try:
                record = Record.parse(game.record, navigator.session.registry)
            except InputError as error:
                navigator.tell("This game cannot be shown", Note.of(error).text)
            else:
                navigator.close()
                navigator.open(
                    ReviewSteps(navigator, game) if as_review else Replay(navigator, record)
                )

        choices = [
            offer("replay", "Replay", partial(step_through, False)),
            offer("review", "Review", partial(step_through, True)),
        ]
        if navigator.is_local:
            choices.append(offer("export", "Export", partial(_export, navigator, game)))
        row = Row(text=self._occasion(navigator, game), choices=tuple(choices), columns=2)
        return Page("past-game", _outcome(navigator, game), (row,), (navigator.closer(offer),))


def _outcome(navigator: Navigator, game: PastGame) -> str:
    deal = deal_name(game.seed, navigator.hand.typed)
    return f"{game.result.capitalize()} {format_time(game.seconds)}, {deal}"


def _export(navigator: Navigator, game: PastGame) -> None:
    folder = navigator.session.store.folder / "records"
    path = folder / f"game-{game.number}-{game.ended:%Y%m%d-%H%M%S}.txt"
    navigator.close()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(path, game.record, overwrite=True)
    except OSError as error:
        navigator.tell("Cannot export", f"{error.strerror}.")
    except InputError as error:
        navigator.tell("Cannot export", Note.of(error).text)
    else:
        navigator.tell("Exported", str(path))
