# honeycomb.py
from montecarlo_core import Layout, Place, Variant, hookimpl


@hookimpl
def montecarlo_layouts():
    places = [
        Place((row, col), x=col + (6 - width) / 2)
        for row, width in enumerate([4, 5, 6, 5, 4])
        for col in range(width)
    ]
    yield Layout("honeycomb", places)


@hookimpl
def montecarlo_variants():
    yield Variant("honeycomb", "Honeycomb", layout="honeycomb", summary="Six neighbours each")
