"""Plotted and tabled values against ones computed here, with SciPy, from the raw samples."""

import math
import re

import h5py
import numpy as np
import pytest
from scipy import stats

ROWS = [1000, 10000, 100000, 1000000]
TITLES = {"cpu": "CPU", "interpreter": "interpreter", "transpiler": "transpiler"}
OUTPUTS = {"host": "results to host", "device": "results in place", "loss": "fused loss"}
CASES = [(name, output) for name in ("gp", "poly") for output in OUTPUTS]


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


@pytest.fixture(scope="module")
def raw(thesis):
    return Raw(thesis.file)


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


@pytest.mark.parametrize("name, output", CASES)
def test_times_and_speedups(thesis, raw, name, output):
    panel = f"{name}, {OUTPUTS[output]}"
    group = f"{name}, 256 expressions, Float64, {OUTPUTS[output]}"
    for rows in ROWS:
        cpu = raw.cell(name, "cpu", rows, output)
        for evaluator, title in TITLES.items():
            cell = raw.cell(name, evaluator, rows, output)
            at = {"panel_name": panel, "x": str(rows), "series_name": title}
            assert_plotted(thesis.figure("time", **at), raw.time(cell))
            assert_plotted(thesis.figure("first-call", **at), raw.time(cell, "first"))
            assert_plotted(thesis.figure("throughput", **at), raw.throughput(cell))
            row = {"group": group, "rows": str(rows), "evaluator": title}
            assert_tabled(thesis.table("times", **row), "time_ms", 1e3 * raw.time(cell))
            assert_tabled(thesis.table("times", **row), "gnodes_per_second", raw.throughput(cell))
            if evaluator == "cpu":
                continue
            for kind, label, column in [
                ("steady", "steady state", "steady"),
                ("first", "first call", "first_call"),
            ]:
                ratio = welch_ratio(raw.medians(cpu, kind), raw.medians(cell, kind))
                at["series_name"] = f"{title}, {label}"
                assert_plotted(thesis.figure("speedup", **at), ratio)
                assert_tabled(thesis.table("speedups", **row), column, ratio)


@pytest.mark.parametrize("rows", ROWS)
def test_break_even_is_where_the_two_totals_meet(thesis, raw, rows):
    at = {"panel_name": "gp, fused loss", "x": str(rows)}
    (mark,) = thesis.figure("break-even", series_name="transpiler overtakes the interpreter", **at)
    cells = [raw.cell("gp", name, rows, "loss") for name in ("interpreter", "transpiler")]
    totals = [raw.time(c, "first")[0] + (float(mark["y"]) - 1) * raw.time(c)[0] for c in cells]
    assert totals[0] == pytest.approx(totals[1])
    assert float(mark["low"]) < float(mark["y"]) < float(mark["high"])


def test_the_map_names_the_winner_and_says_what_was_measured(thesis, raw):
    def tile(rows, steps):
        at = {"panel_name": "gp, fused loss", "x": str(rows), "y": str(steps)}
        (mark,) = thesis.figure("winner", **at)
        return mark["series_name"], float(mark["note"].split()[1])

    gpu = ("interpreter", "transpiler")
    jobs = sorted(raw.time(raw.cell("gp", n, 100000, "loss", steps=10), "job")[0] for n in TITLES)
    assert tile(100000, 10) == ("interpreter, measured", pytest.approx(jobs[1] / jobs[0], rel=0.05))
    cells = [raw.cell("gp", name, 1000000, "loss") for name in gpu]
    jobs = [raw.time(cell, "first")[0] + 9999 * raw.time(cell)[0] for cell in cells]
    lead = pytest.approx(jobs[0] / jobs[1], rel=0.05)
    assert tile(1000000, 10000) == ("transpiler, extrapolated", lead)


@pytest.mark.parametrize("route, title", [("driver", "driver JIT"), ("nvjitlink", "nvJitLink")])
def test_jit_times(thesis, raw, route, title):
    options = {"expressions": 32, "expressions_per_module": 4, "jit": route}
    cell = raw.cell("gp", "transpiler", 100000, "device", **options)
    chosen = raw.modules["cell"] == cell
    loads = (raw.modules["compile_seconds"] + raw.modules["load_seconds"])[chosen]
    at = {"x": "4", "series_name": f"transpiler, {title}"}
    expected = over_rounds(round_medians(raw.modules["round"][chosen], loads))
    assert_plotted(thesis.figure("jit-module", **at), expected)
    expected = over_rounds(raw.medians(cell, "first", "compile")) / 32
    assert_plotted(thesis.figure("jit-expression", **at), expected)

    at = {"panel_name": "4 expressions a module", "series_name": f"{title}, cold"}
    corners = thesis.figure("jit-distribution", **at)[1::2]
    assert len(corners) == len(loads)
    for corner in corners:
        share = 100 * np.mean(loads <= float(corner["x"]) * (1 + 1e-9))
        assert float(corner["y"]) == pytest.approx(share)


def test_phases_limits_and_counters(thesis, raw):
    cell = raw.cell("gp", "interpreter", 1000000, "device")
    group = "gp, 256 expressions, N\u00a0=\u00a010⁶, results in place"
    at = {"group_name": group, "row_name": "interpreter"}
    upload = over_rounds(raw.medians(cell, "first", "upload"))[0] / raw.time(cell, "first")[0]
    assert_plotted(thesis.figure("phases-first", series_name="upload", **at), [100 * upload])

    seconds = raw.time(cell)[0]
    result_bytes, instructions = 256 * 8e6, raw.cells["work"][cell] * 1e6
    share = 100 * result_bytes / seconds / raw.runs["gpu_write_bytes_per_second"][0]
    assert_plotted(thesis.figure("limits", panel="1", **at), [share])
    marks = thesis.figure("roofline", series_name="interpreter")
    places = [[float(mark["x"]), float(mark["y"])] for mark in marks]
    assert pytest.approx([instructions / result_bytes, instructions / seconds / 1e9]) in places

    at = {"panel_name": "gp", "x": "1000000"}
    own = at | {"panel_name": "gp, interpreter"}
    marks = thesis.figure("occupancy", series_name="interpreter, achieved", **own)
    assert_plotted(marks, [raw.cells["achieved_occupancy"][cell]])
    divergent = raw.cell("gp", "interpreter", 1000000, "device", mapping="thread")
    marks = thesis.figure("divergence", series_name="interpreter, thread per expression", **at)
    assert_plotted(marks, [raw.cells["threads_per_instruction"][divergent]])


def test_the_ablation_follows_the_config(thesis, raw):
    group = "256 expressions, N\u00a0=\u00a010⁶, interpreter"
    marks = thesis.figure("ablation", panel="1", group_name=group)
    options = {}
    changes = [
        {"optimise": "none", "rows_per_thread": 1, "launch": "expression"},
        {"launch": "batch"},
        {"rows_per_thread": 0},
        *[{"optimise": level} for level in ("expression", "fuse", "batch")],
    ]
    for mark, change in zip(marks, changes, strict=True):
        options |= change
        cell = raw.cell("gp", "interpreter", 1000000, "device", **options)
        assert_plotted([mark], raw.throughput(cell))


def test_macros_hold_the_headline_numbers(thesis, raw):
    text = (thesis.tables / "macros.tex").read_text()
    assert "{\\warpevalWorkload}{gp, 256 expressions, Float64, results in place}" in text
    macros = dict(re.findall(r"\\warpeval(\w+)\}\{\\num\{([\d.]+)\}", text))
    row = {
        "value" + column: macros["TranspilerThroughputLarge" + suffix]
        for column, suffix in [("", ""), ("_low", "Low"), ("_high", "High")]
    }
    assert_tabled([row], "value", raw.throughput(raw.cell("gp", "transpiler", 1000000, "device")))
    assert (macros["RowsSmall"], macros["RowsLarge"]) == ("1000", "1000000")
