"""Times evaluation, loss and fit through C, Python, Julia and the command line.

    PYTHONPATH=build/release/python python3 experiments/interfaces/benchmark.py build/release

The three languages time a prepared batch, with its parameters in one vector and its results in
arrays made beforehand. The command line is timed whole, files included. All get one folder:

    expressions.txt, parameters.txt, data.npy    for the command line
    parameters.bin, columns.bin                  Float64s: the vectors in turn; x1 to x5 and y

Each gives, for each call, its least time and its first result, which must agree with C's.
"""

import argparse
import csv
import math
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import warpeval
from timing import quickest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SIZES = {"small": (10, 100), "large": (1000, 10_000)}  # expressions, rows
CALLS = ("evaluate", "loss", "fit")
EVALUATORS = ("cpu", "interpreter", "transpiler")

Timings = list[tuple[float, float]]  # for each of CALLS, the seconds and the first result


def write_workload(folder: Path, count: int, rows: int) -> None:
    texts, vectors = (
        (ROOT / "configs/sets" / name).read_text().splitlines()[:count]
        for name in ("gp.txt", "gp.params")
    )
    (folder / "expressions.txt").write_text("\n".join(texts) + "\n")
    (folder / "parameters.txt").write_text("\n".join(vectors) + "\n")
    values = [float(value) for line in vectors for value in line.split(",") if value]
    np.array(values).tofile(folder / "parameters.bin")
    columns = np.random.default_rng(0).uniform(1, 2, (6, rows))
    columns.tofile(folder / "columns.bin")
    np.save(folder / "data.npy", columns.T)


def output_of(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), check=False, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def time_program(*command: object) -> Timings:
    return [(float(a), float(b)) for a, b in map(str.split, output_of(*command).splitlines())]


def time_python(folder: Path, evaluator: str, seconds: float) -> Timings:
    texts = (folder / "expressions.txt").read_text().splitlines()
    table, p = np.load(folder / "data.npy"), np.fromfile(folder / "parameters.bin")
    with warpeval.Engine(evaluator) as engine:
        data = warpeval.Data(engine, table[:, :5], table[:, 5])
        batch, derived = (warpeval.Batch(data, texts, derivatives=d) for d in (False, True))
        values, losses = np.empty((len(table), len(texts)), order="F"), np.empty(len(texts))
        calls: list[Callable[[], Any]] = [
            lambda: batch.evaluate(p, out=values),
            lambda: batch.mse(p, out=losses),
            lambda: derived.fit(p, iterations=10).mse,
        ]
        return [(quickest(call, seconds), float(call().flat[0])) for call in calls]


def time_command_line(program: Path, folder: Path, evaluator: str, seconds: float) -> Timings:
    common = [folder / "expressions.txt", folder / "data.npy", "--evaluator", evaluator]
    common += ["--params", folder / "parameters.txt"]
    commands = [
        ("line_1", [program, "eval", *common, "--columns", "x1,x2,x3,x4,x5"]),
        ("mse", [program, "eval", *common, "--target", "x6"]),
        ("mse", [program, "fit", *common, "--target", "x6", "--iterations", 10]),
    ]
    timings, out = [], folder / "out.csv"
    for column, command in commands:
        elapsed = quickest(partial(output_of, *command, "--out", out), seconds)
        with out.open() as file:
            timings.append((elapsed, float(next(csv.DictReader(file))[column])))
    return timings


def time_all(build: Path, folder: Path, evaluator: str, seconds: float) -> dict[str, Timings]:
    arguments = folder, EVALUATORS.index(evaluator), seconds
    timings = {"C": time_program(folder / "calls", *arguments)}
    timings["Python"] = time_python(folder, evaluator, seconds)
    if shutil.which("julia"):
        project = f"--project={ROOT / 'engine/julia'}"
        timings["Julia"] = time_program("julia", project, HERE / "calls.jl", *arguments)
    timings["command line"] = time_command_line(build / "bin/warpeval", folder, evaluator, seconds)
    for name, each in timings.items():
        for call, (_, result), (_, expected) in zip(CALLS, each, timings["C"], strict=True):
            if not math.isclose(result, expected, rel_tol=1e-6):
                raise SystemExit(f"{call} through {name} gave {result}, and through C {expected}")
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("build", type=Path, help="the folder with bin/ and lib/")
    parser.add_argument("--evaluator", choices=EVALUATORS, default="cpu")
    parser.add_argument("--seconds", type=float, default=0.3, help="for a call in a round")
    parser.add_argument("--rounds", type=int, default=3, help="in which each takes its turn")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    options = parser.parse_args()
    build = options.build.resolve()
    library = build / "lib/libwarpeval.so"
    os.environ["WARPEVAL_LIBRARY"] = str(library)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        flags = "-O2", f"-I{ROOT / 'engine/include'}", f"-Wl,-rpath,{library.parent}", "-lm"
        output_of("cc", HERE / "calls.c", library, *flags, "-o", folder / "calls")
        for size in options.sizes:
            write_workload(folder, *SIZES[size])
            job = build, folder, options.evaluator, options.seconds
            rounds = [time_all(*job) for _ in range(options.rounds)]
            print(f"| {size}, µs |", " | ".join(rounds[0]), "|")
            for i, call in enumerate(CALLS):
                least = (min(each[route][i][0] for each in rounds) for route in rounds[0])
                cells = (f"{1e6 * seconds:,.1f}" for seconds in least)
                print(f"| {call} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
