"""A config's sets are read as eval reads files, and their hashes tell different work apart."""

import csv
import io
from pathlib import Path

SAMPLING = "{rounds: 1, seconds: 0, first_seconds: 0, warmup_seconds: 0}"


def run(warpeval, *sets):
    Path("c.yaml").write_text(
        f"sets: [{', '.join(sets)}]\nrows: 4\nevaluators: cpu\nceilings: false\n"
        f"sampling: {SAMPLING}\n"
    )
    return warpeval("run", "c.yaml", "--out", "r.h5", "--overwrite")


def cells(warpeval, *sets):
    result = run(warpeval, *sets)
    assert result.returncode == 0, result.stderr
    rows = csv.DictReader(io.StringIO(warpeval("export", "r.h5").stdout))
    return {row["set"]: row for row in rows}


def test_the_keys_of_a_set_are_the_options_of_eval(warpeval):
    Path("d.csv").write_bytes("x1;x2;x3\n1.200;3;5\n;1;1\nSum;4;6\n".encode("utf-16"))
    data = "data: d.csv, encoding: UTF-16, decimal: comma, footer: 1, skip_empty: true"
    common = f"texts: 'x1 * f(x2)', define: 'f(a) = a + 1', dialect: pysr, {data}"
    refused = run(warpeval, f"{{name: a, {common}}}")
    assert refused.returncode == 2
    assert "texts:1:" in refused.stderr and "--naming" in refused.stderr
    found = cells(
        warpeval,
        f"{{name: names, {common}, naming: names, expect: {{value: 4800}}}}",
        f"{{name: positions, {common}, naming: from-0, expect: {{value: 10}}}}",
    )
    # By position the first column is not read, so its empty cell drops no row.
    assert [float(found[name]["value"]) for name in ("names", "positions")] == [4800, 10]


def test_a_set_chooses_among_the_lines(warpeval):
    texts = "texts: [x1, 2.5 * x1, 1.5 + 2.5 * x1, 3.5 * x1^2, 4.5 * x1]"
    bounds = "constants: free, lines: 4, min_parameters: 1, max_parameters: 1"
    cell = cells(warpeval, f"{{name: a, {texts}, {bounds}}}")["a"]
    assert (cell["expressions"], cell["parameters"], cell["nodes"]) == ("2", "2", "8")


def test_different_work_has_different_hashes(warpeval):
    Path("early").write_text("1.5,2\n3\n")
    Path("late").write_text("1.5\n2,3\n")
    Path("d.csv").write_text("x2,x1\n1,2\n")
    sets = [
        "texts: [p1*x1, p1+x1], params: early",
        "texts: [p1*x1, p1+x1], params: late",
        "texts: f(x1), define: 'f(a) = a + 1'",
        "texts: f(x1), define: 'f(a) = a + 2'",
        "texts: x1, data: d.csv, naming: names",
        "texts: x1, data: d.csv, naming: from-1",
    ]
    keyed = (f"{{name: s{i}, params_decimal: point, {keys}}}" for i, keys in enumerate(sets))
    found = cells(warpeval, *keyed).values()
    assert [cell["status"] for cell in found] == ["ok"] * len(sets)
    assert len({cell["hash"] for cell in found}) == len(sets)
