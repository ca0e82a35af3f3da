"""The built-in policies, variants and strategies: a plugin like any other."""

from collections.abc import Iterator
from functools import partial

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.plugins.hooks import hookimpl
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.grid import Cell, Grid
from montecarlo_core.rules.layout import Layout, Place
from montecarlo_core.rules.policies import Adjacency, Fill, Pairing, Refill, Slide, Variant
from montecarlo_core.rules.words.summaries import ranks_that_make
from montecarlo_core.strategies.builtin import BUILT_IN
from montecarlo_core.strategies.strategy import Strategy

DEFAULT_VARIANT = "monte-carlo"
_ACE, _TEN, _JACK, _QUEEN, _KING = 1, 10, 11, 12, 13


def _make(total: int) -> Phrase:
    # Translators: in these games, to "make" a number is to take cards that add up to it.
    return Phrase.in_context("a house rule", "make {total}", total=total)


def _laid_out_as(game: str) -> Phrase:
    return Phrase.in_context("a house rule", "layout: {game}", game=game)


# What players call each policy, in the House rules page and in the titles of mixes.
LABELS: dict[str, dict[str, str]] = {
    "adjacency": {
        "touching": Phrase.in_context("a house rule", "sides and corners"),
        "sides": Phrase.in_context("a house rule", "sides only"),
        "row-or-column": Phrase.in_context("a house rule", "same row or column"),
        "anywhere": Phrase.in_context("a house rule", "no need to touch"),
    },
    "pairing": {
        "same-rank": Phrase.in_context("a house rule", "same rank"),
        "thirteen": _make(13),
        "fourteen": _make(14),
        "ten": _make(10),
        "same-suit-no-aces": Phrase.in_context("a house rule", "same suit"),
        "eleven": _make(11),
        "ten-or-four": Phrase.in_context("a house rule", "make 10 or take four alike"),
        "fifteen": _make(15),
    },
    "refill": {
        "slide": Phrase.in_context("a house rule", "rows close up"),
        "columns": Phrase.in_context("a house rule", "columns close up"),
        "fill-then-slide": Phrase.in_context("a house rule", "close up at the end"),
        "in-place": Phrase.in_context("a house rule", "no card moves"),
        "none": Phrase.in_context("a house rule", "gaps stay"),
    },
    "layout": {
        "thirteen-places": Phrase.in_context("a house rule", "thirteen places"),
        "twelve-columns": Phrase.in_context("a house rule", "twelve columns"),
        "nestor": _laid_out_as(Phrase.in_context("name of a game", "Nestor")),
        "giza": _laid_out_as(Phrase.in_context("name of a game", "Giza")),
        "pyramid": _laid_out_as(Phrase.in_context("name of a game", "Pyramid")),
    },
}


def _distances(grid: Grid | Layout, a: Cell, b: Cell) -> tuple[float, float]:
    """How far apart two cells are drawn, across and down. In a layout there are half steps."""
    if isinstance(grid, Grid):
        return abs(a.col - b.col), abs(a.row - b.row)
    first, second = grid.place(a), grid.place(b)
    return abs(first.x - second.x), abs(first.y - second.y)


def _touching(grid: Grid | Layout, a: Cell, b: Cell) -> bool:
    return max(_distances(grid, a, b)) <= 1


def _touching_at_a_side(grid: Grid | Layout, a: Cell, b: Cell) -> bool:
    return _touching(grid, a, b) and _distances(grid, a, b) != (1, 1)


@hookimpl
def montecarlo_adjacencies() -> Iterator[Adjacency]:
    yield Adjacency(
        "touching",
        Phrase.in_context("the cards must be…", "touching at a side or a corner"),
        _touching,
    )
    yield Adjacency(
        "sides", Phrase.in_context("the cards must be…", "touching at a side"), _touching_at_a_side
    )
    yield Adjacency(
        "row-or-column",
        Phrase.in_context("the cards must be…", "in the same row or column"),
        lambda grid, a, b: a.row == b.row or a.col == b.col,
    )
    yield Adjacency(
        "anywhere",
        Phrase.in_context("the cards must be…", "anywhere on the grid"),
        lambda grid, a, b: True,
    )


def _make_ten(a: Card, b: Card) -> bool:
    return a.rank + b.rank == _TEN or a.rank == b.rank > _TEN


def _sums(total: int, highest: int) -> list[tuple[int, ...]]:
    """Every way to make a total from ranks up to `highest`."""
    if not total:
        return [()]
    firsts = range(1, min(total, highest) + 1)
    return [(first, *rest) for first in firsts for rest in _sums(total - first, first)]


@hookimpl
def montecarlo_pairings() -> Iterator[Pairing]:
    yield Pairing(
        "same-rank",
        Phrase.in_context("a pair needs…", "the same rank"),
        lambda a, b: a.rank == b.rank,
    )
    yield Pairing(
        "thirteen",
        ranks_that_make(13),
        lambda a, b: a.rank + b.rank == 13,
        alone=lambda card: card.rank == _KING,
    )
    yield Pairing("fourteen", ranks_that_make(14), lambda a, b: a.rank + b.rank == 14)
    yield Pairing(
        "ten",
        Phrase.in_context(
            "a pair needs…", "ranks that add up to 10, or two jacks, queens or kings"
        ),
        _make_ten,
    )
    yield Pairing(
        "same-suit-no-aces",
        Phrase.in_context("a pair needs…", "the same suit, and no ace"),
        lambda a, b: a.suit == b.suit and _ACE not in (a.rank, b.rank),
    )
    yield Pairing(
        "eleven",
        Phrase.in_context(
            "a pair needs…", "two ranks that add up to 11, or a jack, a queen and a king"
        ),
        lambda a, b: a.rank + b.rank == 11,
        groups=[(_JACK, _QUEEN, _KING)],
    )
    yield Pairing(
        "ten-or-four",
        Phrase.in_context(
            "a pair needs…", "two ranks that add up to 10, or four tens, jacks, queens or kings"
        ),
        lambda a, b: a.rank + b.rank == _TEN,
        groups=[(rank,) * 4 for rank in (_TEN, _JACK, _QUEEN, _KING)],
    )
    yield Pairing(
        "fifteen",
        Phrase.in_context(
            "a pair needs…",
            "any aces to nines that add up to 15, or a ten, a jack, a queen and a king",
        ),
        groups=[*_sums(15, 9), (_TEN, _JACK, _QUEEN, _KING)],
    )


@hookimpl
def montecarlo_refills() -> Iterator[Refill]:
    yield Refill(
        "slide",
        Phrase.in_context(
            "after every move…", "the cards close up in reading order and the stock fills the end"
        ),
        lambda grid: [Slide(grid.cells), Fill(grid.cells)],
    )
    yield Refill(
        "columns",
        Phrase.in_context(
            "after every move…", "the cards move up their columns and the stock fills the gaps"
        ),
        lambda grid: [*map(Slide, grid.columns), Fill(grid.cells)],
    )
    yield Refill(
        "fill-then-slide",
        Phrase.in_context(
            "after every move…",
            "the stock fills the gaps; once it is empty, the cards close up in reading order",
        ),
        lambda grid: [Fill(grid.cells), Slide(grid.cells)],
    )
    yield Refill(
        "in-place",
        Phrase.in_context("after every move…", "the stock fills the gaps and no card moves"),
        lambda grid: [Fill(grid.cells)],
    )
    yield Refill("none", Phrase.in_context("after every move…", "the gaps stay"), lambda grid: [])


@hookimpl
def montecarlo_layouts() -> Iterator[Layout]:
    yield Layout("thirteen-places", map(Place, [*Grid(2, 5).cells, *Grid(3, 5).cells[11:14]]))
    yield Layout("twelve-columns", Place.columns([5] * 4 + [4] * 8, by_rows=True))
    yield Layout(
        "nestor", Place.columns([6] * 8) + Place.columns([1] * 4, x=2, y=6), distinct_ranks=True
    )
    yield Layout("giza", Place.columns([3] * 8, by_rows=True, y=7) + Place.pyramid(7, x=0.5))
    yield Layout("pyramid", Place.pyramid(7))


@hookimpl
def montecarlo_variants() -> Iterator[Variant]:
    yield from _monte_carlos()
    yield from _gap_fillers()
    yield from _covered_layouts()


def _monte_carlos() -> Iterator[Variant]:
    game = partial(Variant, family=Phrase("Monte Carlo and its kin"))
    yield game(
        DEFAULT_VARIANT,
        Phrase.in_context("name of a game", "Monte Carlo"),
        summary=Phrase("Pair touching cards of one rank"),
    )
    yield game(
        "classic",
        Phrase.in_context("name of a game", "Classic"),
        auto_refill=False,
        summary=Phrase("Gaps stay until you deal"),
    )
    yield game(
        "two-decks",
        Phrase.in_context("name of a game", "Two Decks"),
        deck=STANDARD_DECK * 2,
        auto_refill=False,
        summary=Phrase("Classic with 104 cards"),
    )
    yield game(
        "weddings",
        Phrase.in_context("name of a game", "Weddings"),
        refill="columns",
        auto_refill=False,
        summary=Phrase("Cards move up their columns"),
    )
    yield game(
        "neighbour",
        Phrase.in_context("name of a game", "Neighbour"),
        pairing="thirteen",
        summary=Phrase("Touching pairs that make 13"),
    )
    yield game(
        "thirteens",
        Phrase.in_context("name of a game", "Monte Carlo Thirteens"),
        pairing="thirteen",
        auto_refill=False,
        summary=Phrase("Neighbour, but you deal"),
    )
    yield game(
        "simple-carlo",
        Phrase.in_context("name of a game", "Simple Carlo"),
        adjacency="anywhere",
        summary=Phrase("Pairs need not touch"),
    )
    yield game(
        "quatorze",
        Phrase.in_context("name of a game", "Quatorze"),
        adjacency="row-or-column",
        pairing="fourteen",
        refill="fill-then-slide",
        summary=Phrase("Make 14 in a row or column"),
    )


def _gap_fillers() -> Iterator[Variant]:
    # Translators: the heading of the games in which the stock fills each gap.
    family = Phrase("Fill the gaps")
    game = partial(Variant, adjacency="anywhere", refill="in-place", family=family)
    small, large = Grid(3, 3), Grid(4, 4)
    ace_to_nine = tuple(card for card in STANDARD_DECK if card.rank < _TEN)
    yield game(
        "simple-pairs",
        Phrase.in_context("name of a game", "Simple Pairs"),
        small,
        summary=Phrase("Any two of a rank, on 3x3"),
    )
    yield game(
        "block-ten",
        Phrase.in_context("name of a game", "Block Ten"),
        small,
        pairing="ten",
        summary=Phrase("Make 10; tens get in the way"),
    )
    yield game(
        "simple-tens",
        Phrase.in_context("name of a game", "Simple Tens"),
        small,
        ace_to_nine,
        pairing="ten",
        summary=Phrase("Make 10 with aces to nines"),
    )
    yield game(
        "aces-square",
        Phrase.in_context("name of a game", "Aces Square"),
        large,
        adjacency="row-or-column",
        pairing="same-suit-no-aces",
        summary=Phrase("Pair suits; the aces stay"),
    )
    yield game(
        "elevens",
        Phrase.in_context("name of a game", "Elevens"),
        small,
        pairing="eleven",
        summary=Phrase("Make 11, or take J-Q-K"),
    )
    yield game(
        "tens",
        Phrase.in_context("name of a game", "Tens"),
        pairing="ten-or-four",
        layout="thirteen-places",
        summary=Phrase("Make 10, or four 10, J, Q or K"),
    )
    yield game(
        "fifteens",
        Phrase.in_context("name of a game", "Fifteens"),
        large,
        pairing="fifteen",
        summary=Phrase("Make 15, or take 10-J-Q-K"),
    )


def _covered_layouts() -> Iterator[Variant]:
    game = partial(
        Variant, adjacency="anywhere", refill="none", family=Phrase("Columns and pyramids")
    )
    yield game(
        "fourteen-out",
        Phrase.in_context("name of a game", "Fourteen Out"),
        pairing="fourteen",
        layout="twelve-columns",
        summary=Phrase("Make 14 from twelve columns"),
    )
    yield game(
        "nestor",
        Phrase.in_context("name of a game", "Nestor"),
        layout="nestor",
        summary=Phrase("Pair ranks from eight columns"),
    )
    thirteen = partial(game, pairing="thirteen")
    yield thirteen(
        "giza",
        Phrase.in_context("name of a game", "Giza"),
        layout="giza",
        summary=Phrase("Make 13, with every card in view"),
    )
    pyramid = partial(thirteen, layout="pyramid", passes=3)
    yield pyramid(
        "pyramid",
        Phrase.in_context("name of a game", "Pyramid"),
        summary=Phrase("Make 13, in three passes"),
    )
    yield pyramid(
        "relaxed-pyramid",
        Phrase.in_context("name of a game", "Relaxed Pyramid"),
        goal="layout",
        summary=Phrase("Only the pyramid must go"),
    )


@hookimpl
def montecarlo_strategies() -> Iterator[Strategy]:
    yield from BUILT_IN
