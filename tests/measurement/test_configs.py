"""What a config may say, and which cells it makes."""

import pytest


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("row", "[10]", "unknown key 'row'"),
        ("steps", "[1, 0]", "steps must be a whole number from 1"),
        ("steps", "1.5", "not '1.5'"),
        ("steps", "[]", "empty list"),
        ("steps", "&loop [*loop]", "single value"),
        ("steps", "[" * 100000, "nested more than"),
        ("precision", "f16", "choose f64 or f32"),
        ("block_size", "100", "multiple of 32"),
        ("counters", "flase", "choose false or true"),
        ("mix", "waves", "unknown mix 'waves'"),
        ("mixes", "{waves: {sine: 1}}", "unknown key 'sine'"),
        ("name", "../up", "cannot hold '/'"),
        ("Rows", "5", "given twice"),
        ("sweeps", "[{sets: other}]", "no set at the top level is named 'other'"),
        ("sweeps", "[{sampling: {rounds: 0}}]", "rounds must be at least 1"),
        ("sweeps", "[{sampling: {seconds: -1}}]", "seconds cannot be negative"),
        (
            "sweeps",
            "[{evaluators: interpreter, precision: f32, rows_per_thread: 2}]",
            "12, 16 in Float32",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_line_and_nothing_runs(suite, key, value, complaint):
    suite.write(**{key: value})
    message = suite.run(code=2).stderr
    assert "suite.yaml:6: " in message
    assert complaint in message
    assert [path.name for path in suite.folder.iterdir()] == ["suite.yaml"]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("{name: a}", "exactly one of"),
        ("{name: a, texts: x1}, {name: a, texts: x2}", "already a set 'a'"),
        ("{name: a, file: absent.txt}", "absent.txt"),
        ("{name: a, texts: [x1, 'x1 +* 2']}", "texts:2"),
        ("{name: a, generate: {min_nodes: 9, max_nodes: 3}}", "more than max_nodes"),
        (
            "{name: a, generate: {}, data: {distribution: normal, low: 1}}",
            "mean and deviation",
        ),
        ("{name: a, generate: {}, target: y}", "this set has none"),
    ],
)
def test_a_bad_set_is_refused(suite, entry, complaint):
    suite.write(sets=f"[{entry}]")
    message = suite.run(code=2).stderr
    assert "suite.yaml:1: " in message
    assert complaint in message


def test_a_sweep_past_the_limit_is_refused(suite):
    values = str(list(range(1, 200)))
    suite.write(rows=values, steps=values, expressions=values)
    assert "the limit is 1000000" in suite.run(code=2).stderr


def test_axes_multiply_only_the_evaluators_that_have_them(suite):
    suite.write(
        rows="10",
        evaluators="[cpu, interpreter, transpiler]",
        output="[host, device]",
        mapping="[warp, thread]",
        rows_per_thread="[1, 4]",
        jit="[driver, nvjitlink]",
    )
    evaluators = [cell.split("evaluator=")[1].split()[0] for cell in suite.listed()]
    assert evaluators == ["cpu"] + ["interpreter"] * 2 * 3 + ["transpiler"] * 2 * 4


def test_sweeps_share_their_cells_and_an_ablation_accumulates(suite):
    suite.write(
        rows="10",
        sweeps="[{name: sizes, rows: [10, 1e2]}, {name: steps, ablation: "
        "[{optimise: none, threads: 1}, {optimise: batch}, {threads: auto}]}]",
    )
    suite.run()
    rows = suite.export("--table", "sweeps")
    assert [(r["name"], r["step"], r["rows"], r["optimise"], r["threads"]) for r in rows] == [
        ("sizes", "", "10", "batch", "0"),
        ("steps", "2", "10", "batch", "0"),
        ("sizes", "", "100", "batch", "0"),
        ("steps", "0", "10", "none", "1"),
        ("steps", "1", "10", "batch", "1"),
    ]
    assert len(suite.listed("--only", "sweep=steps")) == 3


def test_only_takes_any_value_of_each_key(suite):
    suite.write(rows="[10, 100, 1000]", precision="[f64, f32]")
    filters = ["--only", "rows=1e3", "--only", "rows=10", "--only", "precision=f32"]
    assert [cell.split()[2] for cell in suite.listed(*filters)] == [
        "rows=10",
        "rows=1000",
    ]
    assert "leaves no cell" in suite.run("--only", "rows=5", code=2).stderr
    assert "unknown key 'colour'" in suite.run("--only", "colour=red", code=2).stderr


def test_files_are_cut_and_cycled_and_found_beside_the_config(suite):
    inner = suite.folder / "inner"
    inner.mkdir()
    (inner / "e.txt").write_text("p1 * a\nb\n")
    (inner / "e.params").write_text("10\n\n")
    (inner / "d.csv").write_text("a,b,y\n1,0,0\n2,0,0\n6,0,0\n")
    suite.write(
        sets="[{name: mine, file: e.txt, params: e.params, data: d.csv, target: y, count: 5, "
        "expect: {value: 0, tolerance: 1e9}}]",
        rows="[auto, 2, 4]",
        output="[host, loss]",
    )
    suite.config.rename(inner / "suite.yaml")
    suite.call("run", "inner/suite.yaml")
    cells = suite.export(path="results/suite.h5")
    assert [float(cell["value"]) for cell in cells] == [30, 4100 / 3, 15, 250, 25, 1050]
    assert {(c["expressions"], c["source_expressions"], c["source_rows"]) for c in cells} == {
        ("5", "2", "3")
    }
    assert cells[0]["nodes"] == "11"


def test_expressions_can_be_generated_for_a_data_file(suite):
    (suite.folder / "d.csv").write_text("a,b\n-300,0\n2,1e-5\n6,7\n")
    suite.write(
        sets="[{name: g, generate: {count: 200, variables: 2}, data: d.csv}]",
        rows=None,
        output="[host, loss]",
    )
    suite.run()
    assert [(c["rows"], c["nonfinite"]) for c in suite.export()] == [("3", "0")] * 2
