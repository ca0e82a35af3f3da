# lattice.py
from montecarlo_core import Grid, Layout, Place, Variant, hookimpl

HOLES = {"b2", "e2", "b4", "e4"}


@hookimpl
def montecarlo_layouts():
    yield Layout("lattice", [Place(cell) for cell in Grid(5, 6).cells if str(cell) not in HOLES])


@hookimpl
def montecarlo_variants():
    yield Variant("lattice", "Lattice", layout="lattice", summary="Cards slide past four holes")
