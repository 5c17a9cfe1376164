"""The library's statuses as exceptions."""

from collections.abc import Sequence

# In the order of we_status.
STATUSES = (
    "ok",
    "argument",
    "syntax",
    "missing-input",
    "limit",
    "memory",
    "device-memory",
    "no-gpu",
    "compile",
    "cuda",
    "ambiguous",
    "definition",
    "interrupted",
)


class Error(Exception):
    """What warpeval refuses or fails to do.

    `status` names the kind. `expression` is the index of the expression at fault and `column` the
    place in it, from 1; either may be None.
    """

    status: str = "argument"
    expression: int | None = None
    column: int | None = None


class InputError(Error, ValueError):
    """An expression, an array or an option is wrong."""


class OutOfMemoryError(Error, MemoryError):
    """The host or the card has too little memory."""


class GpuError(Error, RuntimeError):
    """There is no usable card, or CUDA or its compiler failed."""


_CLASSES: dict[str, type[Error]] = {
    "memory": OutOfMemoryError,
    "device-memory": OutOfMemoryError,
    "no-gpu": GpuError,
    "compile": GpuError,
    "cuda": GpuError,
}


def from_library(code: int, message: bytes, index: int, column: int) -> Error:
    status = STATUSES[code]
    subject = "definition" if status == "definition" else "expression"
    place = f"{subject} {index}: " if index >= 0 else ""
    error = _CLASSES.get(status, InputError)(place + message.decode(errors="replace"))
    error.status = status
    error.expression = index if index >= 0 and subject == "expression" else None
    error.column = column or None
    return error


def choice(keyword: str, value: str, allowed: Sequence[str]) -> int:
    """The place of an option's value among those allowed."""
    if value not in allowed:
        raise InputError(f"{keyword} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
    return allowed.index(value)
