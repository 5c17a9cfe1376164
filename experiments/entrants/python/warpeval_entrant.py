"""The Python side of warpeval's bridge: subclass Entrant, and pass the class to serve().

`warpeval run` puts this module on the path of the commands that it starts. docs/entrants.md
describes the conversation that it carries on.
"""

from __future__ import annotations

import importlib
import mmap
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

__all__ = ["Entrant", "Job", "Leaf", "Skip", "absent", "np", "require", "serve"]

INTERFACE = 1
CHANNEL, MEMORY = 3, 4
LEAF_KINDS = {-1: "variable", -2: "parameter", -3: "number"}
NODE_LAYOUT = [("code", "i2"), ("arguments", "u2"), ("index", "i4"), ("value", "f8")]

T = TypeVar("T")


def send(verb: str, **fields: object) -> None:
    words = [verb, *(f"{key}={' '.join(str(value).split())}" for key, value in fields.items())]
    os.write(CHANNEL, ("\t".join(words) + "\n").encode())


def absent(reason: str) -> NoReturn:
    """Before serve(): says that this machine cannot run the entrant, whose cells are skipped."""
    send("skip", reason=reason)
    sys.exit(0)


def require(module: str) -> Any:
    """Imports a module, or else calls absent()."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        absent(f"{sys.executable} cannot import {module}: {error}")


if TYPE_CHECKING:
    import numpy as np
else:
    np = require("numpy")


class Skip(Exception):
    """Raised for a cell that the entrant cannot run, which is no fault."""


class Leaf(NamedTuple):
    kind: str  # "variable", "parameter" or "number"
    position: int  # of a variable, or of a parameter in its expression's vector; from 0
    value: float  # of a number


class Job:
    """One cell. The arrays are shared with warpeval, so results are written into them in place."""

    def __init__(self, fields: dict[str, str], operators: Sequence[str]) -> None:
        self.expressions, self.rows = int(fields["expressions"]), int(fields["rows"])
        self.variables = int(fields["variables"])
        self.threads, self.iterations = int(fields["threads"]), int(fields["iterations"])
        self.output, self.options = fields["output"], fields["options"]
        self.dtype = np.dtype(np.float64 if fields["precision"] == "f64" else np.float32)
        self._fields, self._operators = fields, operators
        self._memory = mmap.mmap(MEMORY, 0, flags=mmap.MAP_SHARED | mmap.MAP_POPULATE)
        self._phases: dict[str, float] = {}
        self._modules: list[dict[str, float]] = []

        self.node_starts = self._array("node_starts", np.int64, self.expressions + 1)
        self.nodes = self._array("nodes", NODE_LAYOUT, self.node_starts[-1])
        self.parameter_starts = self._array("parameter_starts", np.int64, self.expressions + 1)
        self.parameters = self._array("parameters", np.float64, self.parameter_starts[-1])
        self.x = self._array("x", self.dtype, self.rows, self.variables)
        self.target = self._array("target", np.float64, self.rows)
        # An output that the cell lacks is None. For `device`, open() sets `matrix` to a CuPy array.
        self.matrix = self._array("matrix", self.dtype, self.expressions, self.rows)
        self.losses = self._array("losses", np.float64, self.expressions)
        self.vectors = self._array("vectors", np.float64, len(self.parameters))
        self.taken = self._array("taken", np.int32, self.expressions)

    def _array(self, name: str, dtype: Any, *shape: int) -> Any:
        if name not in self._fields:
            return None
        return np.ndarray(shape, dtype, self._memory, int(self._fields[name]))

    @cached_property
    def texts(self) -> list[str]:
        """Each expression as bracketed Julia."""
        start = int(self._fields["texts"])
        return self._memory[start : start + int(self._fields["text_bytes"])].decode().splitlines()

    def span(self, expression: int) -> slice:
        """Where an expression's vector lies in `parameters` and in `vectors`."""
        return slice(*self.parameter_starts[expression : expression + 2].tolist())

    def fold(
        self, expression: int, leaf: Callable[[Leaf], T], operate: Callable[[str, list[T]], T]
    ) -> T:
        """Builds something from an expression, bottom up."""
        first, end = self.node_starts[expression : expression + 2]
        stack: list[T] = []
        for code, arguments, index, value in self.nodes[first:end].tolist():
            if code in LEAF_KINDS:
                stack.append(leaf(Leaf(LEAF_KINDS[code], index, value)))
            else:
                stack[-arguments:] = [operate(self._operators[code], stack[-arguments:])]
        return stack[0]

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Counts the time of a `with` block towards a phase, such as "compile" or "kernel"."""
        start = time.perf_counter()
        yield
        self._phases[name] = self._phases.get(name, 0) + time.perf_counter() - start

    def module(self, **columns: float) -> None:
        """Adds a row to the JIT ledger, by the columns of the results' table `modules`."""
        self._modules.append(columns)


class Entrant:
    """One is made for each cell. prepare() and evaluate() are timed."""

    version = ""
    device = "cpu"
    precisions: Sequence[str] = ("f64",)
    outputs: Sequence[str] = ("host",)
    operators: Sequence[str] = ()

    def __init__(self, job: Job) -> None:
        self.job = job

    def open(self) -> None:
        """May allocate, and start threads. Work that depends on the inputs' values is prepare's."""

    def prepare(self) -> None:
        """Uploads the data; parses and compiles."""

    def evaluate(self) -> None:
        """Computes the outputs for job.parameters, and returns when they are complete."""
        raise NotImplementedError

    def release(self) -> None:
        """Undoes prepare()."""

    def close(self) -> None:
        """Undoes open()."""


def timed(job: Job, call: Callable[[], None]) -> dict[str, float]:
    job._phases = {}
    start = time.perf_counter()
    call()
    seconds = time.perf_counter() - start
    while job._modules:
        send("module", **job._modules.pop(0))
    return {"seconds": seconds, **job._phases}


def answer(entrant: Entrant, verb: str, fields: dict[str, str]) -> dict[str, float]:
    job = entrant.job
    if verb in ("prepare", "evaluate"):
        return timed(job, getattr(entrant, verb))
    if verb == "read":
        offset, count = int(fields["offset"]), int(fields["bytes"])
        piece = job.matrix.reshape(-1).view(np.uint8)[offset : offset + count]
        piece.get(out=job._array("read_buffer", np.uint8, count))
    elif verb == "fill":
        job.matrix.view(np.uint8).fill(int(fields["byte"]))
        job.matrix.device.synchronize()
    else:
        getattr(entrant, verb)()
    return {}


def serve(kind: type[Entrant]) -> None:
    """Answers warpeval until it hangs up."""
    np.seterr(all="ignore")  # NaN and infinity are results like any other
    send(
        "ready",
        interface=INTERFACE,
        version=kind.version,
        device=kind.device,
        precisions=",".join(kind.precisions),
        outputs=",".join(kind.outputs),
        operators=",".join(kind.operators),
    )
    entrant: Entrant | None = None
    for line in open(CHANNEL, encoding="utf-8", closefd=False):  # noqa: SIM115
        verb, *words = line.rstrip("\n").split("\t")
        fields = dict(word.split("=", 1) for word in words)
        try:
            if verb == "open":
                entrant = kind(Job(fields, kind.operators))
            send("ok", **(answer(entrant, verb, fields) if entrant else {}))
        except (Skip, MemoryError) as reason:
            send("skip", reason=str(reason) or "out of memory")
        except Exception as error:  # noqa: BLE001
            traceback.print_exc()
            send("error", reason=f"{type(error).__name__}: {error}"[:2000])
        if verb == "close":
            entrant = None
