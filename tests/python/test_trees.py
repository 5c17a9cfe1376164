"""Expressions that are not text: arrays, tokens, SymPy's and DEAP's."""

import operator
import random
from functools import partial

import numpy as np
import pytest
import sympy
import warpeval
from deap import gp
from numpy.testing import assert_allclose, assert_array_equal
from warpeval import INTEGER, NUMBER, OPERATORS, PARAMETER, VARIABLE, Trees

X = np.random.default_rng(0).uniform(1, 2, (362, 2))
A, B = X.T
MINUS, POWER = OPERATORS["-"], OPERATORS["^"]


@pytest.mark.parametrize(
    "trees",
    [
        Trees([VARIABLE, INTEGER, POWER, PARAMETER, MINUS, NUMBER], [1, 3, 0, 0, 0, 0.1], [5, 1]),
        Trees(
            [MINUS, POWER, VARIABLE, INTEGER, PARAMETER, NUMBER],
            [0, 0, 1, 3, 0, 0.1],
            [5, 1],
            "prefix",
        ),
        [[("-", 2), ("^", 2), "x2", np.int64(3), "p1"], [0.1]],
        [[("sub", 2), ("cube", 1), "x2", "p1"], "0.1"],
    ],
)
def test_every_form_means_what_its_text_does(trees):
    values = warpeval.evaluate(trees, X, [[4], []])
    assert_array_equal(values, warpeval.evaluate(["x2^3 - p1", "0.1"], X, [[4], []]))


@pytest.mark.parametrize(
    "trees",
    [
        Trees([NUMBER, VARIABLE, MINUS], [0, 0, 0], [1, 2]),
        Trees([NUMBER, NUMBER], [0, 0], [1, 2]),
        Trees([NUMBER, NUMBER], [0, 0], [1, -1]),
        Trees([NUMBER, -5], [0, 1.5], [1, 1]),
        Trees([NUMBER, 1 << 16], [0, 0], [1, 1]),
        Trees([NUMBER, 999], [0, 0], [1, 1]),
        Trees([NUMBER, VARIABLE], [0, 0.5], [1, 1]),
        Trees([NUMBER, VARIABLE], [0, 2], [1, 1]),
        [[1], [("+", 2), "x1"]],
        [[1], []],
        [[1], [("frobnicate", 1), "x1"]],
    ],
)
def test_a_malformed_tree_is_named(trees):
    with pytest.raises(warpeval.InputError, match="expression 1"):
        warpeval.evaluate(trees, X)


@pytest.mark.parametrize("wrong", [None, 1.5, [None], b"x1"])
def test_what_is_no_expression_is_a_type_error(wrong):
    with pytest.raises(TypeError, match="expression 1"):
        warpeval.evaluate(["x1", wrong], X)


def test_sympy_gives_what_it_evaluates_to():
    texts = [
        "a/b - 3*a/7 + 1/b",
        "-a*b**2 + (-2)**3*a - 2**-a",
        "sqrt(a)/sqrt(b) + a**(-3/2) + a**(1/3) + 1/(a*b)",
        "exp(-a)*pi + E + log(b, 2) + 10**30*a/10**29",
        "Abs(a - b) + Max(a, b, 1.5) + Min(a, b) + sign(a - b) + ceiling(a) + floor(b)",
        "Mod(a, -b) + atan2(a, b) + erf(a) + gamma(b) + asinh(a) + cosh(b) + tanh(a)",
        "0.1234567890123456789*a",
    ]
    expressions = [sympy.sympify(text) for text in texts]
    values = warpeval.evaluate(expressions, X[:5], names=["a", "b"])
    exact = [[float(e.subs({"a": a, "b": b})) for e in expressions] for a, b in X[:5]]
    assert_allclose(values, exact, rtol=1e-13)
    assert_array_equal(warpeval.evaluate(sympy.sympify("x1/x2"), X), A / B)


def test_sympy_takes_parameters_and_definitions():
    values = warpeval.evaluate(sympy.sympify("p1 * f(x2)"), X, [3], define="f(a) = a + 1")
    assert_array_equal(values, 3 * (B + 1))
    for text in ("I * x1", "Piecewise((x1, x1 > 0), (0, True))", "besselj(0, x1)"):
        with pytest.raises(warpeval.InputError, match="expression 0"):
            warpeval.evaluate(sympy.sympify(text), X)


def test_deaps_own_fitnesses_are_reproduced():
    def protected_div(a, b):
        return np.where(np.abs(b) > 1e-6, np.divide(a, b), 1.0)

    primitives = gp.PrimitiveSet("main", 2)
    primitives.renameArguments(ARG1="speed")
    for function in (operator.add, operator.sub, operator.mul, protected_div):
        primitives.addPrimitive(function, 2)
    for function in (operator.neg, np.cos, np.sin):
        primitives.addPrimitive(function, 1)
    primitives.addEphemeralConstant("real", partial(random.uniform, -1, 1))
    primitives.addEphemeralConstant("whole", partial(random.randint, -1, 1))
    random.seed(0)
    trees = [gp.PrimitiveTree(gp.genHalfAndHalf(primitives, 1, 5)) for _ in range(1000)]
    y = A * B
    with np.errstate(all="ignore"):
        own = [np.mean((gp.compile(tree, primitives)(A, B) - y) ** 2) for tree in trees]
    define = [
        "protected_div(a, b) = either(greater(abs(b), 1e-6), a / b)",
        "either(c, value) = cond(c, value) + (1 - c)",
    ]
    losses = warpeval.mse(trees, X, y, names=primitives.arguments, define=define)
    assert_allclose(losses, own, rtol=1e-7, atol=1e-25)
