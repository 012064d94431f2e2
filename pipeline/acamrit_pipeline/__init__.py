"""Text in, tagged store out. Run as a module, it is the background process."""

import atexit
import gc
import os


def tune_process() -> None:
    """For a process that is ours alone; call it before NumPy is imported.

    Work is shared among processes, which BLAS threads would only slow. And reading makes many
    tuples and no cycles, so the collector need seldom run, nor take the lexicons apart at exit.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
