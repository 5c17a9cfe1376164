"""Gradients and fits as jobs: what is checked, and the quality that is stored with a time."""

import importlib.util
import json
import math
import sys
from pathlib import Path

import pytest

PEERS = Path(__file__).parents[2] / "experiments" / "entrants" / "peers"

# For p1 * x1 alone, whose gradient and least-squares solution are known. `options` plants a fault.
PROPORTIONAL = """
from warpeval_entrant import Entrant, serve

class Proportional(Entrant):
    outputs, operators = ("gradient", "fit"), ("*",)

    def evaluate(self):
        job, fault = self.job, self.job.options
        x, y = job.x[:, 0], job.target
        for i, start in enumerate(job.parameters):
            best = x @ y / (x @ x)
            if job.output == "gradient":
                job.vectors[i] = 2 * (start * x - y) @ x / job.rows * (1.01 if fault else 1)
            elif fault != "mute":
                job.vectors[i] = start if fault else best
            at = start if job.output == "gradient" or fault == "lazy" else best
            job.losses[i] = ((at * x - y) ** 2).mean()

serve(Proportional)
"""


def write_line(suite, entrant=None, texts="p1 * x1\n" * 4, **keys):
    """y = 2x + e, where the best loss is 0.5 and that at the start, p1 = 1, is 3."""
    files = {
        "data.csv": "x1,y\n1,3\n-1,-1\n2,4\n-2,-4\n",
        "set.txt": texts,
        "set.params": "1\n" * 4,
        "set.best": "0.5\n0.496\n\n0.49\n",
        "mine.py": PROPORTIONAL,
    }
    for name, text in files.items():
        (suite.folder / name).write_text(text)
    sets = "{name: a, file: set.txt, params: set.params, best: set.best, data: data.csv, target: y}"
    if entrant is not None:
        entry = {"name": "mine", "command": [sys.executable, "mine.py"], "accuracy": 1e-15}
        keys |= {"entrants": json.dumps([entry | entrant]), "evaluators": "[cpu, mine]"}
    suite.write(**({"sets": sets, "rows": "4", "output": "fit"} | keys))


def test_a_fit_is_stored_with_its_quality(suite):
    write_line(suite, {}, output="[gradient, fit]", iterations="[auto, 7]")
    suite.run()
    cells = suite.export()
    assert [cell["used_iterations"] for cell in cells] == ["", "100", "7"] * 2
    assert {cell["status"] for cell in cells} == {"ok"}
    for cell in cells:
        if cell["output"] == "gradient":
            assert cell["reached"] == cell["loss_ratio"] == ""
            continue
        assert math.isclose(float(cell["reached"]), 2 / 3)
        assert math.isclose(float(cell["loss_ratio"]), 0.5 / 3)
        assert bool(cell["mean_iterations"]) == (cell["evaluator"] == "cpu")


def test_a_fitter_that_does_nothing_is_right_and_poor(suite):
    write_line(suite, {"options": "lazy"})
    suite.run()
    cell = suite.export()[1]
    assert (cell["status"], cell["reached"], cell["loss_ratio"]) == ("ok", "0", "1")


@pytest.mark.parametrize(
    ("fault", "output", "reason"),
    [
        ("boast", "fit", "the loss of expression 1 is 0.5"),
        ("mute", "fit", "the loss of expression 1 is 0.5"),
        ("steep", "gradient", "4 of 4 gradients are off"),
    ],
)
def test_a_false_result_has_no_time(suite, fault, output, reason):
    write_line(suite, {"options": fault}, output=output)
    assert reason in suite.run(code=1).stderr
    assert [cell["steady_seconds"] != "" for cell in suite.export()] == [True, False]


def test_awkward_formulas_raise_no_false_alarm(suite):
    texts = "['abs(x1 - p1)', 'p1 / (x1 - p2)', 'log(p1 - x1)', 'sqrt(p1 * (x1 - x1))', x1]"
    sets = (
        f"[{{name: a, texts: {texts}, params: 'random:1'}}, {{name: b, generate: {{count: 64}}}}]"
    )
    suite.write(sets=sets, rows="300", output="[gradient, fit]", precision="[f64, f32]")
    suite.run()
    fits = [cell for cell in suite.export() if cell["output"] == "fit"]
    assert len(fits) == 4
    assert all(cell["reached"] == "" and 0 < float(cell["loss_ratio"]) < 1 for cell in fits)


@pytest.mark.parametrize(
    ("module", "script", "precision"),
    [("scipy", "scipy_peer.py", "f64"), ("pyoperon", "operon_peer.py", "f32")],
)
def test_a_peer_fits_on_several_processes(suite, module, script, precision):
    if not importlib.util.find_spec(module):
        pytest.skip(f"no {module}")
    entrant = {"command": [sys.executable, str(PEERS / script)], "accuracy": 1e-6}
    texts = "p1 * x1\nx1 * exp(p1)\nlog(-p1) * x1\nx1\n"
    write_line(suite, entrant, texts, precision=precision, threads="2")
    suite.run()
    assert [float(cell["reached"]) for cell in suite.export()] == [2 / 3] * 2
