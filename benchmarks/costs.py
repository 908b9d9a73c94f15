"""What a whole command costs: start-up is included, and CPU time covers all its processes."""

import resource
import subprocess
import sys
import time
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float  # of the largest process

    @classmethod
    def median(cls, costs: list[Cost]) -> Cost:
        return cls(*map(median, zip(*map(astuple, costs), strict=True)))

    def __str__(self) -> str:
        return f"{self.wall:6.2f} s wall {self.cpu:6.2f} s CPU {self.megabytes:5.0f} MB"


def warm_up(files: list[Path]) -> None:
    """Puts them in the page cache, so that no tool is timed on the disk."""
    for path in files:
        with path.open("rb") as file:
            while file.read(1 << 20):
                pass


def measure(*arguments: str | Path, folder: Path | None = None) -> Cost:
    """Run Python with `arguments`, and exit if that fails."""
    cost, exit_code, errors = measure_outcome(*arguments, folder=folder)
    if exit_code:
        sys.exit(errors)
    return cost


def measure_outcome(*arguments: str | Path, folder: Path | None = None) -> tuple[Cost, int, str]:
    """Run Python with `arguments`. Return the cost, the exit code and standard error."""
    # A process inherits its parent's peak memory, so a small one stands between.
    command = [sys.executable, __file__, *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return Cost(*map(float, result.stdout.split())), result.returncode, result.stderr


if __name__ == "__main__":
    started = time.perf_counter()
    exit_code = subprocess.call([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    size = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, size / 1e6)
    sys.exit(exit_code)
