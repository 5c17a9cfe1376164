"""What a report writes, and what it does with odd names, bad cells and bad input."""

import base64
import html
import json
import math
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import CONFIGS, Report, pdf_text, synthesise, warpeval


def contents(folder, *patterns):
    return {path.name: path.read_bytes() for pattern in patterns for path in folder.glob(pattern)}


def test_the_thesis_suite_feeds_every_figure(thesis):
    assert "No figure" not in thesis.messages and "stops after" not in thesis.messages
    page = (thesis.plots / "index.html").read_text()
    embedded = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', page)
    assert {base64.b64decode(text) for text in embedded} == {
        *contents(thesis.plots, "*.svg").values()
    }
    assert page.count("src=") == len(embedded) and not re.search('href="[^#]', page)
    assert page.count("<table>") == len(contents(thesis.tables, "*.md"))


def test_the_chapter_compiles_with_every_figure_and_table(thesis):
    log, text = thesis.compile()
    assert not re.search("Overfull|Float too large|undefined", log)
    assert len(re.findall(r"Figure 1\.\d+:", text)) == len(contents(thesis.plots, "*.pdf"))
    assert len(re.findall(r"Table 1\.\d+:", text)) == len(contents(thesis.tables, "*.md"))
    assert "??" not in text


def test_the_same_file_gives_the_same_bytes(thesis, tmp_path):
    elsewhere = os.environ | {"LC_ALL": "de_DE.UTF-8", "OMP_NUM_THREADS": "3"}
    warpeval("report", thesis.file, "--out", tmp_path, cwd="/", env=elsewhere)
    again = contents(tmp_path / "thesis_tables/thesis", "*")
    assert len(again) > 20 and again == contents(thesis.tables, "*.tex", "*.md", "*.csv")
    patterns = "*.csv", "*.svg", "*.html"
    assert contents(tmp_path / "plots/thesis", *patterns) == contents(thesis.plots, *patterns)


def test_the_reference_tables_are_those_of_its_results_file(tmp_path):
    warpeval("report", CONFIGS.parent / "results/reference-h100.h5", cwd=tmp_path)
    for folder, patterns in [("thesis_tables", ["*.tex", "*.md", "*.csv"]), ("plots", ["*.tex"])]:
        kept = contents(CONFIGS.parent / folder / "reference-h100", *patterns)
        assert kept and kept == contents(tmp_path / folder / "reference-h100", *patterns)


def test_a_figure_can_be_restyled(small_config, tmp_path):
    (tmp_path / "mine.gp").write_text("colour[2] = 0x123456\n")
    file = synthesise(small_config, tmp_path / "a.h5")
    report = Report(file, options=["--style", "mine.gp"])
    script = report.plots / "time.gp"
    script.write_text(script.read_text().replace("Rows N", "Datenpunkte"))
    subprocess.run(["gnuplot", "time.gp"], cwd=report.plots, check=True)
    assert "Datenpunkte" in pdf_text(report.plots / "time.pdf")
    assert "rgb( 18,  52,  86)" in (report.plots / "time.svg").read_text()


NAMES = [
    "=a_b%d&c#d$e\\f",
    "\"x\"'y'<z>`touch ran`1",
    "\\input{ran}|[a]^~{&#x41;",
    '");system("touch ran',
]


def test_names_stay_text(tmp_path):
    sets = [{"name": name, "generate": {"count": 4}} for name in [*NAMES, "é π 数"]]
    config = {"sets": sets, "rows": [1000, 10000], "evaluators": ["cpu", "transpiler"]}
    (tmp_path / "names.yaml").write_text(json.dumps(config))
    gpu = "<b>`touch ran`_$"
    file = synthesise(tmp_path / "names.yaml", tmp_path / "|a `touch ran`.h5", gpu=gpu)
    report = Report(file, name="_a__touch_ran_")

    _, chapter = report.compile()
    page = (report.plots / "index.html").read_text()
    markdown = (report.tables / "times.md").read_text()
    drawn = {path.stem: ElementTree.parse(path) for path in report.plots.glob("*.svg")}
    for name in [*NAMES, gpu]:
        for figure in ("overview", "phases-first", "time", "winner"):
            # A long title wraps, and "&#" gets an invisible joiner.
            for text in (
                "".join(drawn[figure].getroot().itertext()),
                pdf_text_in_order(report, figure),
            ):
                assert name.replace(" ", "") in re.sub("[\\s\u2060]", "", text)
        assert name in chapter[chapter.index("Table 1.1:") :]
        assert name in html.unescape(page) and name not in page
        assert name in re.sub(r"\\(.)", r"\1", markdown)
    assert not re.search(r"[<`$]", re.sub(r"\\.", "", markdown))
    assert {row["group"] for row in report.table("times")} == {"'" + NAMES[0], *NAMES[1:], "é π 数"}
    assert not list(tmp_path.rglob("ran*"))


def pdf_text_in_order(report, figure):
    command = ["pdftotext", "-raw", report.plots / f"{figure}.pdf", "-"]
    return subprocess.check_output(command, text=True)


def test_bad_cells_are_marked_and_never_shown(small_config, tmp_path):
    report = Report(synthesise(small_config, tmp_path / "a.h5", spoil=True))
    planted = [
        ("transpiler", "1000", "failed"),
        ("interpreter", "10000", "wrong"),
        ("interpreter", "1000000", "skipped"),
    ]
    for evaluator, rows, status in planted:
        for figure in ("time", "throughput", "speedup", "occupancy", "divergence"):
            marks = [m for m in report.figure(figure, x=rows) if evaluator in m["series_name"]]
            assert {(mark["y"], mark["note"]) for mark in marks} == {("NaN", status)}
        (row,) = report.table("times", rows=rows, evaluator=f"{evaluator} ({status})")
        assert row["time_ms"] == row["gnodes_per_second"] == ""
        assert all(tile["note"].endswith("*") for tile in report.figure("winner", x=rows))
    # Each symbol stands in the panel as well as in the footer.
    assert all(pdf_text(report.plots / "time.pdf").count(symbol) >= 2 for symbol in "×!ø")
    assert len(report.table("problems")) == 4
    assert "planted: x_1 ^ 2 & 100%" in report.compile()[1]


def test_files_stand_side_by_side(small_config, tmp_path):
    old = synthesise(small_config, tmp_path / "old.h5", gpu="Old GPU", slowness=2)
    new = synthesise(small_config, tmp_path / "new.h5", gpu="New GPU")
    report = Report(old, new, name="old-vs-new")
    at = {"series_name": "transpiler", "x": "1000"}
    times = {mark["panel_name"]: float(mark["y"]) for mark in report.figure("time", **at)}
    assert times == {"old": pytest.approx(2 * times["new"]), "new": times["new"]}
    gpus = {row["group"]: row["value"][:7] for row in report.table("setup", item="GPU")}
    assert gpus == {"old": "Old GPU", "new": "New GPU"}


def test_a_figure_without_data_is_left_out_and_its_old_files_go(small_config, tmp_path):
    file = synthesise(small_config, tmp_path / "a.h5")
    before = Report(file)
    assert (before.plots / "time.pdf").exists() and (before.tables / "jit.tex").exists()
    (before.plots / "notes.txt").write_text("mine")
    after = Report(file, options=["--only", "rows=1e3", "--only", "evaluator=cpu"])
    assert "No figure time: it needs two or more values of `rows`." in after.messages
    assert not contents(after.plots, "time.*") and not contents(after.tables, "jit.*")
    assert (after.plots / "notes.txt").exists() and len(after.table("times")) == 1
    assert "??" in after.compile()[1]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["missing.h5"], "missing.h5"),
        (["small.yaml"], "small.yaml"),
        (["a.h5", "a.h5"], "named twice"),
        (["a.h5", "--only", "rows=7"], "leaves no cell"),
        (["a.h5", "--name", "../up"], "--name takes"),
        (["a.h5", "--style", "missing.gp"], "missing.gp"),
        (["a.h5", "--style", "small.yaml"], "gnuplot failed"),
        (["a.h5", "--out", "a.h5"], "Not a directory"),
    ],
)
def test_bad_input_names_its_cause(small_config, tmp_path, arguments, cause):
    synthesise(small_config, tmp_path / "a.h5")
    assert cause in warpeval("report", *arguments, cwd=tmp_path, status=2)


def test_a_missing_gnuplot_is_named(thesis, tmp_path):
    bare = os.environ | {"PATH": str(tmp_path)}
    assert "gnuplot-nox" in warpeval("report", thesis.file, cwd=tmp_path, status=2, env=bare)


@pytest.mark.parametrize("name, figure", [("own-files", "speedup"), ("launch-shape", "block-size")])
def test_the_examples_give_their_figures(tmp_path, name, figure):
    report = Report(synthesise(CONFIGS / f"examples/{name}.yaml", tmp_path / "a.h5"))
    assert len(report.figure(figure)) >= 16


def test_the_pi_example_computes_pi(tmp_path):
    only = ["--only", "rows=1e4", "--only", "evaluator=cpu"]
    warpeval("run", CONFIGS / "examples/pi.yaml", *only, "--out", "pi.h5", cwd=tmp_path)
    rows = Report(tmp_path / "pi.h5").table("values")
    assert {row["group"]: float(row["value"]) for row in rows} == {
        "quadrature": pytest.approx(math.pi + 1 / 12e8, abs=1e-11),
        "monte-carlo": pytest.approx(math.pi, abs=0.05),
    }


def test_the_baseline_is_the_fastest_tuning_and_is_named(small_config, tmp_path):
    small_config.write_text(small_config.read_text() + "threads: [1, 8]\n")
    report = Report(synthesise(small_config, tmp_path / "a.h5"))
    assert "Compared with: CPU, 8 threads." in (report.tables / "speedups.md").read_text()
    assert "Compared with: CPU, 8 threads." in " ".join(
        pdf_text(report.plots / "speedup.pdf").split()
    )
