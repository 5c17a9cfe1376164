"""Expressions in any of their forms, with their parameters."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import on_host
from ._errors import InputError, choice
from ._sympy import tokens_of

Vector: TypeAlias = NDArray[np.float64]

OPERATORS = _native.OPERATORS
VARIABLE, PARAMETER, NUMBER, INTEGER = -1, -2, -3, -4

_FLOAT64 = np.dtype(np.float64)


@dataclass(frozen=True, eq=False)
class Trees:
    """Expressions as arrays, one after another, with `lengths[i]` nodes in the i-th.

    A code is one of OPERATORS' values, or VARIABLE, PARAMETER, NUMBER or INTEGER. A leaf's entry in
    `values` is its index from 0, or its number. `order` is "postfix" or "prefix".
    """

    codes: ArrayLike
    values: ArrayLike
    lengths: ArrayLike
    order: str = "postfix"


def _integers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise InputError(f"{what} must be a vector of integers")
    return np.ascontiguousarray(array, np.int64)


def _sympy_type() -> Any:
    """SymPy's base class; if SymPy is not in use, a class of which nothing is an instance."""
    return getattr(sys.modules.get("sympy"), "Basic", ())


def is_single(expressions: Any) -> bool:
    return isinstance(expressions, (str, _sympy_type()))


def listed(expressions: Any) -> list[Any] | Trees:
    if isinstance(expressions, Trees):
        return expressions
    return [expressions] if is_single(expressions) else list(expressions)


def definitions_in(define: str | Iterable[str]) -> tuple[str, ...]:
    return (define,) if isinstance(define, str) else tuple(define)


class Expressions:
    """A list of expressions as the library holds it."""

    def __init__(
        self,
        items: list[Any] | Trees,
        variables: int,
        names: tuple[str, ...],
        other_names: tuple[str, ...],
        dialect: str,
        naming: str,
        definitions: tuple[str, ...],
        constants: str,
    ) -> None:
        given: Any = items
        if isinstance(items, Trees):
            given = (
                _integers(items.codes, "codes"),
                np.ascontiguousarray(on_host(items.values, "values"), np.float64),
                _integers(items.lengths, "lengths"),
                choice("order", items.order, ("postfix", "prefix")),
            )
        elif sympy := _sympy_type():
            given = [tokens_of(e, i) if isinstance(e, sympy) else e for i, e in enumerate(items)]
        self.count = len(given[2] if isinstance(items, Trees) else items)
        free = bool(choice("constants", constants, ("fixed", "free")))
        self.handle = _native.read_expressions(
            given, variables, names, other_names, dialect, naming, definitions, free
        )

    @cached_property
    def parameter_counts(self) -> list[int]:
        return _native.parameter_counts(self.handle)

    def flatten(self, parameters: Any, total: int, optional: bool = False) -> Vector:
        """All `total` values in one vector. Those that are `optional` and missing become NaN."""
        if type(parameters) is np.ndarray and parameters.ndim == 1 and parameters.dtype is _FLOAT64:
            values = np.ascontiguousarray(parameters)
        elif is_flat(parameters):
            values = np.ascontiguousarray(on_host(parameters, "parameters"), np.float64)
        else:
            return self._gather(parameters, total, optional)
        # A lone expression's vector follows the rules for spare values and constants.
        lone = self.count == 1 and len(values) != total
        return self._gather([values], total, optional) if lone else values

    def _gather(self, vectors: Any, total: int, optional: bool) -> Vector:
        flat = np.empty(total)
        if getattr(vectors, "ndim", 0) == 2:
            vectors = on_host(vectors, "parameters").tolist()
        elif vectors is not None and type(vectors) is not list:
            vectors = list(vectors)
        if total > 0 or vectors is not None:
            _native.gather_parameters(self.handle, vectors, optional, flat)
        return flat

    def split(self, flat: Vector) -> list[Vector]:
        """A view of each expression's part of a vector."""
        return [flat[a:b] for a, b in pairwise(accumulate(self.parameter_counts, initial=0))]


def is_flat(parameters: Any) -> bool:
    """Whether this is one vector of numbers, rather than a vector for each expression."""
    if not isinstance(parameters, (list, tuple)):
        if getattr(parameters, "ndim", 0) != 1:
            return False
        if getattr(parameters.dtype, "kind", "") != "O":  # a DataFrame's column may hold lists
            return True
    first = next(iter(parameters), 0)
    return not isinstance(first, (list, tuple)) and getattr(first, "ndim", 0) == 0
