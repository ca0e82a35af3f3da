"""The built-in policies, variants and strategies: a plugin like any other."""

from collections.abc import Iterator

from montecarlo_core.plugins.hooks import hookimpl
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.policies import Adjacency, Fill, Pairing, Refill, Slide, Variant
from montecarlo_core.search.strategies import BUILT_IN, Strategy

DEFAULT_VARIANT = "monte-carlo"
_ACE, _TEN, _KING = 1, 10, 13


@hookimpl
def montecarlo_adjacencies() -> Iterator[Adjacency]:
    yield Adjacency(
        "touching",
        "touching at a side or a corner",
        lambda grid, a, b: max(abs(a.row - b.row), abs(a.col - b.col)) == 1,
    )
    yield Adjacency(
        "row-or-column",
        "in the same row or column",
        lambda grid, a, b: a.row == b.row or a.col == b.col,
    )
    yield Adjacency("anywhere", "anywhere on the grid", lambda grid, a, b: True)


def _make_ten(a: Card, b: Card) -> bool:
    return a.rank + b.rank == _TEN or a.rank == b.rank > _TEN


@hookimpl
def montecarlo_pairings() -> Iterator[Pairing]:
    yield Pairing("same-rank", "the same rank", lambda a, b: a.rank == b.rank)
    yield Pairing(
        "thirteen",
        "ranks that add up to 13 (A=1, J=11, Q=12)",
        lambda a, b: a.rank + b.rank == 13,
        alone=lambda card: card.rank == _KING,
    )
    yield Pairing(
        "fourteen",
        "ranks that add up to 14 (A=1, J=11, Q=12, K=13)",
        lambda a, b: a.rank + b.rank == 14,
    )
    yield Pairing("ten", "ranks that add up to 10, or two jacks, queens or kings", _make_ten)
    yield Pairing(
        "same-suit-no-aces",
        "the same suit, and no ace",
        lambda a, b: a.suit == b.suit and _ACE not in (a.rank, b.rank),
    )


@hookimpl
def montecarlo_refills() -> Iterator[Refill]:
    yield Refill(
        "slide",
        "the cards close up in reading order and the stock fills the end",
        lambda grid: [Slide(grid.cells), Fill(grid.cells)],
    )
    yield Refill(
        "columns",
        "the cards move up their columns and the stock fills the gaps",
        lambda grid: [*map(Slide, grid.columns), Fill(grid.cells)],
    )
    yield Refill(
        "fill-then-slide",
        "the stock fills the gaps; once it is empty, the cards close up in reading order",
        lambda grid: [Fill(grid.cells), Slide(grid.cells)],
    )
    yield Refill(
        "in-place", "the stock fills the gaps and no card moves", lambda grid: [Fill(grid.cells)]
    )


def _small(name: str, title: str, pairing: str, deck: tuple[Card, ...] = STANDARD_DECK) -> Variant:
    return Variant(name, title, Grid(3, 3), deck, "anywhere", pairing, "in-place")


@hookimpl
def montecarlo_variants() -> Iterator[Variant]:
    yield Variant(DEFAULT_VARIANT, "Monte Carlo")
    yield Variant("classic", "Classic", auto_refill=False)
    yield Variant("two-decks", "Two Decks", deck=STANDARD_DECK * 2, auto_refill=False)
    yield Variant("weddings", "Weddings", refill="columns", auto_refill=False)
    yield Variant("neighbour", "Neighbour", pairing="thirteen")
    yield Variant("thirteens", "Thirteens", pairing="thirteen", auto_refill=False)
    yield Variant("simple-carlo", "Simple Carlo", adjacency="anywhere")
    yield Variant(
        "quatorze",
        "Quatorze",
        adjacency="row-or-column",
        pairing="fourteen",
        refill="fill-then-slide",
    )
    yield _small("simple-pairs", "Simple Pairs", "same-rank")
    yield _small("block-ten", "Block Ten", "ten")
    ace_to_nine = tuple(card for card in STANDARD_DECK if card.rank < _TEN)
    yield _small("simple-tens", "Simple Tens", "ten", ace_to_nine)
    yield Variant(
        "aces-square",
        "Aces Square",
        Grid(4, 4),
        adjacency="row-or-column",
        pairing="same-suit-no-aces",
        refill="in-place",
    )


@hookimpl
def montecarlo_strategies() -> Iterator[Strategy]:
    yield from BUILT_IN
