"""Each expression written as CUDA C and compiled by `nvcc -O3`, which may fuse multiply-adds. CuPy
only holds the memory and launches the kernels, whose frame is nvcc_peer.cu.

The config's `options` are words: `cached` keeps compiled modules on disk and leaves compiling out
of the first call, and NAME=COUNT changes one of TUNING.
"""

import hashlib
import math
import os
import re
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from card import allocate_matrix, cupy
from folding import OPERATORS, fold_powers
from warpeval_entrant import Entrant, Leaf, absent, np, serve

TUNING = {"expressions_per_module": 64, "rows_per_thread": 32}
BLOCK_SIZE = 256
# A loop of sums and products waits on memory, and gains a fifth or more from being unrolled.
CHEAP_OPERATORS = {"+", "-", "*", "neg", "abs", "square"}
UNROLLED_BYTES = 16
MOST_TILES = 65535  # a grid's second dimension
FORMS = {
    "neg": "(-{})",
    "^": "pow({}, {})",
    "abs": "fabs({})",
    "min": "fmin({}, {})",
    "max": "fmax({}, {})",
    "inv": "(1 / {})",
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*/"},
}
FRAME = Path(__file__).with_suffix(".cu").read_text()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "warpeval" / "nvcc"

if not shutil.which("nvcc"):
    absent("nvcc is not on PATH")
RELEASE = re.findall(r"V([\d.]+)", subprocess.check_output(["nvcc", "--version"], text=True))[0]


def leaf_text(node: Leaf) -> str:
    if node.kind == "number":
        return f"real({node.value!r})".replace("inf", "INFINITY").replace("nan", "NAN")
    return f"X({node.position})" if node.kind == "variable" else f"p[{node.position}]"


def operator_text(name: str, operands: list[str]) -> str:
    form = FORMS.get(name)
    return form.format(*operands) if form else f"{name}({', '.join(operands)})"


def compile_source(source: str, architecture: str, folder: Path) -> tuple[Path, float]:
    """The cubin, made unless the folder has it, and the seconds that took."""
    start = time.perf_counter()
    name = hashlib.sha256(f"{RELEASE} {architecture} {source}".encode()).hexdigest()[:32]
    cubin = folder / f"{name}.cubin"
    if not cubin.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            text, made = Path(scratch, "module.cu"), Path(scratch, "module.cubin")
            text.write_text(source)
            flags = ["-O3", "-std=c++17", "-w", "-cubin", f"-arch=sm_{architecture}"]
            subprocess.run(["nvcc", *flags, "-o", made, text], check=True)
            made.rename(cubin)
    return cubin, time.perf_counter() - start


class Nvcc(Entrant):
    version = f"nvcc {RELEASE}"
    device = "gpu"
    precisions = ("f64", "f32")
    outputs = ("host", "device", "loss")
    operators = OPERATORS

    def open(self) -> None:
        job, words = self.job, self.job.options.split()
        self.cached, self.tuning = "cached" in words, dict(TUNING)
        for name, _, count in (word.partition("=") for word in words if word != "cached"):
            if name not in TUNING:
                raise ValueError(f"unknown option '{name}': choose cached, {', '.join(TUNING)}")
            self.tuning[name] = int(count)
        size = self.tuning["expressions_per_module"]
        self.modules = [
            range(job.expressions)[i : i + size] for i in range(0, job.expressions, size)
        ]
        allocate_matrix(job)
        if job.output == "loss":
            self.result = cupy.empty(job.expressions, np.float64)
        elif job.output == "host":
            self.result = cupy.empty(job.matrix.shape, job.dtype)
        else:
            self.result = job.matrix
        if self.cached:
            self.compiled = [(cubin, math.nan) for cubin, _ in self.compile(CACHE)]

    def case(self, label: int, expression: int) -> str:
        used = set()

        def operate(name: str, operands: list[str]) -> str:
            used.add(name)
            return operator_text(name, operands)

        text = fold_powers(self.job, expression, leaf_text, operate, lambda base: True)
        copies = UNROLLED_BYTES // self.job.dtype.itemsize if used <= CHEAP_OPERATORS else 1
        return f"EXPRESSION({label}, {copies}, ({text}))"

    def source(self, module: range) -> str:
        job = self.job
        settings = {
            "real": "float" if job.dtype == np.float32 else "double",
            "LOSS": int(job.output == "loss"),
            "BLOCK_SIZE": BLOCK_SIZE,
            "CASES": " ".join(self.case(i - module.start, i) for i in module),
        }
        return "".join(f"#define {name} {value}\n" for name, value in settings.items()) + FRAME

    def compile(self, folder: Path) -> list[tuple[Path, float]]:
        architecture = cupy.cuda.Device().compute_capability
        with self.job.phase("generate"):
            sources = [self.source(module) for module in self.modules]
        with self.job.phase("compile"), ThreadPoolExecutor(self.job.threads) as pool:
            return list(pool.map(lambda text: compile_source(text, architecture, folder), sources))

    def load(self, module: range, cubin: Path, compile_seconds: float) -> Any:
        start = time.perf_counter()
        kernel = cupy.RawModule(path=str(cubin)).get_function("evaluate")
        self.job.module(
            first_expression=module.start,
            expressions=len(module),
            nodes=self.job.node_starts[module.stop] - self.job.node_starts[module.start],
            cubin_bytes=cubin.stat().st_size,
            registers=kernel.num_regs,
            local_bytes=kernel.local_size_bytes,
            compile_seconds=compile_seconds,
            load_seconds=time.perf_counter() - start,
            cold=int(not self.cached),
        )
        return kernel

    def prepare(self) -> None:
        job = self.job
        with tempfile.TemporaryDirectory() as scratch:
            compiled = self.compiled if self.cached else self.compile(Path(scratch))
            with job.phase("load"):
                self.kernels = [
                    self.load(m, *c) for m, c in zip(self.modules, compiled, strict=True)
                ]
        with job.phase("upload"):
            x = cupy.ascontiguousarray(cupy.asarray(job.x).T)
            target = cupy.asarray(job.target.astype(job.dtype))
            self.parameters = cupy.empty(len(job.parameters), job.dtype)
            self.arrays = (x, target, self.parameters, cupy.asarray(job.parameter_starts))
            cupy.cuda.runtime.deviceSynchronize()

    def evaluate(self) -> None:
        job = self.job
        per_thread = max(
            self.tuning["rows_per_thread"], math.ceil(job.rows / BLOCK_SIZE / MOST_TILES)
        )
        tile_rows = BLOCK_SIZE * per_thread
        with job.phase("upload"):
            if len(job.parameters) > 0:
                self.parameters.set(job.parameters.astype(job.dtype, copy=False))
        with job.phase("kernel"):
            if job.output == "loss":
                self.result.data.memset_async(0, self.result.nbytes)
            for module, kernel in zip(self.modules, self.kernels, strict=True):
                grid = (len(module), math.ceil(job.rows / tile_rows))
                sizes = (np.int64(job.rows), np.int64(tile_rows), np.int64(module.start))
                kernel(grid, (BLOCK_SIZE,), (*self.arrays, self.result, *sizes))
            cupy.cuda.runtime.deviceSynchronize()
        with job.phase("download"):
            if job.output == "loss":
                job.losses[:] = self.result.get() / job.rows
            elif job.output == "host":
                self.result.get(out=job.matrix)


serve(Nvcc)
