"""Other tools at work on CoNLL-U. Prints the CPU seconds that one takes, its import left out.

python benchmarks/peers.py NAME FILE...
"""

import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from types import ModuleType


def read_with_conllu(conllu: ModuleType, path: str) -> int:
    with open(path, encoding="utf-8") as file:
        return sum(1 for _ in conllu.parse_incr(file))


def read_with_pyconll(pyconll: ModuleType, path: str) -> int:
    return sum(1 for _ in pyconll.iter_from_file(path))


def read_with_udapi(udapi: ModuleType, path: str) -> int:
    with open(path, encoding="utf-8") as file:
        return sum(1 for _ in iter(udapi.Conllu(filehandle=file).read_tree, None))


def read_with_polars(polars: ModuleType, path: str) -> int:
    """Ten columns of strings, with nothing checked."""
    schema = dict.fromkeys("abcdefghij", polars.String)
    options = {"separator": "\t", "has_header": False, "quote_char": None, "comment_prefix": "#"}
    return len(polars.read_csv(path, schema=schema, **options))


def count_with_stark(stark: ModuleType, path: str) -> int:
    """Each verb's lemma with each dependent's label and lemma."""
    settings = {"input": path, "size": "2", "processing_size": "2", "head": "upos=VERB"}
    settings |= {"node_type": "lemma", "labeled": "yes", "label_subtypes": "yes"}
    unwanted = "greedy_counter complete fixed association_measures node_info head_info grew_match"
    settings |= dict.fromkeys([*unwanted.split(), "example", "depsearch"], "no")
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "config.ini")
        config.write_text("\n".join(["[settings]", *map(" = ".join, settings.items())]))
        return len(list(stark.run(stark.read_settings(config))))


PEERS = {
    "polars": ("polars", read_with_polars),
    "pyconll": ("pyconll", read_with_pyconll),
    "udapi": ("udapi.block.read.conllu", read_with_udapi),
    "conllu": ("conllu", read_with_conllu),
    "stark": ("stark", count_with_stark),
}

if __name__ == "__main__":
    os.environ["POLARS_MAX_THREADS"] = "1"
    name, work = PEERS[sys.argv[1]]
    module = import_module(name)
    started = time.process_time()
    if not all([work(module, path) > 1 for path in sys.argv[2:]]):  # noqa: C419
        sys.exit(f"{name} found nothing")
    print(time.process_time() - started)
