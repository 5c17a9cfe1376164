"""Threads for libraries that hold Python's lock: forked processes, which inherit the prepared
expressions and write their results straight into the job's shared arrays."""

import multiprocessing
from collections.abc import Callable

from warpeval_entrant import Job

PIECES_A_PROCESS = 16
inherited: list[Callable[[int], None]] = []


def run_inherited(expression: int) -> None:
    inherited[0](expression)


class Processes:
    """Calls `work` for every expression of the job, on the job's number of threads."""

    def __init__(self, job: Job, work: Callable[[int], None]) -> None:
        self.job = job
        inherited[:] = [work]
        self.pool = (
            multiprocessing.get_context("fork").Pool(job.threads) if job.threads > 1 else None
        )

    def run(self) -> None:
        expressions = range(self.job.expressions)
        if self.pool:
            piece = 1 + len(expressions) // (PIECES_A_PROCESS * self.job.threads)
            self.pool.map(run_inherited, expressions, piece)
        else:
            for expression in expressions:
                run_inherited(expression)

    def stop(self) -> None:
        if self.pool:
            self.pool.terminate()
            self.pool.join()
