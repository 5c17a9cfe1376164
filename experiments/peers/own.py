"""warpeval as an entrant, and as the source of the values that every entrant is checked against."""

import ctypes as c
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np
from library import (
    Array,
    BatchOptions,
    Evaluator,
    Handle,
    Output,
    Precision,
    matrix_of,
    pointer,
)
from workload import Shape, Trial, Workload

ALL_ONES = 0xFF  # a NaN in both precisions
ONE_SHOT_CALLS = ("we_evaluate_cpu", "we_interpret_gpu", "we_evaluate_gpu")


@contextmanager
def uploaded(
    work: Workload, evaluator: Evaluator, precision: Precision
) -> Iterator[tuple[Handle, Handle]]:
    library = work.settings.library
    with (
        library.engine(evaluator, work.settings.threads) as engine,
        library.data(engine, work.x, work.target, precision) as data,
    ):
        yield engine, data


@contextmanager
def device_result(
    work: Workload, engine: Handle, precision: Precision
) -> Iterator[tuple[Handle, Callable[[slice], Array]]]:
    library, size = work.settings.library, precision.dtype.itemsize
    memory = Handle()

    def read(cells: slice) -> Array:
        values = np.empty(cells.stop - cells.start, precision.dtype)
        start = Handle((memory.value or 0) + cells.start * size)
        library.call("we_device_read", engine, pointer(values), start, c.c_int64(values.nbytes))
        return values

    total = c.c_int64(work.shape.expressions * work.shape.rows * size)
    library.call("we_device_allocate", engine, total, c.byref(memory))
    try:
        library.call("we_device_fill", engine, memory, ALL_ONES, total)
        yield memory, read
    finally:
        library.functions.we_device_free(engine, memory)


def prepared(
    evaluator: Evaluator,
    options: BatchOptions,
    work: Workload,
    precision: Precision,
    outputs: Sequence[Output],
) -> Iterator[Trial]:
    """Times we_evaluate on a prepared batch."""
    library = work.settings.library
    with (
        uploaded(work, evaluator, precision) as (engine, data),
        library.batch(data, work.expressions, options) as batch,
    ):
        for output in outputs:
            evaluate = partial(
                library.call, "we_evaluate", batch, data, pointer(work.parameters), int(output)
            )
            if output is Output.device:
                with device_result(work, engine, precision) as (memory, read):
                    yield Trial(output, partial(evaluate, memory), read)
            else:
                result = work.blank_result(precision, output).reshape(-1)
                yield Trial(output, partial(evaluate, pointer(result)), result.__getitem__)


def one_shot(
    evaluator: Evaluator, work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    """Times the way from text to the host matrix, with the engine already started."""
    library = work.settings.library
    result = work.blank_result(precision, Output.host).reshape(-1)
    inputs = (c.byref(work.expressions), c.byref(matrix_of(work.x)), pointer(work.parameters))
    with library.engine(evaluator, work.settings.threads) as engine:
        run = partial(library.call, ONE_SHOT_CALLS[evaluator], engine, *inputs, pointer(result))
        yield Trial(Output.host, run, result.__getitem__)


def compiling(
    options: BatchOptions, work: Workload, precision: Precision, outputs: Sequence[Output]
) -> Iterator[Trial]:
    """Times the transpiler's we_batch_create: parsing, lowering, compiling and loading."""
    library = work.settings.library
    losses = work.blank_result(precision, Output.loss)
    batches: list[Handle] = []
    with uploaded(work, Evaluator.transpiler, precision) as (_, data), ExitStack() as made:

        def create() -> None:
            batches.append(made.enter_context(library.batch(data, work.expressions, options)))

        def read(cells: slice) -> Array:
            if len(batches) > 1:
                del batches[:-1]
                parameters, loss = pointer(work.parameters), Output.loss
                library.call("we_evaluate", batches[0], data, parameters, loss, pointer(losses))
            return losses[cells]

        yield Trial(Output.loss, create, read)


def expected_values(
    work: Workload, chosen: Sequence[int], rows: Array, precision: Precision, output: Output
) -> Array:
    """The chosen expressions' losses, or their cells on these rows, by the CPU evaluator."""
    stored = output is not Output.loss
    x = np.ascontiguousarray(work.x[:, rows]) if stored else work.x
    texts = [work.texts[index % len(work.texts)] for index in chosen]
    vectors = [work.vectors[index % len(work.texts)] for index in chosen]
    sample = Workload(work.settings, texts, vectors, Shape(len(chosen), x.shape[1]), x, work.target)
    outputs = [Output.host if stored else Output.loss]
    values = []
    for trial in prepared(Evaluator.cpu, BatchOptions(), sample, precision, outputs):
        trial.run()
        values.append(trial.read(slice(None)))
    return values[0]
