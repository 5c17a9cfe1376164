"""Files that can be read in two ways: each stops and names an option, and each way has its value."""

import math
from pathlib import Path

import pytest

PYSR = "Complexity,Loss,Equation\n3,0,x1 * 3.0\n"
EGGP = "id,Expression,theta\n0,(3.0 * Abs(x1)),3.0\n"
REPORT = "Id,Expression,size,MSE_train\n0,x1 * 3.0,3,0\n"
TWO = "a,b,y\n1,10,30\n"

# Expressions, data, options; then for each way, the option that states it and the rows printed.
OPEN = [
    ("x1 - x2", "x0,x1,y\n1,5,0\n", "", {"--naming from-1": "-4", "--naming from-0": "5"}),
    (PYSR, TWO, "--target y", {"--naming from-0": "2,0", "--naming from-1": "2,729"}),
    (REPORT, TWO, "--target y", {"--naming from-0": "2,0", "--naming from-1": "2,729"}),
    (
        "x1 * x2",
        "x1,x2,x3\n2,3,5\n",
        "--dialect pysr",
        {"--naming names": "6", "--naming from-0": "15"},
    ),
    ("x1", "x2,x1\n1,2\n", "", {"--naming names": "2", "--naming from-1": "1"}),
    ("x1", "x1,x2\n1,3\n", "--target x1", {"--naming from-1": "1,4"}),
    ("abs(X1)", "x1,x2\n4,9\n", "", {"--dialect gplearn": "9", "--dialect operon": "4"}),
    ("x1 + x2", "0,1,2\n1,2,3\n", "", {"--header yes": "3", "--header no": "1 3"}),
    ("x1", "0\n0.5\n1.0\n", "", {"--header yes": "0.5 1", "--header no": "0 0.5 1"}),
    ("x2", "2019,speed\n1,2\n3,4\n", "", {"--header yes": "2 4"}),
    ("x1", "a\n1,5\n2,5\n", "", {"--header no": "1 2", "--separator ;": "1.5 2.5"}),
    (
        "x1",
        "a;b\n1.200;5\n950;7\n",
        "",
        {"--decimal point": "1.2 950", "--decimal comma": "1200 950"},
    ),
    ("x1", "a\tb\n1.200\t5\n950\t7\n", "", {"--decimal comma": "1200 950"}),
    ("x1", "a;b\n1.200,5;5\n1\u202f000;7\n", "", {"--decimal comma": "1200.5 1000"}),
    ("x1", 'a,b\n"1,200",5\n"-1,000,000.5",7\n', "", {"--decimal point": "1200 -1000000.5"}),
    ("a", "id,a\nu,1\nv,3\nTotal,4\n", "", {"--footer 1": "1 3", "--footer 0": "1 3 4"}),
    ("a", "id,a\nu,1\nv,3\nTotal:,4\n,\n\n", "", {"--footer 1": "1 3"}),
    ("a", "id,a\r\nu,1\r\nv,3\r\nMean,2\r\nStd,0.7\r\n", "", {"--footer 2": "1 3"}),
    ("a", "id,a\nu,1\nv,3\nSource: us\n", "", {"--footer 1": "1 3"}),
]


@pytest.mark.parametrize(("expressions", "data", "options", "ways"), OPEN)
def test_an_open_reading_stops(warpeval, expressions, data, options, ways):
    message = warpeval.refusal(expressions, data, *options.split())
    for way, rows in ways.items():
        assert way.split()[0] in message or way.split()[1] in message
        assert warpeval.rows(expressions, data, *options.split(), *way.split()) == rows.split()


PROVED = [
    (PYSR + "1,0,x0\n", TWO, "--target y", "2,0 3,841"),
    (PYSR + "1,0,x2\n", TWO, "--target y", "2,729 3,400"),
    (PYSR, TWO, "--target y --dialect pysr", "2,0"),
    (PYSR, TWO, "--target y --dialect symbolicregression", "2,729"),
    (EGGP, TWO, "--target y", "2,0"),
    (",id,Expression,size,theta\n0,0,(3.0 * x1),3,3.0\n", TWO, "--target y", "2,0"),
    ("x1 * x2\nx0", "x1,x2,x3\n2,3,5\n", "--dialect pysr", "15,2"),
    ("x1 * x2\nx3", "x1,x2,x3\n2,3,5\n", "--dialect pysr", "6,5"),
    ("X0 + 10 * X1", "X0,X1,X2\n2,3,5\n", "--dialect operon", "32"),
    ("(-1.5 ^ 2.0)", "1\n", "--dialect srtree", "2.25"),
    ("(-1.5 ^ 2.0)", "1\n", "--dialect pysr", "2.25"),
    ("-1.5**2.0", "1\n", "--dialect pysr", "-2.25"),
    ("x2 + x3", ",0,1,2\n0,1.5,2,4\n", "", "6"),
    ("x1 + x2", "Unnamed: 0,a,b\n0,1.5,2\n", "", "3.5"),
    ("x1 + x2", "0,1,y\n1.5,2,3\n", "--target y", "1,0.25"),
    ("x1", "0\n0.5\n1\n", "", "0 0.5 1"),
    ("x1", "a;b\n1.200;0.5\n950;7\n", "", "1.2 950"),
    ("x2", "x1,x2\n1,3\n", "--target x1", "1,4"),
    ("p1 * v", "p1,v\n100,2\n", "", "200"),
    ("x_0 + 10 * x_1", "2,3\n", "--dialect pysr", "32"),
    ("y = x₀ + 10 * x₁", "2,3\n", "--dialect pysr", "32"),
    ("SQR('a b') + EXP(0 * 'c')", "a b,c\n3,1\n", "--dialect heuristiclab", "10"),
    ("add(sub(X0, X1), mul(X0, X1))", "2,3\n", "--dialect gplearn", "5"),
    ("div(X1, X0)\nsqrt(X1)\nlog(X0)\ninv(X0)", "0,-4\n", "--dialect gplearn", "1,2,0,0"),
    ("oo\nnan\nlog(E)", "1\n", "--dialect esr", "Inf,NaN,1"),
]


@pytest.mark.parametrize(("expressions", "data", "options", "rows"), PROVED)
def test_what_the_files_prove_needs_no_option(warpeval, expressions, data, options, rows):
    assert warpeval.rows(expressions, data, *options.split()) == rows.split()


def test_another_letter_case_does_not_capture_a_constant(warpeval):
    assert warpeval.rows("E*x1", "x1,e\n2,10\n") == ["5.43656365691809"]


def test_positions_on_named_columns_are_shown(warpeval):
    result = warpeval.eval("x1 + x2", "id,a,b\n7,1.5,2\n")
    assert result.stdout == "line_1\n8.5\n"
    assert "x1 = 'id', x2 = 'a'" in result.stderr
    for expression, data in [("a", "a\n1\n"), ("x1", "x1\n1\n"), ("x1", "1\n")]:
        assert warpeval.eval(expression, data).stderr == ""


def test_a_column_or_a_parameter(warpeval):
    Path("p").write_text("3\n")
    arguments = ("p1 * v", "p1,v\n100,2\n", "--params", "p")
    assert "--naming" in warpeval.refusal(*arguments)
    assert warpeval.rows(*arguments, "--naming", "names") == ["200"]
    assert warpeval.rows(*arguments, "--columns", "v") == ["6"]


def test_a_comma_in_a_parameter_file(warpeval):
    arguments = ("p1 * x1", "2\n", "--params", "p")
    Path("p").write_text("1,5\n")
    assert "--params-decimal" in warpeval.refusal(*arguments)
    assert warpeval.rows(*arguments, "--params-decimal", "comma") == ["3"]
    assert warpeval.rows(*arguments, "--params-decimal", "point") == ["2"]
    assert warpeval.rows("p1 * p2", *arguments[1:]) == ["5"]
    Path("p").write_text('"1,5"\n')
    assert warpeval.rows(*arguments) == ["3"]


def test_esr_takes_absolute_values_first(warpeval):
    Path("p").write_text("-2\n-3\n-4\n")
    text = "pow(a0,x)\nsqrt(a0*x)\nlog(x + a0)"
    assert warpeval.rows(text, "x\n3\n", "--dialect", "esr", "--params", "p") == ["8,3,0"]


OPERATORS = {
    "sinh(1)": math.sinh(1),
    "cosh(1)": math.cosh(1),
    "asinh(2)": math.asinh(2),
    "acosh(2)": math.acosh(2),
    "atanh(0.5)": math.atanh(0.5),
    "atan2(1, -2)": math.atan2(1, -2),
    "expm1(0.1)": math.expm1(0.1),
    "erf(1)": math.erf(1),
    "erfc(1)": math.erfc(1),
    "gamma(4.5)": math.gamma(4.5),
    "sign(-3)": -1,
    "round(2.5)": 2,
    "mod(-1, 3)": 2,
    "relu(-2)": 0,
    "cond(1, 7)": 7,
    "greater(2, 1)": 1,
    "aq(5, 0.75)": 4,
    "logabs(-2)": math.log(2),
    "sqrtabs(-4)": 2,
    "powabs(-4, 0.5)": 2,
    "safe_log(2)": math.log(2),
    "safe_sqrt(4)": 2,
    "safe_pow(2, 3)": 8,
    "log_abs(-2)": math.log(2),
    "sqrt_abs(-4)": 2,
    "pow_abs(-4, 0.5)": 2,
    "ASin(0.5)": math.asin(0.5),
    "ACos(0.5)": math.acos(0.5),
    "ATan(2)": math.atan(2),
    "arcsin(0.5)": math.asin(0.5),
    "add(1, sub(mul(2, 3), 4))": 3,
}


def test_operators_that_tools_print(warpeval):
    (row,) = warpeval.rows("\n".join(OPERATORS), "1\n")
    found = dict(zip(OPERATORS, map(float, row.split(",")), strict=True))
    assert found == pytest.approx(OPERATORS, rel=1e-7)
