"""Expression and parameter files as tools write them."""

import re
from pathlib import Path

import pytest

DATA = "u,v\n2,3\n"


@pytest.mark.parametrize(
    ("dialect", "text", "header"),
    [
        ("julia", "\ufeffx1 * x2\r\n\r\nmax(u, v)\r\n", "line_1,line_3"),
        ("julia", "expr\nu * v\nAbs(-v)\n", "line_2,line_3"),
        ("julia", "Front, run 2\n\nid;EXPRESSION\n1;u * v\n;\n2;max(u, v)\n", "line_4,line_6"),
        ("pysr", 'Complexity,Loss,Equation\n3,1,"x0 * x1"\n3,1,"max(x0, x1)"\n', "line_2,line_3"),
        ("pysr", "Complexity|MSE|Equation\n3|1|x0 * x1\n1|1|x1\n", "line_2,line_3"),
        ("operon", "Id,Expression,size\n\n0,(X1 * X2),3\n\n1,max(X1, X2),3\n", "line_3,line_5"),
        ("srtree", "(t0 + (t0 * x0)),4;1,-0.5\nx1,,-Infinity\n", "line_1,line_2"),
        ("srtree", "id,Expression,theta\n0,t1 * x0,9;3\n1,pow(x1, t0),1\n", "line_2,line_3"),
    ],
)
def test_forms(warpeval, dialect, text, header):
    result = warpeval.eval(text, DATA, "--dialect", dialect)
    assert result.stdout == f"{header}\n6,3\n", result.stderr


def test_esr(warpeval):
    Path("p").write_text("-3,1\n")
    arguments = ("--dialect", "esr", "--params", "p")
    assert warpeval.rows("pow(Abs(a0),x) + a1", "2\n", *arguments) == ["10"]


def test_the_index_base_is_never_guessed(warpeval):
    message = warpeval.refusal("x0 + x1", DATA)
    assert "x0" in message and "pysr" in message and "srtree" in message
    assert warpeval.rows("x0 + 10x1", "x0,x1\n2,3\n") == ["32"]


def test_other_dialects_go_by_position_and_say_so(warpeval):
    result = warpeval.eval("x1", "x1,x2\n2,3\n", "--dialect", "pysr")
    assert result.stdout == "line_1\n3\n"
    assert "x1 = 'x2'" in result.stderr


def test_every_bad_line_is_named(warpeval):
    text = 'id,expr\n1,u\n2,(u\n3,"v\n\n4,v\n5\n6,w\n7,u,v\n'
    assert re.findall(r"e\.txt:(\d+):", warpeval.refusal(text, DATA)) == ["3", "4", "7", "8", "9"]
    result = warpeval.eval(text, DATA, "--skip-invalid")
    assert (result.returncode, result.stdout) == (0, "line_2,line_6\n2,3\n")
    assert "5 of 7 expressions skipped" in result.stderr
    assert "no valid expression" in warpeval.refusal("w", DATA, "--skip-invalid")
    assert "no expression" in warpeval.refusal("\n\n", DATA)


def test_wide_data_has_every_bad_line_named(warpeval):
    message = warpeval.refusal("w\n" * 1100, "1," * 9999 + "1\n")
    assert len(re.findall(r"e\.txt:\d+:", message)) == 1100
    assert "e.txt:1: unknown name" in message and "e.txt:1100: invalid" in message


def test_parameters_stay_with_their_expressions(warpeval):
    Path("p").write_text("1,99\n7\n\n5, 6\n")
    text = "p1\n\np1 +\nu\np2 - p1 + u\n"
    arguments = ("--params", "p", "--skip-invalid")
    assert warpeval.rows(text, DATA, *arguments) == ["1,2,3"]
    assert warpeval.rows(text, DATA, *arguments, "--target", "v") == ["1,4", "4,1", "5,0"]


@pytest.mark.parametrize(
    "values", ["1.5,2\n3\n", "1,5;2\r\n3;\r\n", "1.5\t2\n3\t\n", '"1.5","2"\n3,']
)
def test_parameter_files_from_spreadsheets(warpeval, values):
    Path("p").write_text(values)
    assert warpeval.rows("p1 + p2\np1", DATA, "--params", "p") == ["3.5,3"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("1,2\n", "p has 1 lines for 2 expressions"),
        ("1,2\n3\n4\n", "p has 3 lines for 2 expressions"),
        ("1,,2\n3\n", "p:1: value 2, '', is not a number"),
        ("1\n3\n", "p2"),
    ],
)
def test_bad_parameters(warpeval, values, message):
    Path("p").write_text(values)
    assert message in warpeval.refusal("p1 + p2\np1", DATA, "--params", "p")


def test_random_parameters_follow_the_seed(warpeval):
    first, again, other = (
        warpeval.rows("p1\np2", DATA, "--params", f"random:{seed}") for seed in (0, 0, 1)
    )
    assert first == again != other
    assert all(0.5 <= float(value) < 2.5 for value in first[0].split(","))
    assert "seed" in warpeval.refusal("p1", DATA, "--params", "random:x")
    assert re.search("p1.*--params", warpeval.refusal("p1", DATA), re.DOTALL)
