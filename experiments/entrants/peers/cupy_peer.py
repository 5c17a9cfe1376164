"""CuPy, with one kernel for each operator that depends on the row; the last writes the column."""

from collections.abc import Callable
from typing import Any

from card import allocate_matrix, cupy
from folding import OPERATORS, array_source, function_of
from warpeval_entrant import Entrant, serve


class CuPy(Entrant):
    version = f"CuPy {cupy.__version__}"
    device = "gpu"
    precisions = ("f64", "f32")
    outputs = ("device",)
    operators = OPERATORS

    def open(self) -> None:
        allocate_matrix(self.job)

    def column_writer(self, expression: int, columns: list[Any]) -> Callable[..., Any]:
        source = array_source(self.job, expression)
        if not source.varies:
            text = f"out.fill({source.text})"
        elif source.is_leaf:
            text = f"xp.copyto(out, {source.text})"
        else:
            text = f"{source.text[:-1]}, out=out)"
        return function_of(text, "p, out", xp=cupy, x=columns)

    def prepare(self) -> None:
        job = self.job
        with job.phase("upload"):
            columns = list(cupy.ascontiguousarray(cupy.asarray(job.x).T))
            cupy.cuda.runtime.deviceSynchronize()
        with job.phase("lower"):
            self.writers = [
                (self.column_writer(i, columns), job.span(i), job.matrix[i])
                for i in range(job.expressions)
            ]

    def evaluate(self) -> None:
        parameters = self.job.parameters.astype(self.job.dtype)
        with self.job.phase("kernel"):
            for write, span, column in self.writers:
                write(parameters[span], column)
            cupy.cuda.runtime.deviceSynchronize()

    def release(self) -> None:
        self.writers = []


serve(CuPy)
