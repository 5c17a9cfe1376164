"""What a run measures, checks and stores."""

import math
import os
import re
import statistics
from pathlib import Path

import h5py
import pytest

PHASES = [
    "parse",
    "lower",
    "generate",
    "compile",
    "load",
    "upload",
    "kernel",
    "download",
]
DOCS = Path(__file__).parents[2] / "docs"


def statuses(suite):
    return [cell["status"] for cell in suite.export()]


def test_samples_account_for_their_time(suite):
    suite.write(rows="1000", steps="[1, 5]")
    suite.run()
    samples = suite.export("--samples")
    for sample in samples:
        parts = sum(float(sample[phase]) for phase in [*PHASES, "other"])
        assert parts == pytest.approx(float(sample["wall"]), rel=1e-6)
        assert (float(sample["parse"]) > 0) == (sample["kind"] != "steady")
        assert float(sample["kernel"]) > 0
    wall = {(s["steps"], s["round"], s["kind"]): float(s["wall"]) for s in samples}
    assert wall["1", "0", "job"] == wall["1", "0", "first"]
    assert wall["5", "0", "job"] > wall["5", "0", "first"]


def test_the_export_agrees_with_the_raw_samples(suite):
    suite.write(ceilings="true")
    suite.run()
    with h5py.File(suite.folder / "out.h5") as file:
        samples = {name: column[:] for name, column in file["samples"].items()}
    steady = (samples["cell"] == 1) & (samples["kind"] == b"steady")
    medians = [
        statistics.median(samples["wall"][steady & (samples["round"] == row)])
        for row in set(samples["round"][steady])
    ]
    cell = suite.export()[1]
    seconds = statistics.geometric_mean(medians)
    assert len(medians) == 2
    assert float(cell["steady_seconds"]) == pytest.approx(seconds)
    assert float(cell["gnodes_per_second"]) == pytest.approx(int(cell["nodes"]) * 77e-9 / seconds)
    assert float(cell["share_of_limit"]) > 0
    assert cell["achieved_occupancy"] == cell["registers"] == ""


def test_each_round_is_a_fresh_process_with_a_new_order(suite):
    suite.write(rows=str(list(range(1, 13))))
    suite.run()
    rounds = sorted(suite.export("--table", "rounds"), key=lambda row: float(row["started"]))
    first, second = rounds[:12], rounds[12:]
    assert len({row["process"] for row in first}) == 1
    assert first[0]["process"] != second[0]["process"]
    assert [row["rows"] for row in first] != [row["rows"] for row in second]


@pytest.mark.parametrize(
    ("rule", "reason", "count"),
    [
        ("tolerance: 1e9, seconds: 100", "tight", 6),
        ("tolerance: 0, seconds: 100, max_samples: 4", "samples", 4),
        ("tolerance: 0, seconds: 0, min_samples: 2, phases: false", "time", 2),
    ],
)
def test_sampling_stops_for_a_stored_reason(suite, rule, reason, count):
    suite.write(rows="10", sampling=f"{{rounds: 1, {rule}}}")
    suite.run()
    steady = [sample for sample in suite.export("--samples") if sample["kind"] == "steady"]
    assert suite.export("--table", "rounds")[0]["steady_stop"] == reason
    assert len(steady) == count
    assert (steady[0]["kernel"] == "") == ("phases" in rule)


@pytest.mark.parametrize("rows", [77, 50000], ids=["in full", "sampled"])
@pytest.mark.parametrize(
    ("name", "output"),
    [("nan", "host"), ("small", "host"), ("idle", "host"), ("loss", "loss")],
)
def test_a_planted_fault_makes_its_cell_wrong(suite, fault, name, output, rows):
    suite.write(rows=f"[10, {rows}]", output=output)
    assert "wrong: set=gp" in suite.run(code=1, env=fault(name, rows)).stderr
    good, wrong = suite.export()
    assert (good["status"], wrong["status"], wrong["steady_seconds"]) == (
        "ok",
        "wrong",
        "",
    )


def test_a_loss_cell_gives_the_share_of_its_losses_that_are_not_finite(suite):
    suite.write(
        sets="[{name: a, texts: ['log(x1 - 0.51)', x1, x1 + 1, 2x1]}]",
        rows="5000",
        output="[host, loss]",
    )
    suite.run()
    of_values, of_losses = (float(cell["nonfinite"]) for cell in suite.export())
    assert of_values < 0.01 and of_losses == 0.25


def test_the_engine_sets_the_limits_of_a_launch(suite):
    suite.write(evaluators="interpreter", rows="10", block_size="896")
    assert "block_size=896" in suite.listed()[0]


def test_hard_expressions_raise_no_false_alarm(suite):
    suite.write(
        sets="[{name: hard, texts: ['exp(log(x1)) - x1', '1 / (exp(log(x1)) - x1)', "
        "'sqrt(x1 ^ 0.5 - sqrt(x1))', 'floor(exp(log(floor(9x1))))', 'tan(exp(40x1))', "
        "'exp(exp(5x1))', 'log(x1 - 1.5)']}]",
        rows="[200, 1e5]",
        precision="[f64, f32]",
        output="[host, loss]",
    )
    suite.run()
    assert all(0.1 < float(cell["nonfinite"]) < 0.9 for cell in suite.export())
    assert suite.export()[0]["checked"] == "1400"


def test_an_expected_value_is_stored_and_checked(suite):
    pi = "texts: '4 / (1 + x1^2)', expect: {value: 3.141592653589793, "
    suite.write(
        sets=f"[{{name: grid, {pi}tolerance: 1e-6}}, data: {{distribution: grid, low: 0, high: 1}}}}"
        f", {{name: random, {pi}deviation: 0.65}}, data: {{low: 0, high: 1}}}}]",
        rows="[10, 1e4]",
        steps="3",
    )
    assert "not within 1e-06 of the expected 3.14159" in suite.run(code=1).stderr
    assert statuses(suite) == ["wrong", "ok", "ok", "ok"]
    assert float(suite.export()[1]["value"]) == pytest.approx(math.pi + 1e-8 / 12, abs=1e-13)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("crash", "the worker died"),
        ("error", "a planted error"),
        ("hang", "timeout_seconds"),
    ],
)
def test_one_failing_cell_ends_nothing_and_resume_retries_it(suite, fault, name, reason):
    suite.write(rows="[10, 77, 20]", sampling="{rounds: 2, seconds: 0, timeout_seconds: 2}")
    assert reason in suite.run(code=2, env=fault(name)).stderr
    assert statuses(suite) == ["ok", "failed", "ok"]
    suite.run("--resume")
    assert statuses(suite) == ["ok", "ok", "ok"]


def test_what_cannot_run_is_skipped_and_said(suite):
    suite.write(rows="[10, 1e10]", expressions="1000", evaluators="[cpu, transpiler]")
    message = suite.run(env={"CUDA_VISIBLE_DEVICES": ""}).stderr
    assert "skipped 2 cells (transpiler): no GPU" in message
    assert statuses(suite) == ["ok", "skipped", "skipped", "skipped"]
    huge = suite.export()[2]
    assert int(huge["host_bytes"]) > 8e13
    assert f"{huge['host_bytes']} bytes" in huge["reason"]


def test_once_runs_one_cell_and_writes_nothing(suite, fault):
    assert "2 are left" in suite.run("--once", code=2).stderr
    suite.run("--once", "--only", "rows=77")
    suite.run("--once", "--only", "rows=77", code=1, env=fault("nan"))
    assert os.listdir(suite.folder) == ["suite.yaml"]


def test_the_file_is_as_documented(suite):
    suite.write(sets="""[{name: '=é, "x"', texts: x1}]""")
    suite.run()
    documented = set(re.findall(r"`(\w+)`", (DOCS / "results-format.md").read_text()))
    with h5py.File(suite.folder / "out.h5") as file:
        assert file.attrs["format_version"] == 1
        assert file["samples/wall"].attrs["unit"] == "s"
        assert file["runs/config_text"].asstr()[0] == suite.config.read_text()
        assert file["cells/set"].asstr()[0] == '=é, "x"'
        for table, columns in file.items():
            assert len({len(column) for column in columns.values()}) == 1
            names = {re.sub("^(used|sampling|busy)_", "", name) for name in [table, *columns]}
            assert names <= documented
    assert suite.export()[0]["set"] == '\'=é, "x"'


def test_later_columns_are_ignored_and_damage_is_named(suite):
    suite.run()
    before = suite.export()
    with h5py.File(suite.folder / "out.h5", "r+") as file:
        file["cells/notes"] = ["of another", "length", "and type"]
        file["later/table"] = [1.5]
    assert suite.export() == before
    with h5py.File(suite.folder / "out.h5", "r+") as file:
        file["samples/round"][-1] = 99
    assert "out.h5 is damaged" in suite.call("export", "out.h5", code=2).stderr
    with h5py.File(suite.folder / "out.h5", "r+") as file:
        file.attrs["format_version"] = 2
    assert "format version 2" in suite.call("export", "out.h5", code=2).stderr


@pytest.mark.parametrize("binding", [{"OMP_PROC_BIND": "true"}, {"OMP_PLACES": "cores"}])
def test_bound_threads_still_have_every_processor(suite, binding, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    suite.run(env=binding)
    assert int(suite.export()[0]["used_threads"]) == len(os.sched_getaffinity(0))
