"""Text in, tagged store out. Run as a module, it is the background process."""

import os


def use_one_thread() -> None:
    """Call before NumPy is imported. Work is shared among processes, which threads only slow."""
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
