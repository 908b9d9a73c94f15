"""Corpus files: formats, archives, byte ranges, and what is set aside or refused."""

import bz2
import gzip
import lzma
import re
import unicodedata
from contextlib import suppress

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import (
    LEAVE,
    LEAVE_TOKEN,
    OPEN,
    OPEN_TOKEN,
    TORN,
    conllu,
    frames,
    read,
    read_file,
    tokens_of,
)
from verbclasses import CorpusError, VerbclassesError
from verbclasses.core import notation
from verbclasses.transforms.readers.format import Format
from verbclasses.transforms.readers.frame_tokens import FrameTokens
from verbclasses.transforms.readers.labels.ud import UD
from verbclasses.transforms.readers.rows.conllu import read_conllu

COMPRESSORS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


@pytest.mark.parametrize("extension", COMPRESSORS)
def test_archives_whole_and_truncated(write, extension):
    first, second = (COMPRESSORS[extension](text.encode() * 2000) for text in (OPEN, LEAVE))
    path = write(f"a.conllu.{extension.upper()}", first + second)
    assert read_file(path, 1000)[0] == [OPEN_TOKEN] * 2000 + [LEAVE_TOKEN] * 2000
    for length in 0, len(first) // 2, len(first) - 2:
        with pytest.raises(CorpusError, match=rf"b\.conllu\.{extension} is a truncated"):
            frames(write(f"b.conllu.{extension}", first[:length]))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.replace("\n\n", "\n\n\ufeff"),
        lambda text: text.rstrip("\n"),
        lambda text: "\n\n" + text.replace("\n\n", "\n\n\n\n"),
        lambda text: text.replace("\n\n", "\n \t\t\n"),
        lambda text: "# licence\n\n# text = a\tb\n" + text,
        lambda text: text.replace("2\topened", "2-3\topenedthe" + "\t_" * 8 + "\n2\topened"),
        lambda text: text.replace("3\tthe", "2.1\tx\tx\tVERB" + "\t_" * 6 + "\n3\tthe"),
        lambda text: text.replace("She\tShe", "Her\t-PRON-").replace("door\tdoor", "Door\t_"),
        lambda text: text.replace("the\tthe", "t\x01he\tthe"),
    ],
)
def test_ordinary_variations(write, change):
    path = write("a.conllu", change(OPEN + LEAVE))
    assert frames(path, strict=True) == [OPEN_TOKEN, LEAVE_TOKEN]
    assert read_file(path, 20)[1].input.records == 2


@pytest.mark.parametrize(
    ("lemma", "head"),
    [
        *((word, word.lower()) for word in ["#", '"', "<", "null", "NA", "nan"]),
        (" ", "%20"),
        ("a*b%", "a%2Ab%25"),
        ("+1+", "%2B1+"),
        ("pn", "%70n"),
        ("\x1b[2J", "%1B[2j"),
        (unicodedata.normalize("NFD", "Café"), "café"),
    ],
)
def test_odd_words_are_ordinary_tokens(lemma, head):
    expected = [f"open subj*she obj*{head}"]
    assert tokens_of(OPEN.replace("door", lemma)) == expected
    assert tokens_of(expected[0]) == expected


@given(st.text(min_size=1))
def test_any_head_reads_back(word):
    escaped = notation.escape(word)
    token = f"{escaped} subj*pn*{escaped} obj*{escaped} +conj*{escaped}"
    frames, records = read(f"\n{token}\n", FrameTokens())
    assert (frames.lines(all_marks=True), records.faults) == ([token], [])


@pytest.mark.parametrize(
    ("bad", "line", "reason"),
    [
        (TORN, 3, "9 columns, expected 10"),
        (OPEN.replace("det\t_", "det\t_\t_"), 3, "11 columns, expected 10"),
        (OPEN.replace("2\tobj", "5\tobj"), 4, "HEAD '5' is not a word of the sentence"),
        (OPEN.replace("2\tobj", "_\tobj"), 4, "HEAD '_' is not a word of the sentence"),
        (OPEN.replace("2\tobj", "3\tobj"), 3, "HEAD '4' leads to a cycle, not to the root"),
        (OPEN.replace("2\tobj", "4\tobj"), 3, "HEAD '4' leads to a cycle, not to the root"),
        (OPEN.replace("3\tthe", "7\tthe"), 3, "ID '7' is out of sequence"),
        (OPEN.replace("3\tthe", "x\tthe"), 3, "ID 'x' is not a number"),
        (OPEN.replace("\tobj", "\tpobj"), 4, "'pobj' is not a ud relation"),
        (
            OPEN.replace("door", "d\udce9or"),
            4,
            "undecodable bytes; name the file's encoding with --encoding",
        ),
        (OPEN.replace("the\tthe", "\n\n\t\n\n"), 3, "2 columns, expected 10"),
        ("# text = She\nopened\n\n" + TORN, 2, "1 column, expected 10"),
    ],
)
def test_a_malformed_sentence_is_set_aside(write, bad, line, reason):
    path = write("a.conllu", (OPEN * 9 + bad + LEAVE).encode(errors="surrogateescape"))
    for block_bytes in 7, 10_000:
        tokens, report = read_file(path, block_bytes)
        assert tokens == [OPEN_TOKEN] * 9 + [LEAVE_TOKEN]
        assert list(map(str, report.skipped)) == [f"{path}, line {45 + line}: {reason}"]
        assert report.input.records == 10
    with pytest.raises(CorpusError, match=re.escape(f"line {45 + line}: {reason} (--strict")):
        frames(path, strict=True)


@pytest.mark.parametrize(
    ("good", "bad", "passes"), [(1, 5, 1), (1, 6, 0), (594, 6, 1), (593, 6, 0)]
)
def test_more_than_a_handful_and_one_percent_fails(write, good, bad, passes):
    # Each file is judged by itself.
    inputs = write("a.conllu", OPEN * good + TORN * bad), write("b.conllu", LEAVE * 1000)
    if passes:
        assert len(frames(*inputs)) == good + 1000
    else:
        with pytest.raises(CorpusError, match=rf"6 of the {good + 6} sentences in .*a\.conllu"):
            frames(*inputs)


@given(
    sentences=st.lists(st.sampled_from([OPEN, LEAVE, TORN, LEAVE + "\n \n"]), max_size=8),
    newline=st.sampled_from(["\n", "\r\n"]),
    block_bytes=st.integers(20, 500),
)
def test_ranges_of_any_size_read_each_sentence_once(
    tmp_path_factory, sentences, newline, block_bytes
):
    path = tmp_path_factory.mktemp("ranges") / "a.conllu"
    path.write_bytes("".join([OPEN, *sentences]).replace("\n", newline).encode())
    tokens, report = read_file(path, block_bytes)
    assert tokens == [
        OPEN_TOKEN if s == OPEN else LEAVE_TOKEN for s in [OPEN, *sentences] if s != TORN
    ]
    lines = path.read_text().splitlines()
    torn = [number for number, line in enumerate(lines, 1) if "the DET" in line]
    assert [entry.line for entry in report.skipped] == torn


@given(
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 9), st.binary(max_size=4)), max_size=4)
)
def test_damage_stays_within_its_sentence(edits):
    damaged = OPEN.encode()
    for at, length, replacement in edits:
        damaged = damaged[:at] + replacement + damaged[at + length :]
    tokens = read((LEAVE * 30).encode() + damaged + b"\n\n" + LEAVE.encode())[0].lines()
    assert tokens[:30] + tokens[-1:] == [LEAVE_TOKEN] * 31


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OPEN.replace("nsubj", "SB").replace("det", "NK"), "unknown label scheme.*'SB'"),
        (re.sub(r"\d\t\w+\t_\t_\n", "_\t_\t_\t_\n", OPEN), "no dependency parse"),
        (re.sub(r"(?m)^(\d)\t\w+\t\w+", r"\1\t_\t_", OPEN), "no words"),
        (re.sub(r"[A-Z]+\t[A-Z]+\t_", "_\t_\t_", OPEN), "no tags"),
        ("She opened the door.\n", "no parse .* has 1 column, expected 10"),
        (OPEN.encode("utf-16"), "is UTF-16, from line 1; add --encoding utf-16"),
        ("# a comment\r" + OPEN.replace("\n", "\r"), "CR alone"),
        (conllu("Hello/UH/0/root"), "no main verbs in its 1 sentences"),
        ("", "no main verbs in its 0 sentences"),
    ],
)
def test_refusals_name_the_cause(write, content, message):
    with pytest.raises(CorpusError, match=message):
        frames(write("a.conllu", content))


def test_a_sentence_over_the_limit_is_refused(write):
    path = write("a.conllu", OPEN[:-1] * (3 * Format.longest_record // len(OPEN)))
    with pytest.raises(CorpusError, match="a record of over 8 MB"):
        read_file(path)


def test_sentences_run_together_are_not_lost_as_one(write):
    good = write("a.conllu", LEAVE)
    assert frames(good, write("b.conllu", OPEN[:-1] * 5)) == [LEAVE_TOKEN]
    with pytest.raises(CorpusError, match=r"c\.conllu has 6 sentences in a row with no blank line"):
        frames(good, write("c.conllu", OPEN[:-1] * 6))


def test_the_longest_and_deepest_sentence():
    def chain(words):
        later = " ".join(f"go/VBD/{head}/conj" for head in range(2, words))
        return conllu(f"We/PRP/2/nsubj go/VBD/0/root {later}")

    assert tokens_of(chain(10_000)) == ["go subj*we"] * 9_999
    [fault] = read(chain(10_001))[1].faults
    assert fault.reason == "10,001 words, over the limit of 10,000"


def test_the_scheme_is_chosen_once_for_a_file(write):
    # Nothing in the later sentences says spaCy, yet they are read as the first one is.
    first = conllu("We/PRP/2/nsubj sat:sit/VBD/0/root on/IN/2/prep it/PRP/3/pobj")
    later = conllu("We/PRP/2/nsubj let/VBD/0/root him:he/PRP/4/nsubj go/VB/2/ccomp")
    tokens, _ = read_file(write("a.conllu", first + later * 3), block_bytes=50)
    assert tokens[-2:] == ["let subj*we obj*he inf*go", "go subj*he"]


def test_the_token_table():
    tokens, _ = read_conllu(f"# sent_id = s1\n{OPEN}{LEAVE}".encode(), UD)
    assert tokens.sentences().to_pydict() == {"id": ["s1", None], "offset": [0, 15 + len(OPEN)]}
    assert tokens.sentence[1:].tolist() == [0, 0, 0, 0, 1, 1]
    assert tokens.form.to_pylist() == ["", "She", "opened", "the", "door", "He", "left"]
    assert tokens.head.tolist() == [0, 2, 0, 4, 2, 6, 0]


def test_frame_tokens_are_put_in_order():
    written = "Give  adv*soon pp*to*PN*Ann\tpp*at obj*it +passive subj\r\n"
    assert tokens_of(written) == ["give subj obj*it pp*at pp*to*pn*ann adv*soon +passive"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("eat", "a verb with no slots"),
        ("subj*i obj*it", "the line does not begin with a verb"),
        ("eat subject*i", "'subject*i' is not a slot"),
        ("eat subj pp", "'pp' is not a slot"),
        ("eat subj*a*b", "'subj*a*b' has more than one head"),
        ("eat subj +loud", "'+loud' is not a mark"),
        ("eat subj obj obj obj", "more than 2 obj slots"),
    ],
)
def test_a_malformed_frame_token_is_set_aside(write, line, reason):
    tokens, report = read_file(write("a.txt", f"run subj\n\n{line}\nsit subj\n"), 8)
    assert tokens == ["run subj", "sit subj"]
    assert [(entry.line, entry.reason) for entry in report.skipped] == [(3, reason)]


def test_folders_and_globs(write, tmp_path, caplog):
    folder = tmp_path / "my corpus [1]"
    write("my corpus [1]/b.CONLLU", LEAVE)
    write("my corpus [1]/a/x.conllu", OPEN.rstrip())
    write("my corpus [1]/c.frames", "sit subj")
    for stray in "README.md", "._b.conllu", ".git/c.conllu", "b.conllu.bak":
        write(f"my corpus [1]/{stray}", "?")
    (folder / "elsewhere").symlink_to(write("other/d.conllu", OPEN).parent)
    (folder / "a/loop").symlink_to(folder)

    everything = [OPEN_TOKEN, LEAVE_TOKEN, "sit subj", OPEN_TOKEN]
    assert frames(folder) == everything
    assert "Files ignored: 4" in caplog.text
    assert "README.md" in caplog.text
    assert frames(folder, folder / "b.CONLLU") == everything
    assert frames(folder / "c.frames", folder / "b.CONLLU") == ["sit subj", LEAVE_TOKEN]
    assert frames(tmp_path / "my*/*.frames") == ["sit subj"]


def test_what_lies_beside_a_corpus_is_ignored(write, tmp_path, caplog):
    write("dev.conllu", OPEN)
    write("trees.MRG", "( (S (NP (PRP He)) (VP (VBD left))))")
    strays = "README.txt", "LICENSE.txt", "dev.txt", "eval.log"
    for stray in strays:
        write(stray, "She closed the door.")
    write("stats.xml", "<treebank><size>1</size></treebank>")
    assert frames(tmp_path) == [OPEN_TOKEN, LEAVE_TOKEN]
    assert all(stray in caplog.text for stray in (*strays, "stats.xml"))


def test_the_format_can_be_named(write):
    path = write("a.ptb", "1\tHe\the\tPRP\tO\t2\tnsubj\n2\tleft\tleave\tVBD\tO\t0\tROOT\n")
    assert frames(path, format="corenlp") == [LEAVE_TOKEN]
    with pytest.raises(CorpusError, match="7 columns, expected 10"):
        frames(path, format="conllu")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-32-be", "UTF8"])
def test_other_encodings(write, encoding):
    path = write("a.conllu", (OPEN.replace("door", "café") * 99).encode(encoding))
    assert read_file(path, 33, encoding=encoding)[0] == ["open subj*she obj*café"] * 99


def test_bytes_that_the_named_encoding_lacks(write):
    path = write("a.conllu", (LEAVE + OPEN).encode().replace(b"door", b"d\x81or"))
    with pytest.raises(CorpusError, match=r"a\.conllu, line 7: undecodable .* --encoding"):
        frames(path, encoding="cp1252", strict=True)
    for name in "klingon", "zip":
        with pytest.raises(VerbclassesError, match="is no text encoding"):
            frames(path, encoding=name)


def test_a_treebank_of_another_language_is_refused(write):
    german = "Der/DT/2/det Hund/NN/3/nsubj hat/VBZ/0/root das/DT/3/obj nicht/RB/3/advmod"
    with pytest.raises(CorpusError, match=r"a\.conllu is not English; it looks like German"):
        frames(write("a.conllu", conllu(german)))
    # An English text may open with a long quotation.
    assert frames(write("b.conllu", conllu(german) * 60 + OPEN * 200))[-1] == OPEN_TOKEN


@pytest.mark.parametrize("name", ["absent.conllu", "*.conllu", "."])
def test_an_input_that_matches_nothing(tmp_path, name):
    with pytest.raises(CorpusError, match="matches no files"):
        frames(tmp_path / name)


def test_a_broken_link_is_not_passed_over(write, tmp_path):
    write("a.conllu", OPEN)
    (tmp_path / "b.conllu").symlink_to(tmp_path / "gone")
    with pytest.raises(CorpusError, match=r"cannot read .*b\.conllu"):
        frames(tmp_path)


def test_the_ud_validators_files(shared):
    for path in (shared / "samples/ud-validator/valid").iterdir():
        assert read_file(path)[1].skipped == []
    for path in (shared / "samples/ud-validator/invalid-level1").iterdir():
        with suppress(CorpusError):
            assert read_file(path, 50) == read_file(path)
