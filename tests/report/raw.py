"""Values computed with SciPy from a results file's raw samples, and checks against them."""

import math

import h5py
import numpy as np
import pytest
from scipy import stats


class Raw:
    def __init__(self, path):
        with h5py.File(path) as file:
            for table in ("runs", "cells", "samples", "modules"):
                setattr(self, table, {name: column[:] for name, column in file[table].items()})

    def cell(self, name, evaluator, rows, output, **others):
        """The one cell with these axes, and every option that `others` lacks at its default."""
        if evaluator == "cpu" and output == "device":
            output = "host"
        wanted = {
            "set": name,
            "evaluator": evaluator,
            "rows": rows,
            "output": output,
            "expressions": 256,
        }
        wanted |= {"precision": "f64", "steps": 1, "optimise": "batch"}
        if evaluator != "cpu":
            wanted |= {"rows_per_thread": 0, "block_size": 0, "launch": "batch"}
        if evaluator == "interpreter":
            wanted |= {"mapping": "warp"}
        matches = [
            self.cells[key] == (value.encode() if isinstance(value, str) else value)
            for key, value in (wanted | others).items()
        ]
        (index,) = np.flatnonzero(np.all(matches, axis=0))
        return index

    def medians(self, cell, kind, column="wall"):
        chosen = (self.samples["cell"] == cell) & (self.samples["kind"] == kind.encode())
        return round_medians(self.samples["round"][chosen], self.samples[column][chosen])

    def time(self, cell, kind="steady"):
        return over_rounds(self.medians(cell, kind))

    def throughput(self, cell):
        value, low, high = self.time(cell)
        gnodes = self.cells["nodes"][cell] * self.cells["rows"][cell] / 1e9
        return gnodes / value, gnodes / high, gnodes / low


def round_medians(rounds, values):
    return np.array([np.median(values[rounds == number]) for number in np.unique(rounds)])


def over_rounds(medians):
    logs = np.log(medians)
    low, high = stats.t.interval(0.95, len(logs) - 1, logs.mean(), stats.sem(logs))
    return np.exp([logs.mean(), low, high])


def welch_ratio(numerators, denominators):
    top, bottom = np.log(numerators), np.log(denominators)
    errors = np.array([stats.sem(top), stats.sem(bottom)]) ** 2
    freedom = errors.sum() ** 2 / (errors**2 / [len(top) - 1, len(bottom) - 1]).sum()
    centre = top.mean() - bottom.mean()
    return np.exp([centre, *stats.t.interval(0.95, freedom, centre, math.sqrt(errors.sum()))])


def assert_plotted(marks, expected):
    (mark,) = marks
    plotted = [float(mark[key]) for key in ("y", "low", "high")][: len(expected)]
    assert plotted == pytest.approx(list(expected), rel=1e-6)


def assert_tabled(rows, column, expected):
    """The value is right to its last digit, which is finer than the interval that encloses it."""
    (row,) = rows
    value, low, high = expected
    whole, _, decimals = row[column].partition(".")
    unit = 10.0 ** (-len(decimals) if decimals else len(whole) - len(whole.rstrip("0")))
    half_width = (high - low) / 2
    assert abs(float(row[column]) - value) <= min(unit / 2, half_width / 6) * 1.001
    assert unit > half_width / 30
    assert low - half_width / 3 <= float(row[column + "_low"]) <= low
    assert high <= float(row[column + "_high"]) <= high + half_width / 3
