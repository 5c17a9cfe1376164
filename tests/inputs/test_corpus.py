"""Public files from real tools, in the folder that WARPEVAL_SHARED names."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

CORPUS = Path(os.environ["WARPEVAL_SHARED"], "corpus")


def losses(warpeval, expressions, data, *arguments):
    """How many lines are bad, and the loss of each other line."""
    files = (CORPUS / "expressions" / expressions, CORPUS / "data" / data)
    result = warpeval.eval(*files, "--target", "target", "--skip-invalid", *arguments)
    assert result.returncode == 0, result.stderr
    rows = (row.split(",") for row in result.stdout.splitlines()[1:])
    found = {int(line): float(loss) for line, loss in rows}
    skipped = re.search(r"(\d+) of \d+ expressions skipped", result.stderr)
    return int(skipped[1]) if skipped else 0, found


@pytest.mark.parametrize("evaluator", ["cpu", "interpreter", "transpiler"])
def test_srtree_losses_are_reproduced(warpeval, evaluator):
    if evaluator != "cpu" and "GPU: none" in warpeval("devices").stdout:
        pytest.skip("no GPU")
    arguments = ("--dialect", "srtree", "--evaluator", evaluator)
    bad, found = losses(warpeval, "srtree_niku.csv", "Nikuradse_2.csv", *arguments)
    lines = (CORPUS / "expressions/srtree_niku.csv").read_text().splitlines()
    stated = np.array([-float(line.split(",")[-1]) for line in lines])
    ours = np.array(list(found.values()))
    agree = np.isclose(ours, stated, rtol=1e-6, atol=0) | ~(np.isfinite(ours) | np.isfinite(stated))
    assert (bad, len(ours)) == (0, 10100)
    assert agree.sum() >= 10099  # one is ill-conditioned


@pytest.mark.parametrize(
    ("expressions", "data", "dialect", "headers"),
    [
        ("heuristiclab_feynman.txt", "feynman_III_17_37_train.csv", "julia", 0),
        ("operon_nikuradse_1.csv", "Nikuradse_1.csv", "operon", 1),
        ("operon_tower.csv", "Chemical-I.csv", "operon", 1),
        ("eggp_tower.csv", "Chemical-I.csv", "srtree", 1),
    ],
)
def test_sound_files_load_whole(warpeval, expressions, data, dialect, headers):
    bad, found = losses(warpeval, expressions, data, "--dialect", dialect)
    lines = (CORPUS / "expressions" / expressions).read_text().splitlines()
    assert bad == 0
    assert list(found) == [number for number, line in enumerate(lines, 1) if line][headers:]
    if expressions == "eggp_tower.csv":
        assert round(found[3]) == 4393


def test_bad_lines_are_named(warpeval):
    bad, found = losses(warpeval, "broken_front.csv", "Nikuradse_2.csv", "--dialect", "srtree")
    assert (bad, list(found)) == (6, [2])

    arguments = ("--dialect", "esr", "--params", "random:1")
    bad, found = losses(warpeval, "esr_core_len10.txt", "Nikuradse_2.csv", *arguments)
    lines = (CORPUS / "expressions/esr_core_len10.txt").read_text().splitlines()
    foreign = re.compile(r"\b(re|im|zoo)\b|<")
    assert list(found) == [at for at, line in enumerate(lines, 1) if not foreign.search(line)]
    assert bad + len(found) == 134239


def test_data_without_a_target(warpeval):
    assert len(warpeval.rows("gobs / gbar", CORPUS / "data/RAR.csv")) == 2696
