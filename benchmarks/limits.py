"""Time and peak memory of refusing malformed and oversized input.

    python benchmarks/limits.py [NAME...]

Each case is a small archive that expands to 1 GB, or a file just past a documented limit. Unless
its name says `bare`, it starts with valid records, so that format detection accepts it.
"""

import gzip
import itertools
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from costs import measure_outcome

EXPANDED_BYTES = 1 << 30
CHUNK_BYTES = 1 << 20
PREFIX_BYTES = 300_000  # more than format detection reads

CONLLU = (
    b"1\tShe\tshe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\tleft\tleave\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
)
FRAMES = b"leave subj*she\n"
PENN = b"(ROOT (S (NP (PRP She)) (VP (VBD left))))\n"
JSON_LINE = b'{"text": "She left the room.", "padding": "' + b"." * 2000 + b'"}\n'
BNC = b'<s n="1"><w c5="PNP">She </w><w c5="VVD">left</w></s>' + b" " * 2000 + b"\n"

type Case = Callable[[Path], list[str]]  # writes its files, and returns the command's arguments


def repeat_unit(unit: bytes) -> Iterable[bytes]:
    return itertools.repeat(unit * (CHUNK_BYTES // len(unit) + 1), EXPANDED_BYTES // CHUNK_BYTES)


def make_corpus_case(extension: str, valid: bytes, unit: bytes) -> Case:
    def write_case(directory: Path) -> list[str]:
        path = directory / f"corpus{extension}.gz"
        chunk = next(iter(repeat_unit(unit)))
        member = gzip.compress(chunk)  # gzip members may be concatenated
        prefix = gzip.compress(valid * (PREFIX_BYTES // len(valid))) if valid else b""
        path.write_bytes(prefix + member * (EXPANDED_BYTES // len(chunk) + 1))
        return ["count", str(path), "--output", str(directory / "out")]

    return write_case


def make_table_case(command: str, option: str, make_content: Callable[[], bytes]) -> Case:
    def write_case(directory: Path) -> list[str]:
        (directory / "a.frames").write_bytes(FRAMES)
        (directory / "table.txt").write_bytes(make_content())
        arguments = [str(directory / "a.frames"), "--output", str(directory / "out")]
        return [command, *arguments, option, str(directory / "table.txt")]

    return write_case


def write_docbin_case(directory: Path) -> list[str]:
    compressor = zlib.compressobj(1)
    chunks = [*map(compressor.compress, repeat_unit(b"\0")), compressor.flush()]
    (directory / "corpus.spacy").write_bytes(b"".join(chunks))
    return ["count", str(directory / "corpus.spacy"), "--output", str(directory / "out")]


def write_wordnet_case(directory: Path) -> list[str]:
    path = directory / "wordnet.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("lexnames", "00 noun.Tops 1\n")
        archive.writestr("index.noun", "")
        with archive.open("data.noun", "w") as member:
            member.writelines(repeat_unit(b"x"))
    return ["run", "--output", str(directory / "out"), "--wordnet", str(path)]


def make_numbered_words(count: int, template: bytes) -> bytes:
    return b"".join(template % number for number in range(count))


CASES: dict[str, Case] = {
    "conllu, bare short lines": make_corpus_case(".conllu", b"", b"x\n\n"),
    "conllu, short lines": make_corpus_case(".conllu", CONLLU, b"x\n\n"),
    "conllu, empty lines": make_corpus_case(".conllu", CONLLU, b"\n"),
    "conllu, prose": make_corpus_case(".conllu", CONLLU, b"She left the room.\n\n"),
    "conllu, undecodable": make_corpus_case(".conllu", CONLLU, b"\xff" * 15 + b"\n\n"),
    "conllu, long malformed rows": make_corpus_case(".conllu", CONLLU, b"x" * 5000 + b"\n\n"),
    "conllu, cycles": make_corpus_case(".conllu", CONLLU, CONLLU.replace(b"\t0\t", b"\t1\t")),
    "conllu, no line ends": make_corpus_case(".conllu", CONLLU, b"\t"),
    "frames, bare short lines": make_corpus_case(".frames", b"", b"x\n\n"),
    "frames, verbs alone": make_corpus_case(".frames", FRAMES, b"disappear\n"),
    "frames, invalid slots": make_corpus_case(".frames", FRAMES, b"x " * 5000 + b"\n"),
    "frames, distinct invalid slots": make_corpus_case(
        ".frames", FRAMES, make_numbered_words(150_000, b"%d ") + b"\n"
    ),
    "penn, empty nodes": make_corpus_case(".mrg", PENN, b"(ROOT ())\n"),
    "penn, nested brackets": make_corpus_case(".mrg", PENN, b"(ROOT (" + b"(" * 7_000_000 + b"\n"),
    "text, bare short lines": make_corpus_case(".txt", b"", b"x\n\n"),
    "text, undecodable": make_corpus_case(".txt", b"She left." + b" " * 900 + b"\n\n", b"\xff\n\n"),
    "jsonl, not JSON": make_corpus_case(".jsonl", JSON_LINE, b"x\n"),
    "jsonl, no line ends": make_corpus_case(".jsonl", JSON_LINE, b"[],"),
    "jsonl, many values": make_corpus_case(".jsonl", JSON_LINE, b"[" + b"[]," * 20_000_000 + b"\n"),
    "bnc, bad XML": make_corpus_case(".xml", BNC, b"<s><w></s>\n"),
    "docbin, bare archive": make_corpus_case(".spacy", b"", b"\0"),
    "docbin, zeros": write_docbin_case,
    "wordnet, archive": write_wordnet_case,
    "verb list, 2M lines": make_table_case(
        "run", "--verbs", lambda: make_numbered_words(2_000_000, b"verb%d\n")
    ),
    "verb list, 1M lines": make_table_case(
        "run", "--verbs", lambda: make_numbered_words(1_000_000, b"verb%d\n")
    ),
    "verb list, one row": make_table_case("run", "--verbs", lambda: b"," * (250 << 20)),
    "gold, 1M lines": make_table_case(
        "run", "--gold", lambda: make_numbered_words(1_000_000, b"verb%d\tA\n")
    ),
}


if __name__ == "__main__":
    for name, write_case in CASES.items():
        if not sys.argv[1:] or any(part in name for part in sys.argv[1:]):
            with tempfile.TemporaryDirectory() as directory:
                arguments = write_case(Path(directory))
                cost, exit_code, errors = measure_outcome("-m", "verbclasses", *arguments)
            message = errors.replace(f"{directory}/", "").strip().rpartition("\n")[2]
            print(f"{name:32} {cost}  exit {exit_code}  {message[:200]}", flush=True)
