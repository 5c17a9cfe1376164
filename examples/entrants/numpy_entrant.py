"""An entrant in Python: NumPy, with one array operation for each operator."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from warpeval_entrant import Entrant, Leaf, serve

# A formula takes its expression's parameters, and gives a column or a number.
Formula = Callable[[Any], Any]

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
}


def leaf_formula(columns: Any, leaf: Leaf) -> Formula:
    if leaf.kind == "variable":
        return lambda parameters: columns[leaf.position]
    if leaf.kind == "parameter":
        return lambda parameters: parameters[leaf.position]
    number = columns.dtype.type(leaf.value)
    return lambda parameters: number


def operator_formula(name: str, operands: list[Formula]) -> Formula:
    function = FUNCTIONS[name]
    return lambda parameters: function(*[operand(parameters) for operand in operands])


class NumPy(Entrant):
    version = f"NumPy {np.__version__}"
    precisions = ("f64", "f32")
    outputs = ("host", "loss")
    operators = tuple(FUNCTIONS)

    def prepare(self) -> None:
        job = self.job
        with job.phase("upload"):
            leaf = partial(leaf_formula, np.ascontiguousarray(job.x.T))
        with job.phase("lower"):
            self.formulas = [job.fold(i, leaf, operator_formula) for i in range(job.expressions)]

    def evaluate(self) -> None:
        job = self.job
        parameters = job.parameters.astype(job.dtype)
        with job.phase("kernel"):
            for i, formula in enumerate(self.formulas):
                values = formula(parameters[job.span(i)])
                if job.output == "loss":
                    job.losses[i] = np.mean((values - job.target) ** 2)
                else:
                    job.matrix[i] = values


serve(NumPy)
