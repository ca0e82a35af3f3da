"""Statistics, and the page of one past game."""

from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.files import write_file
from montecarlo_core.common.phrases import Phrase, capitalised, joined
from montecarlo_core.display.commands import PUZZLES, REVIEW
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.progress import puzzle_facts
from montecarlo_core.display.replay import Replay
from montecarlo_core.display.review import ReviewSteps
from montecarlo_core.display.today import calendar_of
from montecarlo_core.display.values import Counter, Page, Row
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import DEAL, LEVEL_NAMES, date_with_year, deal_name, format_time
from montecarlo_core.plugins.registry import title_of
from montecarlo_core.session.state import Note
from montecarlo_core.store.improvement import Improvement, solve_seeds
from montecarlo_core.store.statistics import RESULT_NAMES, PastGame, Statistics, facts_of

STATISTICS = Phrase("Statistics")
_RESET = Phrase.in_context("button that clears the statistics", "Reset")
_RECENT_GAMES = 20


class StatisticsPage:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._session = navigator, navigator.session
        self._read()

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        recent = tuple(
            offer(
                f"past-{place}",
                self._outcome(game),
                partial(navigator.open, partial(self._past_game_page, game)),
                about=self._occasion(game),
            )
            for place, game in enumerate(self._recent, 1)
        )
        trend = self._improvement.sentence
        if self._improvement.unsolved_seeds:
            trend = Phrase("Checking which deals could be won…")
        none_yet = "" if recent else Phrase("No finished games yet.")
        rows = [
            self._totals(self._current, trend),
            calendar_of(navigator, offer, DEAL),
            *([Row(PUZZLES, facts=self._puzzles)] if self._puzzles else []),
            Row(Phrase("Recent games"), none_yet, choices=recent),
            *map(self._totals, self._others),
        ]
        if recent or self._puzzles:
            rows.append(Row(choices=(offer("reset", _RESET, self._ask_to_reset),)))
        return Page("statistics", STATISTICS, tuple(rows), (navigator.closer(offer),))

    def _read(self) -> None:
        store, rules = self._session.store, self._session.state.rules
        self._current = store.statistics(rules)
        self._others = [each for each in store.all_statistics() if each != self._current]
        self._recent = store.recent(_RECENT_GAMES)
        self._puzzles = tuple(puzzle_facts(store, rules))
        self._improvement = Improvement(store, rules)
        self._session.cancel_job()
        if seeds := self._improvement.unsolved_seeds:
            self._session.start_job(partial(solve_seeds, rules, seeds), self._improvement.learn)

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            self._session.reset_statistics()
            self._session.step_away()  # leaving a puzzle starts the game's clock
            self._read()

        text = Phrase(
            "The results and best times of all your games and puzzles are erased for good. "
            "Daily streaks and saved games are kept."
        )
        self._navigator.ask(Phrase("Reset the statistics?"), text, _RESET, reset)

    def _totals(self, totals: Statistics, text: str = "") -> Row:
        facts = [Counter(*fact) for fact in facts_of(totals).items()]
        for level, played, won in totals.levels:
            score = Phrase("won {won} of {played}", won=won, played=played)
            facts.append(Counter(capitalised(LEVEL_NAMES[level]), score))
        return Row(title_of(self._session.registry, totals.variant), text, facts=tuple(facts))

    def _outcome(self, game: PastGame) -> str:
        result = capitalised(RESULT_NAMES.get(game.result, game.result))
        deal = deal_name(game.seed, self._session.typed)
        return joined(", ", [joined(" ", [result, format_time(game.seconds)]), deal])

    def _occasion(self, game: PastGame) -> str:
        day = date_with_year(game.ended.astimezone(self._navigator.front_end.zone))
        title = title_of(self._session.registry, game.variant)
        return joined(", ", filter(None, (day, title, LEVEL_NAMES.get(game.level or ""))))

    def _past_game_page(self, game: PastGame, navigator: Navigator, offer: Offers) -> Page:
        def step_through(as_review: bool) -> None:
            try:
                record = Record.parse(game.record, navigator.session.registry)
            except InputError as error:
                navigator.tell(Phrase("This game cannot be shown"), Note.of(error).text)
            else:
                navigator.close()
                navigator.open(
                    ReviewSteps(navigator, game) if as_review else Replay(navigator, record)
                )

        choices = [
            offer("replay", Phrase.in_context("button", "Replay"), partial(step_through, False)),
            offer("review", REVIEW, partial(step_through, True)),
        ]
        if navigator.front_end.is_local:
            label = Phrase.in_context("button", "Export")
            choices.append(offer("export", label, partial(_export, navigator, game)))
        row = Row(text=self._occasion(game), choices=tuple(choices), columns=2)
        return Page("past-game", self._outcome(game), (row,), (navigator.closer(offer),))


def _export(navigator: Navigator, game: PastGame) -> None:
    folder = navigator.session.store.folder / "records"
    path = folder / f"game-{game.number}-{game.ended:%Y%m%d-%H%M%S}.txt"
    navigator.close()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(path, game.record, overwrite=True)
    except OSError as error:
        navigator.tell(Phrase("Cannot export"), f"{error.strerror}.")
    except InputError as error:
        navigator.tell(Phrase("Cannot export"), Note.of(error).text)
    else:
        navigator.tell(Phrase("Exported"), str(path))
