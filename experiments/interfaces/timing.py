"""The clock that this folder's benchmarks share."""

import math
from collections.abc import Callable
from time import perf_counter


def quickest(call: Callable[[], object], seconds: float) -> float:
    """The least time of the calls that fit in `seconds`, and of at least two."""
    best, end, done = math.inf, perf_counter() + seconds, 0
    while done < 2 or perf_counter() < end:
        start = perf_counter()
        call()
        best = min(best, perf_counter() - start)
        done += 1
    return best
