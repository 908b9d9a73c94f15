"""Settings for the whole process, which is ours alone when it is the command line."""

import gc
import os
import sys

from verbclasses.core.memory import keep_freed_memory


def tune_process() -> None:
    """Before NumPy and Arrow are imported."""
    # Our matrices are sparse or small, so OpenBLAS's threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # one heap with NumPy
    # Importing Beam makes a great many objects, and few of them are garbage.
    gc.set_threshold(100_000)
    keep_freed_memory()


def reopen_standard_streams() -> None:
    """Occupy the descriptors 0 to 2 if they are closed, or the next files opened would get them."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stderr is None:  # `print` would fall back on standard output
        sys.stderr = open(2, "w", errors="backslashreplace", closefd=False)  # noqa: SIM115


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def do_without_pandas() -> None:
    """Arrow imports pandas wherever it is installed, which takes a third as long as a `show`."""
    sys.meta_path.insert(0, _NoPandas())
