"""Times `count` after each kind of change to a corpus, beside hashing it and counting it afresh.

Each CORPUS is a folder of plain files, which is left as it is. The file that comes, changes and
goes is the one of median size. Also shows how far the first corpus's clusters move when it comes.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from costs import Cost, measure, warm_up

import verbclasses
from verbclasses.clustering.continuity import moved_verbs

HASH = """
import hashlib, pathlib, sys, xxhash
for path in pathlib.Path(sys.argv[1]).iterdir():
    with path.open("rb", buffering=0) as file:
        hashlib.file_digest(file, xxhash.xxh3_128)
"""
API = "import sys, verbclasses; verbclasses.count(sys.argv[1], sys.argv[2])"
THROUGH_API = ", Python API"
GAP = b"\n\n"
SURE = 0.8


def link_all_but_one(source: Path, corpus: Path) -> Path:
    files = sorted(source.resolve().iterdir(), key=lambda path: (path.stat().st_size, path))
    warm_up(files)
    held_back = files.pop(len(files) // 2)
    corpus.mkdir()
    for path in files:
        (corpus / path.name).symlink_to(path)
    return held_back


def history(source: Path, scratch: Path) -> Iterator[tuple[str, Cost]]:
    corpus, output, fresh = scratch / "corpus", scratch / "tables", scratch / "fresh"

    def count(folder: Path = output) -> Cost:
        return measure("-m", "verbclasses", "count", corpus, "--output", folder)

    held_back = link_all_but_one(source, corpus)
    count()
    shutil.copytree(output, scratch / "copy")
    file = Path(shutil.copyfile(held_back, corpus / held_back.name))
    yield "hashing alone", measure("-c", HASH, corpus)
    yield "fresh", count(fresh)
    yield "fresh" + THROUGH_API, measure("-c", API, corpus, scratch / "other")
    yield "one new file", count()
    yield "one new file" + THROUGH_API, measure("-c", API, corpus, scratch / "copy")
    if len({str(verbclasses.open_tables(f).manifest.files) for f in (output, fresh)}) > 1:
        sys.exit("The rerun's tables differ from a fresh run's.")
    yield "no change", count()
    yield "no change" + THROUGH_API, measure("-c", API, corpus, output)
    file = file.rename(file.with_stem("renamed"))
    yield "one renamed", count()
    file.write_bytes(held_back.read_bytes().partition(GAP)[2])
    yield "one edited", count()
    file.unlink()
    yield "one deleted", count()


def show_costs(source: Path, runs: int) -> None:
    rounds = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(dict(history(source, Path(folder))))
            saved = sum(path.stat().st_size for path in Path(folder).glob("fresh/.*/*/*"))
    typical = {name: Cost.median([costs[name] for costs in rounds]) for name in rounds[0]}
    size = sum(path.stat().st_size for path in source.iterdir())
    print(f"\n{source}: saved work is {saved / size:.1%} of its {size / 1e6:,.1f} MB")
    for name, cost in typical.items():
        fresh = typical["fresh" + THROUGH_API * name.endswith(THROUGH_API)]
        shares = f"{cost.wall / fresh.wall:.2f} and {cost.cpu / fresh.cpu:.2f} of fresh"
        print(f"{name:26}{cost}  {shares}", flush=True)


def show_stability(source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus, output = Path(folder, "corpus"), Path(folder, "tables")
        held_back = link_all_but_one(source, corpus)
        old = verbclasses.run(corpus, output).clustering
        (corpus / held_back.name).symlink_to(held_back)
        grown = verbclasses.run(corpus, output)
        reseeded = verbclasses.run(corpus, output, seed=1)
    for name, before, after in ("one new file", old, grown), ("seed", grown.clustering, reseeded):
        unsure = {
            verb
            for clustering in (before, after.clustering)
            for (verb, _), grounds in clustering.grounds.items()
            if grounds.confidence < SURE
        }
        sure = set(before.verbs).intersection(after.clustering.verbs) - unsure
        moved = sure.intersection(moved_verbs(before, after.clustering))
        print(f"{name}: {after.summary.clustering}; {len(moved)} of {len(sure)} sure verbs moved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--runs", type=int, default=3, help="to take the medians of (default: 3)")
    arguments = parser.parse_args()
    for source in arguments.corpora:
        show_costs(source, arguments.runs)
    show_stability(arguments.corpora[0])


if __name__ == "__main__":
    main()
