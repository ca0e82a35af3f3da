# carousel.py
from montecarlo_core import Fill, Grid, Rearrange, Refill, Variant, hookimpl


def steps(grid):
    top, bottom = grid.cells[: grid.cols], grid.cells[-grid.cols :]
    rim = [*top, *grid.columns[-1][1:-1], *bottom[::-1], *grid.columns[0][-2:0:-1]]
    return [Rearrange(rim, lambda cards: cards[-1:] + cards[:-1]), Fill(grid.cells)]


@hookimpl
def montecarlo_refills():
    yield Refill("carousel", "the rim turns one step clockwise and the stock fills the gaps", steps)


@hookimpl
def montecarlo_variants():
    parts = {"adjacency": "row-or-column", "refill": "carousel", "leftover": 4}
    yield Variant(
        "carousel", "Carousel", Grid(4, 5), summary="Pair ranks as the rim turns", **parts
    )
