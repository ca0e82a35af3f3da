"""What a session says, in every front end."""

from montecarlo_core.games.game import Game
from montecarlo_core.games.wording import format_time
from montecarlo_core.notation.naming import move_name
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.hints import Hint, Review
from montecarlo_core.search.solver import Verdict
from montecarlo_core.session.selection import Selection
from montecarlo_core.session.state import Mode, Note, Question, Step, Tone
from montecarlo_core.store import statistics

THINKING = Note("Thinking…")
SHUFFLING = Note("Shuffling…")
RESUMED = Note("Your game is as you left it.")
BANNERS = {Mode.PAUSED: Note("Paused"), Mode.WATCHING: Note("Watching the solution")}
STANDING_NOTES = {
    Mode.PAUSED: Note("The clock is stopped."),
    Mode.PREVIEWING: Note("The cards would land here. New ones stay face down."),
}
ALREADY_WON = Note("The game is won already. Undo takes moves back.")
CANNOT_KEEP = Note("This game cannot be saved now, so it stays on the table.", Tone.BAD)
NO_SEED = Note("Your own deck has no seed to deal under other rules.", Tone.BAD)
OUTLOOKS = {
    Verdict.WINNABLE: "winnable",
    Verdict.UNWINNABLE: "not winnable",
    Verdict.UNKNOWN: "undecided",
}
WATCH = Question(
    "Watch the solution?",
    "The computer plays on from here, so this game will not count as your win.",
    "Watch",
    "Cancel",
)


def name_of(game: Game, move: Move, typed: bool) -> str:
    return move_name(game.rules, game.position, move, typed=typed)


def hint(game: Game, advice: Hint, move: Move, fair: bool, typed: bool) -> Note:
    name = name_of(game, move, typed)
    has_unseen = bool(game.rules.view(game.position).unseen)
    if advice.verdict is Verdict.UNWINNABLE:
        return Note(f"Hint: {name} is legal, but the deal cannot be won from here.", Tone.BAD)
    if fair and has_unseen:
        return Note(f"Hint: {name} looks best. This hint does not see the stock.", Tone.GOOD)
    if advice.verdict is Verdict.UNKNOWN:
        return Note(f"Hint: {name} is legal. Whether the deal can be won is undecided.")
    peeks = " This hint knows the stock." * has_unseen
    if move.is_deal and not typed:
        return Note(f"Hint: tap {name} to keep the deal winnable.{peeks}", Tone.GOOD)
    return Note(f"Hint: {name} keeps the deal winnable.{peeks}", Tone.GOOD)


def picked(game: Game, selection: Selection) -> Note:
    """The running total, where ranks add, and what to do with a move that could still grow."""
    cards = [card for cell in selection.picked if (card := game.rules.card_at(game.position, cell))]
    parts = []
    if total := game.rules.total(cards):
        ranks = " + ".join(str(card.rank) for card in cards)
        parts.append(f"Total: {f'{ranks} = ' * (len(cards) > 1)}{total[0]} of {total[1]}.")
    if selection.is_a_move:
        parts.append(f"Pick {cards[-1].label} again to take {'it' if len(cards) == 1 else 'them'}.")
    return Note(" ".join(parts))


def turned(rules: Rules, step: Step) -> Note | None:
    """Names the cards of a turn of several, since only the last of them stays in sight."""
    is_turn = step.move.is_deal and rules.variant.passes and not step.backwards
    cards = step.before.stock[: rules.variant.turn] if is_turn else ()
    return Note(f"Turned {' '.join(card.label for card in cards)}.") if len(cards) > 1 else None


def as_reviewed(name: str, wins: bool) -> Note:
    claim = "wins" if wins else "has the better chance"
    return Note(f"Hint: {name} {claim}, as the review showed.", Tone.GOOD)


def retrying(number: int) -> Note:
    return Note(f"You are back before move {number}. This game now counts as aided.", Tone.GOOD)


def no_way_back(review: Review) -> Note:
    return Note(f"There is nowhere to go back to. {review}")


def went_back(moves: int) -> Note:
    went = f"Back {moves} move{'s' * (moves > 1)}. " if moves else ""
    return Note(f"{went}The deal can be won from here.", Tone.GOOD)


def nothing_to_watch(verdict: Verdict) -> Note:
    why = "cannot be won" if verdict is Verdict.UNWINNABLE else "is undecided"
    return Note(f"There is nothing to watch: the deal {why} from here.", Tone.BAD)


def give_up(result: str | None) -> Question:
    """`result` is how the game has counted already, if its end was undone."""
    text = "It will count as played and not won."
    if result:
        counted_as = "lost" if result == statistics.LOST else "not won"
        text = f"It has counted as {counted_as}, and that will stand."
    return Question("Give up this game?", text, "Give up", "Keep playing")


def quit_unsaved(problem: str, in_progress: bool) -> Question:
    at_stake = "this game" if in_progress else "your latest results"
    return Question(f"Quit and lose {at_stake}?", problem, "Quit", "Keep playing")


def ending(game: Game) -> Note:
    if game.status is Status.LOST:
        return Note("Game lost: no moves left", Tone.BAD)
    took = format_time(game.elapsed)
    return Note("Won with the computer's moves" if game.watched else f"You won in {took}!")


def after_ending(game: Game, best: float | None, why_lost: str | None) -> Note:
    if game.status is Status.LOST:
        return Note(why_lost or "Checking whether it could have been won…")
    if game.watched:
        return Note("A game with moves played for you does not count as your win.")
    return Note("A new best time!" if game.elapsed == best else "", Tone.GOOD)
