"""The compile decorators, and machine-word operations that Python has no operator for.

No compiled function allocates memory, so numba's reference counting is switched off in all.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from montecarlo_core.search.kernel.cache import KernelCache
from montecarlo_core.search.nodes import DRAND48_INCREMENT, DRAND48_MASK, DRAND48_MULTIPLIER

F = TypeVar("F", bound=Callable[..., Any])
Words = NDArray[np.int64]
Bytes = NDArray[np.uint8]


def _compile(function: Callable[..., Any], **options: object) -> Any:
    dispatcher = numba.njit(error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(
        function
    )
    # Left alone, numba compiles a function again for every constant that is passed to it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: template(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return dispatcher


def entry_point(function: Callable[..., Any]) -> Any:
    """For a function that Python calls. It is cached together with all that it calls."""
    dispatcher = _compile(function, nogil=True)
    with suppress(RuntimeError):  # nowhere to keep a cache
        dispatcher._cache = KernelCache(dispatcher)
    return dispatcher


def compiled(function: F) -> F:
    """For a function that only other compiled functions call."""
    return cast(F, _compile(function, no_cpython_wrapper=True))


def inlined(function: F) -> F:
    return cast(F, _compile(function, no_cpython_wrapper=True, forceinline=True))


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def operation(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(operation))


lowest_bit = _unary(lambda builder, word: builder.cttz(word, cgutils.true_bit))
bit_length = _unary(
    lambda builder, word: builder.sub(word.type(64), builder.ctlz(word, cgutils.false_bit))
)
bit_count = _unary(lambda builder, word: builder.ctpop(word))
# Numba may assume that signed subtraction never wraps, and for bit 63 it does.
without_lowest = _unary(lambda builder, word: builder.and_(word, builder.sub(word, word.type(1))))


@intrinsic  # type: ignore[untyped-decorator]
def _unsigned(context: Any, index: Any) -> Any:
    return numba.uint64(numba.int64), lambda _, __, ___, args: args[0]


# Use `array[at(index)]` where the index cannot be negative. For a plain index, numba adds a test
# for counting from the end, as Python does.
at = cast(Callable[[int], np.uint64], _unsigned)


@intrinsic  # type: ignore[untyped-decorator]
def _close_up(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        target = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        source = builder.gep(target, [cgutils.intp_t(1)])
        cgutils.raw_memmove(builder, target, source, cgutils.intp_t(CLOSE_UP_BYTES), 1)

    return numba.none(array, numba.int64), emit


# `close_up(array, index)` moves the bytes after an index down by one. It always moves this many,
# which the processor can do without a loop.
CLOSE_UP_BYTES = 32
close_up = cast(Callable[[Bytes, int], None], _close_up)


@inlined
def roll(rng: int) -> int:
    """The next state of a `Drand48`."""
    return ((rng * DRAND48_MULTIPLIER & DRAND48_MASK) + DRAND48_INCREMENT) & DRAND48_MASK


@inlined
def below(rng: int, count: int) -> int:
    """What `Drand48.below` gives once it has rolled to this state."""
    return (rng >> 16) * count >> 32
