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


def every_file(suite):
    return {path.name: path.read_bytes() for path in suite.folder.iterdir()}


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


def test_only_results_are_replaced_and_only_on_request(suite):
    with h5py.File(suite.folder / "data.h5", "w") as file:
        file["X"] = [[1.0]]
    suite.run()
    before = every_file(suite)
    assert "already has results" in suite.run(code=2).stderr
    for other in ["suite.yaml", "data.h5"]:
        for option in ["--overwrite", "--resume"]:
            assert "not a results file" in suite.run(option, out=other, code=2).stderr
        message = suite.call("merge", "--overwrite", other, "out.h5", code=2).stderr
        assert "not a results file" in message
    assert every_file(suite) == before
    suite.run("--overwrite", "--only", "rows=10")
    assert len(suite.export()) == 1
    (suite.folder / "empty").touch()
    suite.run(out="empty")


def test_a_run_that_measures_nothing_replaces_nothing(suite, fault):
    suite.write(rows="77")
    suite.run()
    good = (suite.folder / "out.h5").read_bytes()
    assert "keeps its older" in suite.run("--overwrite", env=fault("error"), code=2).stderr
    assert "keeps its older" in suite.run("--overwrite", env=fault("nan"), code=1).stderr
    suite.write(evaluators="interpreter")
    no_card = {"CUDA_VISIBLE_DEVICES": ""}
    assert "keeps its older" in suite.run("--overwrite", env=no_card, code=2).stderr
    suite.write(sets="[{name: a, file: absent.txt}]")
    suite.run("--overwrite", code=2)

    suite.write(rows="77")
    process = suite.start("run", "suite.yaml", "--out", "out.h5", "--overwrite", env=fault("hang"))
    wait_until(lambda: size(suite.folder / "out.h5.journal") > 0)
    process.send_signal(signal.SIGINT)
    assert "keeps its older" in process.communicate(timeout=60)[1]
    assert every_file(suite).keys() == {"out.h5", "suite.yaml"}
    assert (suite.folder / "out.h5").read_bytes() == good


def test_a_run_that_loses_a_cell_is_kept_beside_the_older_results(suite, fault):
    suite.run()
    before = rounds(suite)
    for name in ["out.new.h5", "out.new-2.h5"]:
        assert name in suite.run("--overwrite", env=fault("error"), code=2).stderr
        assert [cell["status"] for cell in suite.export(path=name)] == ["ok", "failed"]
    assert rounds(suite) == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_older_results_stand_until_their_successor_is_finished(suite, fault, number):
    suite.run()
    before = rounds(suite)
    order = suite.export("--table", "rounds")
    second = sorted(order, key=lambda row: float(row["started"]))[1]["rows"]
    process = suite.start(
        "run", "suite.yaml", "--out", "out.h5", "--overwrite", env=fault("hang", second)
    )
    journal = suite.folder / "out.h5.journal"
    wait_until(lambda: size(journal) > 0 and b"steady" in journal.read_bytes())
    process.send_signal(number)
    process.communicate(timeout=60)
    stopped = time.time()
    assert rounds(suite) == before
    suite.run("--resume")
    assert not set(rounds(suite).values()) & set(before.values())
    assert sum(float(started) < stopped for started in rounds(suite).values()) == 1


def kill_midway(suite, fault):
    process, _ = start_and_hang(suite, fault)
    process.kill()
    process.communicate(timeout=60)


def test_a_killed_runs_cells_outlast_a_failed_successor(suite, fault):
    kill_midway(suite, fault)
    before = rounds(suite)
    suite.write(rows="77")
    suite.run("--overwrite", env=fault("error"), code=2)
    assert rounds(suite) == before


def test_damage_within_a_journal_is_reported(suite, fault):
    kill_midway(suite, fault)
    journal = suite.folder / "out.h5.journal"
    whole = journal.read_bytes()
    for place in [3, 100, len(whole) // 2]:
        journal.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert "journal is damaged" in suite.call("export", "out.h5", code=2).stderr
        suite.run(code=2)
    assert "journal is damaged" in suite.run("--resume").stderr
    assert len(rounds(suite)) == 80


def rename_samples(file):
    file.move("samples", "sbmples")


def empty_samples(file):
    for name in list(file["samples"]):
        nothing = file["samples"].pop(name)[:0]
        file["samples"][name] = nothing


def lose_a_time(file):
    file["samples/wall"][0] = float("nan")


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize(
    "damage",
    [
        rename_samples,
        empty_samples,
        lose_a_time,
        lambda file: file.pop("samples/kernel"),
        lambda file: file.pop("sweeps"),
    ],
)
def test_lost_tables_columns_and_rows_are_reported(suite, damage, has_list):
    suite.run()
    with h5py.File(suite.folder / "out.h5", "r+") as file:
        damage(file)
        if not has_list:
            del file.attrs["columns"]
    result = suite.call("export", "out.h5", code=2)
    assert "out.h5 is damaged" in result.stderr
    assert not result.stdout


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


def run_shards(suite):
    suite.write(rows="[1, 2, 3]")
    for shard, part in enumerate(["a.h5", "b.h5", "c.h5"], 1):
        suite.run("--shard", f"{shard}/3", out=part)


def test_merge_does_not_take_a_shard_for_its_output(suite):
    run_shards(suite)
    before = every_file(suite)
    message = suite.call("merge", "--overwrite", "a.h5", "b.h5", "c.h5", code=2).stderr
    assert "a.h5 is not replaced" in message
    assert every_file(suite) == before
    suite.call("merge", "--overwrite", "a.h5", "a.h5", "b.h5", "c.h5")
    assert len(suite.export(path="a.h5")) == 3
    suite.call("merge", "--overwrite", "a.h5", "b.h5", code=2)
    assert len(suite.export(path="a.h5")) == 3


@pytest.mark.parametrize(
    ("dirty", "changed", "complaint"),
    [
        (1, [], None),
        (0, ["build_hash"], None),
        (1, ["build_hash"], "not all committed"),
        (-1, ["build_hash"], "not all committed"),
        (0, ["build_hash", "build_flags"], "different flags"),
        (0, ["version"], "different commits"),
    ],
)
def test_merge_refuses_parts_from_different_code(suite, dirty, changed, complaint):
    run_shards(suite)
    for part in ["a.h5", "b.h5", "c.h5"]:
        with h5py.File(suite.folder / part, "r+") as file:
            file["runs/dirty"][0] = dirty
            for column in changed if part == "c.h5" else []:
                file["runs"][column][0] = b"other"
    result = suite.call("merge", "out.h5", "a.h5", "b.h5", "c.h5", code=2 if complaint else 0)
    assert (complaint or "wrote out.h5") in result.stderr
