"""CuPy, with one array operation for each operator that depends on the row."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from library import Output, Precision
from workload import Leaf, Trial, Workload

FUNCTIONS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "^": "power",
    "neg": "negative",
    "inv": "reciprocal",
    "^-1": "reciprocal",
    "^2": "square",
    "min": "minimum",
    "max": "maximum",
    **{name: f"arc{name[1:]}" for name in ("asin", "acos", "atan")},
}


def per_operator_trials(
    work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    """Each expression's last array is its column: gathering them into a matrix is not timed."""
    import cupy

    x = list(cupy.asarray(work.x.astype(precision.dtype)))
    columns: list[Any] = [None] * work.shape.expressions

    def plan(name: str, operands: Sequence[Any]) -> Any:
        """A number if no operand depends on the row, else a function that computes the array."""
        if name.startswith("^") and name not in FUNCTIONS:
            name, operands = "^", [operands[0], float(name[1:])]
        name = FUNCTIONS.get(name, name)
        if not any(map(callable, operands)):
            with np.errstate(all="ignore"):
                return float(getattr(np, name)(*operands))
        function = getattr(cupy, name)
        return lambda: function(*[each() if callable(each) else each for each in operands])

    def leaf(index: int, node: Leaf) -> Any:
        return (lambda: x[node.position]) if node.kind == "x" else work.constant(index, node)

    plans = [work.fold(index, partial(leaf, index), plan) for index in range(len(columns))]

    def run() -> None:
        for index, compute in enumerate(plans):
            columns[index] = compute() if callable(compute) else cupy.full_like(x[0], compute)
        cupy.cuda.runtime.deviceSynchronize()

    def read(cells: slice) -> Any:
        index, row = divmod(cells.start, work.shape.rows)
        return columns[index][row : row + cells.stop - cells.start].get()

    yield Trial(Output.device, run, read)
