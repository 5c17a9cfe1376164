"""The calls that need no handles.

Each thread keeps its engines and its last batch of texts, so that a loop over new parameters
neither starts CUDA nor compiles again. The data is never kept.
"""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypedDict, Unpack

from . import _native
from ._errors import GpuError, choice
from ._expressions import Expressions, definitions_in, is_single, listed
from ._fit_result import FitResult
from ._handles import EVALUATORS, Batch, Data, Engine
from ._table import Table

_HOST, _DEVICE, _LOSS = range(3)  # we_output


class Options(TypedDict, total=False):
    """The keywords of Engine, Data and Batch; `evaluator` may also be "auto", the default."""

    evaluator: str
    device: int
    threads: int
    weights: Any
    errors: Any
    names: Sequence[str] | None
    precision: str | None
    dialect: str
    naming: str
    define: str | Iterable[str]
    constants: str
    skip_invalid: bool
    jit: str


_KEYWORDS = frozenset(Options.__annotations__)


class _Kept(threading.local):
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.engines: dict[tuple[str, int, int], Engine] = {}
        self.last: tuple[object, Batch] | None = None

    def engine(self, evaluator: str, device: int, threads: int) -> Engine:
        key = evaluator, device, threads
        if key not in self.engines:
            self.engines[key] = Engine(evaluator, device=device, threads=threads)
        return self.engines[key]


_kept = _Kept()
os.register_at_fork(after_in_child=_kept.clear)


def _choose(
    expressions: Expressions, table: Table, output: int, iterations: int, place: tuple[int, int]
) -> str:
    if table.card is not None and output == _HOST:
        output = _DEVICE
    started = table.is_on_card or any(key[0] != "cpu" for key in _kept.engines)
    job = table.rows, table.precision, output, iterations, started
    chosen = EVALUATORS[_native.choose_evaluator(expressions.handle, *job, *place)]
    return "interpreter" if chosen == "cpu" and table.is_on_card else chosen


def _build(
    engine: Engine, table: Table, expressions: Expressions, derivatives: bool, options: Options
) -> tuple[Batch, Data]:
    data = Data(engine, table)
    try:
        batch = Batch(
            data,
            expressions,
            skip_invalid=options.get("skip_invalid", False),
            derivatives=derivatives,
            jit=options.get("jit", "nvjitlink"),
        )
    except BaseException:
        data.close()  # the traceback would keep it on the card
        raise
    return batch, data


def _prepare(
    given: Any, X: Any, y: Any, output: int, iterations: int, options: Options
) -> tuple[Batch, Data]:
    """The caller closes the data. `iterations` is 0 for plain evaluation, and 1 for derivatives."""
    if unknown := options.keys() - _KEYWORDS:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    get: Callable[..., Any] = options.get
    table = Table(X, y, get("weights"), get("errors"), get("names"), get("precision"))
    evaluator = get("evaluator", "auto")
    choice("evaluator", evaluator, ("auto", *EVALUATORS))
    place = get("device", table.card or 0), get("threads", 0)
    items = listed(given)
    reading = (
        table.variables,
        table.names,
        table.other_names,
        get("dialect", "julia"),
        get("naming", "auto"),
        definitions_in(get("define", ())),
        get("constants", "fixed"),
    )
    shape = table.rows, table.precision, table.is_on_card, output, iterations
    key = items, reading, shape, evaluator, place, get("skip_invalid"), get("jit")
    # Only texts are kept: a tree may be changed in place between two calls.
    are_texts = isinstance(items, list) and set(map(type, items)) == {str}
    if are_texts and _kept.last and _kept.last[0] == key:
        return _kept.last[1], Data(_kept.last[1].data.engine, table)
    _kept.last = None
    expressions = Expressions(items, *reading)
    chosen = evaluator
    if evaluator == "auto":
        chosen = _choose(expressions, table, output, iterations, place)
    job = table, expressions, iterations > 0, options
    try:
        batch, data = _build(_kept.engine(chosen, *place), *job)
    except GpuError as error:  # a wheel may run where nvJitLink is not installed
        if (evaluator, error.status) != ("auto", "compile"):
            raise
        batch, data = _build(_kept.engine("interpreter", *place), *job)
    _kept.last = (key, batch) if are_texts else None
    return batch, data


def _matrix_output(output: str | None) -> int:
    return _DEVICE if output == "device" else _HOST


def evaluate(
    expressions: Any,
    X: Any,
    parameters: Any = None,
    *,
    output: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """The values on X's rows: rows by expressions, or a vector for a single expression."""
    batch, data = _prepare(expressions, X, None, _matrix_output(output), 0, options)
    with data:
        values = batch.evaluate(parameters, data=data, output=output)
    return values[:, 0] if is_single(expressions) and hasattr(values, "__getitem__") else values


def mse(
    expressions: Any, X: Any, y: Any, parameters: Any = None, **options: Unpack[Options]
) -> Any:
    """The mean squared errors against y: a vector, or a number for a single expression."""
    batch, data = _prepare(expressions, X, y, _LOSS, 0, options)
    with data:
        losses = batch.mse(parameters, data=data)
    return losses[0] if is_single(expressions) else losses


def jacobian(
    expressions: Any,
    X: Any,
    parameters: Any = None,
    *,
    output: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """The values' derivatives: rows by parameters, counted through all the expressions."""
    batch, data = _prepare(expressions, X, None, _matrix_output(output), 1, options)
    with data:
        return batch.jacobian(parameters, data=data, output=output)


def gradient(
    expressions: Any, X: Any, y: Any, parameters: Any = None, **options: Unpack[Options]
) -> tuple[Any, Any]:
    """The losses, as mse gives them, and their gradients, laid out like `parameters`."""
    batch, data = _prepare(expressions, X, y, _LOSS, 1, options)
    with data:
        losses, slopes = batch.gradient(parameters, data=data)
    return losses[0] if is_single(expressions) else losses, slopes


def fit(
    expressions: Any,
    X: Any,
    y: Any,
    parameters: Any = None,
    *,
    iterations: int = 100,
    tolerance: float | None = None,
    starts: int = 1,
    seed: int = 0,
    standard_errors: bool = False,
    **options: Unpack[Options],
) -> FitResult:
    """Fits each expression to y from `parameters`. Without them, or for a NaN, the seed decides."""
    batch, data = _prepare(expressions, X, y, _LOSS, max(iterations * starts, 1), options)
    with data:
        return batch.fit(
            parameters,
            data=data,
            iterations=iterations,
            tolerance=tolerance,
            starts=starts,
            seed=seed,
            standard_errors=standard_errors,
        )
