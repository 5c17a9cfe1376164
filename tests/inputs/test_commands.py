"""eval, show and devices: their output, their limits, and how they fail."""

import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

uses_little_memory = pytest.mark.skipif(
    os.environ.get("WARPEVAL_SANITIZE") == "1", reason="ASan reserves terabytes of address space"
)


def limited(kind, amount):
    # Each thread's stack counts as address space.
    return {
        "preexec_fn": lambda: resource.setrlimit(kind, (amount, amount)),
        "env": {"OMP_NUM_THREADS": "2", "MALLOC_ARENA_MAX": "1"},
    }


@pytest.mark.parametrize(
    ("expression", "data", "rows"),
    [
        ("(-x1)^0", "1\n", ["1"]),
        ("x1^p1", "-1\n", ["-1"]),
        ("exp(sqrt(x1))", "0\n-1\n0\n", ["1", "NaN", "1"]),
        ("1/(-0.0 - 0.0)", "1\n", ["-Inf"]),
        ("-x1", "0\n", ["-0.0"]),
    ],
)
def test_special_values(warpeval, expression, data, rows):
    Path("p").write_text("3\n")
    assert warpeval.rows(expression, data, "--params", "p") == rows


def test_a_german_locale_changes_nothing(warpeval, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["/usr/bin/locale", "decimal_point"], env=german) == b",\n"
    german["ASAN_OPTIONS"] = "detect_leaks=0"  # glibc leaks its copy of LOCPATH
    assert warpeval.rows("x1+1.5", "0.25\n", env=german) == ["1.75"]


def test_a_float32_loss_is_summed_exactly(warpeval):
    with h5py.File("d.h5", "w") as file:
        for name, value in (("x", 1), ("y", 0)):
            file.create_dataset(name, shape=(20_000_000,), dtype="f4", fillvalue=value)
    assert warpeval.rows("x", Path("d.h5"), "--target", "y", "--precision", "f32") == ["1,1"]


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_both_formats_hold_the_same_bits(warpeval, kind):
    random = np.random.default_rng(1)
    x = random.normal(size=(30000, 2)) * 10.0 ** random.integers(-15, 15, size=(30000, 2))
    np.savetxt("d.txt", x)
    x = x.astype(kind)
    expected = np.column_stack([x[:, 0] / x[:, 1], x[:, 1], x[:, 0] - x[:, 1]])
    precision = ("--precision", "f64" if kind is np.float64 else "f32")
    for out in ("r.csv", "r.h5"):
        assert warpeval.rows("x1/x2\n\nx2\nx1-x2", Path("d.txt"), *precision, "--out", out) == []
    assert np.array_equal(np.loadtxt("r.csv", delimiter=",", skiprows=1, dtype=kind), expected)
    with h5py.File("r.h5") as file:
        assert file["result"].dtype == kind
        assert np.array_equal(file["result"], expected)
        assert list(file["line"]) == [1, 3, 4]


def test_losses_and_empty_results_in_hdf5(warpeval):
    warpeval.rows("a\n\n2a", "a,y\n1,2\n3,6\n", "--target", "y", "--out", "r.h5")
    with h5py.File("r.h5") as file:
        assert (list(file["line"]), list(file["mse"])) == ([1, 3], [5, 0])
    warpeval.rows("a", "a\n", "--out", "none.h5")
    with h5py.File("none.h5") as file:
        assert file["result"].shape == (0, 1)


def large_job(rows):
    return "".join(f"x1 + {i}\n" for i in range(1000)), "".join(f"{i}\n" for i in range(rows))


@uses_little_memory
def test_a_result_larger_than_memory(warpeval):
    warpeval.rows(*large_job(50000), "--out", "r.h5", **limited(resource.RLIMIT_AS, 300 << 20))
    with h5py.File("r.h5") as file:
        assert np.array_equal(file["result"][:, 999], np.arange(50000) + 999)
        assert np.array_equal(file["result"][-1], np.arange(1000) + 49999)
    Path("r.h5").unlink()


@pytest.mark.parametrize("out", ["r.csv", "r.h5"])
def test_a_failed_write_keeps_the_old_file(warpeval, out):
    Path(out).write_text("old")
    cap = limited(resource.RLIMIT_FSIZE, 100000)
    assert "File too large" in warpeval.refusal(*large_job(100), "--out", out, **cap)
    assert Path(out).read_text() == "old"
    assert sorted(os.listdir()) == ["d.csv", "e.txt", out]


def test_an_interrupt_leaves_no_file(warpeval):
    for name, text in zip(("e.txt", "d.csv"), large_job(1000000), strict=True):
        Path(name).write_text(text)
    with subprocess.Popen([warpeval.path, "eval", "e.txt", "d.csv", "--out", "r.csv"]) as process:
        while process.poll() is None and not any(p.stat().st_size for p in Path().glob("r.csv*")):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert sorted(os.listdir()) == ["d.csv", "e.txt"]


def test_output_that_cannot_go_where_it_should(warpeval):
    assert "would replace an input" in warpeval.refusal("x1", "1\n", "--out", "./d.csv")
    Path("p").write_text("1\n")
    Path("link").symlink_to("e.txt")
    for out in ("p", "link"):
        assert "would replace" in warpeval.refusal("p1", "1\n", "--params", "p", "--out", out)
    Path("good.csv").write_text("old")
    assert "has no rows" in warpeval.refusal("a", "a\n", "--out", "good.csv")
    assert Path("good.csv").read_text() == "old"
    assert "No such file" in warpeval.refusal("x1", "1\n", "--out", "absent/r.csv")
    assert "No space left" in warpeval.refusal("x1", "1\n", "--out", "/dev/full")


@uses_little_memory
def test_limits_under_a_memory_cap(warpeval):
    cap = limited(resource.RLIMIT_AS, 1 << 30)
    for text, cause in [
        ("(" * 100000 + "x1" + ")" * 100000, "nest"),
        ("x1" + "+x1" * 600000, "nodes"),
        ("\nx1" + " " * (65 << 20), "e.txt:2: the line is longer than the limit of 64 MiB"),
    ]:
        message = warpeval.refusal(text, "1\n", **cap)
        assert cause in message and len(message) < 1000
    assert "not UTF-8 text" in warpeval.refusal("x1", Path("/dev/zero"), **cap)


@uses_little_memory
def test_data_larger_than_memory(warpeval):
    cap = limited(resource.RLIMIT_AS, 200 << 20)
    assert "not enough memory" in warpeval.refusal("x1", "1,2,3,4\n" * 6000000, **cap)


def test_without_a_gpu(warpeval):
    hidden = {"CUDA_VISIBLE_DEVICES": ""}
    for evaluator in ("interpreter", "transpiler"):
        message = warpeval.refusal("x1", "1\n", "--evaluator", evaluator, env=hidden)
        assert f"cannot start the {evaluator}" in message
    devices = warpeval("devices", env=hidden)
    assert devices.returncode == 0
    assert re.search(
        r"^CPU: .+^GPU: none \(.+CUDA toolkit", devices.stdout, re.DOTALL | re.MULTILINE
    )


def test_a_small_job_never_loads_cuda(warpeval):
    result = warpeval.eval("x1", "1\n", env={"LD_DEBUG": "libs"})
    assert "libwarpeval" in result.stderr and "libcuda" not in result.stderr


def test_show(warpeval):
    assert warpeval("show", "--view", "postfix", "(x1 + 2) * p1").stdout == "x1 2 + p1 *\n"
    everything = warpeval("show", "--columns", "mass", "--", "-exp(mass)")
    assert everything.returncode == 0 and "program:" in everything.stdout
    assert ".entry" in everything.stdout or "left out ptx" in everything.stderr
    broken = warpeval("show", "x1 + * 2")
    assert broken.returncode == 2 and broken.stderr.rstrip().endswith("^")


def test_help_and_version(warpeval):
    commands = re.findall(r"^  ([a-z]+) ", warpeval("--help").stdout, re.MULTILINE)
    assert len(commands) == 11
    for command in commands:
        result = warpeval(command, "--help")
        assert result.returncode == 0
        assert re.search(rf"Example.*warpeval {command}", result.stdout, re.DOTALL), command
        assert warpeval(command, "--no-such-option").returncode == 2
    assert re.fullmatch(r"warpeval \d+\.\d+\.\d+\n", warpeval("--version").stdout)
    for arguments in ([], ["evil"], ["eval", "one"], ["eval", "a", "b", "--precision", "f16"]):
        assert warpeval(*arguments).returncode == 2
