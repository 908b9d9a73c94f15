"""Input past a limit is refused before the rest is read. `benchmarks/limits.py` times that."""

import gzip
import zipfile
import zlib

import pytest

import verbclasses
from tests.parses import LEAVE, OPEN, read_file
from verbclasses import CorpusError, VerbclassesError
from verbclasses.api.arguments import read_verbs
from verbclasses.clustering.space import vectors
from verbclasses.core import sheets, wordnet
from verbclasses.transforms.readers import verdicts

TREE = "(ROOT (S (NP (PRP He)) (VP (VBD left))))\n"


def write_unfinished_archive(write, name, content):
    """Write an archive that is truncated far past `content`, so that reading to its end fails."""
    padding = gzip.compress(b"\n" * (40 << 20), 1)[:-20]
    return write(f"{name}.gz", gzip.compress(content, 1) + padding)


@pytest.mark.parametrize(
    ("name", "valid", "message"),
    [
        ("a.conllu", OPEN, r"has [\d,]+ lines in 32 MB, so nearly all are malformed"),
        ("a.frames", "go subj\n", r"has [\d,]+ lines in 8 MB"),
    ],
    ids=["conllu", "frames"],
)
def test_a_flood_of_short_lines(write, tmp_path, name, valid, message):
    path = write_unfinished_archive(write, name, valid.encode() * 40_000 + b"x\n\n" * 20_000)
    with pytest.raises(CorpusError, match=message):
        verbclasses.count(path, tmp_path / "out")


@pytest.mark.parametrize(
    ("name", "valid", "unit", "reason"),
    [
        ("a.conllu", LEAVE, b"1\tprose\n\n", "2 columns, expected 10"),
        ("a.conllu", LEAVE, b"1\t\xff\n\n", "undecodable bytes"),
        ("a.mrg", TREE, b"(ROOT ())\n", "a node with no word"),
        ("a.frames", "go subj\n", b"go\n", "a verb with no slots"),
        ("a.frames", "go subj\n", b"go x\n", "'x' is not a slot"),
    ],
)
def test_the_limit_of_a_block_is_exact(write, name, valid, unit, reason):
    _, report = read_file(write(name, valid.encode() * 9000 + unit * 10_000), 8 << 20)
    assert (report.input.records, report.input.skipped) == (9000, 10_000)
    with pytest.raises(CorpusError, match=rf"over 10,000 malformed records .*\({reason}"):
        read_file(write(name, valid.encode() * 9000 + unit * 10_001), 8 << 20)


def test_the_malformed_file_of_a_block_is_named(write, tmp_path):
    write("corpus/a.conllu", LEAVE)
    write("corpus/b.conllu", LEAVE + "prose\n\n" * 10_001)
    write("corpus/c.conllu", LEAVE)
    with pytest.raises(CorpusError, match=r"b\.conllu has over 10,000 .*; see line 20,004$"):
        verbclasses.count(tmp_path / "corpus", tmp_path / "out")


def test_errors_add_up_over_the_blocks_of_a_stream(write, monkeypatch):
    path = write_unfinished_archive(write, "a.conllu", (LEAVE + "prose\n\n").encode() * 20_000)
    with pytest.raises(CorpusError, match=r"records read so far .* over 1% \(1 column"):
        read_file(path, 100_000)
    monkeypatch.setattr(verdicts, "MAX_MALFORMED_BYTES", 1 << 20)
    content = LEAVE.encode() * 9000 + (b"x" * 99_999 + b"\n\n") * 20
    with pytest.raises(CorpusError, match=r"records read so far .* over 1 MB"):
        read_file(write_unfinished_archive(write, "a.conllu", content), 100_000)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"x\n\n" * 100_000, "has no sentence of two words or more in its first 256 KB"),
        ("a.spacy", zlib.compress(bytes(1 << 20)), "is not a spaCy DocBin"),
    ],
    ids=["text", "docbin"],
)
def test_the_start_of_a_file_suffices(write, name, content, message):
    with pytest.raises(CorpusError, match=message):
        list(verbclasses.frames(write_unfinished_archive(write, name, content)))


@pytest.mark.parametrize(
    ("make_content", "message"),
    [
        (lambda: "go\n" * 2_000_000, "has 2,000,000 lines, over the limit of 1,100,000"),
        (lambda: "go\r" * 2_000_000, "has 2,000,000 lines"),
        (lambda: "".join(f"v{n}\n" for n in range(100_001)), "limit of 100,000 distinct verbs"),
        (lambda: '"\n",' * 300_000, "a row is over the limit of 1 MB"),
    ],
)
def test_an_oversized_verb_list(write, make_content, message):
    with pytest.raises(VerbclassesError, match=message):
        read_verbs(write("verbs.txt", make_content()))


def test_the_size_of_a_table_or_wordnet_is_measured_unpacked(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "LARGEST_SHEET", 1 << 20)
    monkeypatch.setattr(wordnet, "_MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(VerbclassesError, match="over the limit of 1 MB"):
        read_verbs(write_unfinished_archive(write, "verbs.txt", b"go\n"))
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "lexnames", "index.noun", "data.noun":
            archive.writestr(name, bytes(2 << 20))
    with pytest.raises(VerbclassesError, match="lexnames is over the limit of 1 MB"):
        wordnet.read_wordnet(tmp_path / "wordnet.zip")


def test_a_tiny_block_size_is_refused(cli, write, tmp_path):
    corpus = write("a.frames", "go subj\n" * 1000)  # 8,000 bytes, each of which costs 4
    result = cli("count", corpus, "-o", tmp_path / "out", "--block-bytes=1", check=False)
    assert (result.returncode, result.stderr) == (
        1,
        "Error: --block-bytes 1 would split this corpus into 32,000 blocks, over the limit of "
        "20,000; use at least 2, or leave it out\n",
    )


def test_a_verb_past_the_limit_of_vectors_is_not_called_rare(write, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "MAX_VERBS", 2)
    tokens = "go subj\n" * 9 + "sit subj\n" * 8 + "eat subj\n" * 7 + "nap subj\n"
    tables = verbclasses.count(write("a.frames", tokens), tmp_path / "out")
    with pytest.raises(VerbclassesError, match="'eat' is not among the 2 most frequent verbs"):
        verbclasses.similar(tables, "eat")
    with pytest.raises(VerbclassesError, match="'nap' is too rare: 1 token"):
        verbclasses.similar(tables, "nap")


def test_a_line_of_millions_of_json_values_is_not_decoded(model, write):
    path = write("a.jsonl", b'{"text": "He left.", "x": [' + b"0," * 2_000_000 + b"0]}\n")
    with pytest.raises(CorpusError, match=r"a\.jsonl has a line .* of 2,000,000 JSON values"):
        list(verbclasses.frames(path))
