"""What one call allocates. Unlike asv's peakmem, it leaves out the interpreter and its imports."""

import tracemalloc
from collections.abc import Callable


def peak_megabytes(call: Callable[[], object]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
