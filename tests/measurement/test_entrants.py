"""Plug-ins and programs as evaluators: what is stored of them, and what their faults cost."""

import importlib.util
import json
import os
import shutil
import sys
import time
from pathlib import Path

import pytest
from conftest import FAST

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "entrants"
PLUG_IN = os.environ["WARPEVAL_PLUG_IN"]
ARITHMETIC = "[{name: poly, generate: {count: 8, mix: arithmetic}}]"
IMPATIENT = FAST.replace("rounds: 2", "rounds: 1, timeout_seconds: 5")
LAST_LINE = "                    job.matrix[i] = values\n"


def enter(suite, *entrants, **keys):
    defaults = {"sets": ARITHMETIC, "evaluators": "[cpu, mine]"}
    listed = [{"name": "mine"} | entrant for entrant in entrants]
    suite.write(entrants=json.dumps(listed), **(defaults | keys))


def altered_example(suite, addition):
    """The Python example, with lines that run after each evaluation of 77 rows."""
    source = (EXAMPLES / "numpy_entrant.py").read_text()
    assert LAST_LINE in source
    lines = f"        if job.rows == 77:\n            import os, subprocess, time; {addition}\n"
    (suite.folder / "mine.py").write_text(source.replace(LAST_LINE, LAST_LINE + lines))
    return {"command": [sys.executable, "mine.py"], "accuracy": 1e-15}


def spoilt_cell(suite):
    """The entrant's cell of 77 rows, once all the others are seen to be whole."""
    cells = suite.export()
    (spoilt,) = [cell for cell in cells if (cell["evaluator"], cell["rows"]) == ("mine", "77")]
    assert [cell["status"] for cell in cells if cell is not spoilt] == ["ok"] * 3
    return spoilt


def test_a_plug_in_is_timed_and_stored_like_the_others(suite):
    enter(suite, {"library": PLUG_IN}, output="[device, host, loss]")
    suite.run()
    cells = [cell for cell in suite.export() if cell["evaluator"] == "mine"]
    assert [cell["output"] for cell in cells] == ["host", "loss"] * 2
    for cell in cells:
        assert (cell["status"], cell["rounds"], cell["device"]) == ("ok", "2", "cpu")
        assert (cell["entrant_version"], cell["optimise"]) == ("stack machine", "")
        assert 0 < float(cell["steady_kernel"]) <= float(cell["steady_seconds"])
    module = suite.export("--table", "modules")[0]
    assert (module["compile_seconds"], module["load_seconds"], module["jit"]) == ("0.25", "", "")
    rounds = suite.export("--table", "rounds")
    workers = [{r["process"] for r in rounds if r["evaluator"] == name} for name in ("cpu", "mine")]
    assert not workers[0] & workers[1]


@pytest.mark.parametrize(
    ("fault", "output", "code", "status", "reason"),
    [
        ("wrong", "host", 1, "wrong", "expression 8, row 77"),
        ("wrong", "loss", 1, "wrong", "the loss of expression 8"),
        ("tire", "host", 1, "wrong", "expression 1, row 1"),
        ("fuse", "host", 1, "wrong", "the reference is"),
        ("crash", "host", 2, "failed", "died"),
        ("exit", "host", 2, "failed", "exited with code 0"),
        ("error", "host", 2, "failed", "a planted error"),
        ("skip", "host", 0, "skipped", "a planted excuse"),
        ("print", "host", 0, "ok", ""),
    ],
)
def test_a_plug_ins_fault_costs_only_its_cell(suite, fault, output, code, status, reason):
    enter(suite, {"library": PLUG_IN, "options": fault}, output=output)
    done = suite.run(code=code)
    assert "chatter" not in done.stdout and ("chatter" in done.stderr) == (status == "ok")
    cell = spoilt_cell(suite)
    assert cell["status"] == status and reason in cell["reason"]


@pytest.mark.parametrize("output", ["host", "loss"])
def test_accuracy_bears_cancellation_and_still_catches_a_wrong_value(suite, output):
    sets = "[{name: lost, texts: ['(x1 * 1e9 + x2) - x1 * 1e9', x1 * x2], data: {target: 1}}]"
    for fault, code in (("fuse", 0), ("wrong", 1)):
        entrant = {"library": PLUG_IN, "options": fault, "accuracy": 1e-15}
        enter(suite, entrant, sets=sets, output=output)
        suite.run(out=f"{fault}.h5", code=code)
    assert {cell["accuracy"] for cell in suite.export(path="fuse.h5")} == {"0", "1e-15"}


@pytest.mark.parametrize(
    ("addition", "code", "status", "reason"),
    [
        ("job.matrix[2, 4] *= 1 + 1e-9", 1, "wrong", "expression 3, row 5"),
        ("os.kill(os.getpid(), 9)", 2, "failed", "the entrant died"),
        ("1 / 0", 2, "failed", "ZeroDivisionError"),
        ("os.write(3, b'hello\\n')", 2, "failed", "answered 'hello'"),
        ("print('chatter', os.read(0, 1))", 0, "ok", ""),
    ],
)
def test_a_programs_fault_costs_only_its_cell(suite, addition, code, status, reason):
    enter(suite, altered_example(suite, addition))
    done = suite.run(code=code)
    assert "chatter" not in done.stdout and ("chatter" in done.stderr) == (status == "ok")
    cell = spoilt_cell(suite)
    assert cell["status"] == status and reason in cell["reason"]


@pytest.mark.parametrize(("scale", "reason"), [("1e-3", "answers after"), ("1e3", "came after")])
def test_a_program_that_misstates_its_time_is_not_believed(suite, scale, reason):
    entrant = altered_example(suite, "time.sleep(0.01)")
    clock = f"import time\ntime.perf_counter = lambda: time.monotonic() * {scale}\n"
    script = suite.folder / "mine.py"
    script.write_text(clock + script.read_text())
    enter(suite, entrant, rows="77", evaluators="mine")
    assert reason in suite.run(code=2).stderr


def test_a_hang_ends_with_all_that_the_entrant_started(suite):
    hang = "open('pid', 'w').write(str(subprocess.Popen(['sleep', '100']).pid)); time.sleep(100)"
    enter(suite, altered_example(suite, hang), rows="77", sampling=IMPATIENT)
    assert "timeout_seconds" in suite.run(code=2).stderr
    assert [cell["status"] for cell in suite.export()] == ["ok", "failed"]
    status = Path("/proc", (suite.folder / "pid").read_text(), "status")
    time.sleep(0.2)
    assert not status.exists() or "zombie" in status.read_text()


@pytest.mark.parametrize(
    ("entrant", "reason"),
    [
        ({"library": "missing.so"}, "missing.so"),
        ({"library": PLUG_IN}, "died"),
        ({"command": ["no-such-program"]}, "no-such-program"),
        ({"command": ["true"]}, "exited with code 0"),
        ({"command": ["sh", "-c", "echo hello >&3"]}, "first line"),
    ],
)
def test_an_entrant_that_cannot_start_fails_unless_it_is_optional(suite, entrant, reason):
    for optional, code, status in ((False, 2, "failed"), (True, 0, "skipped")):
        enter(suite, entrant | {"optional": optional}, rows="10")
        done = suite.run(out=f"{status}.h5", code=code, env={"PLUG_IN_CRASHES_AT_ONCE": "1"})
        assert reason in done.stderr
        assert [cell["status"] for cell in suite.export(path=f"{status}.h5")] == ["ok", status]


def test_what_an_entrant_or_the_machine_lacks_is_skipped_with_the_reason(suite):
    sets = "[{name: a, texts: exp(x1)}, {name: b, file: gone.txt, optional: true}]"
    enter(suite, {"library": PLUG_IN}, sets=sets, rows="10", precision="[f64, f32]")
    suite.run()
    reasons = [cell["reason"] for cell in suite.export()]
    assert reasons[:4] == ["", "", "it lacks the operator exp", "it lacks the precision f32"]
    assert all("gone.txt is absent" in reason for reason in reasons[4:])
    suite.call("report", "out.h5")


@pytest.mark.parametrize(
    ("entrant", "message"),
    [
        ({"name": "CPU", "library": "a.so"}, "already an evaluator"),
        ({"name": "a b", "library": "a.so"}, "needs a name"),
        ({}, "exactly one of"),
        ({"command": "python3 mine.py"}, "give a list"),
        ({"library": "a.so", "accuracy": 1}, "accuracy is a relative error"),
        ({"name": "other", "library": "a.so"}, "choose cpu, interpreter, transpiler or other"),
    ],
)
def test_a_bad_entry_is_named_with_its_line(suite, entrant, message):
    enter(suite, entrant)
    errors = suite.run(code=2).stderr
    assert message in errors and "suite.yaml:" in errors


def test_rounds_of_a_changed_entrant_are_not_mixed(suite):
    enter(suite, altered_example(suite, "pass"), rows="10")
    suite.run()
    altered_example(suite, "None")
    assert "has changed" in suite.run("--resume", code=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, str(EXAMPLES / "numpy_entrant.py")],
        ["julia", "--startup-file=no", "-O0", str(EXAMPLES / "julia_entrant.jl")],
    ],
    ids=["python", "julia"],
)
def test_an_example_reaches_a_figure(suite, command):
    if not shutil.which(command[0]):
        pytest.skip(f"no {command[0]}")
    texts = "['log(v - 1.5) * p1', '(1.5 - v)^p1 + v^-2', 'sqrt(1.5 - v) / -2.0', p1, v]"
    (suite.folder / "data.csv").write_text("u,v\n1,0.5\n2,1.5\n3,2.5\n")
    sets = f"[{{name: odd, texts: {texts}, params: 'random:1', data: data.csv}}]"
    sampling = FAST.replace("rounds: 2", "rounds: 1")
    enter(suite, {"command": command, "accuracy": 1e-15}, sets=sets, sampling=sampling)
    suite.run()
    assert {cell["status"] for cell in suite.export()} == {"ok"}
    suite.call("report", "out.h5")
    (figure,) = suite.folder.glob("plots/*/throughput.svg")
    assert "mine" in figure.read_text()


@pytest.mark.parametrize(
    ("module", "script", "precision"),
    [("numexpr", "numexpr_peer.py", "f64"), ("pyoperon", "operon_peer.py", "f32")],
)
def test_a_peer_runs_or_says_why_not(suite, module, script, precision):
    command = [sys.executable, str(ROOT / "experiments" / "entrants" / "peers" / script)]
    sets = "[{name: gp, generate: {count: 32}}, {name: odd, texts: [x1^3, x1^-2, 2^0.5, x1, p1], "
    sets += "params: 'random:1'}]"
    entrant = {"command": command, "accuracy": 1e-15 if precision == "f64" else 1e-4}
    enter(suite, entrant, sets=sets, rows="50", precision=precision, evaluators="[mine, cpu]")
    suite.run()
    cells = [cell for cell in suite.export() if cell["evaluator"] == "mine"]
    if importlib.util.find_spec(module):
        assert [cell["status"] for cell in cells] == ["ok", "ok"]
    else:
        assert all(f"cannot import {module}" in cell["reason"] for cell in cells)
