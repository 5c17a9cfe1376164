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
from conftest import CONFIGS, Report, contents, pdf_text, synthesise, warpeval


def test_the_thesis_suite_feeds_the_figures(thesis):
    lacking = set(re.findall(r"No (?:figure|table) ([\w-]+)", thesis.messages))
    assert all(name == "threads" or name.startswith("fit") for name in lacking)
    assert "stops after" not in thesis.messages
    page = (thesis.plots / "index.html").read_text()
    embedded = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', page)
    assert {base64.b64decode(text) for text in embedded} == {
        *contents(thesis.plots, "*.svg").values()
    }
    assert page.count("src=") == len(embedded) and not re.search('href="[^#]', page)
    assert page.count('<h3 id="table-') == len(contents(thesis.tables, "*.md"))


def test_the_chapter_compiles_with_every_figure_and_table(thesis):
    log, text = thesis.compile()
    assert not re.search("Overfull|Float too large|undefined", log)
    assert len(re.findall(r"Figure 1\.\d+:", text)) == len(contents(thesis.plots, "*.pdf"))
    tables = re.findall(r"Table [1A]\.\d+: (?!\s*\(Continued)", text)
    assert len(tables) == len(contents(thesis.tables, "*.md"))
    assert "??" not in text
    landmarks = ["times the speed of", "Set-up", "The transpiler against", "Tuning", "Appendix"]
    places = [" ".join(text.split()).index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    chapter, appendix = text.split("Appendix A")
    assert not re.search(r"Table 1\.\d+: +\(Continued\)\n", chapter)
    for page in appendix.split("\f")[1:-1]:
        first_row = re.search(
            r"^ *(CPU|interpreter|transpiler|defaults|\d).*\d$", page, re.MULTILINE
        )
        assert "expressions" in page[: first_row.start()]


def test_the_same_file_gives_the_same_bytes(thesis, tmp_path):
    elsewhere = os.environ | {"LC_ALL": "de_DE.UTF-8", "OMP_NUM_THREADS": "3"}
    warpeval("report", thesis.file, "--out", tmp_path, cwd="/", env=elsewhere)
    again = contents(tmp_path / "thesis_tables/thesis", "*")
    assert len(again) > 20 and again == contents(thesis.tables, "*.tex", "*.md", "*.csv", ".*")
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
    report = Report(file, options=["--style", "mine.gp", "--only", "evaluator=interpreter"])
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


ENTRANT = '@a,"b`touch ran`$_\\ran'


def test_names_stay_text(tmp_path):
    sets = [{"name": name, "generate": {"count": 4}} for name in [*NAMES, "é π 数"]]
    config = {"sets": sets, "rows": [1000, 10000], "evaluators": ["cpu", "transpiler"]}
    (tmp_path / "names.yaml").write_text(json.dumps(config))
    gpu = "<b>`touch ran`_$"
    file = synthesise(
        tmp_path / "names.yaml",
        tmp_path / "|a `touch ran`.h5",
        gpu=gpu,
        entrants=[(ENTRANT, "cpu", 0.1, 0)],
    )
    report = Report(file, options=["--baseline", ENTRANT])

    _, chapter = report.compile()
    page = (report.plots / "index.html").read_text()
    markdown = (report.tables / "times.md").read_text()
    drawn = {path.stem: ElementTree.parse(path) for path in report.plots.glob("*.svg")}
    for name in [*NAMES, gpu, ENTRANT]:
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
    assert {row["baseline"] for row in report.table("speedups")} == {"'" + ENTRANT}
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
        (row,) = report.table("times", rows=rows, evaluator=evaluator)
        assert (row["status"], row["steady_seconds"]) == (status, "")
        assert f"| {status} |" in (report.tables / "times.md").read_text()
        assert all(tile["note"].endswith("*") for tile in report.figure("winner", x=rows))
    # Each symbol stands in the panel as well as in the footer.
    assert all(pdf_text(report.plots / "time.pdf").count(symbol) >= 2 for symbol in "×!ø")
    assert [(row["status"], row["cells"]) for row in report.table("problems")] == [
        ("failed", "1"),
        ("wrong", "1"),
        ("skipped", "2"),
    ]
    assert "planted: x_1 ^ 2 & 100%" in report.compile()[1]


def test_files_stand_side_by_side(small_config, tmp_path):
    old = synthesise(small_config, tmp_path / "old.h5", gpu="Old GPU", slowness=2)
    new = synthesise(small_config, tmp_path / "new.h5", gpu="New GPU")
    report = Report(old, new)
    assert report.plots.name == "old-vs-new"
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
    assert "??" not in after.compile()[1] and "??" in (after.tables / "macros.tex").read_text()


@pytest.mark.parametrize("option, text", [("--style", "colur[2] = 1"), ("--figures", "figurs: []")])
def test_a_failing_report_leaves_the_earlier_one_whole(small_config, tmp_path, option, text):
    file = synthesise(small_config, tmp_path / "a.h5")
    only = ["--only", "evaluator=cpu"]
    report = Report(file, options=only)
    before = contents(report.plots, "*"), contents(report.tables, "*")
    (tmp_path / "typo").write_text(text)
    synthesise(small_config, file, slowness=2)
    assert text[:5] in warpeval("report", file, *only, option, "typo", cwd=tmp_path, status=2)
    assert (contents(report.plots, "*"), contents(report.tables, "*")) == before


def test_files_whose_names_look_alike_get_their_own_folders(small_config, tmp_path):
    stems = ["größe", "grüße", "数", "字"]
    only = ["--only", "evaluator=cpu", "--only", "rows=1e3"]
    files = [synthesise(small_config, tmp_path / f"{stem}.h5") for stem in stems]
    assert len({Report(file, options=only).plots for file in files}) == len(stems)


def test_two_reports_share_a_document_by_their_prefixes(small_config, tmp_path):
    for name, slowness in [("old", 2), ("new", 1)]:
        entrants = [("k-2", "cpu", 1, 0), ("k_2", "cpu", 4, 0)]
        file = synthesise(
            small_config, tmp_path / f"{name}.h5", slowness=slowness, entrants=entrants
        )
        Report(
            file,
            options=[
                "--prefix",
                name,
                "--only=rows=1e6",
                "--only=evaluator=k-2",
                "--only=evaluator=k_2",
            ],
        )
    (tmp_path / "both.tex").write_text(
        r"\documentclass{article}\usepackage{siunitx}"
        r"\input{thesis_tables/old/macros}\input{thesis_tables/new/macros}\begin{document}"
        r"\oldKTwoThroughputLarge; \newKTwoThroughputLarge; \newKTwoXThroughputLarge;\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "both.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    old, new, slow = map(float, pdf_text(tmp_path / "both.pdf").split(";")[:3])
    assert (new / old, new / slow) == pytest.approx((2, 4), rel=0.1)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["missing.h5"], "missing.h5"),
        (["small.yaml"], "small.yaml"),
        (["a.h5", "a.h5"], "named twice"),
        (["a.h5", "--only", "rows=7"], "leaves no cell"),
        (["a.h5", "--name", "../up"], "--name takes"),
        (["a.h5", "--baseline", "nvcc"], "unknown evaluator 'nvcc': choose cpu, interpreter or"),
        (["a.h5", "--prefix", "h100"], "--prefix takes only letters"),
        (["a.h5", "--figures", "missing.yaml"], "missing.yaml"),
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
    assert len(report.figure(figure)) >= 12


def test_the_peers_suite_gives_its_headline_whatever_the_machine_lacks(tmp_path):
    shrunk = (CONFIGS / "peers.yaml").read_text().replace("rows: 1e6", "rows: 100")
    shrunk = shrunk.replace("sets/", f"{CONFIGS}/sets/").replace("seconds: 0.1", "seconds: 0.001")
    (tmp_path / "peers.yaml").write_text(shrunk.replace("python3", "absent-python"))
    warpeval("run", "peers.yaml", "--only", "sweep=cpu", "--out", "peers.h5", cwd=tmp_path)
    report = Report(tmp_path / "peers.h5")
    rows = report.table("headline", evaluator="CPU")
    assert len(rows) == 2 and all(float(row["gnodes_per_second"]) > 0 for row in rows)
    assert all(row["group"].startswith("mean of gp") for row in rows)
    assert any("numexpr" in row["reason"] for row in report.table("problems", status="skipped"))
    assert not re.search("Overfull|undefined", report.compile()[0])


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
