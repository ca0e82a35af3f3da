"""A digest of how rules behave. Records store it, so its recipe never changes."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from montecarlo_core.rules.advance import advance
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.board_moves import BoardMoves
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.shuffle import shuffled
from montecarlo_core.rules.tables import RuleTables

_FIXED_SEEDS = (32001, 32002, 32003, 32004)


def fingerprint(tables: RuleTables) -> str:
    played = _fixed_games(tables.asking_once()) if tables.has_functions else ()
    return hashlib.sha256("\n".join([*table_facts(tables), *played]).encode()).hexdigest()[:16]


def table_facts(tables: RuleTables) -> list[str]:
    """All of a fingerprint that is known without playing."""
    grid, cards = tables.grid, sorted(tables.kinds, key=str)
    twins = {card for card, copies in Counter(tables.deck).items() if copies > 1}
    return [
        str(grid) if isinstance(grid, Grid) else " ".join(map(str, grid.cells)),
        " ".join(map(str, tables.deck)),
        " ".join(map(str, tables.neighbours)),
        " ".join(
            f"{a}{b}"
            for index, a in enumerate(cards)
            for b in cards[index + (a not in twins) :]
            if tables.match(a, b)
        ),
        " ".join(str(card) for card in cards if tables.leaves_alone(card)),
        " ".join("SF"[fills] + ",".join(map(str, cells)) for fills, cells in tables.steps),
        str(int(tables.auto_refill)),
        *_optional_facts(tables),
    ]


def _optional_facts(tables: RuleTables) -> Iterator[str]:
    """Facts that are left out at their defaults, so that a new rule changes no old digest."""
    if any(tables.covers):
        yield "covers " + " ".join(map(str, tables.covers))
    if any(tables.avoid_rank_of):
        yield "distinct ranks"
    if tables.groups:
        yield "kinds " + " ".join(f"{card}{kind}" for card, kind in sorted(tables.kinds.items()))
        yield "groups " + " ".join(",".join(map(str, group)) for group in tables.groups)
    if tables.passes:
        yield f"passes {tables.passes}"
    if tables.layout_goal:
        yield "goal layout"
    if tables.face_down:
        yield "stock face-down"
    if tables.turn > 1:
        yield f"turn {tables.turn}"
    if tables.overlap:
        yield "overlap"
    if tables.leftover:
        yield f"leftover {tables.leftover}"
    if tables.hides_covered:
        yield "covered face-down"


def _fixed_games(tables: RuleTables) -> Iterator[str]:
    """The cards and legal moves along a few games, which stand for what the functions do."""
    legal, size = BoardMoves(tables), len(tables.covers)
    for seed in _FIXED_SEEDS:
        deck = shuffled(tables.deck, seed)
        position = Position(deck[:size], deck[size:])
        yield f"game {seed}"
        with suppress(PolicyError):  # it is reported when a game in hand meets it
            while moves := legal.moves(position):
                yield (fact := " ".join(map(str, (*position.cells, *moves))))
                position = advance(tables, position, moves[crc32(fact.encode()) % len(moves)])
