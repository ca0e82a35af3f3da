"""The compile decorator, and machine-word operations that Python has no operator for."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from montecarlo_core.search.nodes import DRAND48_INCREMENT, DRAND48_MASK, DRAND48_MULTIPLIER

F = TypeVar("F", bound=Callable[..., Any])
Words = NDArray[np.int64]
Bytes = NDArray[np.uint8]

_NOT_CALLED_FROM_PYTHON = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _compile(function: F, **options: object) -> F:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # nowhere to keep a cache
        dispatcher.enable_caching()
    # Left alone, numba compiles a function again for every constant that is passed to it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: template(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return cast(F, dispatcher)


def compiled(function: F) -> F:
    return _compile(function)


def hot(function: F) -> F:
    """For code that allocates nothing: counting references would cost more than its scratch."""
    return _compile(function, _nrt=False, **_NOT_CALLED_FROM_PYTHON)


def inlined(function: F) -> F:
    return _compile(function, _nrt=False, forceinline=True, **_NOT_CALLED_FROM_PYTHON)


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def operation(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(operation))


lowest_bit = _unary(lambda builder, word: builder.cttz(word, cgutils.true_bit))
bit_count = _unary(lambda builder, word: builder.ctpop(word))
# Numba may assume that signed subtraction never wraps, and for bit 63 it does.
without_lowest = _unary(lambda builder, word: builder.and_(word, builder.sub(word, word.type(1))))


@inlined
def at(index: int) -> np.uint64:
    """An index that cannot be negative, which spares numba's wrap-around test."""
    return np.uint64(index)


@inlined
def roll(rng: int) -> int:
    return ((rng * DRAND48_MULTIPLIER & DRAND48_MASK) + DRAND48_INCREMENT) & DRAND48_MASK


@inlined
def below(rng: int, count: int) -> int:
    return (rng >> 16) * count >> 32
