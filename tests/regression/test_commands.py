"""compare, regress and history from the command line, on pretend revisions."""

import collections
import csv
import json
import shutil
import xml.etree.ElementTree as xml

import pytest
from conftest import NAME, WARPEVAL

BROKEN = "if"


def verdicts(result):
    return [cell["verdict"] for cell in json.loads(result.stdout)["cells"]]


def every_file(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_compare_gives_the_same_verdict_in_every_format(repository):
    base = repository.commit()
    repository.commit(kernel=1.4)
    saved = repository.outside / "saved"
    assert repository.regress("HEAD~", "HEAD", "--save", saved).returncode == 1
    files = [saved / "base.h5", saved / "new.h5"]

    result = repository.warpeval("compare", *files, "--format", "json")
    report = json.loads(result.stdout)
    slower = report["cells"][0]
    assert result.returncode == report["exit_code"] == 1
    assert verdicts(result) == ["slower", "same"]
    assert report["base"]["commit"] == base
    assert slower["cell"].startswith(f"set={NAME} ")
    assert slower["low"] < slower["ratio"] == pytest.approx(1.2, abs=1e-3)
    assert slower["phase"] == "kernel"
    assert slower["new"]["phase_seconds"] == pytest.approx(1.4e-3)

    text = repository.warpeval("compare", *files).stdout
    assert f"slower   {NAME} cpu f64" in text
    assert "kernel 1 ms to 1.4 ms" in text
    assert text.endswith("Failed: 1 slower, 1 same.\n")

    markdown = repository.warpeval("compare", *files, "--format", "markdown").stdout
    rows = [line for line in markdown.splitlines() if line.startswith("|")]
    assert [row.replace("\\|", "").count("|") for row in rows] == [9] * 4
    assert "`c`" not in markdown
    assert "<d>" not in markdown

    assert repository.warpeval("compare", *files, "--threshold", "25%").returncode == 0
    backwards = repository.warpeval("compare", *files[::-1], "--format", "json")
    assert (backwards.returncode, verdicts(backwards)) == (0, ["faster", "same"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "one.h5"], "two results files"),
        (["compare", "absent.h5", "absent.h5"], "absent.h5"),
        (["compare", "program.sh", "program.sh"], "program.sh"),
        (["compare", "a", "b", "--threshold", "-1"], "percentage"),
        (["compare", "a", "b", "--format", "yaml"], "markdown"),
        (["regress"], "base revision"),
        (["regress", "nowhere"], "'nowhere' names no commit"),
        (["regress", "HEAD", "nowhere"], "'nowhere' names no commit"),
        (["regress", "HEAD", "--config", "absent.yaml"], "absent.yaml"),
        (["history", "absent"], "absent"),
        (["history", "."], "holds no times"),
        (["history", ".", "--fill", "HEAD..HEAD"], "holds no commits"),
    ],
)
def test_bad_input_is_refused_before_any_build(repository, arguments, message):
    repository.commit()
    result = repository.warpeval(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Building" not in result.stderr


def test_regress_measures_the_working_tree_and_leaves_it_alone(repository):
    repository.commit()
    repository.edit(kernel=3)
    repository.git("add", "program.sh")
    repository.edit(kernel=2)
    with (repository.path / "CMakeLists.txt").open("a") as project:
        project.write("include(inner/untracked.cmake)")
    inner = repository.path / "inner"
    inner.mkdir()
    (inner / "untracked.cmake").write_text("\n")
    before = every_file(repository.path)

    result = repository.regress("HEAD", "--format", "json", folder=inner)
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert report["cells"][0]["ratio"] == pytest.approx(1.5, abs=1e-3)
    assert (report["base"]["dirty"], report["new"]["dirty"]) == (False, True)
    assert result.stderr.count("Building") == 2
    assert every_file(repository.path) == before

    assert "Building" not in repository.regress("HEAD").stderr
    repository.edit(kernel=1)
    again = repository.regress("HEAD")
    assert (again.returncode, again.stderr.count("Building")) == (0, 1)


def test_regress_takes_more_rounds_only_where_undecided(repository):
    repository.commit()
    repository.commit(swing=0.4)
    result = repository.regress("HEAD~", "HEAD", "--max-rounds", "8", "--format", "json")
    assert (result.returncode, verdicts(result)) == (0, ["undecided", "same"])
    assert repository.regress("HEAD~", "HEAD", "--max-rounds", "3").stdout.endswith(
        "\nCould not decide: 1 undecided, 1 same.\n"
    )
    assert [cell["new"]["rounds"] for cell in json.loads(result.stdout)["cells"]] == [8, 3]


@pytest.mark.parametrize(
    ("behaviour", "code", "in_bisection"),
    [
        ({"kernel": -1}, 1, 1),
        ({"first_line": BROKEN}, 125, 125),
        ({"first_line": "exit 3"}, 2, 125),
        ({"kernel": 1.2, "swing": 0.02}, 2, 125),
        ({"kernel": 1.11, "swing": 0.02}, 0, 125),
        ({"swing": 1}, 0, 0),
    ],
)
def test_exit_codes(repository, behaviour, code, in_bisection):
    repository.commit()
    repository.commit(**behaviour)
    assert repository.regress("HEAD~", "--max-rounds", "3").returncode == code
    repository.git("bisect", "start")
    assert repository.regress("HEAD~", "--max-rounds", "3").returncode == in_bisection


def test_history_and_bisection_name_the_slow_commit(repository):
    commits = [
        repository.commit(
            f"Change {i}", kernel=1.2 if i >= 13 else 1, first_line=BROKEN if i == 9 else ""
        )
        for i in range(20)
    ]
    folder = repository.outside / "history"
    fill = ["history", folder, "--config", repository.config, "--fill"]
    early = repository.warpeval(*fill, "HEAD~12")
    assert (early.returncode, early.stdout.count("8 commits, no step")) == (0, 2)
    measured = every_file(folder)

    result = repository.warpeval(*fill, "HEAD")
    assert result.returncode == 0
    assert result.stderr.count("Building") == 12
    assert f"{commits[9][:10]}: does not build" in result.stderr
    assert all(path.read_bytes() == measured[path] for path in measured if path.suffix == ".h5")
    changed, step, unchanged = result.stdout.splitlines()
    assert step.startswith("    slower 1.100 [")
    assert step.endswith(f"at {commits[13][:10]} Change 13")
    assert "f32, steady: 19 commits, no step" in unchanged
    figure = "".join(xml.parse(changed.split(", ")[-1]).getroot().itertext())
    assert NAME in figure
    assert f"{commits[13][:7]}: +10.0%" in figure

    shutil.move(folder / f"{commits[12]}.h5", repository.outside)
    gap = repository.warpeval("history", folder).stdout
    assert f"in {commits[11][:10]}..{commits[13][:10]} (2 commits)" in gap

    repository.git("bisect", "start", "HEAD", commits[0])
    log = repository.git(
        "bisect", "run", WARPEVAL, "regress", commits[0], "--config", repository.config
    )
    assert f"{commits[13]} is the first bad commit" in log


def test_history_marks_wrong_cells_and_leaves_out_other_builds(repository):
    repository.commit()
    wrong = repository.commit(kernel=-1)
    repository.commit()
    folder = repository.outside / "history"
    repository.edit(kernel=5)
    repository.regress("HEAD", "--save", folder)
    result = repository.warpeval("history", folder, "--config", repository.config, "--fill", "HEAD")
    assert result.returncode == 0
    assert result.stderr.count("Building") == 2
    assert "new.h5 is left out: its build had uncommitted changes" in result.stderr
    assert "f64, steady: 2 commits, no step" in result.stdout
    assert f"wrong at {wrong[:10]}" in result.stdout


def test_a_fit_that_got_faster_by_getting_worse_is_named(repository):
    repository.commit(loss=0.1)
    repository.commit(loss=0.101)
    hasty = repository.commit("Stop early", kernel=0.2, loss=0.3)
    result = repository.regress("HEAD~", "HEAD")
    assert result.returncode == 1
    assert "loss ratio 0.101 to 0.3" in result.stdout
    assert result.stdout.endswith("Failed: 1 worse, 1 same.\n")
    folder = repository.outside / "history"
    result = repository.warpeval("history", folder, "--config", repository.config, "--fill", "HEAD")
    assert result.stdout.count("    fits ") == 1
    assert f"fits worse (loss ratio 0.1 to 0.3) at {hasty[:10]} Stop early" in result.stdout


def test_the_yardstick_is_read_in_pairs_in_every_round(repository):
    out = repository.outside / "out.h5"
    assert repository.warpeval("run", repository.config, "--out", out).returncode == 0
    text = repository.warpeval("export", out, "--table", "yardsticks").stdout
    readings = list(csv.DictReader(text.splitlines()))
    counts = collections.Counter(reading["part"] for reading in readings)
    rounds = 2 * 3
    assert counts["arithmetic"] == counts["text"] == counts["memory"] == 4 * rounds
    assert counts["handover"] == rounds
    assert counts["waiting"] == counts["elapsed"] == 4 * rounds
    assert all(float(one["seconds"]) > 0 for one in readings if one["part"] in ("text", "memory"))


SWEEPS = """
sweeps:
  - {name: flow, rows: 9,
     steps: 2}
  - name: known
    rows: 10
  - steps: 3
    name: block
"""


def test_an_old_build_goes_without_the_sweeps_that_it_cannot_read(repository):
    sets = "sets: [{name: steps, texts: x1},\n       "
    repository.config.write_text(repository.config.read_text().replace("sets: [", sets) + SWEEPS)
    repository.commit(first_line="export UNKNOWN=steps")
    repository.commit()
    result = repository.regress("HEAD~", "HEAD", "--format", "json")
    assert (result.returncode, verdicts(result)) == (0, ["same"] * 2 + ["new"] * 10)
    assert "goes without them: steps, flow, block" in result.stderr
    assert repository.regress("HEAD", "HEAD~").returncode == 2
    repository.commit(first_line="export UNKNOWN=precision")
    result = repository.regress("HEAD~", "HEAD")
    assert (result.returncode, result.stdout) == (2, "")
    assert "suite.yaml:8: unknown key" in result.stderr


def test_regress_takes_two_configs(repository):
    other = repository.outside / "other.yaml"
    other.write_text(repository.config.read_text().replace("[f64, f32]", "f32"))
    options = ["--configs", "--max-rounds", "3", "--format", "json"]
    result = repository.warpeval(
        "regress", other, repository.config, *options, folder=repository.outside
    )
    shared, added = json.loads(result.stdout)["cells"]
    assert (shared["base"]["rounds"], shared["new"]["rounds"]) == (3, 3)
    assert "f64" in added["cell"]
    assert added["verdict"] == "new"
