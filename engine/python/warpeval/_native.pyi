"""The C extension. Integers stand for the enumerations of warpeval.h; None for a closed handle."""

from typing import Any, TypeAlias

Capsule: TypeAlias = object
Array: TypeAlias = object  # a buffer of floats, or a DLPack capsule

VERSION: str
OPERATORS: dict[str, int]

def create_engine(evaluator: int, device: int, threads: int, /) -> Capsule: ...
def create_data(
    engine: Capsule, x: Array, target: Array | None, weights: Array | None, precision: int, /
) -> Capsule: ...
def create_batch(
    data: Capsule,
    expressions: Capsule,
    skip_invalid: bool,
    jit: int,
    rows_per_thread: int,
    derivatives: bool,
    /,
) -> tuple[Capsule, int]: ...
def choose_evaluator(
    expressions: Capsule,
    rows: int,
    precision: int,
    output: int,
    iterations: int,
    cuda_started: bool,
    device: int,
    threads: int,
    /,
) -> int: ...
def statuses(batch: Capsule, /) -> bytes: ...
def evaluate(batch: Capsule, data: Capsule, values: Array, loss: bool, out: Array, /) -> None: ...
def jacobian(batch: Capsule, data: Capsule, values: Array, out: Array, /) -> None: ...
def gradient(
    batch: Capsule, data: Capsule, values: Array, losses: Array, slopes: Array, /
) -> None: ...
def fit(
    batch: Capsule,
    data: Capsule,
    values: Array,
    iterations: int,
    tolerance: float,
    starts: int,
    seed: int,
    fitted: Array,
    losses: Array,
    errors: Array | None,
    /,
) -> bytearray: ...
def allocate(data: Capsule, size: int, /) -> Capsule: ...
def export_tensor(
    memory: Capsule, shape: tuple[int, int], bits: int, column_major: bool, /
) -> Capsule: ...
def read_expressions(
    items: list[Any] | tuple[Array, Array, Array, bool],
    variables: int,
    names: tuple[str, ...],
    other_names: tuple[str, ...],
    dialect: str,
    naming: str,
    definitions: tuple[str, ...],
    free_literals: bool,
    /,
) -> Capsule: ...
def parameter_counts(expressions: Capsule, /) -> list[int]: ...
def gather_parameters(
    expressions: Capsule, vectors: Any, optional: bool, out: Array, /
) -> None: ...
def format_expressions(expressions: Capsule, values: Array | None, /) -> list[str | None]: ...
