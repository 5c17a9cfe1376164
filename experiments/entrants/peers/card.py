"""CuPy, for the peers that run on the card. Without it, or without a card, they are absent."""

from warpeval_entrant import Job, absent, require

cupy = require("cupy")
try:
    cupy.cuda.runtime.getDeviceCount()
except RuntimeError as error:
    absent(f"CuPy finds no GPU: {error}")


def allocate_matrix(job: Job) -> None:
    """Gives a cell whose output is `device` its matrix."""
    cupy.get_default_memory_pool().free_all_blocks()
    if job.output == "device":
        job.matrix = cupy.empty((job.expressions, job.rows), job.dtype)
