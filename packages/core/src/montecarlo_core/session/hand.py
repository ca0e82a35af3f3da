"""The game in hand, and the ways in which another takes its place."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.game import Game, progress_of
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session import sentences
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.coach import Coach
from montecarlo_core.session.dealer import Deal, DealSearch, Found
from montecarlo_core.session.jobs import Jobs, Topic
from montecarlo_core.session.keeper import Keeper, UnfinishedGame, game_of
from montecarlo_core.session.state import Mode, Note
from montecarlo_core.store import statistics
from montecarlo_core.store.settings import Settings, changed, remember
from montecarlo_core.store.store import Store


class Hand:
    """`attempt`, `coach` and `settings` exist once `open` has returned."""

    attempt: Attempt
    coach: Coach
    settings: Settings

    def __init__(
        self,
        registry: Registry,
        store: Store,
        keeper: Keeper,
        clock: Callable[[], float],
        today: Callable[[], date],
        typed: bool,
    ) -> None:
        self.registry, self.store, self.keeper = registry, store, keeper
        self.clock, self.today, self.typed = clock, today, typed
        self.jobs = Jobs()
        self._behind_puzzle: tuple[Attempt, Coach] | None = None

    def open(
        self,
        deal: Deal,
        restart: bool,
        changes: Mapping[str, object],
        notify: Callable[[str], None],
    ) -> None:
        """Take up the saved game that the keeper finds, or else `deal`."""
        changed(Settings(), **changes)  # a refusal must come before the store is touched
        saved = self.keeper.find(notify)
        self.settings = changed(Settings.load(self.store), **changes)
        if saved is None:
            is_new = self.keeper.has_newcomer and "level" not in (*self.store.settings(), *changes)
            search = self._search_for(deal, for_newcomer=is_new)
            if isinstance(found := search.find(notify, lambda: False), InputError):
                raise found
            self._begin_found(deal, search, found)
        elif restart:
            self._begin_again(saved)
        else:
            self.begin_saved(saved)

    def new_game(self, deal: Deal) -> None:
        wanted = replace(deal, rules=deal.rules or self.attempt.game.rules)
        self.replace_game(partial(self._look_for, wanted))

    def visit(self, deal: Deal, asks: bool = False) -> None:
        """Go to a deal, which resumes if it was begun before.

        The game in hand is kept, but with `asks` the player may give it up for a new deal.
        """

        def is_it(game: Game) -> bool:
            is_todays = progress_of(game).day == self.today().isoformat()
            is_that_deal = is_todays if deal.daily else deal.seed in (None, game.seed)
            return game.rules == deal.rules and is_that_deal

        self.leave_puzzle()
        # A game that has ended is shown again for its link, but dealt again for its button.
        if is_it(self.attempt.game) and not (asks and self.attempt.mode is Mode.OVER):
            return
        if begun := [listed for listed in self.keeper.unfinished() if is_it(game_of(listed))]:
            self.switch_to(begun[0])
        elif asks:
            self.new_game(deal)
        else:
            self._look_for(deal, keeps=True)

    def restart(self, rules: Rules | None) -> None:
        game = self.attempt.game
        if self.attempt.puzzle:
            self.attempt.undo_to(0)
        elif rules is None or rules == game.rules:
            self.replace_game(lambda keeps: self._begin_again(game), can_keep=False)
        elif game.seed is None:
            self.attempt.note = sentences.NO_SEED
        else:
            self.new_game(Deal(rules, game.seed))

    def switch_to(self, game: UnfinishedGame) -> None:
        self.leave_puzzle()
        try:
            taken = self.keeper.take(game)
        except InputError as error:
            self.attempt.note = Note.of(error)
            return
        if self.leave_game(keeps=True):
            self.begin_saved(taken)
        else:
            self.keeper.release(taken)

    def change_setting(self, name: str, value: object) -> None:
        self.settings = remember(self.store, self.settings, name, value)
        self.jobs.cancel(Topic.OUTLOOK)
        self.attempt.advice.outlook = self.attempt.advice.warning = None
        self.attempt.read_results()

    def quit(self) -> None:
        self.attempt.save()
        in_progress = self._game_attempt.game.in_progress
        if (in_progress or self.keeper.has_unwritten_results) and self.store.problem:
            self.attempt.ask(sentences.quit_unsaved(self.store.problem, in_progress), self.close)
        else:
            self.close()

    def close(self) -> None:
        if self.attempt.mode is not Mode.CLOSED:
            self.jobs.cancel(*Topic)
            self.attempt.enter(Mode.CLOSED)
            self.keeper.put_away(self._game_attempt.game)

    def begin_puzzle(self, puzzle: Attempt) -> None:
        """The game in hand waits as it is, with its clock stopped."""
        was_out_of_sight = self.attempt.mode is Mode.WAITING
        if not self._behind_puzzle:
            self.attempt.step_away()
            self.attempt.advice.reviewing = None  # its job has been cancelled
            self._behind_puzzle = self.attempt, self.coach
        self.attempt, self.coach = puzzle, Coach(puzzle, self.clock, self.typed)
        if was_out_of_sight:
            puzzle.step_away()

    def leave_puzzle(self) -> None:
        self.attempt.check_open()
        if self._behind_puzzle:
            self.jobs.cancel(*Topic)
            self.keeper.puzzles.close()
            (self.attempt, self.coach), self._behind_puzzle = self._behind_puzzle, None
            self.attempt.steps = ()  # they have been shown
            self.attempt.read_results()
            self.attempt.come_back()

    @property
    def _game_attempt(self) -> Attempt:
        return self._behind_puzzle[0] if self._behind_puzzle else self.attempt

    def replace_game(self, action: Callable[[bool], None], can_keep: bool = True) -> None:
        """Ask first if a game is at stake. `action` is told whether to keep it for later."""
        self.leave_puzzle()
        attempt = self.attempt
        if attempt.game.in_progress and attempt.result != statistics.WON:
            on_keep = partial(action, True) if can_keep else None
            attempt.ask(sentences.give_up(attempt.result), partial(action, False), on_keep)
        else:
            action(False)

    @property
    def can_keep_for_later(self) -> bool:
        return bool(self.attempt.question and self.attempt.on_keep)

    def keep_for_later(self) -> None:
        if self.attempt.question and (on_keep := self.attempt.on_keep):
            self.attempt.answer(False)
            on_keep()

    def leave_game(self, keeps: bool) -> bool:
        """Give the game in hand up, or keep it. False if it must stay, since it cannot be saved."""
        game = self.attempt.game
        if not (keeps and game.in_progress):
            self.keeper.give_up(game)
            return True
        self.keeper.put_away(game)
        if self.store.problem:
            self.attempt.note = sentences.CANNOT_KEEP
        return not self.store.problem

    def begin_saved(self, game: Game) -> None:
        was_paused = progress_of(game).paused
        self._begin(game)
        if was_paused:
            self.attempt.pause()
        elif game.in_progress:
            self.attempt.note = sentences.RESUMED
        if game.in_progress or game.elapsed:
            game.start_clock()  # the cards show, so thinking has begun

    def _search_for(self, deal: Deal, for_newcomer: bool = False) -> DealSearch:
        game, settings = deal.game, self.settings
        rules = game.rules if game else deal.rules or self._rules_chosen_last()
        position = None if deal.seed is None else rules.deal(deal.seed)
        return DealSearch(
            rules,
            position=game.position if game else position,
            seed=game.seed if game else deal.seed,
            day=self.today() if deal.daily else None,
            level=settings.level if deal.level is None else deal.level,
            must_win=deal.winnable,
            prefers_win=settings.winnable_only,
            for_newcomer=for_newcomer and deal.level is None,
            clock=self.clock,
        )

    def _rules_chosen_last(self) -> Rules:
        with suppress(InputError):  # its plugin may be gone
            return self.registry.rules(self.settings.variant or None)
        return self.registry.rules()

    def _look_for(self, deal: Deal, keeps: bool) -> None:
        attempt, search = self.attempt, self._search_for(deal)

        def say(text: str) -> None:
            attempt.note = Note(text)

        def begin(found: Found | InputError) -> None:
            if isinstance(found, InputError):
                attempt.note = Note.of(found)
                return
            if not self.leave_game(keeps):
                return
            if search.rules.name != attempt.game.rules.name:
                self.change_setting("variant", search.rules.name)
            self._begin_found(deal, search, found)
            if attempt.mode is Mode.WAITING:
                self.attempt.step_away()

        if not (keeps and attempt.mode is Mode.PAUSED):  # a game that is kept keeps its pause
            attempt.cancel()
        self.jobs.start(Topic.DEAL, search.find, begin, say)

    def _begin_found(self, deal: Deal, search: DealSearch, found: Found) -> None:
        game = deal.game or Game(search.rules, found.seed or 0, clock=self.clock)
        progress = progress_of(game)
        progress.disposable, progress.level = True, found.level or progress.level
        progress.day = search.day.isoformat() if search.day else None
        if deal.level is not None:
            self.settings = remember(self.store, self.settings, "level", deal.level)
        self._begin(game, found.note)

    def _begin(self, game: Game, note: Note | None = None) -> None:
        self.attempt = Attempt(game, self.keeper, self.jobs)
        self.attempt.note = note or Note()
        self.coach = Coach(self.attempt, self.clock, self.typed)

    def _begin_again(self, game: Game) -> None:
        self.keeper.give_up(game)
        game.restart()
        self._begin(game)
