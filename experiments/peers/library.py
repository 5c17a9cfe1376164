"""The part of warpeval.h that the benchmark needs, through ctypes."""

import ctypes as c
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Handle = c.c_void_p
COLUMN_MAJOR = 1
JIT_DRIVER = 1
SHOW_POSTFIX = 0


class Evaluator(IntEnum):
    cpu = 0
    interpreter = 1
    transpiler = 2


class Precision(IntEnum):
    f64 = 0
    f32 = 1

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(np.float32 if self is Precision.f32 else np.float64)


class Output(IntEnum):
    host = 0
    device = 1
    loss = 2


class Error(c.Structure):
    _fields_ = (
        ("status", c.c_int),
        ("expression", c.c_int64),
        ("column", c.c_int64),
        ("message", c.c_char * 2048),
    )


class Expressions(c.Structure):
    _fields_ = (
        ("count", c.c_int64),
        ("texts", c.POINTER(c.c_char_p)),
        ("parameter_counts", c.POINTER(c.c_int64)),
        ("dialect", c.c_char_p),
        ("variable_names", c.c_void_p),
        ("naming", c.c_int),
        ("other_names", c.c_void_p),
        ("definitions", c.c_void_p),
        ("free_literals", c.c_bool),
        ("nodes", c.c_void_p),
        ("node_starts", c.c_void_p),
        ("order", c.c_int),
    )


class Matrix(c.Structure):
    _fields_ = (
        ("values", c.c_void_p),
        ("rows", c.c_int64),
        ("variables", c.c_int64),
        ("layout", c.c_int),
        ("type", c.c_int),
    )


class EngineOptions(c.Structure):
    _fields_ = (
        *((name, c.c_int) for name in ("evaluator", "device", "threads", "simd")),
        ("piece_bytes", c.c_int64),
    )


BATCH_INTEGERS = (
    "optimise",
    "rows_per_thread",
    "block_size",
    "launch",
    "mapping",
    "expressions_per_module",
    "jit",
    "jit_threads",
)


class BatchOptions(c.Structure):
    _fields_ = (
        ("skip_invalid", c.c_bool),
        *((name, c.c_int) for name in BATCH_INTEGERS),
        ("jit_cache", c.c_bool),
    )


def pointer(array: Array) -> Handle:
    """The caller keeps the array alive."""
    return Handle(array.ctypes.data)


def expressions_of(texts: Sequence[bytes], parameter_counts: Array) -> Expressions:
    return Expressions(
        len(texts),
        (c.c_char_p * len(texts))(*texts),
        np.ctypeslib.as_ctypes(parameter_counts.astype(np.int64)),
    )


def matrix_of(x: Array) -> Matrix:
    """`x` is [variables][rows] of Float64, and the caller keeps it alive."""
    return Matrix(pointer(x), x.shape[1], x.shape[0], COLUMN_MAJOR, Precision.f64)


class Library:
    def __init__(self, path: str) -> None:
        self.functions = c.CDLL(path)
        self.error = Error()
        self.error_pointer = c.byref(self.error)

    def call(self, name: str, *arguments: object) -> None:
        if self.functions[name](*arguments, self.error_pointer):
            raise RuntimeError(f"{name}: {self.error.message.decode(errors='replace')}")

    @contextmanager
    def handle(self, kind: str, *arguments: object) -> Iterator[Handle]:
        made = Handle()
        self.call(f"we_{kind}_create", *arguments, c.byref(made))
        try:
            yield made
        finally:
            self.functions[f"we_{kind}_destroy"](made)

    def engine(self, evaluator: Evaluator, threads: int) -> AbstractContextManager[Handle]:
        return self.handle("engine", c.byref(EngineOptions(evaluator, 0, threads)))

    def data(
        self, engine: Handle, x: Array, target: Array, precision: Precision
    ) -> AbstractContextManager[Handle]:
        return self.handle("data", engine, c.byref(matrix_of(x)), pointer(target), precision)

    def batch(
        self, data: Handle, expressions: Expressions, options: BatchOptions
    ) -> AbstractContextManager[Handle]:
        return self.handle("batch", data, c.byref(expressions), c.byref(options))

    def postfix(self, text: bytes, variables: int) -> list[str]:
        shown = c.c_char_p()
        expression = c.byref(Expressions(1, (c.c_char_p * 1)(text)))
        arguments = (c.c_int64(variables), c.c_int64(0), Precision.f64, SHOW_POSTFIX)
        self.call("we_show", expression, *arguments, c.byref(shown))
        tokens = (shown.value or b"").decode().split()
        self.functions.free(shown)
        return tokens
