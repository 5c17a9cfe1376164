"""warpeval fit: the cases that other tools have got wrong, its options, and its output."""

import csv
import io
import json
import math
import os
import pty
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

EVALUATORS = ["cpu", "interpreter", "transpiler"]
SHARED = os.environ.get("WARPEVAL_SHARED")


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return ",".join(columns) + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def curve(function, *xs):
    return table(x=xs, y=[function(x) for x in xs])


def vector(text):
    return json.loads(text.replace("Inf", "Infinity"))


def call(warpeval, expressions, data, *arguments, starts=None):
    if starts is not None:
        Path("p").write_text(starts + "\n")
        arguments += ("--params", "p", "--params-decimal", "point")
    return warpeval.on_files("fit", expressions, data, "--target", "y", *arguments)


def fits(warpeval, *arguments, **options):
    result = call(warpeval, *arguments, **options)
    assert result.returncode == 0, result.stderr
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    return [row | {"mse": float(row["mse"]), "p": vector(row["parameters"])} for row in rows]


@pytest.fixture(params=EVALUATORS)
def evaluator(request, warpeval):
    if request.param != "cpu" and "GPU: none" in warpeval("devices").stdout:
        pytest.skip("no GPU")
    return ("--evaluator", request.param)


ROOTS = curve(lambda x: 2 * math.sqrt(x), 0, 1, 4, 9)
POLES = ("p1*x^3 + sqrt(x)/p1", curve(lambda x: 2 * x**3 + math.sqrt(x) / 2, 1, 2, 3))
LINE = table(x=[1, 2, 3, 4], y=[3.1, 4.9, 7.2, 8.8])

AWKWARD = [
    ("p1*x^p2", ROOTS, "1,1", [2, 0.5]),
    ("sqrt(p1*x)", ROOTS, "1", [4]),
    ("(x-p1)^2.0", curve(lambda x: (x - 0.5) ** 2, -2, -1, 1, 2), "0", [0.5]),
    ("p1/abs(log(x))^p2", curve(lambda x: x and 3 / math.log(x) ** 2, 0, 2, 3, 5), "1,1", [3, 2]),
    ("abs(x-p1)", curve(lambda x: abs(x - 1.5), 0, 1, 2, 3), "1", [1.5]),
    ("log(x-p1)", curve(lambda x: math.log(x - 0.9), 1, 2, 3), "0", [0.9]),
    ("p1 + p2*x", curve(lambda x: 1 + 2e-6 * x, 1e6, 2e6, 3e6), "0,0", [1, 2e-6]),
]


def test_awkward_formulas(warpeval, evaluator):
    for text, data, start, expected in AWKWARD:
        (fit,) = fits(warpeval, text, data, *evaluator, starts=start)
        assert (text, fit["status"], fit["p"]) == (text, "converged", pytest.approx(expected, 1e-6))
    (fit,) = fits(warpeval, "p1*p2*x", curve(lambda x: 6 * x, 1, 2, 3), *evaluator, starts="1,1")
    assert math.prod(fit["p"]) == pytest.approx(6, 1e-8)
    single = (*evaluator, "--precision", "f32")
    (fit,) = fits(warpeval, "p1*x", curve(lambda x: 3 * x, 1, 2, 3), *single, starts="1")
    assert fit["p"] == pytest.approx([3], 1e-6)


def test_a_start_that_is_not_finite(warpeval, evaluator):
    text, data = POLES
    bad, good = fits(warpeval, f"{text}\n{text}", data, *evaluator, starts="0\n1")
    assert (bad["status"], bad["p"], good["p"]) == ("not-finite", [0], pytest.approx([2]))
    (fit,) = fits(warpeval, text, data, *evaluator, "--starts", 8, starts="0")
    assert fit["p"] == pytest.approx([2])


def test_weights_and_errors(warpeval, evaluator):
    data = table(x=[1, 1], y=[2, 100], w=[1, 0])
    (fit,) = fits(warpeval, "p1*x", data, *evaluator, "--weights", "w")
    assert (fit["p"], fit["mse"]) == (pytest.approx([2]), pytest.approx(0, abs=1e-16))
    data = table(x=[1, 1], y=[2, 7], e=[0.5, 1])
    (fit,) = fits(warpeval, "p1*x", data, *evaluator, "--errors", "e")
    assert (fit["p"], fit["mse"]) == (pytest.approx([3]), pytest.approx(4))
    assert warpeval.rows("3x", data, *evaluator, "--target", "y", "--errors", "e") == ["1,4"]


def test_bad_weights(warpeval):
    for option, value in [
        ("--weights", -1),
        ("--weights", "NaN"),
        ("--errors", 0),
        ("--errors", -1),
    ]:
        data = table(x=[1, 1], y=[2, 3], w=[1, value])
        assert "row 2, column 3" in warpeval.refusal("x", data, "--target", "y", option, "w")
    data = table(x=[1], y=[2], w=[0])
    assert "add up to 0" in warpeval.refusal("x", data, "--target", "y", "--weights", "w")
    assert "--target" in warpeval.refusal("x", data, "--weights", "w")
    assert "not both" in warpeval.refusal(
        "x", data, "--target", "y", "--weights", "w", "--errors", "w"
    )


MODELS = "p1 + p2*x\n\n-x\np1*exp(p2*x)\nlog(-p1^2 - x)\n-p1\np1*x^p2 + sin(p3*x)\n(-p1)^2 * x"


def test_eval_of_the_output_gives_its_losses(warpeval, evaluator):
    result = call(warpeval, MODELS, LINE, *evaluator, "--standard-errors")
    assert result.stdout.startswith("line,mse,status,iterations,parameters,expression,")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["line"] for row in rows] == list("1345678")
    assert [row["status"] for row in rows[:4]] == [
        "converged",
        "no-parameters",
        "converged",
        "not-finite",
    ]
    again = warpeval.rows(result.stdout, LINE, *evaluator, "--target", "y")
    stated = pytest.approx([float(row["mse"]) for row in rows], 1e-14, nan_ok=True)
    assert [float(row.split(",")[1]) for row in again] == stated


def test_the_loss_never_rises(warpeval, evaluator):
    arguments = ("p1*exp(p2*x)", curve(lambda x: 3 * math.exp(-x), 0, 1, 2, 3, 4), *evaluator)
    steps = [fits(warpeval, *arguments, "--iterations", n, starts="9,2")[0] for n in (1, 2, 3, 5)]
    assert [fit["mse"] for fit in steps] == sorted((fit["mse"] for fit in steps), reverse=True)
    assert [(fit["status"], fit["iterations"]) for fit in steps] == [
        ("iterations", n) for n in "1235"
    ]


def test_free_constants_and_dialects(warpeval):
    data = curve(lambda x: 2 * x**2 + 5, 1, 2, 3)
    assert "--constants free" in call(warpeval, "1.5*x^2 + 1", data).stderr
    (fit,) = fits(warpeval, "1.5*x^2 + p1", data, "--constants", "free")
    assert fit["p"] == pytest.approx([5, 2])
    front = "id,Expression,theta\n0,((1.5 * Square(x0)) + 1.0),1.5;1.0\n"
    assert fits(warpeval, front, data, "--constants", "free")[0]["p"] == pytest.approx([2, 5])
    text = "twice(a) = 2a\npow(-x, a0) + twice(a1)"
    result = call(warpeval, text, curve(lambda x: x**1.5 + 4, 1, 2, 3), "--dialect", "esr")
    (row,) = warpeval.rows(result.stdout, Path("d.csv"), "--target", "y")
    assert float(row.split(",")[1]) < 1e-16


def test_standard_errors_of_a_line(warpeval):
    (fit,) = fits(warpeval, "p1 + p2*x", LINE, "--standard-errors")
    slope_first, covariance = np.polyfit([1, 2, 3, 4], [3.1, 4.9, 7.2, 8.8], 1, cov=True)
    assert fit["p"] == pytest.approx(slope_first[::-1])
    assert vector(fit["standard_errors"]) == pytest.approx(np.sqrt(np.diag(covariance))[::-1])


def test_the_seed_decides_the_starts(warpeval):
    arguments = ("sin(p1*x) * p2", LINE, "--iterations", 1, "--seed")
    first, again, other = (fits(warpeval, *arguments, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_top_and_hdf5(warpeval):
    everything = fits(warpeval, MODELS, LINE, "--standard-errors")
    ranked = sorted(everything, key=lambda fit: (math.isnan(fit["mse"]), fit["mse"]))
    assert [fit["line"] for fit in fits(warpeval, MODELS, LINE, "--top", 99)] == [
        fit["line"] for fit in ranked
    ]
    assert fits(warpeval, MODELS, LINE, "--standard-errors", "--top", 2, "--out", "r.h5") == []
    with h5py.File("r.h5") as file:
        assert len(file["line"]) == 2
        for row, fit in enumerate(ranked[:2]):
            assert (file["line"][row], file["mse"][row]) == (int(fit["line"]), fit["mse"])
            assert file["iterations"][row] == int(fit["iterations"])
            assert list(file["parameters"][row]) == fit["p"]
            assert list(file["standard_errors"][row]) == vector(fit["standard_errors"])
            for name in ("status", "expression"):
                assert file[name].asstr()[row] == fit[name]


def test_many_batches(warpeval):
    """Each expression has an answer of its own, so a slip between batches would show."""
    count = 270_000
    text = "".join(f"p1 + {i}\n" if i % 3 else f"x * 0 + {i}\n" for i in range(count))
    terminal, side = pty.openpty()
    Path("e.txt").write_text(text)
    Path("d.csv").write_text("x,y\n1,0.5\n")
    command = [warpeval.path, "fit", "e.txt", "d.csv", "--target", "y", "--out", "r.h5"]
    subprocess.run(command, stderr=side, check=True)
    os.close(side)
    assert f"of {count} expressions" in os.read(terminal, 4096).decode()
    os.close(terminal)
    with h5py.File("r.h5") as file:
        assert np.array_equal(file["line"], np.arange(count) + 1)
        expected = [0.5 - i for i in range(count) if i % 3]
        assert np.allclose(np.concatenate(file["parameters"][:]), expected, rtol=1e-7)


def test_what_cannot_be_fitted(warpeval):
    many = "+".join(f"p{i + 1}" for i in range(257))
    for text, data, starts, message in [
        ("p1\np1 + p2", LINE, "\n1", "e.txt:2: the expression has more parameters"),
        (f"p1\n{many}", LINE, None, "e.txt:2: a fit can have at most 256"),
        ("p1", "x,y\n", None, "no rows"),
        ("p1 * v", "p1,v,y\n1,2,3\n", None, "--naming"),
    ]:
        result = call(warpeval, text, data, starts=starts)
        assert (result.returncode, result.stdout) == (2, "") and message in result.stderr
    assert len(fits(warpeval, f"p1\n{many}", LINE, "--skip-invalid")) == 1
    for option in ("--iterations", "--starts", "--top", "--tolerance"):
        assert call(warpeval, "p1", LINE, option, 0).returncode == 2
    assert "--target" in warpeval("fit", "e.txt", "d.csv").stderr
    assert "would replace an input" in call(warpeval, "p1", LINE, "--out", "e.txt").stderr


def digits(found, certified):
    pairs = zip(found, map(float, certified.split(",")), strict=True)
    return min(-math.log10(abs(ours / theirs - 1) + 1e-16) for ours, theirs in pairs)


@pytest.mark.skipif(not SHARED, reason="WARPEVAL_SHARED names no folder")
def test_nist(warpeval, evaluator):
    with Path(SHARED, "nist/problems.tsv").open() as file:
        problems = list(csv.DictReader(file, delimiter="\t"))
    thorough = ("--iterations", 2000, "--tolerance", 1e-15, "--standard-errors")
    missed, missed_errors, by_default = [], [], 0
    for problem in problems:
        text, data = f"{problem['model']}\n" * 2, Path(SHARED, "nist", problem["name"] + ".csv")
        starts = f"{problem['start1']}\n{problem['start2']}"
        for fit in fits(warpeval, text, data, *evaluator, starts=starts):
            by_default += digits(fit["p"], problem["certified"]) >= 4
        for fit in fits(warpeval, text, data, *evaluator, *thorough, starts=starts):
            if not digits(fit["p"], problem["certified"]) >= 6:
                missed.append((problem["name"], fit["line"]))
            # Lanczos1's residuals are rounding errors of its data.
            enough = 0 if problem["name"] == "Lanczos1" else 4
            if not digits(vector(fit["standard_errors"]), problem["certified_sd"]) >= enough:
                missed_errors.append((problem["name"], fit["line"]))
    print(f"{by_default} of 54 starts reach 4 digits with the default options")
    assert (len(problems), missed, missed_errors) == (27, [], [])
    assert by_default >= 50
