"""What a session reports, for a front end to draw."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from montecarlo_core.coaching import GameReview
from montecarlo_core.coaching.reasons import Reason
from montecarlo_core.common.errors import InputError, message_of
from montecarlo_core.common.phrases import as_sentence
from montecarlo_core.games.record import Record
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.puzzle_book import PuzzleName
from montecarlo_core.store.settings import Settings
from montecarlo_core.store.statistics import PastGame


class Mode(StrEnum):
    """What a session is doing. The clock runs in the first four only."""

    PLAYING = "playing"
    PREVIEWING = "previewing"
    WATCHING = "watching"
    FINISHING = "finishing"
    WAITING = "waiting"  # for the answer to a question, or for the player to come back
    PAUSED = "paused"
    OVER = "over"
    CLOSED = "closed"


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"


class Note(NamedTuple):
    """A sentence or two for the player. It is plain text."""

    text: str = ""
    tone: Tone = Tone.PLAIN

    @classmethod
    def of(cls, error: InputError) -> "Note":
        """A refusal as a sentence."""
        return cls(as_sentence(message_of(error)), Tone.BAD)


class Question(NamedTuple):
    """Something that needs the player's consent, with a label for each answer.

    With `can_keep` there is a third answer, `Session.keep_for_later`.
    """

    title: str
    text: str
    yes: str
    no: str
    can_keep: bool = False


class Step(NamedTuple):
    """A move from the position `before`, or with `backwards` its undoing."""

    before: Position
    move: Move
    backwards: bool = False
    by_computer: bool = False


class Preview(NamedTuple):
    """A move, and what the player would see after it, with new cards unknown."""

    move: Move
    after: View


class Reviewing(NamedTuple):
    """The game in hand or a `past` one, and as much of its review as is ready."""

    record: Record
    past: PastGame | None
    so_far: GameReview | None


class ToDo(NamedTuple):
    """Whether today's `deal` and `puzzle` are still to be done, and how many `mistakes` wait."""

    deal: bool
    puzzle: bool
    mistakes: int


@dataclass(frozen=True)
class SessionState:
    """One moment of a session.

    - `game_id` changes with each deal, restart and puzzle. `day` is that of a daily one.
    - `puzzle` names the puzzle on the table, and `level` is the level that it really has.
    - `steps` are the last change of position.
    - `banner` says how the game stands, if that is worth a headline, and `note` what just
      happened. `refusal` is why the move loses that a puzzle has just taken back.
    - While a newcomer is `guided`, `hint` is the move to make, and `note` says what it shows.
    - A game that has ended may be `unaided`. For a lost one, a job finds `why_lost`, and whether
      its mistake is `kept_as_puzzle`, for `Session.open_mistake`.
    - `problem` is why games are not being saved. While `busy`, a job has yet to finish.
      `Session.cancel` ends the wait while the coach is `thinking`, or while it is `dealing`.
    - `update_in` is the seconds until `Session.update` is due, or None while nothing is timed.
    """

    mode: Mode
    game_id: str
    rules: Rules
    seed: int | None
    level: str | None
    puzzle: PuzzleName | None
    day: date | None
    today: date
    position: Position
    status: Status
    moves: tuple[Move, ...]
    steps: tuple[Step, ...]
    elapsed: float
    best: float | None
    watched: bool
    can_redo: bool
    can_go_back: bool
    can_finish: bool
    guided: bool
    unaided: bool
    why_lost: str | None
    kept_as_puzzle: bool
    to_do: ToDo
    picked: tuple[Cell, ...]
    hint: Move | None
    refusal: Reason | None
    outlook: str | None
    previews_moves: bool
    preview: Preview | None
    reviewing: Reviewing | None
    banner: Note | None
    note: Note
    question: Question | None
    problem: str | None
    settings: Settings
    busy: bool
    thinking: bool
    dealing: bool
    update_in: float | None
