"""Each expression written as CUDA C and compiled by `nvcc -O3`; compiling is not timed.

A kernel switches over a module's expressions by block, and each case has its own loop over the
rows, so the compiler can hoist what depends only on parameters. It may also fuse multiply-adds,
which warpeval may not. Blocks that run together read the same rows, so X comes from the cache.
CuPy only holds the memory and launches the kernels.
"""

import hashlib
import math
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from library import Output, Precision
from workload import Leaf, Trial, Workload

PER_MODULE = 64
BLOCK_SIZE = 256
ROWS_PER_THREAD = 16
MOST_TILES = 65535  # a grid's second dimension
FORMS = {
    "neg": "(-{})",
    "^": "pow({}, {})",
    "abs": "fabs({})",
    "min": "fmin({}, {})",
    "max": "fmax({}, {})",
    "inv": "power<-1>({})",
    "square": "power<2>({})",
    "cube": "power<3>({})",
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*/"},
    **{f"^{power}": f"power<{power}>({{}})" for power in range(-2, 6)},
}
KERNEL = r"""
template <int n> __device__ inline real power(real a) {
    if constexpr (n < 0) return power<-n>(1 / a);
    else if constexpr (n == 0) return 1;
    else if constexpr (n % 2) return power<n - 1>(a) * a;
    else return power<n / 2>(a * a);
}

#define X(variable) x[variable * rows + row]
#define EXPRESSION(index, value)                                                              \
    case index:                                                                               \
        _Pragma("unroll 1") for (long long row = first; row < end; row += BLOCK_SIZE) {       \
            real cell = value;                                                                \
            if (LOSS) sum += (cell - target[row]) * (cell - target[row]);                     \
            else column[row] = cell;                                                          \
        }                                                                                     \
        break;

extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 4)
evaluate(const real *__restrict__ x, const double *__restrict__ target,
         const real *__restrict__ parameters, const long long *__restrict__ offsets,
         void *__restrict__ result, long long rows, long long tile_rows,
         long long first_expression) {
    long long expression = first_expression + blockIdx.x;
    long long first = blockIdx.y * tile_rows + threadIdx.x;
    long long end = min((blockIdx.y + 1) * tile_rows, rows);
    const real *__restrict__ p = parameters + offsets[expression];
    real *__restrict__ column = (real *)result + expression * rows;
    double sum = 0;
    switch (blockIdx.x) {
CASES
    }
    if (!LOSS) return;
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    if (threadIdx.x % warpSize == 0) atomicAdd((double *)result + expression, sum);
}
"""


def leaf_text(node: Leaf) -> str:
    if node.kind:
        return f"X({node.position})" if node.kind == "x" else f"p[{node.position}]"
    return f"real({node.value!r})".replace("inf", "INFINITY").replace("nan", "NAN")


def operator_text(name: str, operands: Sequence[str]) -> str:
    form = FORMS.get(name)
    return form.format(*operands) if form else f"{name}({', '.join(operands)})"


def module_source(work: Workload, precision: Precision, output: Output, first: int) -> str:
    cases = [
        f"EXPRESSION({index - first}, ({work.fold(index, leaf_text, operator_text)}))"
        for index in range(first, min(first + PER_MODULE, work.shape.expressions))
    ]
    real = "float" if precision is Precision.f32 else "double"
    settings = f"typedef {real} real;\n#define LOSS {int(output is Output.loss)}\n"
    settings += f"#define BLOCK_SIZE {BLOCK_SIZE}\n"
    return settings + KERNEL.replace("CASES", "\n".join(cases))


def compile_source(cache: Path, architecture: str, source: str) -> Path:
    flags = ["-O3", "-std=c++17", "--fatbin", "--compress-mode=size", "-w"]
    flags.append(f"-gencode=arch=compute_{architecture},code=sm_{architecture}")
    path = cache / f"{hashlib.sha256(repr((flags, source)).encode()).hexdigest()[:24]}.fatbin"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        text, unfinished = path.with_suffix(".cu"), path.with_suffix(".part")
        text.write_text(source)
        subprocess.run(["nvcc", *flags, "-o", unfinished, text], check=True)
        unfinished.rename(path)
        text.unlink()
    return path


def compile_modules(
    work: Workload, precision: Precision, output: Output, architecture: str
) -> list[Path]:
    """One file for each PER_MODULE expressions."""
    starts = range(0, work.shape.expressions, PER_MODULE)
    sources = [module_source(work, precision, output, first) for first in starts]
    distinct = list(dict.fromkeys(sources))
    with ThreadPoolExecutor(work.settings.threads) as pool:
        build = partial(compile_source, work.settings.kernel_cache, architecture)
        paths = dict(zip(distinct, pool.map(build, distinct), strict=True))
    return [paths[source] for source in sources]


def compiled_trial(work: Workload, precision: Precision, output: Output) -> Trial:
    import cupy

    count, rows = work.shape
    paths = compile_modules(work, precision, output, cupy.cuda.Device().compute_capability)
    kernels = [cupy.RawModule(path=str(path)).get_function("evaluate") for path in paths]
    host_parameters = np.append(work.parameters, 0).astype(precision.dtype)
    parameters = cupy.asarray(host_parameters)
    offsets = np.cumsum(np.append(0, work.parameter_counts), dtype=np.int64)
    x = cupy.asarray(work.x.astype(precision.dtype))
    inputs = (x, cupy.asarray(work.target), parameters, cupy.asarray(offsets))
    tile_rows = BLOCK_SIZE * max(ROWS_PER_THREAD, math.ceil(rows / BLOCK_SIZE / MOST_TILES))
    loss = output is Output.loss
    result = cupy.empty(count * (1 if loss else rows), np.float64 if loss else precision.dtype)
    result.data.memset(0xFF, result.nbytes)
    on_host = work.blank_result(precision, output).reshape(-1) if output != Output.device else None

    def run() -> None:
        parameters.set(host_parameters)
        if loss:
            result.data.memset(0, result.nbytes)
        for first, kernel in zip(range(0, count, PER_MODULE), kernels, strict=True):
            grid = (min(PER_MODULE, count - first), math.ceil(rows / tile_rows))
            sizes = (np.int64(rows), np.int64(tile_rows), np.int64(first))
            kernel(grid, (BLOCK_SIZE,), (*inputs, result, *sizes))
        if on_host is not None:
            result.get(out=on_host)
        cupy.cuda.runtime.deviceSynchronize()

    def read(cells: slice) -> Any:
        return result[cells].get() if on_host is None else on_host[cells] / (rows if loss else 1)

    return Trial(output, run, read)


def compiled_trials(
    work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    """A host result comes back by a plain copy."""
    for output in outputs:
        yield compiled_trial(work, precision, output)
