"""Times `verbclasses count` beside its peers, on the same files and in one run.

The first corpus is also counted with no examples, with one worker, as one file, in part, as
thousands of small files and through the Python API. The copies take as much disk as the corpus.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from costs import Cost, measure, warm_up
from peers import PEERS

# The bytes that each peer gets. Over a whole corpus, these would take up to an hour.
SLICES = {"pyconll": 40_000_000, "udapi": 40_000_000, "conllu": 40_000_000, "stark": 8_000_000}
SMALL_FILES, SMALL_FILE_SENTENCES = 5000, 40
API = "import sys, verbclasses; verbclasses.count(sys.argv[1], sys.argv[2], workers=2)"
GAP = b"\n\n"


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    workers: int | None = 2
    through_api: bool = False
    options: tuple[str, ...] = ()

    def measure(self, output: Path) -> Cost:
        shutil.rmtree(output, ignore_errors=True)
        warm_up(files_of(self.path))
        if self.through_api:
            return measure("-c", API, self.path, output)
        workers = [f"--workers={self.workers}"] if self.workers else []
        options = "--output", output, *workers, *self.options
        return measure("-m", "verbclasses", "count", self.path, *options)


def files_of(corpus: Path) -> list[Path]:
    return sorted(corpus.glob("*.conllu")) if corpus.is_dir() else [corpus]


def take_sentences(files: list[Path], size: int) -> list[bytes]:
    """About `size` bytes, with the same share from the start of each file."""
    share = size / sum(path.stat().st_size for path in files)
    sentences = []
    for path in files:
        with path.open("rb") as file:
            sentences += file.read(round(share * path.stat().st_size)).split(GAP)[:-1]
    return [sentence + GAP for sentence in sentences]


def variations(corpus: Path, scratch: Path) -> list[Case]:
    files = files_of(corpus)
    one, tenth, many, tiny = (
        scratch / name for name in ("one.conllu", "tenth", "many", "1k.conllu")
    )
    tenth.mkdir()
    many.mkdir()
    with one.open("wb") as joined:
        for path in files:
            with path.open("rb") as file:
                shutil.copyfileobj(file, joined)
    for path in files[: max(len(files) // 10, 1)]:
        (tenth / path.name).symlink_to(path.resolve())
    sentences = take_sentences(files, 300_000_000)[: SMALL_FILES * SMALL_FILE_SENTENCES]
    for start in range(0, len(sentences), SMALL_FILE_SENTENCES):
        content = b"".join(sentences[start : start + SMALL_FILE_SENTENCES])
        (many / f"{start:06}.conllu").write_bytes(content)
    tiny.write_bytes(b"".join(sentences[:1000]))
    os.sync()
    return [
        Case("two workers", corpus),
        Case("no examples", corpus, options=("--no-examples",)),
        Case("one worker", corpus, workers=1),
        Case("one file, two workers", one),
        Case("one file, one worker", one, workers=1),
        Case("Python API", corpus, through_api=True),
        Case("first tenth of the files", tenth),
        Case("small files", many),
        Case("1,000 sentences", tiny, workers=None),
    ]


def peer_rate(name: str, corpus: Path, sentences: int, scratch: Path) -> float:
    """Sentences per CPU second."""
    files = files_of(corpus)
    if name in SLICES:
        taken = take_sentences(files, SLICES[name])
        files, sentences = [scratch / "slice.conllu"], len(taken)
        files[0].write_bytes(b"".join(taken))
    warm_up(files)
    command = [sys.executable, Path(__file__).with_name("peers.py"), name, *files]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return sentences / float(result.stdout.splitlines()[-1])


def compare(corpus: Path, cases: list[Case], runs: int, scratch: Path) -> None:
    costs, rates, sizes = defaultdict(list), defaultdict(list), {}
    output = scratch / "tables"
    # In rounds, so that a machine's slow spell falls on all alike.
    for _ in range(runs):
        for case in cases:
            costs[case.name].append(case.measure(output))
            manifest = json.loads((output / "manifest.json").read_text())
            stored = sum(path.stat().st_size for path in (output / manifest["folder"]).iterdir())
            share = stored / sum(entry["bytes"] for entry in manifest["inputs"])
            sizes[case.name] = manifest["totals"]["sentences"], share
        for name in PEERS:
            rates[name].append(peer_rate(name, corpus, sizes[cases[0].name][0], scratch))

    typical = {name: Cost.median(found) for name, found in costs.items()}
    conllu = median(rates["conllu"])
    print(f"\n{corpus}\n{'count':25}{'sentences':>10}{'':38}per CPU s  x conllu  tables")
    for name, cost in typical.items():
        sentences, share = sizes[name]
        rate = sentences / cost.cpu
        print(f"{name:25}{sentences:10,} {cost}{rate:11,.0f}{rate / conllu:10.1f}{share:8.1%}")
    for layout in "", "one file, ":
        if one := typical.get(f"{layout}one worker"):
            speed_up = one.wall / typical[f"{layout}two workers"].wall
            print(f"{layout}two workers are {speed_up:.2f} times as fast as one")
    ours = sizes[cases[0].name][0] / typical[cases[0].name].cpu
    for name, found in rates.items():
        rate = median(found)
        print(f"{name:10}{rate:10,.0f} per CPU second; count is {ours / rate:.2f} times that")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", nargs="+", type=Path, help="plain .conllu files, or folders of them"
    )
    parser.add_argument("--runs", type=int, default=3, help="to take the medians of (default: 3)")
    arguments = parser.parse_args()
    help_costs = [measure("-m", "verbclasses", "--help") for _ in range(arguments.runs)]
    print(f"--help {Cost.median(help_costs)}")
    for at, corpus in enumerate(arguments.corpora):
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            cases = [Case("default workers", corpus, None)] if at else variations(corpus, scratch)
            compare(corpus, cases, arguments.runs, scratch)


if __name__ == "__main__":
    main()
