"""Nothing measured is lost, and nothing is measured twice."""

import os
import random
import resource
import signal
import time
from pathlib import Path

import h5py
import pytest

MANY_ROWS = str(list(range(1, 41)))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def rounds(suite):
    rows = suite.export("--table", "rounds")
    found = {(row["rows"], row["number"]): row["started"] for row in rows}
    assert len(found) == len(rows)
    return found


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def start_and_hang(suite, fault):
    """A run that has finished some cells, and whose worker will never finish the next."""
    suite.write(rows=MANY_ROWS)
    suite.run(out="whole.h5")
    order = suite.export("--table", "rounds", path="whole.h5")
    hanging = sorted(order, key=lambda row: float(row["started"]))[20]["rows"]
    process = suite.start("run", "suite.yaml", "--out", "out.h5", env=fault("hang", hanging))
    wait_until(lambda: size(suite.folder / "out.h5.journal") > 50000 and len(rounds(suite)) == 20)
    return process, int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_its_cells_and_leaves_no_worker(suite, fault, number):
    process, worker = start_and_hang(suite, fault)
    assert "another warpeval is writing" in suite.run("--overwrite", code=2).stderr
    process.send_signal(number)
    process.communicate(timeout=60)
    wait_until(lambda: not is_alive(worker))
    assert (suite.folder / "out.h5").exists() == (number != signal.SIGKILL)
    before = rounds(suite)
    assert len(before) == 20
    assert {cell["status"] for cell in suite.export()} == {"partial", "pending"}
    assert "already has results" in suite.run(code=2).stderr
    suite.run("--resume")
    assert len(rounds(suite)) == 80
    assert before.items() <= rounds(suite).items()


def test_kills_at_random_moments(suite):
    """WARPEVAL_KILLS sets how many."""
    suite.write(rows=MANY_ROWS)
    started = time.monotonic()
    suite.run(out="whole.h5")
    duration = time.monotonic() - started
    out, kept, kills = suite.folder / "out.h5", {}, 0
    moments = random.Random(1)
    while kills < int(os.environ.get("WARPEVAL_KILLS", "10")):
        process = suite.start("run", "suite.yaml", "--out", "out.h5", "--resume")
        time.sleep(moments.uniform(0, duration if not kept else duration / 4))
        process.kill()
        process.communicate()
        kills += process.returncode == -signal.SIGKILL
        reader = suite.start("export", "out.h5")
        reader.communicate()
        now = rounds(suite) if reader.returncode == 0 else {}
        assert kept.items() <= now.items()
        kept = now
        if process.returncode == 0:
            assert len(kept) == 80
            out.unlink()
            kept = {}
    suite.run("--resume")
    assert len(rounds(suite)) == 80
    assert kept.items() <= rounds(suite).items()


def test_a_full_disk_loses_nothing(suite):
    suite.write(rows=MANY_ROWS)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

    assert "File too large" in suite.run(code=2, preexec_fn=limit).stderr
    before = rounds(suite)
    assert 0 < len(before) < 80
    suite.run("--resume")
    assert before.items() < rounds(suite).items()
    assert sorted(os.listdir(suite.folder)) == ["out.h5", "suite.yaml"]


def test_a_file_is_replaced_only_on_request(suite):
    out = suite.folder / "out.h5"
    out.write_text("precious")
    suite.run(code=2)
    suite.run("--resume", code=2)
    suite.write(sets="[{name: a, file: absent.txt}]")
    suite.run("--overwrite", code=2)
    assert out.read_text() == "precious"
    suite.write()
    suite.run("--overwrite")
    assert len(suite.export()) == 2


def test_resume_refuses_what_has_changed(suite):
    expressions = suite.folder / "e.txt"
    expressions.write_text("x1\n")
    suite.write(sets="[{name: a, file: e.txt}]")
    suite.run()
    assert "another choice" in suite.run("--resume", "--only", "rows=10", code=2).stderr
    expressions.write_text("x1 + 1\n")
    assert "a file that the config names" in suite.run("--resume", code=2).stderr
    for column, complaint in [("cpu_name", "the machine"), ("build_hash", "the build")]:
        with h5py.File(suite.folder / "out.h5", "r+") as file:
            file["runs"][column][0] = b"other"
        assert f"{complaint} has changed" in suite.run("--resume", code=2).stderr
    suite.write(sets="[{name: a, file: e.txt}]", seed="2")
    assert "the config has changed" in suite.run("--resume", code=2).stderr


def test_shards_merge_into_the_whole_suite(suite):
    suite.write(rows="[1, 2, 3, 4, 5]", steps="[1, 2]")
    parts = [f"{shard}.h5" for shard in (1, 2, 3)]
    for shard, part in enumerate(parts, 1):
        suite.run("--shard", f"{shard}/3", out=part)
    with h5py.File(suite.folder / "2.h5", "r+") as file:
        file["runs/cpu_name"][0] = b"other"
    suite.call("merge", "out.h5", *reversed(parts))
    cells = suite.export()
    assert [(c["rows"], c["steps"]) for c in cells] == [(r, s) for r in "12345" for s in "12"]
    assert [c["rows"] for c in cells if c["cpu_name"] == "other"] == [
        "2",
        "2",
        "4",
        "4",
    ]
    assert "already has results" in suite.call("merge", "out.h5", *parts, code=2).stderr

    message = suite.call("merge", "two.h5", "1.h5", "2.h5", code=2).stderr
    assert message.count("missing: set=gp") == 4
    suite.call("merge", "three.h5", "two.h5", "3.h5")
    message = suite.call("merge", "twice.h5", "out.h5", "1.h5", code=2).stderr
    assert message.count("doubled: set=gp") == 2
    assert not (suite.folder / "twice.h5").exists()

    suite.write(seed="2")
    suite.run("--shard", "3/3", out="alien.h5")
    assert "different configs" in suite.call("merge", "x.h5", "1.h5", "alien.h5", code=2).stderr
    assert "I from 1 to N" in suite.run("--shard", "0/3", out="x.h5", code=2).stderr
