"""Times every command beside its Python call, and `count` on every input format, at two sizes.

PARSED is a folder of plain CoNLL-U, from which all other inputs are made, and TREES a file of Penn
trees. The large inputs need some 15 GB of disk. Opening the report needs Chromium on the PATH.
"""

import argparse
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import samples
from costs import Cost, measure, warm_up
from playwright.sync_api import sync_playwright

import verbclasses
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.space.usage import usage_of

SMALL, LARGE = 20_000, 5_500_000  # sentences
SMALL_TEXT, TEXT_FACTOR = 1_500, 10
QUICK_SECONDS, QUICK_RUNS = 4, 3
OFFLINE = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

# They run in a folder that `prepare` has filled. `new` is empty each time.
COMMANDS = {
    "count corpus -o new": "count('corpus', 'new')",
    "run corpus -o new": "run('corpus', 'new')",
    "count corpus -o counted": "count('corpus', 'counted')",
    "run corpus -o tables": "run('corpus', 'tables')",
    "frames corpus": "for _ in frames('corpus'): pass",
    "frames corpus --table": "for _ in tokens('corpus'): pass",
    "parse text.txt -o new/": "parse('text.txt', 'new/')",
    "merge tables other -o new": "merge(['tables', 'other'], 'new')",
    "check tables": "open_tables('tables').faults()",
    "diff other tables": "diff('other', 'tables')",
    "show tables have": "profile('tables', 'have')",
    "show counted have": "profile('counted', 'have')",
    "compare tables have make": "compare('tables', 'have', 'make')",
    "report tables -o page.html": "report('tables')",
    "export tables norms": "export('tables', 'norms')",
    "export tables examples": "export('tables', 'examples')",
    "export tables slot-nouns": "export('tables', 'slot-nouns')",
    "export tables preferences": "export('tables', 'preferences')",
    "similar tables have": "similar('tables', 'have')",
    "similar tables --pairs pairs": "similarity('tables', 'pairs')",
    "plausibility tables triples": "plausibility('tables', 'triples')",
    "classify tables --verbs verbs": "classify('tables', 'verbs')",
    "cluster tables": "cluster('tables')",
    "cluster tables --verbs verbs": "cluster('tables', 'verbs')",
    "cluster tables --method soft": "cluster('tables', method='soft')",
    **{
        f"cluster tables --method {method} --features {features}": (
            f"cluster('tables', method='{method}', features='{features}')"
        )
        for method in ("iterative", "latent")
        for features in ("frames", "preferences")
    },
    "evaluate clusters.tsv --tables tables": "evaluate('clusters.tsv', tables='tables')",
    "replicate tables": "replicate('tables')",
}
PYTHON_ONLY = "profiles('tables')", "matrix('tables', 'slot-nouns')"


def command(folder: Path, *arguments: str | Path) -> Cost:
    return measure("-m", "verbclasses", *arguments, folder=folder)


def call(folder: Path, statement: str) -> Cost:
    # Only the name that is used, as each is imported on first use.
    name = re.findall(r"(\w+)\(", statement)[0]
    return measure("-c", f"from verbclasses import {name}\n{statement}", folder=folder)


def typical(folder: Path, once: Callable[[], Cost]) -> Cost:
    costs: list[Cost] = []
    while not costs or (len(costs) < QUICK_RUNS and costs[0].wall < QUICK_SECONDS):
        shutil.rmtree(folder / "new", ignore_errors=True)
        costs.append(once())
    return Cost.median(costs)


def prepare(folder: Path, sentences: list[str], size: int, text: list[str]) -> None:
    """The corpus; its tables after `count` and after `run`; those of a small one; and lists."""
    (folder / "corpus").mkdir(parents=True)
    chosen = samples.evenly(sentences, size)
    samples.grow(chosen, size, SMALL, folder / "corpus")
    (folder / "other.conllu").write_text("".join(samples.evenly(sentences[1:], SMALL)), "utf-8")
    (folder / "text.txt").write_bytes(next(samples.unparsed_formats(text))[1])
    command(folder, "count", "corpus", "-o", "counted")
    shutil.copytree(folder / "counted", folder / "tables")
    command(folder, "run", "corpus", "-o", "tables")
    command(folder, "run", "other.conllu", "-o", "other")
    shutil.copy(folder / "tables" / "clusters.tsv", folder)
    verbs = usage_of(verbclasses.open_tables(folder / "tables")).verbs[:200]
    pairs = [(verb, other) for verb in verbs for other in verbs[:15]]
    (folder / "verbs").write_text("\n".join(verbs))
    (folder / "pairs").write_text("\n".join(map("\t".join, pairs)))
    (folder / "triples").write_text("\n".join(map("\tobj\t".join, pairs)))


def time_commands(folders: list[Path], only: str) -> None:
    print("\nThe command, small and large; then its Python call, small and large")
    warm_up([path for folder in folders for path in (folder / "corpus").iterdir()])
    for typed, statement in [*COMMANDS.items(), *(("", alone) for alone in PYTHON_ONLY)]:
        if re.search(only, typed or statement):
            ways = [partial(command, folder, *typed.split()) for folder in folders if typed]
            ways += [partial(call, folder, statement) for folder in folders]
            costs = (typical(way.args[0], way) for way in ways)
            print(f"{typed or statement:58}", *costs, sep=" | ", flush=True)
    for page in (folder / "tables" / "report.html" for folder in folders):
        if re.search(only, page.name):
            verbs = len(Clustering.read(page.with_name("clusters.tsv")).verbs)
            size = page.stat().st_size / 1e6
            print(f"report.html: {verbs:,} verbs, {size:.1f} MB, opens in {opening(page):.2f} s")


def time_formats(folder: Path, sentences: list[str], trees: Path, size: int, only: str) -> None:
    def count(extension: str, options: list[str], content: bytes, copies: int = 1) -> str:
        with emptied(folder / "input") as corpus:
            samples.write_copies(content, extension, copies, corpus)
            os.sync()
            cost = typical(folder, partial(command, folder, "count", corpus, "-o", "new", *options))
        totals = verbclasses.open_tables(folder / "new").manifest.totals
        return f"{cost} {totals.sentences:9,} sentences {totals.verb_tokens:10,} verbs"

    print("\n`count` on each format, small and large")
    small = samples.evenly(sentences, SMALL)
    (conllu := folder / "small.conllu").write_text("".join(small), "utf-8")
    for extension, make, options in samples.parsed_formats(small, conllu):
        if re.search(only, extension):
            content = make()
            costs = (count(extension, options, content, n) for n in (1, size // len(small)))
            print(f"{extension:12}", *costs, sep=" | ", flush=True)
    if re.search(only, ".mrg"):
        content = trees.read_bytes()
        number = content.count(b"\n(")
        content *= (repeats := max(SMALL // number, 1))
        costs = (count(".mrg", [], content, n) for n in (1, size // (number * repeats)))
        print(f"{'.mrg':12}", *costs, sep=" | ", flush=True)
    for pair in zip(*map(samples.unparsed_formats, texts_of(sentences)), strict=True):
        if re.search(only, extension := pair[0][0]):
            costs = (count(extension, options, content) for _, content, options in pair)
            print(f"{extension:12}", *costs, sep=" | ", flush=True)


def texts_of(sentences: list[str]) -> list[list[str]]:
    return [samples.evenly(sentences, size) for size in (SMALL_TEXT, SMALL_TEXT * TEXT_FACTOR)]


@contextmanager
def emptied(folder: Path) -> Iterator[Path]:
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def opening(path: Path) -> float:
    """Seconds until the page is painted and its script has run, in a browser that is up already."""
    seconds = []
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE.split())
        for _ in range(QUICK_RUNS):
            with browser.new_context(offline=True) as context:
                page, started = context.new_page(), time.perf_counter()
                page.goto(path.as_uri())
                page.evaluate(PAINTED)
                seconds.append(time.perf_counter() - started)
    return median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsed", type=Path, metavar="PARSED")
    parser.add_argument("trees", type=Path, metavar="TREES")
    parser.add_argument("--sentences", type=int, default=LARGE, help="in the large inputs")
    parser.add_argument("--only", default="", help="a pattern for commands or extensions")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the prepared corpora")
    arguments = parser.parse_args()
    sentences = samples.read_sentences(sorted(arguments.parsed.glob("*.conllu")))
    with tempfile.TemporaryDirectory() as scratch:
        sizes = SMALL, arguments.sentences
        folders = [(arguments.keep or Path(scratch)).resolve() / str(size) for size in sizes]
        for folder, size, text in zip(folders, sizes, texts_of(sentences), strict=True):
            if not folder.exists():
                prepare(folder, sentences, size, text)
        time_commands(folders, arguments.only)
        time_formats(Path(scratch), sentences, arguments.trees, sizes[1], arguments.only)


if __name__ == "__main__":
    main()
