"""What is proven of a lost position: as data, and in words."""

from dataclasses import dataclass
from enum import Enum, auto

from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.rules.cards import Card

FEW_COVERS = 4  # more are too many to tell
SEVERAL_CARDS = 8  # more are named by their kinds


class Fact(Enum):
    """What is so in every line of play. `cards`, `count` and `covers` are those of the `Claim`."""

    NO_WIN = auto()
    NO_MOVE = auto()
    ENDS_WITHIN = auto()  # no line has more than `count` moves
    CARDS_STAY = auto()  # at least `count` cards do
    NEVER_LEAVE = auto()  # none of the cards leaves
    NEVER_MEET = auto()  # the same, and they match two by two
    LAST_PARTNERS = auto()  # the first card stays; only the others match it, and covers part them
    # With each of the rest, at least one of the cards stays.
    UNMATCHED = auto()  # they do not split into moves
    BLOCKED = auto()  # because of the covers
    TOO_FAR = auto()  # because of where they can ever slide
    STOCK_ORDER = auto()


@dataclass(frozen=True, slots=True)
class Claim:
    """Each of the `covers` is an upper and a lower card."""

    fact: Fact
    cards: tuple[Card, ...] = ()
    count: int = 0
    covers: tuple[tuple[Card, Card], ...] = ()

    @property
    def blamed(self) -> tuple[Card, ...]:
        """The cards to point at."""
        return tuple(card for cover in self.covers for card in cover) or self.cards


def claim_in_words(names: Names, claim: Claim) -> str:
    """Sentences to follow one that names the losing move."""
    cards, count = claim.cards, claim.count
    match claim.fact:
        case Fact.NO_WIN:
            return Phrase("After it, there is no way to win.")
        case Fact.NO_MOVE:
            return Phrase("After it, no move is left.")
        case Fact.ENDS_WITHIN:
            return Phrase.counted(
                "After it, you are stuck within {count} move, whatever you play.",
                "After it, you are stuck within {count} moves, whatever you play.",
                count=count,
            )
        case Fact.CARDS_STAY:
            return Phrase.counted(
                "After it, at least {count} card stays, whatever you play.",
                "After it, at least {count} cards stay, whatever you play.",
                count=count,
            )
        case Fact.NEVER_LEAVE:
            return _never_leave(names, cards)
        case Fact.NEVER_MEET:
            return _never_meet(*map(names.card, cards))
        case Fact.LAST_PARTNERS:
            return sentences(_never_leave(names, cards[:1]), _last_partners(names, claim))
        case Fact.UNMATCHED if len(cards) == 1:
            return Phrase("After it, {card} has nothing left to match.", card=names.cards(cards))
        case Fact.TOO_FAR if len(cards) == 2:
            both = names.cards(cards)
            return Phrase("After it, {cards} lie too far apart ever to meet.", cards=both)
    return _some_stay(names, claim)


def _never_leave(names: Names, cards: tuple[Card, ...]) -> str:
    if len(cards) == 1:
        return Phrase("After it, {card} can never leave.", card=names.cards(cards))
    return Phrase("After it, {cards} can never leave.", cards=names.cards(cards))


def _never_meet(first: str, second: str, *more: str) -> str:
    pairs = zip(more[::2], more[1::2], strict=True)
    return sentences(
        Phrase("After it, {first} and {second} can never meet.", first=first, second=second),
        *(Phrase("Nor can {first} and {second}.", first=a, second=b) for a, b in pairs),
    )


def _last_partners(names: Names, claim: Claim) -> str:
    card, *others = claim.cards
    partners = names.cards(others)
    if len(others) > 1:
        return Phrase("Its last partners all lie over or under it: {cards}.", cards=partners)
    if claim.covers[0][0] == card:
        return Phrase("It covers its last partner, {card}.", card=partners)
    return Phrase("Its last partner, {card}, covers it.", card=partners)


def _some_stay(names: Names, claim: Claim) -> str:
    kinds = names.kinds(claim.cards)
    if claim.fact is Fact.UNMATCHED and len(claim.cards) <= SEVERAL_CARDS:
        kinds = names.cards(claim.cards)
    if not kinds:
        return sentences(
            Phrase("After it, the remaining cards can never all leave."), *_covers(names, claim)
        )
    words = {
        Fact.UNMATCHED: Phrase("After it, these cannot all be matched: {cards}.", cards=kinds),
        Fact.BLOCKED: Phrase("After it, these block each other: {cards}.", cards=kinds),
        Fact.TOO_FAR: Phrase(
            "After it, these lie too far apart for all of them to leave: {cards}.", cards=kinds
        ),
        Fact.STOCK_ORDER: Phrase(
            "After it, the order of the stock keeps some of these from leaving: {cards}.",
            cards=kinds,
        ),
    }
    return sentences(words[claim.fact], *_covers(names, claim))


def _covers(names: Names, claim: Claim) -> list[str]:
    under: dict[Card, list[Card]] = {}
    for upper, lower in claim.covers if len(claim.covers) <= FEW_COVERS else ():
        under.setdefault(upper, []).append(lower)
    return [
        Phrase("{card} covers {cards}.", card=names.card(upper), cards=names.cards(lower))
        for upper, lower in under.items()
    ]
