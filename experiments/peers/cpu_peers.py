"""numexpr and Operon. Parameters become constants and compiling is not timed, in their favour."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from library import Output, Precision
from workload import Leaf, Trial, Workload

NUMEXPR_FORMS = {
    "neg": "(-{})",
    "^": "({}**{})",
    "inv": "(1.0/{})",
    "square": "({}**2)",
    "cube": "({}**3)",
    "min": "minimum({}, {})",
    "max": "maximum({}, {})",
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*/"},
    **{name: f"arc{name[1:]}({{}})" for name in ("asin", "acos", "atan")},
    **{f"^{power}": f"({{}}**{power})" for power in range(-2, 6)},
}
OPERON_TYPES = {
    "+": "Add",
    "-": "Sub",
    "neg": "Sub",
    "*": "Mul",
    "/": "Div",
    "inv": "Div",
    "^-1": "Div",
    "^": "Pow",
    "^2": "Square",
    "min": "Fmin",
    "max": "Fmax",
}


def numexpr_text(work: Workload, index: int) -> str:
    def leaf(node: Leaf) -> str:
        return f"x{node.position}" if node.kind == "x" else f"({work.constant(index, node)!r})"

    def operate(name: str, operands: Sequence[str]) -> str:
        form = NUMEXPR_FORMS.get(name)
        return form.format(*operands) if form else f"{name}({', '.join(operands)})"

    return work.fold(index, leaf, operate)


def numexpr_trials(
    work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    import numexpr

    numexpr.set_num_threads(work.settings.threads)
    result = work.blank_result(precision, Output.host)
    calls = []
    for index, column in enumerate(result):
        program = numexpr.NumExpr(numexpr_text(work, index))
        inputs = [work.x[int(name[1:])] for name in program.input_names]
        if inputs:
            calls.append(partial(program, *inputs, out=column, ex_uses_vml=False))
        else:
            calls.append(partial(column.fill, program()))
    yield Trial(Output.host, lambda: [call() for call in calls], result.reshape(-1).__getitem__)


def operon_tree(work: Workload, index: int, hashes: dict[int, int]) -> Any:
    """Operon's nodes are in postfix order, with the operands reversed."""
    from pyoperon import Node, NodeType, Tree

    def leaf(node: Leaf) -> list[Any]:
        variable = node.kind == "x"
        made = (
            Node(NodeType.Variable, hashes[node.position]) if variable else Node(NodeType.Constant)
        )
        made.Value = 1 if variable else work.constant(index, node)
        return [made]

    def operate(name: str, operands: Sequence[list[Any]]) -> list[Any]:
        if name == "*":
            # A variable carries a weight, which is how Operon itself writes such a product.
            for weight, variable in (operands, operands[::-1]):
                if weight[-1].IsConstant and variable[-1].IsVariable and variable[-1].Value == 1:
                    variable[-1].Value = weight[-1].Value
                    return variable
        if name == "^-2":
            return operate("^2", [operate("inv", operands)])
        if name == "^4":
            return operate("^2", [operate("^2", operands)])
        if name in ("^3", "^5") and len(operands[0]) == 1:
            return operate("*", [operate(f"^{int(name[1]) - 1}", operands), operands[0]])
        if name.startswith("^") and name not in OPERON_TYPES:
            return operate("^", [operands[0], leaf(Leaf("", value=float(name[1:])))])
        made = Node(getattr(NodeType, OPERON_TYPES.get(name, name.capitalize())))
        made.Arity = len(operands)
        return [node for operand in reversed(operands) for node in operand] + [made]

    return Tree(work.fold(index, leaf, operate)).UpdateNodes()


def operon_trials(
    work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    from pyoperon import Dataset, EvaluateTrees, Range

    x = np.asfortranarray(work.x.T, precision.dtype)
    dataset = Dataset(x)
    hashes = {variable.Index: variable.Hash for variable in dataset.Variables}
    trees = [operon_tree(work, index, hashes) for index in range(work.shape.expressions)]
    result = work.blank_result(precision, Output.host).reshape(-1)
    rows = Range(0, work.shape.rows)
    run = partial(EvaluateTrees, trees, dataset, rows, result, work.settings.threads)
    yield Trial(Output.host, run, result.__getitem__)
