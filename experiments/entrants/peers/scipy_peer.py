"""SciPy's MINPACK on NumPy formulas. The Jacobian is by forward differences, with all its columns
from one broadcast evaluation, and does not count against the iterations."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from folding import OPERATORS, array_source, function_of
from processes import Processes
from warpeval_entrant import Entrant, Skip, np, require, serve

optimize = require("scipy.optimize")

RELATIVE_STEP = np.sqrt(np.finfo(np.float64).eps)


class SciPy(Entrant):
    version = f"SciPy {version('scipy')}"
    outputs = ("fit",)
    operators = OPERATORS
    processes: Processes | None = None

    def prepare(self) -> None:
        job = self.job
        if np.diff(job.parameter_starts).max() > job.rows:
            raise Skip("MINPACK needs at least as many rows as parameters")
        with job.phase("upload"):
            columns = list(np.ascontiguousarray(job.x.T))
        with job.phase("lower"):
            texts = [f"{array_source(job, i).text} - y" for i in range(job.expressions)]
            self.residuals = [function_of(t, "p", xp=np, x=columns, y=job.target) for t in texts]
        self.processes = Processes(job, self.fit)

    def solve(self, residuals: Callable[[Any], Any], start: Any) -> tuple[Any, Any, int]:
        moves = np.eye(len(start), len(start) + 1, 1)

        def jacobian(parameters: Any) -> Any:
            steps = RELATIVE_STEP * np.where(parameters == 0, 1, np.abs(parameters))
            moved = parameters[:, None] + steps[:, None] * moves
            values = np.broadcast_to(residuals(moved[:, :, None]), (len(start) + 1, self.job.rows))
            return (values[1:] - values[0]) / steps[:, None]

        fitted, _, found, *_ = optimize.leastsq(
            residuals,
            start,
            Dfun=jacobian,
            col_deriv=True,
            full_output=True,
            maxfev=self.job.iterations + 1,
        )
        return fitted, found["fvec"], found["nfev"] - 1

    def fit(self, expression: int) -> None:
        job, span = self.job, self.job.span(expression)
        fitted, taken = job.parameters[span].copy(), 0
        errors = self.residuals[expression](fitted)
        if len(fitted) > 0 and np.isfinite(errors).all():
            fitted, errors, taken = self.solve(self.residuals[expression], fitted)
        job.vectors[span], job.taken[expression] = fitted, taken
        job.losses[expression] = errors @ errors / job.rows

    def evaluate(self) -> None:
        with self.job.phase("kernel"):
            if self.processes:
                self.processes.run()

    def release(self) -> None:
        if self.processes:
            self.processes.stop()


serve(SciPy)
