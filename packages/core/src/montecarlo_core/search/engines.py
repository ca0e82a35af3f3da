"""Get an engine by its name."""

import logging
from collections.abc import Callable, Sequence
from importlib import import_module
from math import inf
from typing import Literal, get_args

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.engine import Cancel, Engine, Samples
from montecarlo_core.search.kernel.loading import (
    KernelError,
    is_kernel_loaded,
    load_built_kernel,
    load_kernel,
)
from montecarlo_core.search.nodes import STOPPED, Found, Node
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.shape import has_queue_path, search_of

EngineName = Literal["auto", "python", "compiled"]

_HOW_TO_GET_SPEED = 'install the extra "fast": pip install ".[fast]" in the checkout'

_NODES_BEFORE_LOADING = 30_000  # about half a second in Python

_log = logging.getLogger("montecarlo")


def check_engine(name: object, rules: Rules) -> None:
    if not isinstance(name, str) or name not in get_args(EngineName):
        raise InputError(f"the engine is auto, python or compiled, not {quoted(name)}")
    if name == "compiled" and not tables_of(rules).fits_kernel:
        why = "this game is won with some cards left over"
        if tables_of(rules).has_functions:
            why = "this game's rules are worked out by a plugin during play"
        raise InputError(f"the compiled engine cannot be used, since {why}; use auto or python")


def open_engine(
    rules: Rules,
    name: str = "auto",
    *,
    cancel: Cancel | None = None,
    notify: Callable[[str], None] | None = None,
) -> Engine:
    """The engine of this name, or Python with a message if the kernel cannot be had.

    `compiled` is an error without numba, or for rules that do not fit the kernel. `notify` also
    hears that the kernel is compiling; without it, a fall-back is logged as a warning.
    """
    check_engine(name, rules)
    if name == "python" or not tables_of(rules).fits_kernel:
        return PythonEngine(rules, cancel)
    try:
        import_module("numba")  # one that is installed may still not fit the numpy beside it
    except (ImportError, OSError):
        if name == "compiled":
            raise InputError(f"the compiled engine needs numba; {_HOW_TO_GET_SPEED}") from None
        message = f"This run is in plain Python. For many times the speed, {_HOW_TO_GET_SPEED}."
    else:
        try:
            return _compiled_engine(rules, cancel, notify or _log.info)
        except KernelError as error:
            message = f"This run is in plain Python, since the kernel cannot be built ({error})."
    (notify or _log.warning)(message)
    return PythonEngine(rules, cancel)


class EngineAtHand(PythonEngine):
    """Python at first, and then the kernel if the work drags on and the kernel is already built.

    It never compiles, and says nothing. Loading numba takes a second or two, which is longer than
    most work needs in Python. Rules with the queue search are always that quick.
    """

    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        super().__init__(rules, cancel)
        self._kernel: Engine | None = None
        self._nodes_before_loading = inf
        if self.tables.fits_kernel and not has_queue_path(rules):
            patience = _NODES_BEFORE_LOADING // self.node_cost
            self._nodes_before_loading = 0 if is_kernel_loaded(search_of(rules)) else patience

    def search(self, node: Node, max_nodes: int) -> Found:
        if kernel := self._kernel_if_due():
            return kernel.search(node, max_nodes)
        budget = int(min(max_nodes, self._nodes_before_loading))
        found = super().search(node, budget)
        self._nodes_before_loading -= found.nodes
        is_cut_short = found.outcome == STOPPED and found.nodes == budget < max_nodes
        return self.search(node, max_nodes) if is_cut_short else found

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        if kernel := self._kernel_if_due():
            return kernel.search_orders(node, unseen, moves, max_nodes, seed)
        samples = super().search_orders(node, unseen, moves, max_nodes, seed)
        self._nodes_before_loading -= samples.nodes
        return samples

    def play_randomly(self, position: Position, count: int) -> tuple[int, int]:
        if kernel := self._kernel_if_due():
            return kernel.play_randomly(position, count)
        results = super().play_randomly(position, count)
        self._nodes_before_loading -= count * position.left  # a move costs about as much as a node
        return results

    def _kernel_if_due(self) -> Engine | None:
        if self._nodes_before_loading <= 0:
            self._nodes_before_loading = inf
            if not self.is_cancelled() and load_built_kernel(search_of(self.rules)):
                from montecarlo_core.search.kernel.engine import CompiledEngine

                self._kernel = CompiledEngine(self.rules, self.is_cancelled)
        return self._kernel


def _compiled_engine(rules: Rules, cancel: Cancel | None, notify: Callable[[str], None]) -> Engine:
    news = "Compiling the kernel; this happens once for each kind of game."
    if not load_kernel(search_of(rules), cancel, lambda: notify(news)):
        return PythonEngine(rules, cancel)  # it was cancelled, and either engine stops at once
    from montecarlo_core.search.kernel.engine import CompiledEngine

    return CompiledEngine(rules, cancel)
