"""Checks and times entrants. Each family runs in a process of its own, so a crash, a hang or a
missing package costs only that family's remaining cells, and no thread pool outlives its turn."""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import numpy as np
from library import Output, Precision
from own import expected_values
from workload import Entrant, Settings, Shape, Trial, Workload

LEAST_RUNS = 3
LEAST_SECONDS = 0.05
CHECKED_EXPRESSIONS = 32
CHECKED_ROWS = 128  # at each end

# A result counts if this share of the checked values is within this relative distance of
# warpeval's CPU evaluator. Peers round differently, and some expressions are ill conditioned.
LEAST_AGREEMENT = 0.99
LEAST_FLOAT32_PEER_AGREEMENT = 0.8
TOLERANCE = {Precision.f64: 1e-8, Precision.f32: 1e-2}


class Entry(NamedTuple):
    section: str
    name: str  # its first word is its family
    entrant: Entrant
    precision: Precision
    outputs: Sequence[Output]
    peer: bool = False
    most_expressions: int = sys.maxsize  # for a peer whose rate does not depend on the count

    @property
    def least_agreement(self) -> float:
        rough = self.peer and self.precision is Precision.f32
        return LEAST_FLOAT32_PEER_AGREEMENT if rough else LEAST_AGREEMENT


class Cell(NamedTuple):
    entry: int
    output: Output
    set_name: str
    shape: Shape
    nodes: int
    seconds: float
    agreement: float


class Task(NamedTuple):
    entry: int
    path: Path
    shape: Shape


def median_seconds(trial: Trial) -> float:
    trial.run()
    samples: list[float] = []
    enough = time.perf_counter() + LEAST_SECONDS
    while len(samples) < LEAST_RUNS or time.perf_counter() < enough:
        start = time.perf_counter()
        trial.run()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples)


def agreement(work: Workload, precision: Precision, trial: Trial) -> float:
    count, rows = work.shape
    chosen = np.linspace(0, count - 1, min(count, CHECKED_EXPRESSIONS)).astype(int).tolist()
    run = min(rows, CHECKED_ROWS)
    if trial.output is Output.loss:
        parts = [slice(index, index + 1) for index in chosen]
    else:
        starts = [index * rows + start for index in chosen for start in (0, rows - run)]
        parts = [slice(start, start + run) for start in starts]
    values = np.concatenate([trial.read(part) for part in parts])
    checked_rows = np.r_[0:run, rows - run : rows]
    expected = expected_values(work, chosen, checked_rows, precision, trial.output)
    close = np.isclose(values, expected, rtol=TOLERANCE[precision], atol=0, equal_nan=True)
    if trial.output is Output.loss and precision is Precision.f32:
        # Near a pole one row decides a loss, and any two roundings of that row disagree.
        finer = expected_values(work, chosen, checked_rows, Precision.f64, trial.output)
        close = close[np.isclose(expected, finer, rtol=TOLERANCE[precision] / 10, atol=0)]
    return float(close.mean()) if close.size else 0


def serve(settings: Settings, entries: list[Entry], tasks: list[Task], sink: Connection) -> None:
    for index, path, shape in tasks:
        entry = entries[index]
        try:
            work = Workload.load(settings, path, shape)
            for trial in entry.entrant(work, entry.precision, entry.outputs):
                seconds = median_seconds(trial)
                agreed = agreement(work, entry.precision, trial)
                sink.send(Cell(index, trial.output, path.stem, shape, work.nodes, seconds, agreed))
        except Exception as failure:  # noqa: BLE001 - whatever a peer raises, the others go on
            print(f"{entry.section}, {entry.name}, {path.stem}: {failure!r}", file=sys.stderr)


def run_family(
    settings: Settings, entries: list[Entry], tasks: list[Task], seconds: float
) -> Iterator[Cell]:
    """The caller has started neither CUDA nor OpenMP, which would not survive the fork."""
    context = multiprocessing.get_context("fork")
    source, sink = context.Pipe(duplex=False)
    worker = context.Process(target=serve, args=(settings, entries, tasks, sink))
    worker.start()
    sink.close()
    deadline = time.monotonic() + seconds
    try:
        while source.poll(max(deadline - time.monotonic(), 0)):
            yield source.recv()
        print(f"stopped after {seconds:g} s", file=sys.stderr)
    except EOFError:
        worker.join(seconds)
        if worker.exitcode:
            print(f"the process ended with code {worker.exitcode}", file=sys.stderr)
    finally:
        worker.kill()
        worker.join()
