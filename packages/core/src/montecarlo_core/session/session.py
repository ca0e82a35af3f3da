"""The session: everything about playing that is not drawing or reading input."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Self, TypeVar

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.game import Game, Progress, new_id
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.shuffle import check_seed
from montecarlo_core.session import puzzles, sentences
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.coach import Coach
from montecarlo_core.session.dealer import Deal, DealSearch, Found
from montecarlo_core.session.jobs import ASKED_OF_THE_COACH, Job, Jobs, Report, Topic, Work
from montecarlo_core.session.keeper import Keeper, UnfinishedGame
from montecarlo_core.session.puzzle_attempt import PuzzleAttempt
from montecarlo_core.session.report import state_of
from montecarlo_core.session.state import Mode, Note, SessionState
from montecarlo_core.store import statistics
from montecarlo_core.store.puzzle_book import OpenPuzzle, PuzzleName
from montecarlo_core.store.settings import Settings, changed, remember
from montecarlo_core.store.statistics import PastGame
from montecarlo_core.store.store import Store

T = TypeVar("T")


class Session:
    """A player at the game. A front end calls its methods, and then draws its `state`.

    It opens with `deal`, or else with the unfinished game (from its start, with `restart`), or
    else with a random deal. If that raises InputError, nothing stored has changed.

    - `settings` are changes for this session only.
    - `reconnects` is for a server, which opens a session for each connection: the game that the
      seat last saw returns, and `deal` is dealt only the first time.
    - `typed` is for a front end of typed lines: sentences name cells, and watching has no pauses.
    - `first_seed` is a newcomer's deal, for a front end that must know it beforehand.
    - `notify` hears why opening takes long.

    It has no thread or timer: see `take_jobs` and `update`. Call it from one thread.
    """

    seconds_between_saves = 5.0  # of a running clock; a move is saved at once
    _coach: Coach  # of the attempt on the table

    def __init__(
        self,
        registry: Registry,
        store: Store,
        deal: Deal | None = None,
        *,
        restart: bool = False,
        settings: Mapping[str, object] | None = None,
        reconnects: bool = False,
        typed: bool = False,
        clock: Callable[[], float] = time.monotonic,
        today: Callable[[], date] = date.today,
        notify: Callable[[str], None] = lambda text: None,
        first_seed: int | None = None,
    ) -> None:
        self.registry, self.store, self.typed, self.clock = registry, store, typed, clock
        self._keeper = Keeper(store, registry, clock, today, deal, reconnects)
        self._jobs = Jobs(self._tell_of_fault)
        self._behind_puzzle: Coach | None = None
        self._previews_moves = False
        changes = settings or {}
        changed(Settings(), **changes)  # a refusal must come before the store is touched
        saved = self._keeper.find(notify)
        self._settings = changed(Settings.load(store), **changes)
        if saved is None:
            deal = deal or Deal()
            is_new = self._keeper.has_newcomer and "level" not in (*store.settings(), *changes)
            is_new &= deal.level is None
            search = self._search_for(deal)._replace(for_newcomer=is_new, first_seed=first_seed)
            self._begin_found(deal, search, search.find(notify, lambda: False))
        elif restart:
            self._begin_again(saved)
        else:
            self._begin_saved(saved)
        if reconnects and (left_open := store.puzzles.left_open(registry)):
            self._begin_puzzle(left_open)

    # What a front end draws, and the two things that it must do in time.

    @property
    def state(self) -> SessionState:
        return state_of(self._coach, self._settings, self._previews_moves)

    def take_jobs(self) -> list[Job]:
        """Slow work that has come up. Call `run` on each, in any thread, and then `update`."""
        self._coach.volunteer(self._settings)
        return self._jobs.take()

    def update(self) -> None:
        """Take in the news of jobs, and do what the passing of time asks for."""
        self._coach.move_if_due()
        self._jobs.deliver_answers()
        self._attempt.save_clock_every(self.seconds_between_saves)

    def start_job(
        self,
        work: Work[T],
        on_result: Callable[[T], None] = lambda result: None,
        on_progress: Report = lambda progress: None,
        on_fault: Callable[[Note], None] | None = None,
    ) -> None:
        """Add the front end's own `work(report, cancel)` to the jobs, in place of its last one.

        An InputError that it raises goes to `on_fault`, or else becomes the note.
        """
        self._jobs.start(Topic.PAGE, work, on_result, on_progress, on_fault)

    def cancel_job(self) -> None:
        """Drop the work of `start_job`."""
        self._jobs.cancel(Topic.PAGE)

    # Moves. While the game is paused or being watched, each of these only ends that.

    def pick(self, cell: Cell | None) -> None:
        """Pick a card up or put it down; None puts all down. A refusal becomes the note."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.selection.pick(cell), self._previews_moves)

    def drag(self, start: Cell, end: Cell | None) -> None:
        """Drop one card on another, or with None on nothing."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.selection.join(start, end), self._previews_moves)

    def deal(self) -> None:
        """Deal from the stock, where that is a move."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.checked(Move())[0], self._previews_moves)

    def play(self, moves: Move | str) -> None:
        """Make a move, or a typed line of them: all, or none and an InputError."""
        if self._attempt.takes_input():
            self._attempt.play(*self._attempt.checked(moves))

    def preview(self, move: Move | str | None = None) -> None:
        """Show where a move's cards would land. With no move, do so for each move, or stop."""
        attempt = self._attempt
        if not attempt.takes_input():
            return
        if move is None:
            self._previews_moves = not self._previews_moves
            move = attempt.hint if self._previews_moves else None
        if move is not None:
            attempt.show_preview(attempt.checked(move)[0])

    def confirm(self) -> None:
        """Make the move that is being previewed."""
        preview = self._attempt.preview
        if self._attempt.takes_input() and preview:
            self._attempt.play(preview.move)

    def undo(self) -> None:
        if self._attempt.takes_input():
            self._attempt.undo()

    def redo(self) -> None:
        if self._attempt.takes_input():
            self._attempt.redo()

    def cancel(self) -> None:
        """End a pause, a preview, watching or the wait for a job, and put the cards down."""
        self._attempt.cancel()

    # The coach.

    def hint(self, *, fair: bool | None = None) -> None:
        """Mark a move. A `fair` hint does not see the stock; by default the setting decides."""
        self._coach.hint(self._settings.fair_hints if fair is None else fair)

    def accept_hint(self) -> None:
        """Make the move that is marked, or ask for a hint if none is."""
        if not (move := self._attempt.hint):
            self.hint()
        elif self._attempt.takes_input():
            self._attempt.play(move)

    def finish(self) -> None:
        """Play the rest, if the state `can_finish`. The win is the player's own."""
        self._coach.finish()

    def go_back(self) -> None:
        """Undo to the last position that could be won."""
        self._coach.go_back()

    def watch(self) -> None:
        """Have the computer play a win from here, once there is one and the player agrees."""
        self._coach.watch()

    def review(self, past: PastGame | None = None) -> None:
        """Judge every move of the game in hand, or of a past one, into the state's `reviewing`.

        The deal counts as aided from then on. Raises InputError if `past` cannot be replayed.
        """
        record = self._attempt.game.record
        if past is None or past.record == str(record):
            self._attempt.mark_helped()
            self._coach.review(record, None)
        else:
            record = Record.parse(past.record, self.registry)
            self.store.results.note_help(self._keeper.retried(record, past, 0))
            self._coach.review(record, past)

    def retry(self, number: int) -> None:
        """Play on from before that move of the reviewed game, counting from 1."""
        if not (reviewing := self._attempt.advice.reviewing):
            raise InputError("review a game first, and then retry one of its moves")
        record, past, review = reviewing
        if not 1 <= number <= len(record.moves):
            raise InputError(f"the game has no move {number}")

        def take_up(past: PastGame, keeps: bool) -> None:
            if self._leave_game(keeps):
                self._begin_saved(self._keeper.retried(record, past, number - 1))
                self._coach.follow_review(review, number)

        if past:
            self._replace_game(partial(take_up, past))
        else:
            self._attempt.undo_to(number - 1)
            self._coach.follow_review(review, number)

    # The clock.

    def pause(self) -> None:
        """Hide the cards and stop the clock, until `cancel`. A pause is saved with the game."""
        self._attempt.pause()

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        """Stop the clock while the game is out of sight, as it has been for `unseen_seconds`."""
        self._attempt.step_away(unseen_seconds)

    def come_back(self) -> None:
        """The game is in sight again."""
        self._attempt.come_back()

    # The game's life.

    def new_game(self, deal: Deal | None = None) -> None:
        """Give this game up, with the player's consent, for another deal.

        A seed or a day that was begun before resumes instead, and the game in hand is kept.
        """
        deal = self._with_rules(deal or Deal())
        self.leave_puzzle()
        is_named = self._keeper.day_of(deal) or deal.seed is not None
        if not (is_named and self._go_on_with(deal, self._attempt.game.in_progress)):
            self._replace_game(partial(self._look_for, deal))

    def visit(self, deal: Deal) -> None:
        """Go to the deal of a link, which resumes if it was begun. The game in hand is kept."""
        deal = self._with_rules(deal)
        self.leave_puzzle()
        if not self._go_on_with(deal, may_stay=True):
            self._look_for(deal, keeps=True)

    def restart(self, rules: Rules | None = None) -> None:
        """Give this attempt up, with consent, and begin its seed again, also under other rules."""
        attempt, game = self._attempt, self._attempt.game
        attempt.check_open()
        if attempt.puzzle:
            game.restart()
            self._begin_puzzle(OpenPuzzle(game.record, attempt.puzzle, game.progress))
        elif rules is None or rules == game.rules:
            self._replace_game(lambda keeps: self._begin_again(game), can_keep=False)
        elif game.seed is None:
            attempt.note = sentences.NO_SEED
        else:
            self._replace_game(partial(self._look_for, Deal(rules, game.seed)))

    def unfinished_games(self) -> tuple[UnfinishedGame, ...]:
        """The player's other games in progress, the latest first."""
        return self._keeper.unfinished()

    def switch_to(self, game: UnfinishedGame) -> None:
        """Go on with one of the `unfinished_games`. The game in hand is kept."""
        self.leave_puzzle()
        if not (taken := self._take(game)):
            return
        if self._leave_game(keeps=True):
            self._begin_saved(taken)
        else:
            self.store.saves.release(taken)

    def remove_saved(self, game: UnfinishedGame) -> None:
        """Give one of the `unfinished_games` up, without asking."""
        if taken := self._take(game):
            self.store.leave(taken)

    def reset_statistics(self) -> None:
        """Forget every counted game and puzzle, without asking. Days and mistakes are kept."""
        self.leave_puzzle()
        self.store.results.forget()
        self._attempt.read_results()

    def answer(self, yes: bool) -> None:
        """Answer the state's `question`."""
        self._attempt.answer(yes)

    def keep_for_later(self) -> None:
        """Answer a question that `can_keep` by going on, with this game in `unfinished_games`."""
        self._attempt.keep_for_later()

    def change_setting(self, name: str, value: object) -> None:
        """Change and store one of the `Settings`."""
        self._settings = remember(self.store, self._settings, name, value)
        self._coach.forget_outlook()
        self._attempt.read_results()

    def quit(self) -> None:
        """Close the session, but ask first if that would lose the game."""
        self._attempt.save()
        in_progress = self._game_in_hand.in_progress
        if (in_progress or self.store.results.has_unwritten) and self.store.problem:
            self._attempt.ask(sentences.quit_unsaved(self.store.problem, in_progress), self.close)
        else:
            self.close()

    def close(self) -> None:
        """Save the game, and let other windows resume it."""
        if self._attempt.mode is not Mode.CLOSED:
            self._jobs.cancel(*Topic)
            self._attempt.enter(Mode.CLOSED)
            self._keeper.put_away(self._game_in_hand)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Puzzles. The state is then the puzzle's, and the game in hand waits.

    def puzzle(
        self,
        number: int | None = None,
        *,
        level: str | None = None,
        daily: bool = False,
        rules: Rules | None = None,
        day: date | None = None,
    ) -> None:
        """Bring a puzzle to the table: a `number`, the `daily` one, a past `day`'s, or the next.

        Without a `level` it has `puzzle_level`, and every second one is a mistake of the
        player's own. If there is none, the note says why.
        """
        self._attempt.check_open()
        changed(Settings(), puzzle_level=level or "")
        rules, shown = rules or self._attempt.game.rules, self._attempt.puzzle
        if day := self._keeper.day_of(Deal(daily=daily, day=day)):
            if number is not None or level:
                raise InputError("a day's puzzle has its own number and level")
            name = puzzles.daily(day)
        elif number is not None:
            name = PuzzleName(level or self.puzzle_level(rules), check_seed(number))
        elif not level and shown != PuzzleName() and self.open_mistake(rules):
            return
        else:
            results = self.store.puzzles.results(rules)
            skipped = None if self._attempt.game.progress.day else shown
            name = puzzles.next_of(level or self.puzzle_level(rules), results, skipped)
        if shown != name or self._attempt.game.rules != rules:
            self._jobs.cancel(*ASKED_OF_THE_COACH)
            self._jobs.start(Topic.DEAL, partial(puzzles.find, rules, name), self._begin_puzzle)

    def puzzle_level(self, rules: Rules | None = None) -> str:
        """The level of the next puzzle: that of the settings, or else the one that is earned."""
        results = self.store.puzzles.results(rules or self._attempt.game.rules)
        return self._settings.puzzle_level or puzzles.level_earned(results)

    def open_mistake(self, rules: Rules | None = None) -> bool:
        """Set a mistake of the player's own as a puzzle. False if none is waiting.

        It is the one that has waited longest, unless the game on the table is `kept_as_puzzle`.
        """
        self._attempt.check_open()
        waiting = self.store.puzzles.mistakes(rules or self._attempt.game.rules)
        for text in sorted(waiting, key=lambda text: text != self._attempt.advice.mistake):
            with suppress(InputError):  # it was made under a name that is gone
                record = Record.parse(text, self.registry)
                self._begin_puzzle(OpenPuzzle(record, PuzzleName(), Progress(new_id())))
                return True
        return False

    def leave_puzzle(self) -> None:
        """Go back to the game in hand. Every call that changes games does this first."""
        self._attempt.check_open()
        if self._behind_puzzle:
            self._jobs.cancel(*Topic)
            self.store.puzzles.close()
            self._coach, self._behind_puzzle = self._behind_puzzle, None
            self._attempt.steps = ()  # they have been shown
            self._attempt.read_results()
            self._attempt.come_back()

    # How one game takes the place of another.

    @property
    def _attempt(self) -> Attempt:
        return self._coach.attempt

    @property
    def _game_in_hand(self) -> Game:
        return (self._behind_puzzle or self._coach).attempt.game

    def _tell_of_fault(self, note: Note) -> None:
        self._attempt.note = note

    def _with_rules(self, deal: Deal) -> Deal:
        return replace(deal, rules=deal.rules or self._attempt.game.rules)

    def _take(self, game: UnfinishedGame) -> Game | None:
        try:
            return self._keeper.take(game)
        except InputError as error:
            self._attempt.note = Note.of(error)
            return None

    def _go_on_with(self, deal: Deal, may_stay: bool) -> bool:
        """Stay at this deal or resume it. False if it is neither on the table nor kept."""
        if may_stay and self._keeper.is_of_deal(self._attempt.game, deal):
            return True
        if begun := self._keeper.unfinished(deal):
            self.switch_to(begun[0])
        return bool(begun)

    def _replace_game(self, action: Callable[[bool], None], can_keep: bool = True) -> None:
        """Ask first if a game is at stake. `action` is told whether to keep it for later."""
        self.leave_puzzle()
        attempt = self._attempt
        if attempt.game.in_progress and attempt.result != statistics.WON:
            question = sentences.give_up(attempt.result)._replace(can_keep=can_keep)
            attempt.ask(question, partial(action, False), partial(action, True))
        else:
            action(False)

    def _leave_game(self, keeps: bool) -> bool:
        """Give the game in hand up, or keep it. False if it must stay, since it cannot be saved."""
        game = self._attempt.game
        if not (keeps and game.in_progress):
            self.store.leave(game)
            return True
        self._keeper.put_away(game)
        if self.store.problem:
            self._attempt.note = sentences.CANNOT_KEEP
        return not self.store.problem

    def _search_for(self, deal: Deal) -> DealSearch:
        game, settings = deal.game, self._settings
        rules = game.rules if game else deal.rules or self._rules_chosen_last()
        position = None if deal.seed is None else rules.deal(deal.seed)
        return DealSearch(
            rules,
            position=game.position if game else position,
            seed=game.seed if game else deal.seed,
            day=self._keeper.day_of(deal),
            level=settings.level if deal.level is None else deal.level,
            must_win=deal.winnable,
            prefers_win=settings.winnable_only,
            clock=self.clock,
        )

    def _rules_chosen_last(self) -> Rules:
        with suppress(InputError):  # its plugin may be gone
            return self.registry.rules(self._settings.variant or None)
        return self.registry.rules()

    def _look_for(self, deal: Deal, keeps: bool) -> None:
        attempt, search = self._attempt, self._search_for(deal)

        def say(text: str) -> None:
            attempt.note = Note(text)

        def begin(found: Found) -> None:
            if not self._leave_game(keeps):
                return
            if search.rules.name != attempt.game.rules.name:
                self.change_setting("variant", search.rules.name)
            self._begin_found(deal, search, found)
            if attempt.mode is Mode.WAITING:
                self.step_away()

        if not (keeps and attempt.mode is Mode.PAUSED):  # a game that is kept keeps its pause
            attempt.cancel()
        self._jobs.start(Topic.DEAL, search.find, begin, say)

    def _begin_found(self, deal: Deal, search: DealSearch, found: Found) -> None:
        game = deal.game or Game(search.rules, found.seed or 0, clock=self.clock)
        progress = game.progress
        progress.disposable, progress.level = True, found.level or progress.level
        progress.guided = found.guided
        if search.day:
            progress.day, progress.late = search.day.isoformat(), search.day < self._keeper.today()
        if deal.level is not None:
            self._settings = remember(self.store, self._settings, "level", deal.level)
        self._begin(game)
        self._attempt.note = found.note

    def _begin_saved(self, game: Game) -> None:
        was_paused = game.progress.paused
        self._begin(game)
        if was_paused:
            self.pause()
        elif game.in_progress and not self._attempt.lesson:
            self._attempt.note = sentences.RESUMED
        if game.in_progress or game.elapsed:
            game.start_clock()  # the cards show, so thinking has begun

    def _begin_again(self, game: Game) -> None:
        self.store.leave(game)
        game.restart()
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self._coach = Coach(Attempt(game, self._keeper, self._jobs, self.typed))

    def _begin_puzzle(self, puzzle: OpenPuzzle | None) -> None:
        """The game in hand waits as it is, with its clock stopped."""
        if not puzzle:
            return
        was_out_of_sight = self._attempt.mode is Mode.WAITING
        coach = Coach(PuzzleAttempt(puzzle, self._keeper, self._jobs, self.typed))
        if not self._behind_puzzle:
            self.step_away()
            self._attempt.advice.reviewing = None  # its job has been cancelled
            self._behind_puzzle = self._coach
        self._coach = coach
        if was_out_of_sight:
            self.step_away()
