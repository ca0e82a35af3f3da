"""Work out which cards may have left a game that is joined in the middle.

Each card that is not in sight is either face down or gone, and those that are gone must split
into moves. Every set of cards that does so is taken to be equally likely.

Cards that leave alike are counted together, as a kind. Kinds that leave with one another form a
family, such as the fives and the eights in Pyramid. The counts that could have left are listed
for each family, and then combined so that they add up to the number of cards that are gone.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from math import comb, prod
from typing import NamedTuple

from montecarlo_core.common.bits import members, transitive_closure
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.ranks import sums_of

_MOST_CHOICES = 1500  # a family with more is not listed
_MOST_DRAWS = 5000
_MOST_REMEMBERED = 100_000

Kinds = tuple[int, ...]  # sorted, with one entry for each card


class _Choice(NamedTuple):
    gone: Kinds
    ways: int  # the number of sets of cards that have these kinds


class FaceDownCards(NamedTuple):
    samples: list[list[Card]]  # equally likely, each in a random order
    have_certain_kinds: bool  # no other kinds are possible, in or outside these samples


class GoneCards:
    """The ways to choose `face_down` of the `missing` cards, so that the rest could have left.

    `named` are further cards that are known to have left.
    """

    def __init__(
        self, tables: RuleTables, missing: Sequence[Card], named: Sequence[Card], face_down: int
    ) -> None:
        self._tables, self._missing, self._named = tables, missing, named
        self._hidden = face_down
        self._gone = len(missing) + len(named) - face_down
        self._fewest = Counter(map(tables.kinds.__getitem__, named))
        self._most = self._fewest + Counter(map(tables.kinds.__getitem__, missing))
        self._moves = [move for move in _moves_of(tables) if Counter(move) <= self._most]
        self._splits: dict[Kinds, bool] = {(): True}
        # A family with too many choices to list, as in Fifteens, is drawn kind by kind instead,
        # and a draw is thrown away unless it splits into moves.
        self._unlisted: list[Kinds] = []
        self._families: dict[Kinds, list[_Choice]] = {}
        for family in self._find_families():
            if (listed := self._list(family)) is not None:
                self._families[family] = self._weighed(family, listed)
                continue
            self._unlisted.append(family)
            for kind in family:
                counts = ((kind,) * count for count in range(self._most[kind] + 1))
                self._families[kind,] = self._weighed((kind,), counts)
        # For each family: in how many ways it and the later families make up each total.
        self._totals = [Counter({0: 1})]
        for choices in reversed(self._families.values()):
            totals: Counter[int] = Counter()
            for gone, ways in choices:
                for total, later in self._totals[0].items():
                    totals[total + len(gone)] += ways * later
            self._totals.insert(0, totals)

    def face_down(self, count: int) -> FaceDownCards:
        """Up to `count` random lists of the face-down cards, shuffled. The same every time.

        There is one if all that are possible play alike, and none if no game leads here.
        """
        rng, found, is_certain = random.Random(0), list[list[Card]](), False
        for _ in range(_MOST_DRAWS if self._totals[0][self._gone] else 0):
            gone, ways = self._draw(rng)
            if all(self._could_leave(gone, family) for family in self._unlisted):
                found.append(self._face_down_cards(gone, rng))
                are_alike = len({self._tables.kinds[card] for card in found[0]}) <= 1
                is_certain = ways == self._totals[0][self._gone]
                if len(found) == count or (is_certain and are_alike):
                    break
            if len(self._splits) > _MOST_REMEMBERED:
                break
        return FaceDownCards(found, is_certain)

    def why_impossible(self) -> str:
        """The reason why there are no samples."""
        kinds = self._tables.kinds
        odd: list[Card] = []
        staying = 0
        for family, choices in self._families.items():
            if not choices:
                named = _listed(card for card in self._named if kinds[card] in family)
                return f"{named} cannot have left without cards that are still in the game"
            most = sum(self._most[kind] for kind in family)
            if stay := most - max(len(choice.gone) for choice in choices):
                odd += (card for card in self._missing if kinds[card] in family)
                staying += stay
        if staying > self._hidden:
            they = f"{_listed(odd)} {'is' if len(odd) == 1 else 'are'} missing, and "
            they += "cannot have left" if len(odd) == 1 else "cannot all have left"
            return they + f" with only {self._hidden} face down" * bool(self._hidden)
        cards = f"{self._gone} card{'s' * (self._gone != 1)}"
        return f"{cards} would have left, but no moves take exactly that many of the missing cards"

    def _find_families(self) -> list[Kinds]:
        links = [1 << kind for kind in range(len(self._tables.partners))]
        for move in self._moves:
            for kind in move:
                links[kind] |= sum(1 << other for other in set(move))
        reach = transitive_closure(links)
        return sorted({tuple(members(reach[kind])) for kind in self._most})

    def _list(self, family: Kinds) -> set[Kinds] | None:
        """All that whole moves could have taken from a family, or None if there is too much."""
        moves = [move for move in self._moves if move[0] in family]
        waiting: list[Kinds] = [()]
        listed = set(waiting)
        for gone in waiting:
            for move in moves:
                more = tuple(sorted(gone + move))
                if more not in listed and all(more.count(k) <= self._most[k] for k in move):
                    listed.add(more)
                    waiting.append(more)
            if len(listed) > _MOST_CHOICES:
                return None
        return listed

    def _weighed(self, family: Kinds, listed: Iterable[Kinds]) -> list[_Choice]:
        """Those that include the named cards, each with its number of sets of cards."""
        fewest, most = self._fewest, self._most
        return [
            _Choice(
                gone, prod(comb(most[k] - fewest[k], gone.count(k) - fewest[k]) for k in family)
            )
            for gone in sorted(listed)
            if all(gone.count(kind) >= fewest[kind] for kind in family)
        ]

    def _draw(self, rng: random.Random) -> _Choice:
        gone: Kinds = ()
        ways = 1
        for choices, later in zip(self._families.values(), self._totals[1:], strict=True):
            wanted = self._gone - len(gone)
            weights = [each.ways * later.get(wanted - len(each.gone), 0) for each in choices]
            (choice,) = rng.choices(choices, weights)
            gone, ways = gone + choice.gone, ways * choice.ways
        return _Choice(gone, ways)

    def _face_down_cards(self, gone: Kinds, rng: random.Random) -> list[Card]:
        leaving, cards = Counter(gone) - self._fewest, []
        for card in rng.sample(self._missing, len(self._missing)):
            leaving[kind := self._tables.kinds[card]] -= 1
            if leaving[kind] < 0:
                cards.append(card)
        rng.shuffle(cards)
        return cards

    def _could_leave(self, gone: Kinds, family: Kinds) -> bool:
        own = tuple(sorted(kind for kind in gone if kind in family))
        # Where ranks add up, most draws fail on their total, which a search is slow to find out.
        if sums := sums_of(self._tables):
            rank_of = {kind: card.rank for card, kind in self._tables.kinds.items()}
            only_add = all(sums.ranks.isdisjoint(ranks) for ranks in sums.others)
            total = sum(rank_of[kind] for kind in own if rank_of[kind] in sums.ranks)
            if only_add and not self._tables.alone and total % sums.total:
                return False
        return self._splits_into_moves(own)

    def _splits_into_moves(self, kinds: Kinds) -> bool:
        """Some move must take the lowest kind, so only those moves are tried."""
        if kinds not in self._splits and len(self._splits) <= _MOST_REMEMBERED:
            rests = (_without(kinds, move) for move in self._moves if move[0] == kinds[0])
            possible = (rest for rest in rests if rest is not None)
            self._splits[kinds] = any(map(self._splits_into_moves, possible))
        return self._splits.get(kinds, False)


def _moves_of(tables: RuleTables) -> list[Kinds]:
    pairs = ((a, b) for a, mask in enumerate(tables.partners) for b in members(mask) if a <= b)
    return [*((kind,) for kind in members(tables.alone)), *pairs, *tables.groups]


def _without(kinds: Kinds, move: Kinds) -> Kinds | None:
    rest = list(kinds)
    for kind in move:
        if kind not in rest:
            return None
        rest.remove(kind)
    return tuple(rest)


def _listed(cards: Iterable[Card]) -> str:
    names = [str(card) for card in islice(sorted(cards), 13)]
    return " ".join(names[:12]) + " ..." * (len(names) > 12)
