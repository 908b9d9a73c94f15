"""A rerun reads only what has changed, and gives what a fresh run would."""

import gzip
import json
import os
import random
import shutil

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import verbclasses
from tests import toy
from tests.folders import assert_same, snapshot, summary
from tests.parses import LEAVE, OPEN, TORN, conllu, transitive
from verbclasses import CorpusError
from verbclasses.transforms import read, release
from verbclasses.transforms.readers.raw.parser import Parser

NAMES = "a.conllu", "b.conllu", "c.conllu.gz", "sub/a.conllu", "sub/d.conll"


def sentences(seed, number):
    """The same number always takes the same bytes."""
    pick, nouns = random.Random(seed).choice, ["dog", "tea", "cat", "map"]
    return conllu(
        *(transitive(pick(nouns), pick(["eat", "see"]), pick(nouns)) for _ in range(number))
    )


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode()
    )


def overwrite_unseen(path, text):
    """With the size and the modification time that it had."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def apply(edit, corpus):
    kind, name, other, seed, number = edit
    path, target = corpus / name, corpus / other
    is_plain = path.exists() and path.suffix != ".gz"
    can_move = path.exists() and path != target and (path.suffix == ".gz") == other.endswith("gz")
    if kind == "delete":
        path.unlink(missing_ok=True)
    elif kind == "append" and is_plain:
        path.write_text(path.read_text() + sentences(seed, 2))
    elif kind == "disguise" and is_plain:
        overwrite_unseen(path, path.read_text().replace("eat", "dig", 2))
    elif kind in ("rename", "copy") and can_move:
        target.parent.mkdir(exist_ok=True)
        (os.rename if kind == "rename" else shutil.copy)(path, target)
    else:
        save(path, sentences(seed, number) + TORN * (seed == 0))


EDITS = st.tuples(
    st.sampled_from(["rename", "disguise", "delete", "write", "append", "copy"]),
    *[st.sampled_from(NAMES)] * 2,
    st.integers(0, 2),
    st.sampled_from([3, 1, 40, 0]),
)
OPTIONS = st.sampled_from(
    [{}] * 4 + [{"block_bytes": 700}, {"pps": "arguments"}, {"cut": "lexicographer"}]
)
MISHAPS = st.sampled_from([None] * 4 + ["failure", "lost counts", "lost plans", "damaged tables"])


# Shrinking a history would take minutes.
@settings(max_examples=int(os.environ.get("HISTORIES", 10)), phases=[Phase.generate])
@given(st.lists(st.tuples(st.lists(EDITS, max_size=3), OPTIONS, MISHAPS), min_size=3, max_size=4))
def test_any_history_ends_as_a_fresh_run_would(tmp_path_factory, history):
    root = tmp_path_factory.mktemp("history")
    corpus, output = root / "corpus", root / "out"
    save(corpus / "always.conllu", OPEN)
    for seed, name in enumerate(NAMES[:4]):
        save(corpus / name, sentences(seed, 40 if seed % 2 else 3))
    verbclasses.count(corpus, output, block_bytes=2000)
    for step, (edits, options, mishap) in enumerate(history):
        options = {"block_bytes": 2000, "replace_corpus": True} | options
        for edit in edits:
            apply(edit, corpus)
        if mishap == "failure":
            save(root / "bad.conllu", TORN * 9)
            with pytest.raises(CorpusError, match="malformed"):
                verbclasses.count([corpus, root / "bad.conllu"], output, **options)
        victims = {"lost counts": "*.counts", "lost plans": "*.plan", "damaged tables": "*.avro"}
        for path in sorted(output.rglob(victims.get(mishap, "none")))[::2]:
            path.write_bytes(path.read_bytes()[:-9])
        fresh = verbclasses.count(corpus, root / f"fresh-{step}", **options)
        assert_same(verbclasses.count(corpus, output, **options), fresh)


@pytest.fixture
def corpus(tmp_path):
    """In blocks of 2,000 bytes: a large file, a compressed one, and a batch of two."""
    for seed, (name, number) in enumerate(zip(NAMES, [40, 30, 30, 1, 2], strict=True)):
        save(tmp_path / "corpus" / name, sentences(seed, number))
    return tmp_path / "corpus"


@pytest.fixture
def recount(corpus, tmp_path, monkeypatch):
    """Counts again, and gives the files that were really read."""
    opened = set()

    def watched(parts, *arguments, read_blocks=read.read_blocks):
        opened.update(os.path.relpath(part.path, corpus) for part in parts)
        return read_blocks(parts, *arguments)

    def recount(**options):
        opened.clear()
        verbclasses.count(corpus, tmp_path / "out", **{"block_bytes": 2000} | options)
        assert summary(tmp_path / "out")["files"]["counted"] == len(opened)
        return set(opened)

    monkeypatch.setattr(read, "read_blocks", watched)
    assert recount() == set(NAMES)
    return recount


def test_only_what_changed_is_read(corpus, recount, tmp_path):
    def changes():
        return {name: n for name, n in summary(tmp_path / "out")["files"].items() if n}

    before = (tmp_path / "out/manifest.json").read_bytes()
    os.utime(corpus / "a.conllu")
    assert recount() == recount(block_bytes=999) == set()
    assert summary(tmp_path / "out")["status"] == "unchanged"
    assert (tmp_path / "out/manifest.json").read_bytes() == before

    save(corpus / "new.conllu", LEAVE)
    assert recount() == {"new.conllu"}
    assert changes() == {"total": 6, "added": 1, "counted": 1}

    (corpus / "a.conllu").rename(corpus / "z.conllu")
    (corpus / "sub").rename(corpus / "moved")
    assert recount() == set()
    assert changes() == {"total": 6, "renamed": 3}

    overwrite_unseen(corpus / "b.conllu", sentences(9, 30))
    assert recount() == {"b.conllu"}
    assert changes() == {"total": 6, "changed": 1, "counted": 1}

    (corpus / "c.conllu.gz").unlink()
    assert recount() == set()
    assert changes() == {"total": 5, "removed": 1}

    (corpus / "moved/a.conllu").unlink()
    assert recount() == {"moved/d.conll"}  # they were one batch


def test_only_settings_that_change_counts_cause_a_recount(recount, write, tmp_path, monkeypatch):
    other = {"wordnet": toy.write_wordnet(tmp_path / "wordnet"), "cut": write("cut.tsv", toy.CUT)}
    assert recount(cut="lexicographer") == recount(strict=True) == recount(**other) == set()
    assert_same(
        verbclasses.open_tables(tmp_path / "out"),
        verbclasses.count(tmp_path / "corpus", tmp_path / "fresh", **other),
    )
    assert recount(passives="keep") == recount(encoding="latin-1") == set(NAMES)
    assert recount(passives="keep") == set()
    monkeypatch.setattr(release, "FRAME_RULES_VERSION", 99)
    release.versions.cache_clear()
    try:
        assert recount(passives="keep") == set(NAMES)
    finally:
        release.versions.cache_clear()


def test_strict_judges_files_that_are_not_read_again(corpus, recount):
    save(corpus / "torn.conllu", OPEN + TORN)
    recount()
    (corpus / "torn.conllu").rename(corpus / "renamed.conllu")
    with pytest.raises(CorpusError, match=r"renamed\.conllu, line 8"):
        recount(strict=True)


def test_a_failed_run_is_resumed(corpus, recount):
    save(corpus / "new.conllu", sentences(7, 50))
    save(corpus / "torn.conllu", TORN * 60)
    for _ in range(5):
        with pytest.raises(CorpusError, match="malformed"):
            recount()
    save(corpus / "torn.conllu", OPEN)
    assert recount() == {"torn.conllu"}


def test_storage_is_bounded_by_the_last_runs(corpus, recount, tmp_path):
    def size():
        return len(snapshot(tmp_path / "out"))

    sizes = []
    for seed in range(6):
        save(corpus / "b.conllu", sentences(10 + seed, 30))
        recount()
        sizes.append(size())
    assert len(set(sizes)) == 1
    failed = []
    for seed in range(6):
        save(corpus / "b.conllu", sentences(20 + seed, 30) + TORN)
        with pytest.raises(CorpusError):
            recount(strict=True)
        failed.append(size())
    assert failed[0] < failed[3] == failed[5]
    save(corpus / "b.conllu", sentences(15, 30))
    assert (recount(), size()) == (set(), sizes[0])


@pytest.mark.parametrize("content", ["", "\n\n", "# a comment\n"])
def test_a_file_that_has_become_empty_fails_the_run(corpus, recount, tmp_path, content):
    before = verbclasses.open_tables(tmp_path / "out").manifest
    save(corpus / "a.conllu", content)
    with pytest.raises(CorpusError, match=r"a\.conllu has become empty; it had 40 records"):
        recount()
    assert verbclasses.open_tables(tmp_path / "out").manifest == before
    recount(allow_emptied=True)
    recount()
    assert summary(tmp_path / "out")["totals"]["sentences"] == 63


def test_an_input_that_is_gone_fails_the_run(corpus, recount, tmp_path):
    before = snapshot(tmp_path / "out")
    (corpus / "a.conllu").unlink()
    (corpus / "a.conllu").symlink_to(tmp_path / "unmounted/a.conllu")
    with pytest.raises(CorpusError, match=r"cannot read \S+a\.conllu: No such file"):
        recount()
    shutil.rmtree(corpus)
    corpus.mkdir()
    with pytest.raises(CorpusError, match="matches no files"):
        recount()
    assert snapshot(tmp_path / "out") == before


@pytest.mark.parametrize("name", ["new.conllu", "new.conllu.gz"])
def test_counts_of_a_file_that_changes_during_the_run_are_not_kept(
    corpus, recount, tmp_path, monkeypatch, name
):
    def meddling(parts, *arguments, read_blocks=read.read_blocks):
        if name.endswith("gz"):
            os.truncate(corpus / name, 30)
        else:
            overwrite_unseen(corpus / name, sentences(8, 5))
        return read_blocks(parts, *arguments)

    save(corpus / name, sentences(7, 5))
    with monkeypatch.context() as patch:
        patch.setattr(read, "read_blocks", meddling)
        with pytest.raises(CorpusError, match=f"{name} changed during the run"):
            recount()
    save(corpus / name, sentences(7, 5))
    assert recount() == {name}
    assert_same(
        verbclasses.open_tables(tmp_path / "out"), verbclasses.count(corpus, tmp_path / "fresh")
    )


@pytest.fixture
def reparse(model, tmp_path, monkeypatch):
    """Counts again, and gives the passages that reached the parser."""
    parsed = []

    def watched(self, passages, parse=Parser.parse):
        parsed.extend(passage.text for passage in passages)
        return parse(self, passages)

    def reparse(**options):
        parsed.clear()
        verbclasses.count(tmp_path / "texts", tmp_path / "out", **{"block_bytes": 99_999} | options)
        return sorted(parsed)

    monkeypatch.setattr(Parser, "parse", watched)
    return reparse


def test_no_passage_is_parsed_twice(reparse, write, tmp_path):
    lines = [f"The door was opened by {n} people." for n in range(120)]
    story = write("texts/story.txt", "\n".join(lines))
    write("texts/a.txt", "He left.")
    write("texts/b.txt", "They sang.")
    assert len(reparse()) == 122
    assert (
        reparse() == reparse(passives="keep") == reparse(pps="arguments", block_bytes=70_000) == []
    )

    story = story.rename(story.with_name("tale.txt"))
    (tmp_path / "texts/a.txt").unlink()
    assert reparse() == []

    opening = [f"She ate {n} apples." for n in range(100)]
    story.write_text("\n".join([*opening, *lines]))
    assert reparse() == sorted(opening)
    story.write_text("\n".join([*opening, *lines[:60], "We slept.", *lines[61:], "You won."]))
    assert reparse() == ["We slept.", "You won."]
    assert_same(
        verbclasses.open_tables(tmp_path / "out"),
        verbclasses.count(tmp_path / "texts", tmp_path / "fresh"),
    )


def test_parses_follow_their_text_to_other_files(reparse, write, tmp_path):
    lines = [f"The door was opened by {n} people." for n in range(120)]
    today = write("texts/today.txt", "\n".join(lines[:100]))
    assert len(reparse()) == 100
    # As a log is rotated.
    today.rename(today.with_name("monday.txt")).write_text("\n".join(lines))
    today.write_text("He left.")
    assert reparse() == sorted(["He left.", *lines[100:]])

    shutil.copy(today.with_name("monday.txt"), today.with_name("copy.txt"))
    today.unlink()
    assert reparse() == []

    for path in today.parent.iterdir():
        path.unlink()
    random.Random(0).shuffle(lines)
    for part in range(3):
        write(f"texts/{part}.txt", "\n".join(lines[part::3]))
    assert reparse(replace_corpus=True) == []  # with the copy, half of the corpus is gone
    for path in (tmp_path / "out").rglob("*.counts"):
        path.unlink()
    (tmp_path / "texts/0.txt").unlink()
    assert reparse() == []
    assert_same(
        verbclasses.open_tables(tmp_path / "out"),
        verbclasses.count(tmp_path / "texts", tmp_path / "fresh"),
    )


def test_a_longer_verb_list_or_log_parses_only_the_rest(reparse, write, tmp_path):
    def log(*texts):
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        write("texts/log.jsonl.gz", gzip.compress(lines.encode()))

    log("He left.", "They sang.")
    assert reparse(parse_only=["sing"]) == ["They sang."]
    assert reparse() == ["He left."]
    log("He left.", "They sang.", "We slept.")
    assert reparse() == ["We slept."]
    for path in (tmp_path / "out").rglob("*.parses"):
        path.write_bytes(path.read_bytes()[:60] + b"\0" + path.read_bytes()[61:])
    assert len(reparse(passives="keep")) == 3


def test_a_retrained_model_parses_again(model, reparse, write, tmp_path):
    import spacy

    write("texts/a.txt", "He left.")
    nlp = spacy.load(model, exclude=["ner"])
    nlp.to_disk(tmp_path / "first")
    shutil.copytree(tmp_path / "first", tmp_path / "copy")
    nlp.get_pipe("attribute_ruler").add([[{"ORTH": "left"}]], {"LEMMA": "quit"})
    nlp.to_disk(tmp_path / "second")
    assert reparse(model=tmp_path / "first") == ["He left."]
    assert reparse(model=tmp_path / "copy") == []
    assert reparse(model=tmp_path / "second") == ["He left."]
