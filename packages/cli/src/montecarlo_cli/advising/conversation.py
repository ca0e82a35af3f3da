"""Take the player's lines one at a time, and say what comes next."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from montecarlo_cli.advising.questions import Question, about_the_piles, stock_size
from montecarlo_cli.advising.saving import Saver
from montecarlo_cli.board import draw_board
from montecarlo_cli.console import say
from montecarlo_cli.typed_lines import read_line
from montecarlo_core import IllegalMove, InputError, RealGame, Registry, Rules
from montecarlo_core.display.advice import RealAdvice
from montecarlo_core.display.real_cards import (
    ask_for_cards,
    is_about_cards,
    piles_so_far,
    take_cards,
    way_to_fix,
)

_HELP = """\
Type cards like AS 10h Q♦, or ranks alone where suit does not matter.
In a game whose cards have their own faces, type those.
Press Enter to play the best move, or type another: a1-b2, KS-KD, or deal.
why: the reasons for the best move.  why MOVE: what speaks against that one.
undo: take back the last line.  fix b2 7D, or fix 7H 7D: correct an earlier card.
In a game that was under way: fix stock 12 cards, fix pass 2, or gone KS KD for cards that left.
save FILE: keep what is known, for --deck.
moves: list the legal moves.  board: show the cards.  rules.  help.  quit."""
_SHORT = {"u": "undo", "q": "quit", "exit": "quit", "h": "help", "?": "help"}


class _Stage(NamedTuple):
    """How things stand after a line."""

    game: RealGame
    questions: tuple[Question, ...] = ()  # those that come before any more cards


class Conversation:
    def __init__(
        self, game: RealGame, registry: Registry, effort: int | None, saver: Saver
    ) -> None:
        # A game that was saved among the questions on its piles may not have all their answers.
        questions = about_the_piles(game.rules) if piles_so_far(game) else ()
        self._stages = [
            _Stage(game, (Question.BEGUN,) if game == RealGame(game.rules) else questions)
        ]
        self._registry, self._effort, self._saver = registry, effort, saver
        self._advice: dict[RealGame, RealAdvice] = {}
        self._commands: dict[str, Callable[[], None]] = {
            "board": self._show,
            "help": lambda: say(_HELP),
            "moves": lambda: say(self._advised().legal_moves()),
            "rules": lambda: say(self._rules.explain()[0][1]),
            "undo": self._undo,
        }
        self._commands_with_text: dict[str, Callable[[str], None]] = {
            "correct": self._fix,
            "fix": self._fix,
            "gone": lambda cards: self._fix(f"Gone: {cards}"),
            "save": saver.save_as,
            "why": lambda move: say("\n".join(self._advised().why(move.rstrip("?")))),
        }

    def run(self) -> None:
        """Go on until `quit`, Enter at the end of the game, or the end of input."""
        self._introduce()
        say("Type undo after a typo, help for more, or quit.")
        self._show()
        while (line := read_line("> ")) is not None:
            word, _, rest = line.partition(" ")
            command, word = line.lower(), word.lower().rstrip(":?")
            if not (command == "q" and self._game.awaited):  # then it is a queen
                command = _SHORT.get(command, command)
            is_over = not self._game.awaited and not self._game.view.moves
            if command == "quit" or (is_over and not line):
                return
            try:
                if word in self._commands_with_text:
                    self._commands_with_text[word](rest)
                else:
                    self._commands.get(command, lambda: self._take(line))()
            except InputError as error:
                say(f"No: {error}", "red")
                if not self._stages[-1].questions and (way := way_to_fix(error)):
                    say(way)
                self._ask()

    @property
    def _game(self) -> RealGame:
        return self._stages[-1].game

    @property
    def _rules(self) -> Rules:
        return self._game.rules

    def _introduce(self) -> None:
        say(f"{self._rules.title}. These rules are assumed:", "bold")
        say(self._rules.explain()[0][1])

    def _take(self, line: str) -> None:
        """A line is an answer, or the cards that are awaited, or else a move."""
        game, questions = self._stages[-1]
        if questions[:1] == (Question.BEGUN,):
            self._begin(line)
        elif questions:
            self._go_on(game.correct(questions[0].line_for(line)) if line else game, questions[1:])
        elif game.awaited:
            self._go_on(take_cards(game, line, self._line_lengths()))
        else:
            later = game.play(line or self._advised().move or "")
            say(self._advised().played(later.moves[len(game.moves) :]))
            self._go_on(later)

    def _begin(self, line: str) -> None:
        game, answer = self._game, line.lower().rstrip(".!")
        if answer in ("y", "yes"):
            begun = game.correct(f"Stock: {stock_size(self._rules)} cards")
            self._go_on(begun, about_the_piles(self._rules))
        elif answer in ("n", "no", ""):
            self._go_on(game)
        elif is_about_cards(self._rules, line):
            later = take_cards(game, line, ())
            say("These are taken as a new game. If it has begun, type undo, and then yes.")
            self._go_on(later)
        else:
            self._stages = [_Stage(RealGame(self._registry.rules(line)), (Question.BEGUN,))]
            self._introduce()
            self._show()

    def _line_lengths(self) -> list[int]:
        """How many cards were on each line of the layout so far."""
        awaited = (len(game.awaited) for game, _ in self._stages if not game.moves)
        return [before - after for before, after in pairwise(awaited) if before > after]

    def _fix(self, text: str) -> None:
        questions = self._stages[-1].questions
        if questions[:1] == (Question.BEGUN,):
            raise InputError("first say whether the game has begun")
        self._go_on(self._game.correct(text), questions)

    def _undo(self) -> None:
        if len(self._stages) == 1:
            raise InputError("there is nothing to undo")
        self._stages.pop()
        self._show()

    def _go_on(self, game: RealGame, questions: tuple[Question, ...] = ()) -> None:
        if (stage := _Stage(game, questions)) != self._stages[-1]:
            self._stages.append(stage)
        self._show()

    def _advised(self) -> RealAdvice:
        game = self._game
        if game.awaited:
            raise IllegalMove("there is no advice until you have typed the cards")
        if game not in self._advice:
            self._advice[game] = RealAdvice(game, self._effort)
        return self._advice[game]

    def _show(self) -> None:
        game = self._game
        # Saving comes before the search, during which the player may well close the terminal.
        self._saver.follow(game)
        if not game.awaited:
            move = self._advised().move
            say(draw_board(self._rules, game.view, move.cells if move else (), game.has_suits))
        self._ask()

    def _ask(self) -> None:
        game, questions = self._stages[-1]
        if questions:
            so_far = (piles_so_far(game) or {}).get(questions[0].name.lower())
            say(questions[0].value + ("" if so_far is None else f" Press Enter for {so_far}."))
        elif game.awaited:
            say(ask_for_cards(game))
        else:
            headline, *more = self._advised().lines()
            say(headline, "bold")
            for line in more:
                say(line)
            if game.view.moves:
                say("Press Enter to play it, or type another move, or why.")
            else:
                say("Press Enter to finish, or type undo or save FILE.")
