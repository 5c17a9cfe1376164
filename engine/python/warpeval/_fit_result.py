"""What a fit returns. Its lists are made when first asked for, so that a search need not wait."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._expressions import Expressions, Vector

# In the order of we_fit_status.
_STATUSES = ("converged", "iterations", "stalled", "not-finite", "no-parameters")
_LISTS = ("parameters", "status", "iterations", "standard_errors", "expressions")


class FitResult:
    """For each expression, the outcome of its best start."""

    def __init__(
        self,
        source: Expressions,
        vector: Vector,
        mse: Vector,
        errors: Vector | None,
        integers: bytearray,
    ) -> None:
        self.mse = mse
        self.vector = vector  # all the fitted parameters in one, as a batch takes them fastest
        self._source, self._errors, self._integers = source, errors, integers

    @cached_property
    def parameters(self) -> list[Vector]:
        return self._source.split(self.vector)

    @cached_property
    def status(self) -> list[str]:
        """Each is converged, iterations, stalled, not-finite or no-parameters."""
        codes = np.frombuffer(self._integers, np.int32)[: len(self.mse)]
        return [_STATUSES[code] for code in codes.tolist()]

    @cached_property
    def iterations(self) -> NDArray[np.int32]:
        return np.frombuffer(self._integers, np.int32)[len(self.mse) :]

    @cached_property
    def standard_errors(self) -> list[Vector] | None:
        """Like `parameters`, if the fit was asked for them."""
        return None if self._errors is None else self._source.split(self._errors)

    @cached_property
    def expressions(self) -> list[str | None]:
        """Julia text with the fitted values written in; None for an invalid expression."""
        return _native.format_expressions(self._source.handle, self.vector)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("mse", "vector", *_LISTS)}

    def __repr__(self) -> str:
        best = np.fmin.reduce(self.mse, initial=np.nan)
        converged = self.status.count("converged")
        return f"<FitResult: {converged} of {len(self.mse)} converged, least mse {best:.6g}>"
