"""Expression and parameter files as tools write them."""

import re
from pathlib import Path

import pytest

DATA = "u,v\n2,3\n"
POINT = ("--params-decimal", "point")


@pytest.mark.parametrize(
    ("dialect", "text", "header"),
    [
        ("julia", "\ufeffx1 * x2\r\n\r\nmax(x1, x2)\r\n", "line_1,line_3"),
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


def test_every_bad_line_is_named(warpeval):
    text = 'id,expr\n1,u\n2,(u\n3,"v\n\n4,v\n5\n6,w\n7,u,v\n'
    assert re.findall(r"e\.txt:(\d+):", warpeval.refusal(text, DATA)) == ["3", "4", "7", "8", "9"]
    result = warpeval.eval(text, DATA, "--skip-invalid")
    assert (result.returncode, result.stdout) == (0, "line_2,line_6\n2,3\n")
    assert "5 of 7 expressions skipped" in result.stderr
    assert "no valid expression" in warpeval.refusal("w", DATA, "--skip-invalid")
    assert "no expression" in warpeval.refusal("\n\n", DATA)


def test_bad_lines_are_capped(warpeval):
    message = warpeval.refusal("p1\n" * 1100, DATA)
    assert len(re.findall(r"e\.txt:\d+:", message)) == 10
    assert "and 1090 more lines" in message and "--params" in message


def test_comments_and_line_breaks(warpeval):
    Path("p").write_text("# values\n5\n")
    text = "# models\n  #best first\n#= none =#\n#= one =# p1 * u # two\n"
    assert warpeval.eval(text, DATA, "--params", "p").stdout == "line_4\n10\n"
    table = 'Formula,note\n"u *\n v",a\n# v,b\nv,"c\n\n""d"""\nu,e\n'
    assert warpeval.eval(table, DATA).stdout == "line_2,line_5,line_8\n6,3,2\n"


def test_a_stated_column(warpeval):
    table = "Run 3\nsize;Model\n3;u * v\n"
    assert "--expression-column" in warpeval.refusal("size,Model\n3,u * v\n", DATA)
    for text, column in [(table, "model"), (table, "2"), ("3\tu * v\n", "2")]:
        assert warpeval.rows(text, DATA, "--expression-column", column) == ["6"]
    assert "no column 'law'" in warpeval.refusal(table, DATA, "--expression-column", "law")
    assert "--expression-column" in warpeval.refusal("expr,Equation\nu,v\n", DATA)
    assert warpeval.rows("expr,Equation\nu,v\n", DATA, "--expression-column", "expr") == ["2"]


def test_definitions(warpeval):
    Path("p").write_text("10\n")
    text = "twice(a) = 2 * half(4a)\np1 + twice(u)\n"
    arguments = ("--params", "p", "--define", "half(a) = a / 2", "--define", "unused(a) = a")
    assert warpeval.eval(text, DATA, *arguments).stdout == "line_2\n18\n"
    assert warpeval.rows("f(a, b) = a - b\nid,expr\n1,f(u, v)\n", DATA) == ["-1"]
    assert "e.txt:2:" in warpeval.refusal("f(u)\nf(a) = f(a)\n", DATA, "--skip-invalid")
    assert "--define:" in warpeval.refusal("f(a) = a\nu", DATA, "--define", "g(a) = (a")
    assert "e.txt:2:" in warpeval.refusal("f(a) = a\nf(u, v)", DATA)
    doubling = "".join(f"f{i + 1}(a) = f{i}(f{i}(a))\n" for i in range(40))
    assert "nodes" in warpeval.refusal(f"f0(a) = a + 1\n{doubling}f40(u)", DATA)
    shown = warpeval("show", "--view", "postfix", "--define", "f(a) = a + 1", "f(x2)")
    assert shown.stdout == "x2 1 +\n"


def test_free_constants_keep_their_values(warpeval):
    Path("p").write_text("10,99\n\n")
    text = "p1 + 0.5 * u^2\n7 - v"
    assert warpeval.rows(text, DATA, "--params", "p", "--constants", "free", *POINT) == ["12,4"]


def test_parameters_stay_with_their_expressions(warpeval):
    Path("p").write_text("1,99\n7\n\n5, 6\n")
    text = "p1\n\np1 +\nu\np2 - p1 + u\n"
    arguments = ("--params", "p", "--skip-invalid")
    assert warpeval.rows(text, DATA, *arguments) == ["1,2,3"]
    assert warpeval.rows(text, DATA, *arguments, "--target", "v") == ["1,4", "4,1", "5,0"]


@pytest.mark.parametrize(
    "values",
    [
        "1.5,2\n3\n",
        "1,5;2\r\n3;\r\n",
        "1.5\t2\n3\t\n",
        '"1.5","2"\n3,',
        "1.5,2\n3\n\n \n",
        "1.5 2\n 3",
        "1,5  2\n3",
        '"1,5",2\n3',
        "[1.5, 2]\n[ 3 ]",
        "1.5,\t2\n3",
        "# p1 p2\n1.5 , 2\n3",
    ],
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
        ("1.200;2,5\n3\n", "p:1: a value may have a decimal mark or a thousands separator"),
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
