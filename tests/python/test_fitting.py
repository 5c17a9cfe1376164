"""Derivatives and fits, and the examples that use them."""

import io
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import warpeval
from numpy.testing import assert_allclose

EXAMPLES = Path(__file__).parents[2] / "examples"
X = np.linspace(0.5, 2, 40)
Y = 3 * np.exp(-0.7 * X)


def test_derivatives_are_the_textbooks():
    expressions, parameters = ["p1 * exp(p2 * x1)", "x1", "p1^2"], [[2, -1], [], [3]]
    slopes = np.column_stack([np.exp(-X), 2 * X * np.exp(-X), 6 + 0 * X])
    assert_allclose(warpeval.jacobian(expressions, X, parameters), slopes)
    losses, gradients = warpeval.gradient(expressions, X, Y, parameters)
    assert_allclose(losses, warpeval.mse(expressions, X, Y, parameters))
    assert_allclose(gradients[0], 2 * (2 * np.exp(-X) - Y) @ slopes[:, :2] / len(X))
    assert_allclose(warpeval.gradient(expressions, X, Y, [2, -1, 3])[1], np.concatenate(gradients))


def test_a_fit_reports_on_each_expression():
    expressions = ["p1 * exp(p2 * x1)", "x1", "log(-p1^2 - 1)", "p1 +"]
    starts = np.array([1.0, 0, 1])
    result = warpeval.fit(expressions, X, Y, starts, skip_invalid=True)
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert each.status == ["converged", "no-parameters", "not-finite", "not-finite"]
        assert_allclose(each.parameters[0], [3, -0.7])
        assert each.mse[0] < 1e-18 and each.iterations[0] > 1 and each.standard_errors is None
        assert_allclose(warpeval.evaluate(each.expressions[0], X), Y)
    assert starts.tolist() == [1, 0, 1]
    assert warpeval.fit(expressions[0], X, Y, [1, 0], iterations=1).status == ["iterations"]


def test_starts_come_from_the_seed_or_the_constants():
    runs = [warpeval.fit("p1 * p2 * x1", X, 6 * X, seed=seed).vector for seed in (1, 1, 2)]
    assert runs[0].tolist() == runs[1].tolist() != runs[2].tolist()
    assert runs[2].prod() == pytest.approx(6)
    free = warpeval.fit(["p1 * exp(-0.5 * x1)"], X, Y, [[1]], constants="free")
    assert_allclose(free.vector, [3, -0.7])
    assert warpeval.evaluate("p1 + 0.5", [0], [1], constants="free") == 1.5
    with pytest.raises(warpeval.InputError, match="with its constants"):
        warpeval.evaluate(["p1 + 0.5"], X, [[1, 0, 0]], constants="free")


def test_a_weighted_line_has_numpys_coefficients_and_errors():
    line, covariance = np.polyfit(X, Y, 1, w=1 / X, cov=True)
    result = warpeval.fit("p1 * x1 + p2", X, Y, errors=X, standard_errors=True)
    assert_allclose(result.parameters[0], line, rtol=1e-5)
    assert_allclose(result.standard_errors[0], np.sqrt(np.diag(covariance)), rtol=1e-5)


def test_a_batch_gains_derivatives_when_it_needs_them():
    crowded = " + ".join(f"p{i + 1}" for i in range(300))
    data = warpeval.Data(warpeval.Engine(), X, 2 * X)
    batch = warpeval.Batch(data, [crowded, "p1 * x1"], skip_invalid=True)
    result = batch.fit()
    assert batch.status == ["limit", "ok"]
    assert_allclose(result.parameters[1], [2])
    assert batch.mse(result.vector)[1] < 1e-15


def run_example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_deap_search_explains_its_data_and_reports_its_loss():
    loss, formula = run_example("deap_search.py").split(maxsplit=1)
    x = np.random.default_rng(1).uniform(-2, 2, (362, 2))
    y = 2.5 * x[:, 0] ** 2 + np.cos(1.5 * x[:, 1])
    assert float(loss) < 0.02 * y.var()
    assert_allclose(warpeval.mse(formula, x, y, names=["ARG0", "ARG1"]), float(loss), 0.01, 1e-20)


def test_a_pysr_front_is_refitted(tmp_path):
    front = 'Complexity,Loss,Equation\n1,1,"1.0"\n6,0.1,"exp(x0 * -0.6) * 2.8"\n'
    (tmp_path / "front.csv").write_text(front)
    pd.DataFrame({"y": Y, "time": X}).to_csv(tmp_path / "data.csv", index=False)
    output = run_example("refit_pysr_front.py", tmp_path / "front.csv", tmp_path / "data.csv", "y")
    table = pd.read_csv(io.StringIO(output))
    assert_allclose(table["before"][0], np.mean((Y - 1) ** 2))
    assert_allclose(table["after"], [Y.var(), 0], atol=1e-10)


def test_the_manuals_examples_run():
    manual, names = (EXAMPLES.parent / "docs/python.md").read_text(), {}
    for block in manual.split("```python\n")[1:]:
        exec(block.partition("```")[0], names)  # noqa: S102
    assert_allclose(names["result"].parameters[0], [12])
    assert names["losses"][0] == pytest.approx(42)
