"""The wordings that are understood for the pass and for the sizes of the piles.

Refusing another wording is fine, since the refusal shows one of these.
"""

import re

PILE_LABELS = {"stock": "stock|talon|draw pile", "waste": "waste", "gone": "gone|removed"}

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ORDINAL = rf"{'|'.join(_ORDINALS)}|[0-9]{{1,2}}(?:st|nd|rd|th)"
_IS = "(?: ?[:=] ?| is | has | )"
_PILE = rf"(?:(?P<stock>{PILE_LABELS['stock']})|waste)(?: pile| size| count)?"
_SIZE = "(?P<size>[0-9]{1,3}|none|empty|no(?= cards))"
_CARDS = "(?: cards?(?: left| remaining)?| left| remaining)"


def _wording(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<!\S){pattern}[.:]?(?!\S)")


_PASS = _wording(
    rf"(?:pass{_IS}([0-9]{{1,2}}|{_ORDINAL})|({_ORDINAL}) pass)(?:(?: of | ?/ ?)([0-9]{{1,2}}))?"
)
_REDEALS = _wording(rf"redeals{_IS}([0-9]{{1,2}})")  # those made so far, as in our JSON
_LEFT = _wording(rf"(?:^left{_IS}([0-9]{{1,3}})|^unseen: [0-9]{{1,3}} of ([0-9]{{1,3}}) cards)")
_SIZES = (
    _wording(rf"{_PILE}{_IS}\(?{_SIZE}{_CARDS}\)?"),  # Stock: 12 cards
    _wording(rf"{_PILE}:? \({_SIZE}\)"),  # Stock (12):
    _wording(rf"{_SIZE}{_CARDS}? (?:in|on) (?:the )?{_PILE}"),  # 12 cards in the stock
)
# "Stock: 12" at the end of a line, or before a word that is too long for a card.
BARE_SIZE = _wording(rf"{_PILE}{_IS}{_SIZE}(?=\.?$|\.? \(?[^\W\d]{{4}})")

Facts = list[tuple[str, int]]  # with the names of `Sheet.facts`


def without_facts(text: str, numbers_are_cards: bool) -> tuple[str, Facts]:
    """A line less its facts. A size leaves a label, so "Waste: 9 cards 7C" gives "waste: 7C"."""
    facts: Facts = []

    def note_pass(match: re.Match[str]) -> str:
        said = (match[1] or match[2]).lower()
        number = _ORDINALS.index(said) + 1 if said in _ORDINALS else int(said.rstrip("stndrh"))
        facts.extend([("pass", number), *([("passes", int(match[3]))] if match[3] else [])])
        return ""

    def note_size(match: re.Match[str]) -> str:
        size = int(match["size"]) if match["size"].isdigit() else 0
        # Among ranks alone, "Stock: 7" may be a card.
        if match.re is BARE_SIZE and numbers_are_cards and 1 <= size <= 13 and not has_left:
            return match[0]
        facts.append((pile := "stock" if match["stock"] else "waste", size))
        return f"{pile}:" if size else ""

    facts += (("pass", int(number) + 1) for number in _REDEALS.findall(text))
    if has_left := _LEFT.match(text):
        facts.append(("left", int(has_left[1] or has_left[2])))
    text = _PASS.sub(note_pass, _REDEALS.sub("", _LEFT.sub("", text))).strip()
    for wording in (*_SIZES, BARE_SIZE):
        text = wording.sub(note_size, text)
    return " ".join(text.split()), facts
