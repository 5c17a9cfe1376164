"""Plotted and tabled values against ones computed here, with SciPy, from the raw samples."""

import re

import numpy as np
import pytest
from raw import Raw, assert_plotted, assert_tabled, over_rounds, round_medians, welch_ratio

ROWS = [1000, 10000, 100000, 1000000]
TITLES = {"cpu": "CPU", "interpreter": "interpreter", "transpiler": "transpiler"}
OUTPUTS = {"host": "results to host", "device": "results in place", "loss": "fused loss"}
CASES = [(name, output) for name in ("gp", "poly") for output in OUTPUTS]


@pytest.fixture(scope="module")
def raw(thesis):
    return Raw(thesis.file)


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
            assert_tabled(thesis.table("times", **row), "steady_seconds", raw.time(cell))
            assert_tabled(
                thesis.table("throughput", **row), "gnodes_per_second", raw.throughput(cell)
            )
            if evaluator == "cpu":
                continue
            for kind, suffix, column in [
                ("steady", "", "speedup"),
                ("first", "-first", "first_speedup"),
            ]:
                ratio = welch_ratio(raw.medians(cpu, kind), raw.medians(cell, kind))
                assert_plotted(thesis.figure("speedup" + suffix, **at), ratio)
                assert_tabled(thesis.table("speedups" + suffix, **row), column, ratio)

        cells = [raw.cell(name, own, rows, output) for own in ("interpreter", "transpiler")]
        lead = welch_ratio(*(raw.medians(cell, "steady") for cell in cells))
        assert_plotted(thesis.figure("lead-rows", **at), lead)
        assert_tabled(thesis.table("lead", **row), "speedup_interpreter", lead)
    heading = f"256 expressions, N\u00a0=\u00a010⁶, Float64, {OUTPUTS[output]}"
    assert_plotted(thesis.figure("lead", group_name=heading, row_name=name), lead)


def test_the_overview_has_every_workload(thesis, raw):
    keys = ("set", "expressions", "size", "mix", "precision", "output")
    interpreted = np.flatnonzero(raw.cells["evaluator"] == b"interpreter")
    workloads = {tuple(raw.cells[key][cell] for key in keys) for cell in interpreted}
    marks = thesis.figure("overview", panel="1", series_name="interpreter")
    assert len(marks) >= len({one for one in workloads if one[-1] != b"fit"}) >= 20


def test_times_against_steps_and_expressions(thesis, raw):
    at = {"panel_name": "N\u00a0=\u00a010⁵", "x": "100", "series_name": "transpiler"}
    cell = raw.cell("gp", "transpiler", 100000, "loss", steps=100)
    assert_plotted(thesis.figure("steps", **at), raw.time(cell, "job"))
    cell = raw.cell("gp", "interpreter", 362, "device", expressions=250000)
    assert_plotted(
        thesis.figure("expressions", x="250000", series_name="interpreter"), raw.time(cell)
    )


def test_block_size_shows_the_default_where_it_ran(thesis, raw):
    cell = raw.cell("gp", "interpreter", 1000000, "device")
    marks = thesis.figure(
        "block-size", x="896", series_name="interpreter, 8 rows a thread: the default"
    )
    assert_plotted(marks, raw.throughput(cell))


@pytest.mark.parametrize("rows", ROWS)
def test_break_even_is_where_the_two_totals_meet(thesis, raw, rows):
    at = {"panel_name": "gp, fused loss", "x": str(rows)}
    (mark,) = thesis.figure(
        "break-even", series_name="transpiler, break-even against interpreter", **at
    )
    cells = [raw.cell("gp", name, rows, "loss") for name in ("interpreter", "transpiler")]
    totals = [raw.time(c, "first")[0] + (float(mark["y"]) - 1) * raw.time(c)[0] for c in cells]
    assert totals[0] == pytest.approx(totals[1])
    assert float(mark["low"]) < float(mark["y"]) < float(mark["high"])
    assert "95%" not in (thesis.tables / "break-even.md").read_text()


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
    level = thesis.figure("winner", series_name="no winner")
    assert level and all("≈" in mark["note"] for mark in level)
    assert not [mark for mark in thesis.figure("winner") if mark["note"].endswith(" 1.0")]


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

    at = {"panel_name": "4 expressions a module", "series_name": f"transpiler, {title}, cold"}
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
    at = {
        "group_name": "256 expressions, N\u00a0=\u00a010⁶, Float64, results in place",
        "row_name": "gp",
    }
    assert_plotted(thesis.figure("limits", panel="2", series_name="interpreter", **at), [share])
    marks = thesis.figure("roofline", series_name="interpreter")
    places = [[float(mark["x"]), float(mark["y"])] for mark in marks]
    assert pytest.approx([instructions / result_bytes, instructions / seconds / 1e9]) in places

    at = {"panel_name": "gp", "x": "1000000"}
    marks = thesis.figure("occupancy", series_name="interpreter, achieved", **at)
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
