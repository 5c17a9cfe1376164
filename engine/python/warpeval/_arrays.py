"""Other libraries' arrays on their way in and out."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

_CUDA, _CUDA_MANAGED = 2, 13  # DLPack's device types
# The engine's work follows this stream's. Given it, a producer makes it follow its own.
_LEGACY_DEFAULT_STREAM = 1


def card_of(array: Any) -> int | None:
    """The ordinal of the CUDA card that holds the array, if one does."""
    if isinstance(array, np.ndarray) or not hasattr(array, "__dlpack_device__"):
        return None
    kind, ordinal = array.__dlpack_device__()
    return int(ordinal) if kind in (_CUDA, _CUDA_MANAGED) else None


def _detached(array: Any) -> Any:
    return array.detach() if getattr(array, "requires_grad", False) else array


def lend(array: Any, card: int | None) -> object:
    """What the extension takes for an array: itself, or if it is on the card, a DLPack capsule."""
    found = card_of(array)
    if found is None:
        return array
    if found != card:
        engine = "the CPU" if card is None else f"card {card}"
        raise InputError(f"an array is on card {found}, and the engine runs on {engine}")
    return _detached(array).__dlpack__(stream=_LEGACY_DEFAULT_STREAM)


def on_host(array: Any, what: str) -> NDArray[Any]:
    """The values as aligned float32 or float64, without a copy if they are so already."""
    array = _detached(array)
    if card_of(array) is not None:  # PyTorch and CuPy each want to be asked; JAX does not
        array = getattr(array, "cpu", getattr(array, "get", lambda: array))()
    try:
        values: NDArray[Any] = np.asarray(array)
        if values.dtype.kind not in "biufO":
            raise TypeError(f"it holds {values.dtype}")
        single = values.dtype.kind == "f" and values.dtype.itemsize == 4
        values = values.astype(np.float32 if single else np.float64, copy=not values.flags.aligned)
    except (TypeError, ValueError) as cause:
        raise InputError(f"{what} is not an array of real numbers: {cause}") from None
    mask = getattr(array, "mask", None) if isinstance(array, np.ndarray) else None
    return values if mask is None else np.where(mask, np.nan, values)


@dataclass(frozen=True)
class DeviceArray:
    """A matrix on the card, for any library's `from_dlpack`. Its memory goes with its last user."""

    _memory: object
    shape: tuple[int, int]
    dtype: np.dtype[Any]
    _card: int
    _column_major: bool = True

    def __dlpack_device__(self) -> tuple[int, int]:
        return _CUDA, self._card

    def __dlpack__(
        self,
        *,
        stream: Any = None,  # the values are complete, so no stream need wait
        max_version: Any = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy or (dl_device is not None and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("a DeviceArray can only be shared, on its own card")
        bits = 8 * self.dtype.itemsize
        return _native.export_tensor(self._memory, self.shape, bits, self._column_major)


def importer_like(array: Any) -> Callable[[DeviceArray], Any]:
    """A function that hands a result to the library that `array` belongs to."""
    if hasattr(array, "__array_namespace__"):
        libraries = [array.__array_namespace__()]
    else:
        libraries = [sys.modules.get(kind.__module__.split(".")[0]) for kind in type(array).__mro__]
    library = next((each for each in libraries if hasattr(each, "from_dlpack")), None)
    if library is None:
        return lambda result: result
    # Not every library takes column-major memory, so it gets the transpose.
    return lambda result: (
        library.from_dlpack(replace(result, shape=result.shape[::-1], _column_major=False)).T
    )
