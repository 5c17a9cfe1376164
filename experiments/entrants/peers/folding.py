"""What a careful user does to an expression before handing it to a library.

Small literal powers become multiplications, and what does not depend on the row is set apart, to
be computed once an evaluation.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from warpeval_entrant import Job, Leaf, np

T = TypeVar("T")

# NumPy's name for each operator; CuPy has the same.
ARRAY_FUNCTIONS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "^": "power",
    "neg": "negative",
    "inv": "reciprocal",
    "min": "minimum",
    "max": "maximum",
    **{name: f"arc{name[1:]}" for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    **{name: name for name in ("abs", "sqrt", "square", "exp", "expm1", "floor", "ceil", "hypot")},
    **{name: name for name in ("log", "log2", "log10", "log1p", "cbrt")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
}
OPERATORS = (*ARRAY_FUNCTIONS, "cube")


def raise_to(base: T, exponent: int, operate: Callable[[str, list[T]], T]) -> T:
    if exponent < 0:
        return raise_to(operate("inv", [base]), -exponent, operate)
    if exponent == 1:
        return base
    if exponent % 2:
        return operate("*", [raise_to(base, exponent - 1, operate), base])
    return operate("square", [raise_to(base, exponent // 2, operate)])


def fold_powers(
    job: Job,
    expression: int,
    leaf: Callable[[Leaf], T],
    operate: Callable[[str, list[T]], T],
    may_repeat: Callable[[T], bool],
) -> T:
    """As job.fold. An odd power names its base twice, so it is written out only if `may_repeat`."""

    def mark_leaf(node: Leaf) -> tuple[T, float | None]:
        return leaf(node), node.value if node.kind == "number" else None

    def rewrite(name: str, marked: list[tuple[T, float | None]]) -> tuple[T, float | None]:
        if name == "cube":
            name, marked = "^", [*marked, mark_leaf(Leaf("number", 0, 3))]
        operands = [operand for operand, _ in marked]
        exponent = marked[1][1] if name == "^" else None
        if exponent in (-2, -1, 1, 2, 4) or (exponent in (3, 5) and may_repeat(operands[0])):
            return raise_to(operands[0], int(exponent or 0), operate), None
        return operate(name, operands), None

    return job.fold(expression, mark_leaf, rewrite)[0]


class Source(NamedTuple):
    """Python text in x[...] (columns), p[...] (parameters), `np` and `xp`."""

    text: str
    varies: bool  # with the row; if so it calls the array library `xp`, and otherwise NumPy
    is_leaf: bool = False


def leaf_source(node: Leaf) -> Source:
    if node.kind == "number":
        finite = np.isfinite(node.value)
        return Source(repr(node.value) if finite else f"float('{node.value}')", False, True)
    varies = node.kind == "variable"
    return Source(f"{'x' if varies else 'p'}[{node.position}]", varies, True)


def operator_source(name: str, operands: list[Source]) -> Source:
    varies = any(operand.varies for operand in operands)
    arguments = ", ".join(operand.text for operand in operands)
    return Source(f"{'xp' if varies else 'np'}.{ARRAY_FUNCTIONS[name]}({arguments})", varies)


def array_source(job: Job, expression: int) -> Source:
    return fold_powers(job, expression, leaf_source, operator_source, lambda base: base.is_leaf)


def function_of(text: str, arguments: str, **names: Any) -> Callable[..., Any]:
    """Compiles text that was built from postfix nodes, and so holds nothing that a user wrote."""
    function: Callable[..., Any] = eval(f"lambda {arguments}: {text}", {"np": np, **names})
    return function
