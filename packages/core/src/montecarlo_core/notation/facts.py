"""Take out of a text what it says about the game: the sizes of the piles, the pass, the title.

People write these in many ways, and our own commands print them around a board.
"""

import re
from collections.abc import Iterable, Iterator

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.lines import CELL, Line
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.notation.spelling import face_of

PILE_LABELS = {
    Part.STOCK: "stock|talon|draw pile",
    Part.WASTE: "waste|discards?",
    Part.GONE: "gone|removed",
}

_HEADING = re.compile(r"(.{1,200}), (?:seed [0-9]+|your own deck)(?:, \w+)?")
_COUNTS = re.compile(
    r"(?i)left (?P<left>[0-9]{1,3})(?: stock (?P<stock>[0-9]{1,3}))?"
    r"(?: waste (?P<waste>[0-9]{1,3}))?(?: pass (?P<pass>[0-9]{1,2})(?: of [0-9]+)?)?(?: time \S+)?"
)
_UNSEEN = re.compile(r"(?i)unseen: [0-9]{1,3} of ([0-9]{1,3}) cards")
_TOP_CARD = re.compile(r"(?i)\b(?:stock|waste) \S+")
_ABOUT_MOVES = re.compile(
    rf"(?i)legal moves:|hint:|[0-9]+\. (?:{CELL}|stock|waste|deal)(?:-|(?: [(0-9]|$))"
)

_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5"}
_ORDINAL = rf"{'|'.join(_ORDINALS)}|[0-9]{{1,2}}(?:st|nd|rd|th)"
_PASS = re.compile(
    rf"(?i)(?<!\S)(?:pass(?: ?[:=] ?| )([0-9]{{1,2}}|{_ORDINAL})|({_ORDINAL}) pass)"
    r"(?:(?: of | ?/ ?)[0-9]{1,2})?\.?(?!\S)"
)
_PILE = rf"(?P<pile>{'|'.join(PILE_LABELS.values())})(?: pile| size| count)?"
_BEGINS_A_PILE = re.compile(rf"(?i){_PILE}\b")
_NUMBER = "(?P<size>[0-9]{1,3}|none|empty|no(?= cards))"
_CARDS = "(?: cards?(?: left| remaining)?| left| remaining)"
_SIZES = [
    re.compile(rf"(?i)(?<!\S){pattern}[.:]?(?!\S)")
    for pattern in (
        rf"{_PILE}(?: ?[:=] ?| is | has | )\(?{_NUMBER}{_CARDS}\)?",  # Stock: 12 cards
        rf"{_PILE}:? \({_NUMBER}\)",  # Stock (12):
        rf"{_NUMBER}{_CARDS}? (?:in|on) (?:the )?{_PILE}",  # 12 cards in the stock
    )
]
# "Stock: 12", followed by nothing, or by a word too long for a card: a remark or another label.
_BARE_SIZE = re.compile(rf"(?i)(?<!\S){_PILE}(?: ?[:=] ?| is | ){_NUMBER}\.?(?=$| \(?[^\W\d]{{4}})")
_ON_TOP = re.compile(r"(?i)(?<!\S)(?:on top|top(?: card)?(?: is|:)?)(?!\S)")
_UPSIDE_DOWN = re.compile(
    r"(?i)waste[^()]{0,8}\([^)]{0,20}(?:top[^)]{0,10}first|top to bottom)"
    r"|stock[^()]{0,8}\([^)]{0,20}(?:(?:top|next)[^)]{0,10}last|bottom to top)"
)


def without_facts(lines: Iterable[Line], sheet: Sheet, by_ranks: bool) -> Iterator[Line]:
    """The lines, less the words that give facts about the game. Those are noted in `sheet`."""
    heading = None
    follows_cards = follows_board = False
    for line in lines:
        text = " ".join(line.words)
        if match := _HEADING.fullmatch(line.text.strip()):
            heading = match[1]
        counts = _COUNTS.fullmatch(text)
        if follows_board and (counts or line.is_drawn):
            raise ParseError(f"line {line.number}: a second board begins here; keep only one")
        if line.is_drawn or (counts and follows_cards):
            sheet.title = heading
        if counts and (follows_cards or counts["stock"]):
            _note_counts(counts, sheet, line)
            follows_board = follows_cards
        elif unseen := _UNSEEN.fullmatch(text):
            sheet.left = int(unseen[1])
        elif follows_cards and _ABOUT_MOVES.match(text):
            if text.lower().startswith("legal moves:"):
                sheet.may_deal = text.lower().endswith(" deal")
        elif follows_cards and re.match(rf"Free: (?:{CELL}|stock|waste|none)\b", text):
            sheet.is_a_picture = True
            yield line._replace(words=" ".join(_TOP_CARD.findall(text)).split())
        else:
            words = _without_sizes(text, line, sheet, by_ranks, follows_cards).split()
            # What our commands say after a board's counts may name cards, but lists none.
            is_a_list = _BEGINS_A_PILE.match(text) or all(map(face_of, words))
            if words and (is_a_list or not follows_board):
                follows_cards = follows_cards or face_of(words[-1]) is not None
                yield line._replace(words=words)


def _note_counts(counts: re.Match[str], sheet: Sheet, line: Line) -> None:
    sheet.left = int(counts["left"])
    for part in (Part.STOCK, Part.WASTE):
        if counts[part.value]:
            _note_size(part, int(counts[part.value]), sheet, line)
    if counts["pass"]:
        sheet.redeals = int(counts["pass"]) - 1


def _note_size(part: Part, size: int, sheet: Sheet, line: Line) -> None:
    if (earlier := sheet.sizes.setdefault(part, size)) != size:
        raise ParseError(
            f"line {line.number}: the {part.value} has both {earlier} and {size} cards"
        )


def _without_sizes(text: str, line: Line, sheet: Sheet, by_ranks: bool, keep_label: bool) -> str:
    """A line without its pass and its numbers of cards. "Waste: 9 cards, 7C" is "waste: 7C"."""

    def note_pass(match: re.Match[str]) -> str:
        said = (match[1] or match[2]).lower()
        sheet.redeals = int(_ORDINALS.get(said) or said.rstrip("stndrh")) - 1
        return ""

    def note_size(match: re.Match[str]) -> str:
        pile, said = match["pile"].lower(), match["size"]
        part = next(part for part, label in PILE_LABELS.items() if re.fullmatch(label, pile))
        size = int(said) if said.isdigit() else 0
        if match.re is _BARE_SIZE and by_ranks and 1 <= size <= 13:  # it is also a card
            if part is Part.STOCK:
                sheet.doubt = ParseError(
                    f"line {line.number}: {size} may be the stock's card or its size; write "
                    f"'Stock: {size} cards', or 'Stock: 1 card, {size}'"
                )
            return match[0]
        _note_size(part, size, sheet, line)
        # Above the layout, a label that stood alone would claim the layout's lines for the pile.
        is_followed = match.end() < len(match.string) or match[0].endswith(":")
        return f"{part.value}:" if size and (keep_label or is_followed) else ""

    if _UPSIDE_DOWN.search(text):
        raise ParseError(
            f"line {line.number}: list the waste with its top card last, and the stock with its "
            "top card first"
        )
    sized = text = _PASS.sub(note_pass, text).strip()
    for pattern in (*_SIZES, _BARE_SIZE):
        sized = pattern.sub(note_size, sized)
    return sized if sized == text else _ON_TOP.sub("", sized)
