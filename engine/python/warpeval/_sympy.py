"""SymPy expressions as tokens in prefix order. Numbers go over as values, never as text."""

import math
from typing import Any

from ._errors import InputError

_NAMES = {"Add": "+", "Pow": "^", "Abs": "abs", "Min": "min", "Max": "max", "Mod": "mod"}
_NAMES["ceiling"] = "ceil"


def _is_reciprocal(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0)


def _write_power(base: Any, exponent: Any, out: list[Any]) -> None:
    root = exponent.is_Rational and (exponent.p, exponent.q) == (1, 2)
    if root or (exponent.is_Integer and exponent.p == 1):
        out += [("sqrt", 1)] if root else []
        _write(base, out)
    else:
        out.append(("^", 2))
        _write(base, out)
        _write(exponent, out)


def _write_product(factors: list[Any], out: list[Any]) -> None:
    """As SymPy prints it: x * y**-1 is one division, and -1 * x a sign."""
    if len(factors) > 1 and factors[0].is_Integer and factors[0].p == -1:
        out.append(("neg", 1))
        factors = factors[1:]
    above = [each for each in factors if not _is_reciprocal(each)]
    below = [each for each in factors if _is_reciprocal(each)]
    if below:
        out.append(("/", 2) if above else ("inv", 1))
    if len(above) > 1:
        out.append(("*", len(above)))
    for factor in above:
        _write(factor, out)
    if len(below) > 1:
        out.append(("*", len(below)))
    for factor in below:
        _write_power(factor.base, -factor.exp, out)


def _write(node: Any, out: list[Any]) -> None:
    kind = type(node).__name__
    if node.is_Symbol:
        out.append(node.name)
    elif node.is_Integer and abs(node.p) < 2**63:
        out.append(node.p)
    elif node.is_Number or node.is_NumberSymbol:
        out.append(float(node))
    elif kind == "ComplexInfinity":
        out.append(math.nan)
    elif node.is_Mul or _is_reciprocal(node):
        _write_product(list(node.args) if node.is_Mul else [node], out)
    elif node.is_Pow:
        _write_power(node.base, node.exp, out)
    elif (kind in _NAMES or node.is_Function) and kind != "Piecewise":
        out.append((_NAMES.get(kind, kind), len(node.args)))
        for argument in node.args:
            _write(argument, out)
    else:
        raise InputError(f"SymPy's {kind} has no counterpart")


def tokens_of(expression: Any, index: int) -> list[Any]:
    out: list[Any] = []
    try:
        _write(expression, out)
    except InputError as cause:
        error = InputError(f"expression {index}: {cause}")
        error.status, error.expression = "syntax", index
        raise error from None
    return out
