"""What a screen reader says of a card and of a move."""

from collections.abc import Iterator

from montecarlo_core.common.phrases import Phrase, joined, sentences, series
from montecarlo_core.display.values import Highlight
from montecarlo_core.notation.naming import move_name
from montecarlo_core.rules.faces import Face
from montecarlo_core.rules.grid import STOCK, WASTE, Cell
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.state import Step

_COVERED = Phrase.in_context("said of a card", "covered")
_MARKS = {
    Highlight.PICKED: Phrase.in_context("said of a card", "picked"),
    Highlight.HINTED: Phrase.in_context("said of a card", "suggested"),
    Highlight.BLAMED: Phrase.in_context("said of a card", "stuck"),
}


def cards_left(count: int) -> str:
    return Phrase.counted("{count} card left.", "{count} cards left.", count=count)


def spoken_spot(
    cell: Cell, face: Face | None, size: int, is_free: bool, marks: tuple[Highlight, ...]
) -> str:
    """Such as "king of spades, row 1, column 3, picked"."""
    what = face.name if face else ""
    if cell == STOCK:
        where = Phrase.counted("stock of {count} card", "stock of {count} cards", count=size)
    elif cell == WASTE:
        where = Phrase.counted("waste of {count} card", "waste of {count} cards", count=size)
    else:
        where = Phrase("row {row}, column {column}", row=cell.row + 1, column=cell.col + 1)
        what = what or (Phrase("face-down card") if size else Phrase("empty place"))
    words = what, where, _COVERED if face and not is_free else "", *map(_MARKS.get, marks)
    return joined(", ", filter(None, words))


def spoken_step(rules: Rules, step: Step) -> str:
    """The cards that left, and those that came into sight."""
    before, move = step.before, step.move
    leaving = [rules.face(card).name for card in rules.cards(before, move)]
    if step.backwards:
        taken_back = series(leaving or [move_name(rules, before, move)])
        return Phrase("Took back {move}.", move=taken_back)
    removed = Phrase("Removed {cards}.", cards=series(leaving)) if leaving else ""
    return sentences(removed, *_consequences(rules, step))


def _consequences(rules: Rules, step: Step) -> Iterator[str]:
    before, move = step.before, step.move
    after, journeys = rules.play(before, move), rules.journeys(before, move)
    if dealt := [rules.face(way.card).name for way in journeys if way.from_stock]:
        yield Phrase("Dealt {cards}.", cards=series(dealt))
    if turned := [rules.face(way.card).name for way in journeys if way.path == (STOCK, WASTE)]:
        yield Phrase("Turned {cards}.", cards=series(turned))
    if after.redeals > before.redeals:
        yield Phrase("Turned the waste back over.")
    if shown := [card for cell in rules.face_down(before) if (card := rules.card_at(after, cell))]:
        yield Phrase("Uncovered {cards}.", cards=series(rules.face(card).name for card in shown))
    if (STOCK in move.cells or move.is_deal) and (card := rules.card_at(after, STOCK)):
        yield Phrase("The stock shows {card}.", card=rules.face(card).name)
    if WASTE in move.cells and (card := rules.card_at(after, WASTE)):
        yield Phrase("The waste shows {card}.", card=rules.face(card).name)
    yield cards_left(after.left)
