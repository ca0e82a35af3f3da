# funnel.py
from montecarlo_core import Layout, Place, Variant, hookimpl


@hookimpl
def montecarlo_layouts():
    places = []
    for row in range(7):  # seven cards at the top, and one free card at the bottom
        for col in range(7 - row):
            below = [(row + 1, c) for c in (col - 1, col) if 0 <= c < 6 - row]
            places.append(Place((row, col), x=col + row / 2, y=row, covered_by=below))
    yield Layout("funnel", places)


@hookimpl
def montecarlo_variants():
    yield Variant(
        "funnel",
        "Funnel",
        layout="funnel",
        adjacency="anywhere",
        pairing="thirteen",
        refill="none",
        passes=3,
    )
