"""Engine, Data and Batch. Each holds a capsule that frees the library's object when dropped."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Self
from weakref import WeakSet

import numpy as np

from . import _native
from ._arrays import DeviceArray, importer_like, lend
from ._errors import STATUSES, InputError, choice
from ._expressions import Expressions, Vector, definitions_in, is_flat, listed
from ._fit_result import FitResult
from ._table import Table

EVALUATORS = ("cpu", "interpreter", "transpiler")  # in the order of we_evaluator
_DTYPES = (np.dtype(np.float64), np.dtype(np.float32))


class _Handle:
    _handle: object = None

    def close(self) -> None:
        """Frees it now, or when a call that another thread has begun returns."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be pickled: make one in each process")


class Engine(_Handle):
    """One evaluator: "cpu", "interpreter" or "transpiler". Threads that share it take turns."""

    def __init__(self, evaluator: str = "cpu", *, device: int = 0, threads: int = 0) -> None:
        self.evaluator = evaluator
        self._card = None if evaluator == "cpu" else device
        self._made: WeakSet[_Handle] = WeakSet()
        code = choice("evaluator", evaluator, EVALUATORS)
        self._handle = _native.create_engine(code, device, threads)

    def close(self) -> None:
        """Closes its data and batches too. Results on the card stay valid."""
        for each in list(self._made):
            each.close()
        super().close()


class Data(_Handle):
    """X, rows by variables, copied once to where the engine computes.

    With a DataFrame, `target`, `weights` and `errors` may each name a column, which is then no
    variable. `errors` means weights of 1 / error**2.
    """

    def __init__(
        self,
        engine: Engine,
        X: Any,
        target: Any = None,
        *,
        weights: Any = None,
        errors: Any = None,
        names: Sequence[str] | None = None,
        precision: str | None = None,
    ) -> None:
        table = X if isinstance(X, Table) else Table(X, target, weights, errors, names, precision)
        self.engine = engine
        self.rows, self.variables, self.names = table.rows, table.variables, table.names
        self.dtype: np.dtype[Any] = _DTYPES[table.precision]
        self._other_names = table.other_names
        self._importer = None if table.card is None else importer_like(table.x)
        x, y, w = (lend(each, engine._card) for each in (table.x, table.target, table.weights))
        self._handle = _native.create_data(engine._handle, x, y, w, table.precision)
        engine._made.add(self)

    def _matrix(self, columns: int, output: str | None) -> Any:
        """Room for a result, where `output` says or else where X was."""
        on_card = self._importer if output is None else choice("output", output, ("host", "device"))
        if not on_card:
            return np.empty((self.rows, columns), self.dtype, "F")
        if self.engine._card is None:
            raise InputError("output='device' needs a GPU evaluator")
        memory = _native.allocate(self._handle, max(self.rows * columns, 1) * self.dtype.itemsize)
        return DeviceArray(memory, (self.rows, columns), self.dtype, self.engine._card)

    def _deliver(self, result: Any) -> Any:
        return self._importer(result) if self._importer and type(result) is DeviceArray else result


class Batch(_Handle):
    """Expressions parsed and compiled once, to run with any parameters.

    Each method's `data` defaults to the batch's own; other data of the same engine, precision and
    variables serves too. `parameters` is a vector for each expression, or all of them in one.
    """

    def __init__(
        self,
        data: Data,
        expressions: Any,
        *,
        dialect: str = "julia",
        naming: str = "auto",
        define: str | Iterable[str] = (),
        constants: str = "fixed",
        skip_invalid: bool = False,
        derivatives: bool = False,
        jit: str = "nvjitlink",
        rows_per_thread: int = 0,
    ) -> None:
        self.data = data
        if not isinstance(expressions, Expressions):
            expressions = Expressions(
                listed(expressions),
                data.variables,
                data.names,
                data._other_names,
                dialect,
                naming,
                definitions_in(define),
                constants,
            )
        self._expressions: Expressions = expressions
        self._options = skip_invalid, choice("jit", jit, ("nvjitlink", "driver")), rows_per_thread
        self._compile(data, derivatives)
        data.engine._made.add(self)

    def _compile(self, data: Data, derivatives: bool) -> None:
        self._handle, self._total = _native.create_batch(
            data._handle, self._expressions.handle, *self._options, derivatives
        )
        self._derivatives = derivatives

    def __len__(self) -> int:
        return self._expressions.count

    @property
    def parameter_counts(self) -> list[int]:
        """How many values each expression takes, its freed constants included."""
        return list(self._expressions.parameter_counts)

    @property
    def status(self) -> list[str]:
        """For each expression "ok", or why `skip_invalid` left it out."""
        return [STATUSES[code] for code in _native.statuses(self._handle)]

    def _data(self, data: Data | None) -> Data:
        if data is None:
            return self.data
        if data.names != self.data.names and data.names and self.data.names:
            raise InputError(f"the batch's variables are {self.data.names}, not {data.names}")
        return data

    def _derive(self, data: Data | None) -> Data:
        """As _data, and compiles again if the batch was made without derivatives."""
        data = self._data(data)
        if not self._derivatives and self._handle is not None:
            kind = data.engine, data.dtype, data.variables
            if kind != (self.data.engine, self.data.dtype, self.data.variables):
                raise InputError(
                    "the batch is for another engine, precision or number of variables"
                )
            self._compile(data, True)
        return data

    def evaluate(
        self,
        parameters: Any = None,
        *,
        data: Data | None = None,
        out: Any = None,
        output: str | None = None,
    ) -> Any:
        """The matrix of rows by expressions, in `out` if given, which must be column-major."""
        data = self._data(data)
        values = self._expressions.flatten(parameters, self._total)
        result = data._matrix(self._expressions.count, output) if out is None else out
        room = result if type(result) is np.ndarray else lend(result, data.engine._card)
        _native.evaluate(self._handle, data._handle, values, False, room)
        return result if out is not None else data._deliver(result)

    def mse(
        self, parameters: Any = None, *, data: Data | None = None, out: Vector | None = None
    ) -> Vector:
        """Each expression's mean squared error, weighted if the data has weights."""
        values = self._expressions.flatten(parameters, self._total)
        losses = np.empty(self._expressions.count) if out is None else out
        _native.evaluate(self._handle, self._data(data)._handle, values, True, losses)
        return losses

    def jacobian(
        self, parameters: Any = None, *, data: Data | None = None, output: str | None = None
    ) -> Any:
        """The values' derivatives: rows by parameters, counted through all the expressions."""
        data = self._derive(data)
        values = self._expressions.flatten(parameters, self._total)
        result = data._matrix(self._total, output)
        _native.jacobian(self._handle, data._handle, values, lend(result, data.engine._card))
        return data._deliver(result)

    def gradient(self, parameters: Any = None, *, data: Data | None = None) -> tuple[Vector, Any]:
        """The losses and their gradients: in one vector if `parameters` is, or else in a list."""
        data = self._derive(data)
        values = self._expressions.flatten(parameters, self._total)
        losses, slopes = np.empty(self._expressions.count), np.empty(self._total)
        _native.gradient(self._handle, data._handle, values, losses, slopes)
        return losses, slopes if is_flat(parameters) else self._expressions.split(slopes)

    def fit(
        self,
        parameters: Any = None,
        *,
        data: Data | None = None,
        iterations: int = 100,
        tolerance: float | None = None,
        starts: int = 1,
        seed: int = 0,
        standard_errors: bool = False,
    ) -> FitResult:
        """Fits each expression from `parameters`. Without them, or for a NaN, the seed decides."""
        if iterations < 1 or starts < 1 or not (tolerance is None or tolerance > 0):
            raise InputError("iterations, starts and tolerance must be positive")
        data = self._derive(data)
        values = self._expressions.flatten(parameters, self._total, optional=True)
        fitted, losses = np.empty(self._total), np.empty(self._expressions.count)
        errors = np.empty(self._total) if standard_errors else None
        options = iterations, tolerance or 0, starts, int(seed)
        integers = _native.fit(self._handle, data._handle, values, *options, fitted, losses, errors)
        return FitResult(self._expressions, fitted, losses, errors, integers)

    def format(self, parameters: Any = None) -> list[str | None]:
        """Each expression as Julia text, with `parameters` written in if given; None if invalid."""
        values = None if parameters is None else self._expressions.flatten(parameters, self._total)
        return _native.format_expressions(self._expressions.handle, values)
