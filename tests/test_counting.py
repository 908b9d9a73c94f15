"""The Beam pipeline, and the tables that it publishes."""

import gzip
import json
import random
from collections import Counter
from pathlib import Path

import fastavro
import pytest

import verbclasses
from tests.folders import counts, snapshot, stored, visible
from tests.frame_examples import DOCUMENTED, FURTHER
from tests.parses import LEAVE, OPEN, TORN, conllu, transitive
from tests.toy import as_dict, plain_rows
from verbclasses import CorpusError, TablesError, VerbclassesError
from verbclasses.core.files import open_local
from verbclasses.core.reading import Reading
from verbclasses.core.schemas import LAYOUTS
from verbclasses.pipeline import inputs
from verbclasses.transforms import count

NOUNS = "dog bank coffee spring table xyzzy he it light crane"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    pick = random.Random(0).choice
    nouns = NOUNS.split()
    made_up = [transitive(pick(nouns), f"verb{pick(range(40))}", pick(nouns)) for _ in range(600)]
    ud, spacy = (conllu(*(example[at] for example in DOCUMENTED + FURTHER)) for at in (1, 2))
    (folder / "a.conllu").write_text(conllu(*made_up[:300]) + TORN + ud)
    (folder / "b.conllu.gz").write_bytes(gzip.compress(conllu(*made_up[300:]).encode()))
    (folder / "c.conllu").write_text(spacy)
    (folder / "d.conllu").write_text("")
    return folder


@pytest.fixture(scope="module")
def tables(corpus, tmp_path_factory):
    return verbclasses.count(corpus, tmp_path_factory.mktemp("tables"))


@pytest.mark.parametrize(("workers", "block_bytes"), [(1, 1500), (2, 5000), (3, None)])
def test_tables_are_identical_for_any_workers_blocks_and_order(
    corpus, tables, tmp_path, workers, block_bytes
):
    files = sorted(corpus.iterdir(), reverse=True)
    other = verbclasses.count(files, tmp_path, workers=workers, block_bytes=block_bytes)
    assert stored(other) == stored(tables)
    for field in "totals", "inputs", "skipped", "files":
        assert getattr(other.manifest, field) == getattr(tables.manifest, field)


def test_counts_equal_a_plain_tally_of_the_frame_tokens(corpus, tables):
    frames, nouns = Counter(), Counter()
    for token in verbclasses.frames(corpus):
        verb, *slots = (item for item in token.split() if item[0] != "+")
        slots = [slot.replace("pp*", "pp.", 1).partition("*")[::2] for slot in slots]
        frame = ":".join(label for label, _ in slots)
        frames[f"{verb} {frame}"] += 1
        for at, (label, head) in enumerate(slots):
            if head and label.startswith(("subj", "obj", "pp.")):
                name = "obj2" if (at, label) == (2, "obj") else label
                nouns[f"{verb} {frame} {name} {head}"] += 1
    assert as_dict(tables.read("verb-frames")) == frames
    assert as_dict(tables.read("slot-nouns")) == nouns


def test_modifiers_are_counted_beside_the_marks(write, tmp_path):
    tokens = "pick subj obj*it part*up adv*then +passive\npaint subj ap*red adv\npick subj part*up"
    tables = verbclasses.count(write("a.frames", tokens), tmp_path / "out")
    assert as_dict(tables.read("verb-features")) == {
        "paint ap red": 1,
        "pick adv then": 1,
        "pick part up": 2,
        "pick voice passive": 1,
    }


def test_printed_frame_tokens_count_to_the_same_tables(corpus, tables, write, tmp_path):
    printed = write("tokens.txt", "\n".join(verbclasses.frames(corpus, all_marks=True)))
    assert stored(verbclasses.count(printed, tmp_path / "out", block_bytes=9000)) == counts(tables)


def test_the_manifest_and_beams_metrics_agree(corpus, tmp_path):
    seen = []
    manifest = verbclasses.count(corpus, tmp_path, workers=2, progress=seen.append).manifest
    examples = len(DOCUMENTED + FURTHER)
    assert [
        (Path(entry.path).name, entry.format, entry.records, entry.skipped)
        for entry in manifest.inputs
    ] == [
        ("a.conllu", "conllu-ud", 300 + examples, 1),
        ("b.conllu.gz", "conllu-ud", 300, 0),
        ("c.conllu", "conllu-spacy", examples, 0),
        ("d.conllu", "empty", 0, 0),
    ]
    assert [(entry.line, entry.reason) for entry in manifest.skipped] == [
        (1203, "9 columns, expected 10")
    ]
    assert manifest.totals.sentences == 600 + 2 * examples
    last = max(seen, key=lambda progress: sum(progress.counters.values()))
    assert vars(manifest.totals).items() <= last.counters.items()
    assert last.read == 1


def test_plain_fastavro_reads_the_tables(sample_tables, lexicon_tables):
    for name in LAYOUTS:
        tables = lexicon_tables if name == "examples" else sample_tables
        path = max(Path(tables.run_folder).glob(f"{name}-*"), key=lambda path: path.stat().st_size)
        with path.open("rb") as file:
            schema = fastavro.reader(file).writer_schema
            file.seek(0)
            rows = plain_rows(file)
        assert schema["name"].startswith("verbclasses.v3.")
        assert all(part["doc"] for part in [schema, *schema["fields"]])

        key = rows[len(rows) // 2][0]
        read = tables.read(name, [key, "xyzzy"]).to_pylist()
        assert [tuple(row.values()) for row in read] == [
            row for row in (sorted(rows) if name == "examples" else rows) if row[0] == key
        ]


def test_one_verb_is_read_from_one_file(tables):
    opened = []
    watched = verbclasses.Tables(
        tables.folder, lambda path: opened.append(path) or open_local(path)
    )
    assert as_dict(watched.read("verb-frames", ["handle"])) == {"handle subj:obj:pp.during": 2}
    assert len(opened) == 2  # with the manifest


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "b.conllu.gz",
            gzip.compress(OPEN.encode() * 9000)[:-9],
            r"^\S+gz is a truncated .*reached$",
        ),
        ("b.conllu", OPEN + TORN * 6, "6 of the 7 sentences"),
    ],
    ids=["truncated", "malformed"],
)
def test_a_failed_run_leaves_things_as_they_were(write, tmp_path, workers, name, content, message):
    good, bad, output = write("a.conllu", OPEN), write(name, content), tmp_path / "out [1]"
    verbclasses.count(good, output)
    before = snapshot(output)
    with pytest.raises(CorpusError, match=message):
        verbclasses.count([good, bad], output, workers=workers)
    after = snapshot(output)
    # Only a file that was read to its end has counts to keep.
    kept = [path.suffix for path in after.keys() - before.keys()]
    assert sorted(kept) == ([] if name.endswith(".gz") else ["", ".counts", ".plan"])
    assert before.items() <= after.items()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"\xff\xfe", {}, "is UTF-16"),
        (OPEN, {"beam_options": ["--runer=FlinkRunner"]}, "no such option: --runer"),
        (OPEN, {"beam_options": ["--runner=Nonesuch"]}, "Unexpected pipeline runner: Nonesuch"),
        (OPEN, {"beam_options": ["--direct_num_workers=x"]}, "invalid int value"),
        (OPEN, {"beam_options": ["--runner"]}, "--runner needs a value"),
        (OPEN, {"beam_options": ["--runner", ""]}, "--runner needs a value"),
    ],
)
def test_a_failed_first_run_leaves_nothing(write, tmp_path, content, options, message):
    with pytest.raises(VerbclassesError, match=message):
        verbclasses.count(write("a.conllu", content), tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (conllu("Hello/UH/0/root"), {}, "no main verbs"),
        (OPEN + TORN, {"strict": True}, r"line 8: 9 columns, expected 10 \(--strict"),
    ],
)
def test_refused_counts_are_kept_but_never_published(write, tmp_path, content, options, message):
    for _ in range(2):
        with pytest.raises(CorpusError, match=message):
            verbclasses.count(write("a.conllu", content), tmp_path / "out", **options)
        assert [path.name for path in (tmp_path / "out").iterdir()] == [".verbclasses"]


def test_verbs_with_no_heads_give_empty_tables(write, tmp_path):
    tables = verbclasses.count(write("a.frames", "rain subj\nsnow subj\n"), tmp_path / "out")
    assert len(verbclasses.export(tables, "preferences")) == 0
    for method in "iterative", "latent":
        assert verbclasses.cluster(tables, method=method, features="preferences").left_out == []


def test_a_rerun_keeps_the_last_run_and_other_peoples_files(write, tmp_path):
    notes = write("out/notes.txt", "mine")
    runs = [verbclasses.count(write("a.conllu", LEAVE * n), notes.parent) for n in (1, 2, 3)]
    assert [as_dict(run.read("verb-frames")) for run in runs[1:]] == [
        {"leave subj": 2},
        {"leave subj": 3},
    ]
    kept = {"notes.txt", "manifest.json", "run-summary.json"}
    assert visible(notes.parent) == kept | {run.manifest.folder for run in runs[1:]}


def test_someone_elses_manifest_is_not_replaced(write):
    theirs = write("out/manifest.json", '{"name": "my app"}')
    with pytest.raises(TablesError, match="not written by verbclasses"):
        verbclasses.count(write("a.conllu", OPEN), theirs.parent)
    assert snapshot(theirs.parent) == {theirs: b'{"name": "my app"}'}


def test_unusable_tables_are_named(write, tmp_path):
    with pytest.raises(TablesError, match="holds no tables"):
        verbclasses.open_tables(tmp_path)
    with pytest.raises(TablesError, match="nonesuch://x holds no tables"):
        verbclasses.open_tables("nonesuch://x")
    tables = verbclasses.count(write("a.conllu", OPEN), tmp_path)
    [file] = tmp_path.glob("*/verb-frames-*")
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(TablesError, match=f"{file.name} is damaged"):
        tables.read("verb-frames")
    file.unlink()
    with pytest.raises(TablesError, match=f"missing or unreadable: .*{file.name}"):
        tables.read("verb-frames")
    fields = json.loads((tmp_path / "manifest.json").read_text())
    write("manifest.json", json.dumps(fields | {"format_version": 99}))
    with pytest.raises(TablesError, match="format version 99, which is newer"):
        verbclasses.open_tables(tmp_path)


def test_a_huge_corpus_gets_more_files_with_the_same_rows(corpus, tables, tmp_path, monkeypatch):
    size = inputs.find_corpus([str(corpus)], Reading()).estimated_bytes
    monkeypatch.setattr(inputs, "_SHARD_BYTES", size // 300)
    spread = verbclasses.count(corpus, tmp_path)
    assert spread.manifest.settings.shards == 512
    assert max(file.shard for file in spread.manifest.files) > 256
    for name in LAYOUTS:
        assert as_dict(spread.read(name)) == as_dict(tables.read(name))
    assert as_dict(spread.read("verb-frames", ["handle"])) == {"handle subj:obj:pp.during": 2}


def test_sums_that_spill_over_batches_are_the_same(corpus, tables, tmp_path, monkeypatch):
    monkeypatch.setattr(count, "_BATCH_ROWS", 50)
    monkeypatch.setattr(count, "_UNMERGED_ROWS", 5)
    assert stored(verbclasses.count(corpus, tmp_path, block_bytes=3000)) == stored(tables)


def test_the_command_lines_forked_workers_give_the_same_tables(cli, corpus, tables, tmp_path):
    cli("count", corpus, "--output", tmp_path, "--workers", 2, "--block-bytes", 5000)
    assert stored(verbclasses.open_tables(tmp_path)) == stored(tables)


def test_a_verb_needs_a_letter_of_any_script(write):
    corpus = conllu(*(transitive("dog", verb, "bone") for verb in ("食", "42", "eat")))
    tokens = verbclasses.frames(write("a.conllu", corpus))
    assert [token.split()[0] for token in tokens] == ["食", "eat"]
