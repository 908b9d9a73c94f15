"""Inputs of any size and in every format, made from one corpus in CoNLL-U."""

import bz2
import gzip
import json
import lzma
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

import polars as pl
import pyarrow as pa

import verbclasses

COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
VERTICAL = ["form", "xpos", "lemma", "id", "head", "deprel"]
PLUS = ["id", "form", "lemma", "upos", "xpos", "head", "deprel"]
COMPRESSORS = {
    ".gz": gzip.compress,
    ".zst": partial(pa.compress, codec="zstd", asbytes=True),
    ".xz": partial(lzma.compress, preset=1),
    ".bz2": bz2.compress,
}
GAP = "\n\n"
BAND = 50  # nouns trade places within so many ranks of frequency

type Rows = list[dict[str, str]]


def read_sentences(files: list[Path]) -> list[str]:
    texts = (path.read_text("utf-8").split(GAP) for path in files)
    return [sentence + GAP for text in texts for sentence in text if "\t" in sentence]


def evenly(sentences: list[str], count: int) -> list[str]:
    return sentences[:: max(len(sentences) // count, 1)][:count]


def grow(sentences: list[str], count: int, per_file: int, folder: Path) -> None:
    """Repeats them with other nouns each time, so that new combinations keep appearing."""
    size = min(len(sentences), count)
    texts = ["".join(sentences[at : at + per_file]) for at in range(0, size, per_file)]
    noun = r"^(?<start>[^\t]*\t[^\t]*\t)(?<lemma>[^\t]*)(?<end>\tNOUN\t.*)"
    lines = [pl.DataFrame({"line": text[:-1].split("\n")}) for text in texts]
    parts = [part.hstack(part["line"].str.extract_groups(noun).struct.unnest()) for part in lines]
    counts = pl.concat(parts)["lemma"].drop_nulls().value_counts()
    nouns = counts.sort("count", "lemma", descending=True)["lemma"].to_list()
    bands = [nouns[at : at + BAND] for at in range(0, len(nouns), BAND)]
    written = number = 0
    while written < count:
        turn, at = divmod(number, len(parts))
        others = [band[(i + turn) % len(band)] for band in bands for i in range(len(band))]
        swapped = pl.concat_str("start", pl.col("lemma").replace(nouns, others), "end")
        file = parts[at].select(swapped.fill_null(pl.col("line")))
        file.write_csv(folder / f"{number:04}.conllu", include_header=False, quote_style="never")
        written, number = written + texts[at].count(GAP), number + 1


def parsed_formats(
    sentences: list[str], conllu: Path
) -> Iterator[tuple[str, Callable[[], bytes], list[str]]]:
    """Each one's extension, its content, and the options that it needs. `conllu` holds them."""
    yield ".conllu", conllu.read_bytes, []
    for suffix, compress in COMPRESSORS.items():
        yield f".conllu{suffix}", lambda compress=compress: compress(conllu.read_bytes()), []
    yield ".conllx", partial(_columns, sentences, [*COLUMNS[:8], "_", "_"]), []
    declaration = f"# global.columns = {' '.join(PLUS).upper()}\n".encode()
    yield ".conllup", lambda: declaration + _columns(sentences, PLUS), []
    corenlp = ["id", "form", "lemma", "xpos", "_", "head", "deprel"]
    yield ".conll", partial(_columns, sentences, corenlp), []
    vertical = partial(_columns, sentences, VERTICAL, "<s>\n", "</s>\n")
    yield ".vrt", vertical, ["--columns", ",".join(VERTICAL)]
    yield ".spacy", partial(_docbin, sentences), []
    yield ".frames", lambda: "\n".join(verbclasses.frames(conllu, all_marks=True)).encode(), []


def unparsed_formats(sentences: list[str]) -> Iterator[tuple[str, bytes, list[str]]]:
    rows = list(map(_rows, sentences))
    texts = ["".join(row["form"] + " " * _is_spaced(row) for row in words) for words in rows]
    paragraphs = ["".join(texts[at : at + 5]) for at in range(0, len(texts), 5)]
    yield ".txt", GAP.join(paragraphs).encode(), []
    yield ".text", "\n".join(texts).encode(), ["--format", "lines"]
    yield ".jsonl", "\n".join(json.dumps({"text": text}) for text in paragraphs).encode(), []
    tagged = ("".join(f'<w c5="UNC">{escape(row["form"])} </w>' for row in words) for words in rows)
    body = "".join(f'<s n="{at}">{words}</s>\n' for at, words in enumerate(tagged, 1))
    yield ".xml", f"<bncDoc>{body}</bncDoc>".encode(), []
    yield ".vert", _columns(sentences, ["form"], "<s>\n", "</s>\n"), []


def write_copies(content: bytes, extension: str, copies: int, folder: Path) -> None:
    """Each ends in more blank lines than the last, or its saved counts would be used again."""
    compress = COMPRESSORS.get(f".{extension.rpartition('.')[2]}", bytes)
    for number in range(copies):
        with (folder / f"{number:04}{extension}").open("wb") as file:
            file.writelines([content, compress(b"\n" * (number + 1))])


def _rows(sentence: str) -> Rows:
    lines = (line.split("\t") for line in sentence.split("\n"))
    return [dict(zip(COLUMNS, cells, strict=True)) for cells in lines if cells[0].isdigit()]


def _is_spaced(row: dict[str, str]) -> bool:
    return "SpaceAfter=No" not in row["misc"]


def _columns(sentences: list[str], names: list[str], before: str = "", after: str = "\n") -> bytes:
    def lines(rows: Rows) -> str:
        return "".join("\t".join(row.get(name, "_") for name in names) + "\n" for row in rows)

    return "".join(before + lines(_rows(sentence)) + after for sentence in sentences).encode()


def _docbin(sentences: list[str]) -> bytes:
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    fields = {"words": "form", "lemmas": "lemma", "pos": "upos", "tags": "xpos", "deps": "deprel"}
    vocab, documents = Vocab(), DocBin()
    for rows in map(_rows, sentences):
        heads = [(int(row["head"]) or at + 1) - 1 for at, row in enumerate(rows)]
        columns = {name: [row[column] for row in rows] for name, column in fields.items()}
        documents.add(Doc(vocab, heads=heads, spaces=list(map(_is_spaced, rows)), **columns))
    return documents.to_bytes()
