"""X, the target and the weights, from arrays or a DataFrame, checked against each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arrays import card_of, on_host
from ._errors import InputError, choice

PRECISIONS = ("f64", "f32")  # in the order of we_precision


def _frame_values(frame: Any) -> Any:
    try:
        return on_host(frame, "X")
    except InputError:
        for label in frame.columns:
            on_host(frame[label], f"column {label!r}")
        raise


def _column(frame: Any, name: str) -> Any:
    if name not in list(getattr(frame, "columns", ())):
        raise InputError(f"X has no column named {name!r}")
    return frame[name]


class Table:
    """The arguments of Data, with nothing copied yet that need not be."""

    def __init__(
        self,
        X: Any,
        target: Any,
        weights: Any,
        errors: Any,
        names: Sequence[str] | None,
        precision: str | None,
    ) -> None:
        if weights is not None and errors is not None:
            raise InputError("give weights or errors, not both")
        if isinstance(names, str):
            names = [names]
        vectors = [target, weights, errors]
        self.other_names = tuple(each for each in vectors if isinstance(each, str))
        if self.other_names:
            vectors = [_column(X, each) if isinstance(each, str) else each for each in vectors]
            X = X[[label for label in X.columns if label not in self.other_names]]
        elif isinstance(getattr(target, "name", None), str):  # a Series
            self.other_names = (target.name,)
        self.card = card_of(X)
        if hasattr(X, "columns"):
            if names is None and any(isinstance(label, str) for label in X.columns):
                names = [str(label) for label in X.columns]
            X = _frame_values(X)
        elif self.card is None:
            if names is None and isinstance(getattr(X, "name", None), str):
                names = [X.name]
            X = on_host(X, "X")
        if len(X.shape) not in (1, 2):
            raise InputError(f"X must be rows by variables, not of shape {tuple(X.shape)}")
        self.x = X
        self.rows = int(X.shape[0])
        self.variables = int(X.shape[1]) if len(X.shape) == 2 else 1
        self.names = () if names is None else tuple(names)
        self.other_names = tuple(each for each in self.other_names if each not in self.names)
        single = X.dtype == np.float32 if self.card is None else str(X.dtype).endswith("float32")
        self.precision = choice("precision", precision or PRECISIONS[single], PRECISIONS)
        self.target = self._vector(vectors[0], "the target")
        self.weights = self._vector(vectors[1], "weights")
        if errors is not None:
            deviations = self._vector(vectors[2], "errors")
            if not (deviations > 0).all():
                raise InputError("every one of errors must be positive")
            if isinstance(deviations, np.ndarray):
                deviations = deviations.astype(np.float64)
            self.weights = 1 / (deviations * deviations)
        self.is_on_card = any(card_of(a) is not None for a in (X, self.target, self.weights))

    def _vector(self, values: Any, what: str) -> Any:
        if values is None:
            return None
        if card_of(values) is None:
            values = on_host(values, what)
        if tuple(values.shape) not in ((self.rows,), (self.rows, 1)):
            raise InputError(
                f"{what} must have a value for each of X's {self.rows} rows, "
                f"not the shape {tuple(values.shape)}"
            )
        return values
