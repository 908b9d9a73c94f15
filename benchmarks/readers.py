"""Times `count` on text beside bare spaCy, and on Penn trees beside NLTK's reading, in one run.

TEXT is a UTF-8 file with blank lines between paragraphs, TREES a file of Penn trees, and VERBS a
verb list for `--parse-only`. Each figure is the median of whole processes, start-up included.
"""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from costs import Cost, measure

BATCH_SIZES = 16, 32, 64, 256
TREE_COPIES = 40

# No entities, no whitespace tokens and one thread: the most words for a CPU second.
SPACY = """
import os, re, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import spacy
text = open(sys.argv[1], encoding="utf-8-sig").read()
paragraphs = (" ".join(part.split()) for part in re.split(r"\\n\\s*\\n", text))
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
for _ in nlp.pipe(paragraphs, batch_size=int(sys.argv[2])):
    pass
"""
NLTK = """
import re, sys
from contextlib import suppress
from nltk import Tree
for tree in re.split(r"\\n(?=\\()", open(sys.argv[1], encoding="utf-8").read()):
    with suppress(ValueError):
        Tree.fromstring(tree)
"""
API = "import sys, verbclasses; verbclasses.count(sys.argv[1], sys.argv[2], workers=1)"


def compare(title: str, words: int, cases: dict[str, Callable[[], Cost]], runs: int) -> None:
    """The yardstick is the quickest of the cases that are not ours."""
    rounds = [{name: case() for name, case in cases.items()} for _ in range(runs)]
    medians = {name: Cost.median([costs[name] for costs in rounds]) for name in cases}
    best = min(cost.cpu for name, cost in medians.items() if not name.startswith("count"))
    print(f"\n{title}: {words:,} words")
    for name, cost in medians.items():
        speed = f"{words / cost.cpu:9,.0f} words a CPU second, {best / cost.cpu:.2f} × the peer"
        print(f"{name:34}{cost} {speed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "text", "trees", "verbs":
        parser.add_argument(name, type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "tables"

        def afresh(*command: str | Path) -> Cost:
            shutil.rmtree(output, ignore_errors=True)  # or nothing would be read again
            return measure(*command)

        def count(path: Path, *options: str | Path) -> Callable[[], Cost]:
            return partial(afresh, "-m", "verbclasses", "count", path, "-o", output, *options)

        text = arguments.text
        cases = {
            **{
                f"nlp.pipe, batches of {size}": partial(measure, "-c", SPACY, text, str(size))
                for size in BATCH_SIZES
            },
            "count, one worker": count(text, "--workers=1"),
            "count, two workers": count(text, "--workers=2"),
            "count, Python API": partial(afresh, "-c", API, text, output),
            "count, two workers, --parse-only": count(
                text, "--workers=2", "--parse-only", arguments.verbs
            ),
        }
        compare("Text", len(text.read_bytes().split()), cases, arguments.runs)

        copies = Path(folder) / "copies.ptb"
        with copies.open("wb") as joined:
            for _ in range(TREE_COPIES):
                with arguments.trees.open("rb") as file:
                    shutil.copyfileobj(file, joined)
        for title, trees in ("Trees", arguments.trees), (f"Trees, {TREE_COPIES} copies", copies):
            cases = {
                "NLTK's Tree.fromstring": partial(measure, "-c", NLTK, trees),
                "count": count(trees),
            }
            words = sum(item.endswith(b")") for item in trees.read_bytes().split())
            compare(title, words, cases, arguments.runs)


if __name__ == "__main__":
    main()
