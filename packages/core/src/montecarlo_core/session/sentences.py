"""What a session says, in every front end."""

from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase, joined, sentences
from montecarlo_core.games.game import Game
from montecarlo_core.games.wording import format_time
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.hints import Hint
from montecarlo_core.search.solver import Verdict
from montecarlo_core.session.guide import Lesson
from montecarlo_core.session.selection import Selection
from montecarlo_core.session.state import Mode, Note, Question, Step, Tone
from montecarlo_core.store import statistics

THINKING = Note(Phrase("Thinking…"))
SHUFFLING = Note(Phrase("Shuffling…"))
RESUMED = Note(Phrase("Your game is as you left it."))
GUIDED = Note(Phrase("Now go on by yourself. Hint helps if you are stuck."), Tone.GOOD)
BANNERS = {
    Mode.PAUSED: Note(Phrase("Paused")),
    Mode.WATCHING: Note(Phrase("Watching the solution")),
}
STANDING_NOTES = {
    Mode.PAUSED: Note(Phrase("The clock is stopped.")),
    Mode.PREVIEWING: Note(Phrase("The cards would land here. New ones stay face down.")),
}
NOTHING_TO_UNDO = Note(Phrase("There is nothing to undo."))
NOTHING_TO_REDO = Note(Phrase("There is nothing to redo."))
NO_MOVE = Note(Phrase("No move is left."))
ALREADY_WON = Note(Phrase("The game is won already. Undo takes moves back."))
CANNOT_KEEP = Note(Phrase("This game cannot be saved now, so it stays on the table."), Tone.BAD)
NO_SEED = Note(Phrase("Your own deck has no seed to deal under other rules."), Tone.BAD)
OUTLOOKS = {
    Verdict.WINNABLE: Phrase.in_context("the game as it stands", "winnable"),
    Verdict.UNWINNABLE: Phrase.in_context("the game as it stands", "not winnable"),
    Verdict.UNKNOWN: Phrase.in_context("the game as it stands", "undecided"),
}
WATCH = Question(
    Phrase("Watch the solution?"),
    Phrase("The computer plays on from here, so this game will not count as your win."),
    Phrase("Watch"),
    Phrase("Cancel"),
)
_FROM_HERE = {
    Verdict.WINNABLE: Phrase("The deal can be won from here."),
    Verdict.UNWINNABLE: Phrase("No win is left: the deal cannot be won from here."),
    Verdict.UNKNOWN: Phrase("Whether the deal can be won is undecided."),
}
NO_WIN = Note(_FROM_HERE[Verdict.UNWINNABLE], Tone.BAD)


def name_of(game: Game, move: Move, typed: bool) -> str:
    return Names(game.rules, game.position, typed).move(move)


def hint(game: Game, advice: Hint, move: Move, fair: bool, typed: bool) -> Note:
    name, view = name_of(game, move, typed), game.rules.view(game.position)
    is_lost = advice.verdict is Verdict.UNWINNABLE
    if fair and view.unseen and not is_lost:
        text: str = Phrase("Hint: {move} looks best. This hint sees only what you see.", move=name)
        return Note(text, Tone.GOOD)
    if advice.verdict is not Verdict.WINNABLE:
        text = sentences(Phrase("Hint: {move} is legal.", move=name), _FROM_HERE[advice.verdict])
        return Note(text, Tone.BAD if is_lost else Tone.PLAIN)
    text = Phrase("Hint: {move} keeps the deal winnable.", move=name)
    if view.unknown:
        text = sentences(text, Phrase("This hint knows the face-down cards."))
    elif view.unseen:
        text = sentences(text, Phrase("This hint knows the stock."))
    return Note(text, Tone.GOOD)


def guiding(lesson: Lesson, typed: bool) -> Note:
    how = Phrase("Tap one, and then the other.")
    if typed:
        how = Phrase("Type {move}.", move=str(lesson.move))
    return Note(sentences(lesson.text, how), Tone.GOOD)


def picked(game: Game, selection: Selection) -> Note:
    """The running total, where ranks add, and what to do with a move that could still grow."""
    rules = game.rules
    cards = [card for cell in selection.picked if (card := rules.card_at(game.position, cell))]
    parts = []
    if total := rules.total(cards):
        ranks = " + ".join(str(card.rank) for card in cards)
        so_far = f"{ranks} = {total[0]}" if len(cards) > 1 else ranks
        parts.append(Phrase("Total: {so_far} of {needed}.", so_far=so_far, needed=total[1]))
    if selection.is_a_move and len(cards) == 1:
        parts.append(Phrase("Pick {card} again to take it.", card=rules.face(cards[-1])))
    elif selection.is_a_move:
        parts.append(Phrase("Pick {card} again to take them.", card=rules.face(cards[-1])))
    return Note(sentences(*parts))


def turned(rules: Rules, step: Step) -> Note | None:
    """Names the cards of a turn of several, since only the last of them stays in sight."""
    is_turn = step.move.is_deal and rules.variant.passes and not step.backwards
    cards = step.before.stock[: rules.variant.turn] if is_turn else ()
    if len(cards) < 2:
        return None
    # Translators: these cards have just gone from the stock onto the waste.
    return Note(Phrase("Turned {cards}.", cards=joined(" ", map(rules.face, cards))))


def previewing(name: str) -> Note:
    return Note(Phrase("Preview: {move}", move=name))


def as_reviewed(name: str, wins: bool) -> Note:
    if wins:
        return Note(Phrase("Hint: {move} wins, as the review showed.", move=name), Tone.GOOD)
    text = Phrase("Hint: {move} can win in more shuffles, as the review showed.", move=name)
    return Note(text, Tone.GOOD)


def retrying(number: int, was_lost: bool) -> Note:
    text = Phrase(
        "You are back before move {number}. This game now counts as aided.", number=number
    )
    return Note(sentences(text, NO_WIN.text), Tone.BAD) if was_lost else Note(text, Tone.GOOD)


def no_way_back(outcome: str) -> Note:
    return Note(sentences(Phrase("There is nowhere to go back to."), outcome))


def went_back(moves: int) -> Note:
    went = Phrase.counted("Back {count} move.", "Back {count} moves.", count=moves)
    return Note(sentences(went if moves else None, _FROM_HERE[Verdict.WINNABLE]), Tone.GOOD)


def nothing_to_watch(verdict: Verdict) -> Note:
    return Note(sentences(Phrase("There is nothing to watch."), _FROM_HERE[verdict]), Tone.BAD)


def give_up(result: str | None) -> Question:
    """`result` is how the game has counted already, if its end was undone."""
    if result == statistics.LOST:
        text = Phrase("It has counted as lost, and that will stand.")
    elif result:
        text = Phrase("It has counted as not won, and that will stand.")
    else:
        text = Phrase("It will count as played and not won.")
    return Question(Phrase("Give up this game?"), text, Phrase("Give up"), Phrase("Keep playing"))


def quit_unsaved(problem: str, in_progress: bool) -> Question:
    title = Phrase("Quit and lose your latest results?")
    if in_progress:
        title = Phrase("Quit and lose this game?")
    return Question(title, problem, Phrase("Quit"), Phrase("Keep playing"))


def ending(game: Game) -> Note:
    if game.status is Status.LOST:
        return Note(Phrase("Game lost: no moves left"), Tone.BAD)
    if game.watched:
        return Note(Phrase("Won with the computer's moves"))
    return Note(Phrase("You won in {time}!", time=format_time(game.elapsed)))


def after_ending(game: Game, best: float | None, why_lost: str | None) -> Note:
    if game.status is Status.LOST:
        return Note(why_lost or Phrase("Checking whether it could have been won…"))
    if game.watched:
        return Note(Phrase("A game with moves played for you does not count as your win."))
    return Note(Phrase("A new best time!") if game.elapsed == best else "", Tone.GOOD)
