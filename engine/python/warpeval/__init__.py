"""Evaluate and fit many symbolic-regression expressions over one matrix, on the GPU or the CPU.

values = warpeval.evaluate(["p1 * x1 + x2", "exp(-x1^2)"], X, [[10.0], []])
"""

from ._arrays import DeviceArray
from ._errors import Error, GpuError, InputError, OutOfMemoryError
from ._expressions import INTEGER, NUMBER, OPERATORS, PARAMETER, VARIABLE, Trees
from ._fit_result import FitResult
from ._handles import Batch, Data, Engine
from ._native import VERSION
from ._one_shot import evaluate, fit, gradient, jacobian, mse

__version__ = VERSION
__all__ = [
    "INTEGER",
    "NUMBER",
    "OPERATORS",
    "PARAMETER",
    "VARIABLE",
    "Batch",
    "Data",
    "DeviceArray",
    "Engine",
    "Error",
    "FitResult",
    "GpuError",
    "InputError",
    "OutOfMemoryError",
    "Trees",
    "evaluate",
    "fit",
    "gradient",
    "jacobian",
    "mse",
]
