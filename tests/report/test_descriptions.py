"""Users' own figures and tables, entrants, means over sets and fits."""

import re

import numpy as np
import pytest
from conftest import CONFIGS, Report, contents, pdf_text, synthesise, warpeval
from raw import Raw, assert_plotted, assert_tabled, over_rounds, welch_ratio

SETS = ("a", "b", "c")
SUITE = """
sets:
  - {name: a, generate: {count: 256, seed: 1}}
  - {name: b, generate: {count: 256, seed: 2, min_nodes: 3, max_nodes: 9}}
  - {name: c, generate: {count: 256, seed: 3}}
  - {name: unsolved, generate: {count: 256, seed: 4}}
evaluators: [cpu, interpreter]
output: loss
sampling: {rounds: 4}
sweeps:
  - {name: tall, sets: [a, b, c], rows: [1e3, 1e5]}
  - {name: card, sets: [a, b, c], rows: 1e5, precision: f32, evaluators: interpreter}
  - {name: threads, sets: a, rows: 1e5, evaluators: cpu, threads: [1, 2]}
  - {name: fit, sets: [a, b], rows: 362, output: fit, iterations: [10, 50]}
  - {name: unsolved, sets: unsolved, rows: 500, output: fit, iterations: 10}
"""
ENTRANTS = [
    ("numexpr", "cpu", 7, 1e-9),
    ("nvcc", "interpreter", 2, 0),
    *((f"peer{number}", "interpreter", number, 0) for number in range(1, 9)),
]
NUMEXPR = "numexpr (accuracy\u00a01e-9)"
FIGURES = """
figures:
  - name: cards
    x: rows
    y: first_upload
    series: [evaluator, file]
    only: {evaluator: [cpu, interpreter], set: [a, b]}
  - {name: time, x: set, y: [l2_hit_rate, registers], only: {evaluator: nvcc, rows: 1e3}}
  - {name: fit-time, x: iterations, y: first_seconds, only: {file: old, set: a}}
  - {name: nothing, x: size, y: steady_seconds}
tables:
  - name: by-set
    values: speedup
    baseline: peer3
    columns: set
    only: {file: new, rows: 1e3}
    caption: Against a_peer.
"""


@pytest.fixture(scope="module")
def peers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("peers")
    (folder / "suite.yaml").write_text(SUITE)
    file = synthesise(folder / "suite.yaml", folder / "new.h5", entrants=ENTRANTS)
    return Report(file, options=["--baseline", "numexpr", "--baseline", "nvcc"])


@pytest.fixture(scope="module")
def own(peers):
    old = synthesise(peers.folder / "suite.yaml", peers.folder / "old.h5", slowness=2)
    (peers.folder / "mine.yaml").write_text(FIGURES)
    only = [f"--only=evaluator={name}" for name in ("cpu", "interpreter", "nvcc", "peer3")]
    return Report(peers.file, old, options=["--figures", "mine.yaml", *only])


def find(raw, **axes):
    axes = {"threads": 0, "precision": "f64"} | axes
    encoded = {key: one.encode() if isinstance(one, str) else one for key, one in axes.items()}
    (cell,) = np.flatnonzero(
        np.all([raw.cells[key] == one for key, one in encoded.items()], axis=0)
    )
    return cell


def mean_by_round(raw, cells):
    return np.exp(np.mean([np.log(raw.medians(cell, "steady")) for cell in cells], axis=0))


@pytest.mark.parametrize(
    "precision, baseline, title", [("f64", "numexpr", NUMEXPR), ("f32", "nvcc", "nvcc")]
)
def test_the_headline_is_a_geometric_mean_against_the_baseline(peers, precision, baseline, title):
    raw = Raw(peers.file)
    ours, theirs = (
        [
            find(raw, set=name, evaluator=evaluator, rows=100000, precision=precision)
            for name in SETS
        ]
        for evaluator in ("interpreter", baseline)
    )
    rows = peers.table(
        "headline", group=f"mean of a, b and c, Float{precision[1:]}", evaluator="interpreter"
    )
    gnodes = np.exp(np.mean(np.log(raw.cells["nodes"][ours]))) * 1e5 / 1e9
    assert_tabled(rows, "gnodes_per_second", over_rounds(gnodes / mean_by_round(raw, ours)))
    assert_tabled(
        rows, "speedup", welch_ratio(mean_by_round(raw, theirs), mean_by_round(raw, ours))
    )
    assert rows[0]["baseline"] == title


def test_a_mean_that_lacks_a_set_has_no_value(tmp_path):
    sweeps = "sweeps: [{name: x, sets: [a, b, c], evaluators: cpu}, {name: y, sets: [a, b]}]"
    (tmp_path / "suite.yaml").write_text(SUITE.split("sweeps")[0] + "rows: 1e3\n" + sweeps)
    report = Report(synthesise(tmp_path / "suite.yaml", tmp_path / "a.h5"))
    rows = {row["evaluator"]: row for row in report.table("headline")}
    assert rows["CPU"]["status"] == "ok" and rows["interpreter"]["status"] == "incomplete"
    assert rows["interpreter"]["gnodes_per_second"] == rows["interpreter"]["speedup"] == ""


def test_a_dozen_evaluators_fit_the_pages(peers):
    log, _ = peers.compile()
    assert not re.search("Overfull|undefined", log)
    assert len({mark["series_name"] for mark in peers.figure("time")}) == 12
    titles = "".join(
        line for line in (peers.tables / "times.md").open() if line.startswith("| Set")
    )
    assert all(titles.count(f": {name} ") == 1 for name in ("CPU", NUMEXPR, "nvcc", "peer8"))


def test_a_loosened_accuracy_goes_wherever_its_times_do(peers):
    texts = contents(peers.plots, "*.csv") | contents(peers.tables, "*.md")
    naming = {name: text.decode() for name, text in texts.items() if b"numexpr" in text}
    assert len(naming) > 15
    assert not [name for name, text in naming.items() if NUMEXPR not in text]


def test_time_against_threads_has_the_default(peers):
    raw = Raw(peers.file)
    marks = peers.figure("threads", series_name="CPU")
    assert [mark["x"] for mark in marks] == ["1", "2", "16"]
    for mark, threads in zip(marks, (1, 2, 0), strict=True):
        assert_plotted(
            [mark], raw.time(find(raw, set="a", evaluator="cpu", rows=100000, threads=threads))
        )


def test_a_fit_is_never_shown_without_its_quality(peers, own):
    raw = Raw(peers.file)
    cells = [find(raw, set=name, evaluator="cpu", iterations=50) for name in "ab"]
    rate, reached = over_rounds(256 / raw.medians(cells[0], "steady")), 100 * raw.cells["reached"]
    (row,) = peers.table("fits", group="a, at most 50 iterations", evaluator="CPU")
    assert_tabled([row], "fits_per_second", rate)
    assert float(row["reached_percent"]) == pytest.approx(reached[cells[0]], abs=0.05)
    (row,) = peers.table(
        "fit-headline", group="mean of a and b, at most 50 iterations", evaluator="CPU"
    )
    assert float(row["reached_percent"]) == pytest.approx(reached[cells].mean(), abs=0.05)
    (mark,) = peers.figure("fit-iterations", panel_name="a", series_name="CPU", note="50")
    assert (float(mark["x"]), float(mark["y"])) == pytest.approx((reached[cells[0]], rate[0]))

    assert all(row["loss_ratio"] for row in peers.table("fits", rows="500"))
    assert [mark["note"][-1] for mark in own.figure("fit-time")] == ["%"] * 4
    for name, text in (contents(peers.plots, "*.csv") | contents(peers.tables, "*.csv")).items():
        assert name.startswith("fit") or b"iterations" not in text


def test_two_files_share_a_panel(own):
    for file in ("new", "old"):
        raw = Raw(own.folder / f"{file}.h5")
        cell = find(raw, set="b", evaluator="interpreter", rows=1000)
        marks = own.figure("cards", panel_name="b", x="1000", series_name=f"interpreter, {file}")
        assert_plotted(marks, over_rounds(raw.medians(cell, "first", "upload")))


def test_any_column_can_be_drawn_and_replaces_a_figure_of_its_name(own):
    raw = Raw(own.file)
    rates = [
        raw.cells["l2_hit_rate"][find(raw, set=name, evaluator="nvcc", rows=1000)] for name in SETS
    ]
    assert [float(mark["y"]) for mark in own.figure("time", panel="1")] == pytest.approx(rates)
    assert "L2 hit rate (%)" in pdf_text(own.plots / "time.pdf")
    assert "No figure nothing: it needs" in own.messages


def test_a_table_takes_its_own_baseline_and_columns(own):
    raw = Raw(own.file)
    cells = [find(raw, set="c", evaluator=name, rows=1000) for name in ("peer3", "nvcc")]
    rows = own.table("by-set", group="c, new", evaluator="nvcc")
    assert_tabled(
        rows, "speedup_peer3", welch_ratio(*(raw.medians(cell, "steady") for cell in cells))
    )
    titles = (own.tables / "by-set.md").read_text().splitlines()[2]
    assert re.findall(r": (\w) \|", titles) == list(SETS)


def test_the_manuals_example_works_and_goes_when_it_is_dropped(small_config, tmp_path):
    manual = (CONFIGS.parent / "docs/reports.md").read_text()
    (tmp_path / "mine.yaml").write_text(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    file = synthesise(small_config, tmp_path / "a.h5")
    report = Report(file, options=["--figures", "mine.yaml"])
    assert report.figure("cache") and report.figure("cards") and report.table("by-set")
    Report(file, options=["--only", "rows=1e3"])
    assert not contents(report.plots, "cache.*") and not contents(report.tables, "by-set.*")


@pytest.mark.parametrize(
    "figure, cause",
    [
        ("name: f, x: rows, y: sped", "unknown metric 'sped'"),
        ("name: f, x: row, y: speedup", "unknown axis 'row'"),
        ("name: f, x: rows", "`y` needs 1 to 4 metrics"),
        ("name: f, x: rows, y: speedup, colour: red", "unknown key 'colour'"),
        ("name: f, x: rows, y: [speedup, steady_seconds]", "differ in unit"),
        ("name: f, x: rows, y: speedup, series: rows", "only one of"),
        ("name: f, x: set, y: speedup, draw: curves", "a count"),
        ("name: f, y: speedup, baseline: gpu", "unknown evaluator 'gpu'"),
        ("name: f, y: speedup, only: {evaluator: gpu}", "unknown evaluator 'gpu'"),
        ("name: f, y: speedup, only: {file: old}", "unknown file 'old'"),
        ("name: f, y: speedup, only: {rows: many}", "many"),
        ("name: f, y: speedup, range: [0, 2]", "starts above 0"),
        ("name: ../f, y: speedup", "letters, digits"),
        ("name: time-2, y: speedup", "continued"),
        ("name: style, y: speedup", "own files"),
        ("y: speedup", "`name` is missing"),
    ],
)
def test_a_bad_description_names_its_line_and_cause(peers, tmp_path, figure, cause):
    (tmp_path / "bad.yaml").write_text(f"figures:\n  - {{{figure}}}\n")
    message = warpeval("report", peers.file, "--figures", "bad.yaml", cwd=tmp_path, status=2)
    assert "bad.yaml:2: " in message and cause in message
    assert not (tmp_path / "plots").exists()
