"""When the words of a deck file that were not understood may be passed over.

A whole deck leaves little else to say, and its count shows whether a card was skipped. In a game
under way nothing would show it, and one skipped word such as "last pass" changes the verdict.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted, words
from montecarlo_core.notation.sheet import Remark, Sheet
from montecarlo_core.notation.spelling import is_surely_a_card

_GAME_WORD = r"\b(?:pass(?:es)?|rounds?|re-?deal[st]?|stock|talon|waste|top|discard(?:s|ed)?)\b"
_COUNTING_WORD = r"\b(?:left|remain|card|pile|hand|draw|turn|cycle|recycle|laps?\b|through)"
_NUMBER = r"\b(?:[0-9]{1,2}(?:st|nd|rd|th)?|no|one|two|three|once|twice|second|third|last|final)\b"
_FACT = re.compile(
    rf"(?i){_GAME_WORD}|^(?=.*{_COUNTING_WORD}).*{_NUMBER}|[^\W\d] ?[:=] ?[0-9]{{1,2}}$"
)
_ORDER_OF_A_PILE = re.compile(
    r"(?i)^(?=.*\b(?:stock|talon|draw pile)\b).*\b(?:top|bottom|first|last|revers|backward|upside)"
)
_HOW_TO_SAY = (
    "write facts as in 'Stock: 12 cards', 'Waste: 5D 7C' (top card last), 'Pass: 2' or "
    "'Gone: KS KD', and begin a remark with #"
)


def could_be_a_fact(text: str) -> bool:
    return bool(_FACT.search(text))


def check_remarks_on_a_whole_deck(sheet: Sheet, has_passes: bool) -> None:
    """All that is left to say is which way the stock runs, and whether it has been turned."""
    _refuse(
        sheet,
        lambda remark: (
            bool(_ORDER_OF_A_PILE.search(remark.text))
            or (has_passes and not remark.is_title and could_be_a_fact(remark.text))
        ),
    )


def check_remarks_on_an_opening(sheet: Sheet) -> None:
    """A game under way can look just like an opening, but for a word on its piles."""
    _refuse(sheet, lambda remark: could_be_a_fact(remark.text) and not remark.advice)


def check_remarks_under_way(sheet: Sheet) -> None:
    def matters(remark: Remark) -> bool:
        names_a_card = any(map(is_surely_a_card, words(remark.text)))
        return not remark.is_title or could_be_a_fact(remark.text) or names_a_card

    _refuse(sheet, matters)


@contextmanager
def blaming_a_remark(sheet: Sheet) -> Iterator[None]:
    """Where cards are missing, words that were passed over may have been meant as cards."""
    try:
        yield
    except ParseError as error:
        if not (remarks := [remark for remark in sheet.remarks if not remark.is_title]):
            raise
        where, text, *_ = remarks[0]
        raise ParseError(f"{error}; some of {quoted(text, 60)} on {where} was not read") from None


def _refuse(sheet: Sheet, matters: Callable[[Remark], bool]) -> None:
    for where, text, _, advice in filter(matters, sheet.remarks):
        raise ParseError(f"{where}: {quoted(text, 60)} is not understood; {advice or _HOW_TO_SAY}")
