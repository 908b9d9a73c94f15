import csv
import gzip
import io
import zipfile

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbclasses
from tests.folders import assert_same, snapshot, stored
from tests.parses import LEAVE, OPEN, TORN, conllu, transitive
from tests.toy import plain_rows
from verbclasses.core.examples import choose
from verbclasses.core.schemas import EXAMPLES

SHUT = "The/DT/2/det wind/NN/3/nsubj shut/VBD/0/root the/DT/5/det door/NN/3/obj ././3/punct"
WAS_SHUT = "It/PRP/3/nsubj:pass was:be/VBD/3/aux:pass shut/VBN/0/root ././3/punct"


def named(name, sentence):
    return f"# sent_id = {name}\n{sentence}"


def long_sentence(before, after):
    """ "cats chase mice", among so many other tokens."""
    verb = before + 2
    words = [f"b{at}/UH/{verb}/discourse" for at in range(before)]
    words += [f"cats/NN/{verb}/nsubj", "chase/VBP/0/root", f"mice/NN/{verb}/obj"]
    return conllu(" ".join(words + [f"a{at}/UH/{verb}/discourse" for at in range(after)]))


def examples(tables, *columns):
    table = verbclasses.export(tables, "examples").select(columns)
    return [tuple(row.values()) for row in table.to_pylist()]


def test_each_frame_has_its_sentence_file_and_id(write, tmp_path):
    one = write("c/a.conllu", named("s-1", OPEN) + TORN + LEAVE)
    other = write("c/b.conllu.gz", gzip.compress(f"#sent_id=7\n{conllu(SHUT)}".encode()))
    tables = verbclasses.count(tmp_path / "c", tmp_path / "out")
    assert examples(tables, "verb", "frame", "text", "file", "sentence") == [
        ("leave", "subj", "He left", str(one), "line 12"),
        ("open", "subj:obj", "She opened the door", str(one), "s-1"),
        ("shut", "subj:obj", "The wind shut the door.", str(other), "7"),
    ]
    files = stored(tables)
    rows = [plain_rows(io.BytesIO(files[name])) for name in files if name.startswith("examples")]
    [(*shut, _)] = [row for found in rows for row in found if row[0] == "shut"]
    digest = tables.manifest.inputs[1].digest[:16]
    assert shut == ["shut", "subj:obj", "The wind\t shut\t the door.", digest, "7"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (long_sentence(0, 17), "cats chase mice " + " ".join(f"a{at}" for at in range(17))),
        (long_sentence(9, 9), "… b6 b7 b8 cats chase mice a0 a1 a2 …"),
        (long_sentence(4, 30), "b0 b1 b2 b3 cats chase mice a0 a1 a2 …"),
        (long_sentence(30, 0), "… b27 b28 b29 cats chase mice"),
        (
            long_sentence(9, 9).replace("a1\ta1\tINTJ\tUH", ";\t;\tPUNCT\t:"),
            "… b6 b7 b8 cats chase mice a0 …",
        ),
        (
            conllu(
                "(/-LRB-/5/punct I/PRP/5/nsubj do/VBP/5/aux n't:not/RB/5/advmod "
                "go/VB/0/root )/-RRB-/5/punct"
            ),
            "(I don't go)",
        ),
        (
            conllu("\"/``/2/punct Go/VB/0/root \"/''/2/punct").replace("_\n", "SpaceAfter=No\n"),
            '"Go"',
        ),
        (conllu(transitive("x" * 500, "ate", "it")), "x" * 60 + " ate it"),
        ("(ROOT (S (`` ``) (NP (PRP We)) (VP (VBD won)) (. .) ('' '')))", "“We won.”"),
    ],
)
def test_a_sentence_is_spaced_and_if_long_cut(write, tmp_path, text, expected):
    assert examples(verbclasses.count(write("a", text), tmp_path / "out"), "text") == [(expected,)]


def test_an_overlong_id_is_cut(write, tmp_path):
    tables = verbclasses.count(write("a.conllu", named("é" * 900, OPEN)), tmp_path / "out")
    assert examples(tables, "sentence") == [("é" * 200,)]


def test_plain_whole_active_sentences_come_first(write, tmp_path):
    odd = SHUT.replace("wind/", "X-99/")
    fragment = "shut/VB/0/root it/PRP/1/obj"
    others = [SHUT.replace("The/", "the/").replace(" ././3/punct", "")]
    long = long_sentence(9, 9).replace("chase", "shut")
    text = long + conllu(WAS_SHUT, fragment, odd, *others, SHUT, SHUT)
    assert examples(
        verbclasses.count(write("a.conllu", text), tmp_path / "out"), "voice", "text"
    ) == [
        ("active", "The wind shut the door."),
        ("active", "The X-99 shut the door."),
        ("active", "the wind shut the door"),
        ("passive", "It was shut."),
    ]


ROWS = st.tuples(
    *(st.sampled_from(letters) for letters in ("vw", "fg", "st", "AB", "12")),
    st.builds(lambda kind, rest: kind * 65536 + rest, st.integers(0, 3), st.integers(0, 4)),
)


def as_table(rows):
    types = [pa.dictionary(pa.int32(), pa.string())] * 2 + [pa.string()]
    types += [types[0], pa.string(), pa.int64()]
    columns = [pa.array([row[at] for row in rows], kind) for at, kind in enumerate(types)]
    return pa.table(columns, EXAMPLES.columns)


@given(st.lists(st.lists(ROWS, min_size=1, max_size=30), min_size=1, max_size=4))
def test_choosing_in_parts_gives_what_the_rule_gives_for_all(parts):
    expected = []
    rows = sorted({row for part in parts for row in part}, key=lambda r: (r[5], r[3], r[4], r[2]))
    for pair in sorted({row[:2] for row in rows}):
        by_rank = {}
        for row in rows:
            if row[:2] == pair:
                by_rank.setdefault(row[5], row)
        ranked = list(by_rank.values())
        active, passive = ([r for r in ranked if r[5] // 65536 == kind] for kind in (0, 1))
        expected += active[:3] + passive[:1] or ranked[:1]
    chosen = choose([choose([as_table(part)]) for part in reversed(parts)])
    assert [tuple(row.values()) for row in chosen.to_pylist()] == expected


def test_lines_and_choice_do_not_depend_on_blocks_reruns_or_names(write, tmp_path):
    sentences = [conllu(transitive("man", f"v{at % 20}x", "n" * (at % 7 + 1))) for at in range(60)]
    write("c/a.conllu", "".join(sentences[:40]))
    verbclasses.count(tmp_path / "c", tmp_path / "out", block_bytes=300)
    write("c/b.conllu.gz", gzip.compress("".join(sentences[40:]).encode()))
    verbclasses.count(tmp_path / "c", tmp_path / "out", block_bytes=300)
    (tmp_path / "c/a.conllu").rename(tmp_path / "c/z.conllu")
    tables = verbclasses.count(tmp_path / "c", tmp_path / "out", block_bytes=300)
    assert_same(tables, verbclasses.count(tmp_path / "c", tmp_path / "fresh"))
    found = examples(tables, "text", "file", "sentence")
    assert len(found) > 40
    for text, file, sentence in found:
        line = int(sentence.removeprefix("line "))
        at = (line - 1) // 4 + 40 * file.endswith("b.conllu.gz")
        assert (line % 4, text) == (1, f"man v{at % 20}x {'n' * (at % 7 + 1)}")


def test_windows_line_ends_give_the_same_examples(write, tmp_path):
    text = named("a", OPEN) + conllu(SHUT).replace(
        "the\tDET\tDT\t_\t5\tdet\t_\t_", "the\tDET\tDT\t_\t5\tdet\t_\tSpaceAfter=No"
    )
    tables = verbclasses.count(
        write("a.conllu", "\ufeff" + text.replace("\n", "\r\n")), tmp_path / "out"
    )
    assert examples(tables, "text", "sentence") == [
        ("She opened the door", "a"),
        ("The wind shut thedoor.", "line 7"),
    ]


def holds(folder, word):
    """Whether any file has the word, plainly or in one of the ways that we compress."""
    found = []
    for path, data in snapshot(folder).items():
        if data and path.suffix == ".avro":
            data = str(plain_rows(io.BytesIO(data))).encode()
        elif data and path.suffix in (".counts", ".parses"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = [archive.read(name) for name in archive.namelist()]
            tables = [pa.ipc.open_stream(m).read_all() for m in members if m.startswith(b"\xff")]
            data = str([members, [table.to_pylist() for table in tables]]).encode()
        found += [path.suffix] * bool(data and word.encode() in data)
    return sorted(set(found))


def test_no_examples_leaves_no_text_even_from_earlier_runs(write, tmp_path, cli):
    corpus, output = (
        write("a.conllu", conllu(SHUT.replace("the/", "yonder/")) * 6),
        tmp_path / "out",
    )
    counts = verbclasses.run(corpus, output).tables.verb_frames
    assert holds(output, "yonder") == [".avro", ".counts", ".html"]
    cli("count", corpus, "--output", output, "--no-examples")
    assert holds(output, "yonder") == []
    tables = verbclasses.run(corpus, output, examples=False).tables
    assert (holds(output, "yonder"), tables.verb_frames) == ([], counts)
    assert (output / "report.html").exists()
    assert verbclasses.profile(tables, "shut").frames[0].examples == []


def test_text_is_cited_by_line_and_kept_only_with_examples(write, tmp_path, model):
    corpus = write(
        "a.txt", "A title\n\nThe wind shut the door. Then the\nclever cat opened a window.\n"
    )
    tables = verbclasses.count(corpus, tmp_path / "out")
    assert examples(tables, "text", "sentence") == [
        ("Then the clever cat opened a window.", "line 3"),
        ("The wind shut the door.", "line 3"),
    ]
    assert holds(tmp_path / "out", "clever") == [".avro", ".counts", ".parses"]
    verbclasses.count(corpus, tmp_path / "out", examples=False)
    assert holds(tmp_path / "out", "clever") == []


def test_a_merge_has_the_examples_of_the_sets_that_have_any(write, tmp_path):
    free = verbclasses.count(write("a.conllu", OPEN), tmp_path / "free")
    barred = verbclasses.count(write("b.conllu", LEAVE), tmp_path / "barred", examples=False)
    merged = verbclasses.merge([barred, free], tmp_path / "both")
    assert examples(merged, "text", "file") == [("She opened the door", str(tmp_path / "a.conllu"))]


def test_the_table_of_tokens_has_their_sources(write, cli):
    vertical = '<s id="v9">\n1\tWe\twe\tPRP\t2\tnsubj\n2\twon\twin\tVBD\t0\troot\n</s>\n'
    quoted = conllu('=1+1/NN/2/nsubj said:say/VBD/0/root "/``/2/punct \x1b[2J/NN/2/obj')
    files = [
        write("a.conllu", named("s1", conllu(WAS_SHUT)) + TORN + quoted),
        write("b.frames", "\neat subj*he\nbad\nrun subj +passive\n"),
    ]
    printed = cli("frames", *files, "--table").stdout
    header, *rows = csv.reader(io.StringIO(printed), delimiter="\t")
    assert header == ["file", "sentence", "word", "verb", "frame", "voice", "token", "text"]
    assert [row[0] for row in rows] == [str(files[at]) for at in (0, 0, 1, 1)]
    assert [row[1:6] + row[7:] for row in rows] == [
        ["s1", "3", "shut", "subj:obj", "passive", "It was shut."],
        ["line 12", "2", "say", "subj:obj", "active", '%3D1+1 said " %1B[2J'],
        ["line 2", "", "eat", "subj", "active", ""],
        ["line 4", "", "run", "subj", "passive", ""],
    ]
    assert [row[6] for row in rows] == cli("frames", *files).stdout.splitlines()
    columns = "id,form,lemma,xpos,head,deprel"
    [table] = verbclasses.tokens(write("c.vrt", vertical), columns=columns)
    assert (table["sentence"].to_pylist(), table["text"].to_pylist()) == (["v9"], ["We won"])


def test_the_table_of_tokens_counts_lines_across_blocks(write, monkeypatch):
    monkeypatch.setattr("verbclasses.pipeline.listing.BLOCK_BYTES", 100)
    files = [write(name, LEAVE * 9) for name in ("a.conllu", "b.conllu")]
    tables = list(verbclasses.tokens(files))
    assert len(tables) > 4
    lines = [line for table in tables for line in table["sentence"].to_pylist()]
    assert lines == [f"line {3 * at + 1}" for at in range(9)] * 2
