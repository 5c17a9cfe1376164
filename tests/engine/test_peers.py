"""The peer benchmark, with stand-in peers that need only NumPy."""

import os
import sys
from functools import partial

import benchmark
import numpy as np
from library import Library, Output, Precision
from measuring import Entry, agreement
from workload import Settings, Shape, Trial, Workload

TEXTS = "x1 / (p1 - x2)^3\n-exp(p2) * x2^-2\n2^x1 - -1.5\n"
PARAMETERS = "3.5\n1,0.25\n\n"
FUNCTIONS = {
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "^3": lambda a: a**3,
    "^-2": lambda a: a**-2,
    "neg": np.negative,
    "exp": np.exp,
}


def with_numpy(factor, work, precision, outputs):
    result = work.blank_result(precision, Output.host)

    def leaf(index, node):
        return work.x[node.position] if node.kind == "x" else work.constant(index, node)

    def run():
        for index, column in enumerate(result):
            value = work.fold(index, partial(leaf, index), lambda name, a: FUNCTIONS[name](*a))
            column[:] = factor * value

    yield Trial(Output.host, run, result.reshape(-1).__getitem__)


def test_a_wrong_or_crashing_peer_gets_no_figure_and_costs_no_other(tmp_path, monkeypatch, capsys):
    (tmp_path / "set.txt").write_text(TEXTS)
    (tmp_path / "set.params").write_text(PARAMETERS)
    peers = {
        "crashing": lambda *_: os._exit(3),
        "inexact": partial(with_numpy, 1.00001),
        "right": partial(with_numpy, 1),
    }
    arguments = [os.environ["WARPEVAL_LIBRARY"], str(tmp_path / "set.txt"), "--section=cpu=7x300"]
    arguments += [f"--family={name}" for name in ("cpu", *peers)]
    monkeypatch.setattr(sys, "argv", ["benchmark.py", *arguments])
    entries = [
        Entry("cpu", name, entrant, Precision.f64, [Output.host], peer=True)
        for name, entrant in peers.items()
    ]
    assert benchmark.main(entries) == 1

    lines = [line.split("|")[1:-1] for line in capsys.readouterr().out.splitlines()]
    table = {line[0].strip(): [cell.strip() for cell in line[2:]] for line in lines[::-1] if line}
    assert table["crashing"] == ["failed", "", "", ""]
    assert table["inexact"] == ["wrong", "", "0.0%", ""]
    assert float(table["right"][0]) > 0 and table["right"][2] == "100.0%"
    assert table["cpu"][3].endswith("x right")


def test_a_float32_loss_is_checked_unless_rounding_decides_it(tmp_path):
    (tmp_path / "set.txt").write_text("x1 + 1\n1 / (x1 + 100000 - 100000 - x1 + 1e-9)\n")
    (tmp_path / "set.params").write_text("\n\n")
    settings = Settings(Library(os.environ["WARPEVAL_LIBRARY"]), 1, tmp_path)
    work = Workload.load(settings, tmp_path / "set.txt", Shape(2, 300))
    right = np.mean((work.x[0] + 1 - work.target) ** 2)

    def agreed(losses):
        trial = Trial(Output.loss, lambda: None, np.array(losses).__getitem__)
        return agreement(work, Precision.f32, trial)

    assert agreed([right, 1]) == 1
    assert agreed([1.02 * right, 1]) == 0
