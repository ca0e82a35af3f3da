"""The six hooks. Each takes no arguments and returns an iterable."""

from collections.abc import Iterable

import pluggy

from montecarlo_core.rules.layout import Layout
from montecarlo_core.rules.policies import Adjacency, Pairing, Refill, Variant
from montecarlo_core.strategies.strategy import Strategy

PROJECT = "montecarlo"

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)

Part = Adjacency | Pairing | Refill | Layout | Variant | Strategy

HOOKS: dict[str, type[Part]] = {
    "montecarlo_adjacencies": Adjacency,
    "montecarlo_pairings": Pairing,
    "montecarlo_refills": Refill,
    "montecarlo_layouts": Layout,
    "montecarlo_variants": Variant,
    "montecarlo_strategies": Strategy,
}
KINDS = {part_type.__name__.lower(): part_type for part_type in HOOKS.values()}


@_hookspec
def montecarlo_adjacencies() -> Iterable[Adjacency]:
    """Yield ways for two cells to touch."""
    return ()


@_hookspec
def montecarlo_pairings() -> Iterable[Pairing]:
    """Yield ways for cards to match."""
    return ()


@_hookspec
def montecarlo_refills() -> Iterable[Refill]:
    """Yield ways to close and fill the gaps."""
    return ()


@_hookspec
def montecarlo_layouts() -> Iterable[Layout]:
    """Yield ways to lay the cards out."""
    return ()


@_hookspec
def montecarlo_variants() -> Iterable[Variant]:
    """Yield games, which may use the policies of any plugin."""
    return ()


@_hookspec
def montecarlo_strategies() -> Iterable[Strategy]:
    """Yield players for `autoplay`."""
    return ()
