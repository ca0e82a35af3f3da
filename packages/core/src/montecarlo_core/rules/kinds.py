"""Tabulate a pairing: sort the deck into kinds, and list the kinds that leave together."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, combinations_with_replacement, islice, product
from math import comb, prod
from typing import NamedTuple

from montecarlo_core.common.arguments import described
from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.common.text import quoted
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.moves import MAX_MOVE_CELLS
from montecarlo_core.rules.policies import MAX_GROUPS, Pairing, never

MAX_GROUP_MOVES = 100_000

Keys = Counter[Hashable]


class Kinds(NamedTuple):
    """The fields of `RuleTables` that a pairing decides."""

    kinds: dict[Card, int]
    partners: tuple[int, ...]
    alone: int
    groups: tuple[tuple[int, ...], ...]


def sort_into_kinds(pairing: Pairing, deck: Sequence[Card]) -> Kinds:
    copies = Counter(deck)
    cards = sorted(copies)
    if pairing.finds:
        if pairing.matches is not never or pairing.alone is not never or pairing.groups:
            raise InvalidRules("`finds` takes the place of `matches`, `alone` and `groups`")
        return Kinds({c: kind for kind, c in enumerate(cards, 1)}, (0,) * (len(cards) + 1), 0, ())
    keys = {card: pairing.key(card) for card in cards}
    in_deck = Counter(keys[card] for card in deck)
    groups = [group for group in _read_groups(pairing, in_deck) if group <= in_deck]
    # Groups of one or two cards are treated as lone cards and pairs.
    small = {frozenset(group.items()) for group in groups if group.total() < 3}
    large = [group for group in groups if group.total() >= 3]
    grouped_keys = set(chain(*large))

    def is_small_group(*some: Card) -> bool:
        return bool(small) and frozenset(Counter(keys[card] for card in some).items()) in small

    matches = [
        mask_of(j for j, b in enumerate(cards) if pairing.matches(a, b) or is_small_group(a, b))
        for a in cards
    ]
    behaviours: dict[tuple[int, bool, Hashable], int] = {}
    kinds = {}
    for i, card in enumerate(cards):
        for j in members(matches[i]):
            if not matches[j] >> i & 1:
                raise InvalidRules(
                    f"it is one-sided: {card} matches {cards[j]}, "
                    f"but {cards[j]} does not match {card}"
                )
        if matches[i] == 1 << i and copies[card] == 1:
            matches[i] = 0  # it matches only itself, and the deck has one copy
        is_alone = bool(pairing.alone(card)) or is_small_group(card)
        behaviour = matches[i], is_alone, (keys[card],) if keys[card] in grouped_keys else ()
        kinds[card] = behaviours.setdefault(behaviour, len(behaviours) + 1)

    partners = (0, *(mask_of(kinds[cards[j]] for j in members(row)) for row, _, _ in behaviours))
    alone = mask_of(kind for (_, is_alone, _), kind in behaviours.items() if is_alone)
    if not alone and not any(partners) and not large:
        raise InvalidRules("no card of this deck could ever leave")
    return Kinds(kinds, partners, alone, _as_kinds(large, keys, kinds, deck))


def most_group_moves(found: Kinds, deck: Sequence[Card], free: int) -> int:
    """An upper bound on the moves of three or more cards that `free` cards can offer."""
    supply = Counter(found.kinds[card] for card in deck)
    by_size: Counter[int] = Counter()
    for group in found.groups:
        by_size[len(group)] += prod(comb(supply[kind], n) for kind, n in Counter(group).items())
    most = sum(min(ways, comb(free, size)) for size, ways in by_size.items())
    if most > MAX_GROUP_MOVES:
        raise InvalidRules(
            f"it has too many groups: {free} free cards could make up to {most:,} moves, and "
            f"the limit is {MAX_GROUP_MOVES:,}"
        )
    return most


def _read_groups(pairing: Pairing, in_deck: Keys) -> list[Keys]:
    advice = "groups must list sets of keys, such as [(11, 12, 13)]"
    if not isinstance(pairing.groups, Iterable):
        raise InvalidRules(f"{advice}, not {described(pairing.groups)}")
    given = list(islice(pairing.groups, MAX_GROUPS + 1))
    if len(given) > MAX_GROUPS:
        raise InvalidRules(f"it has too many groups: the limit is {MAX_GROUPS:,}")
    groups = []
    for keys in given:
        if not isinstance(keys, Iterable):
            raise InvalidRules(f"{advice}, but one is {described(keys)}")
        group = Counter(islice(keys, MAX_MOVE_CELLS + 1))
        if not 1 <= group.total() <= MAX_MOVE_CELLS:
            raise InvalidRules(f"a group has 1 to {MAX_MOVE_CELLS} cards, not {quoted(keys)}")
        for key in group:
            if key not in in_deck and key not in map(pairing.key, STANDARD_DECK):
                raise InvalidRules(f"a group names {described(key)}, which is no card's key")
        groups.append(group)
    return groups


def _as_kinds(
    groups: list[Keys], keys: dict[Card, Hashable], kinds: dict[Card, int], deck: Sequence[Card]
) -> tuple[tuple[int, ...], ...]:
    """Rewrite groups of keys as groups of kinds.

    Cards with one key are of several kinds if they pair differently, so one group may become many.
    """
    kinds_of: dict[Hashable, set[int]] = {}
    for card, key in keys.items():
        kinds_of.setdefault(key, set()).add(kinds[card])
    supply = Counter(kinds[card] for card in deck)
    found = set()
    for group in groups:
        if prod(comb(len(kinds_of[key]) + n - 1, n) for key, n in group.items()) <= MAX_GROUPS:
            choices = (combinations_with_replacement(kinds_of[key], n) for key, n in group.items())
            found |= {tuple(sorted(chain(*choice))) for choice in product(*choices)}
            if len(found) <= MAX_GROUPS:
                continue
        raise InvalidRules(
            f"it has too many groups: over {MAX_GROUPS:,}, once cards that share a key but "
            "pair differently are told apart"
        )
    return tuple(sorted(group for group in found if Counter(group) <= supply))
