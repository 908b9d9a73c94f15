"""A rerun never publishes a much smaller or different corpus, unless an option allows it."""

import gzip
import shutil

import pytest

import verbclasses
from tests.folders import summary
from verbclasses import CorpusError

FILE_NAMES = [*(f"{index}.frames" for index in range(7)), *(f"mount/{c}.frames" for c in "abc")]


def make_tokens(name, count=10):
    """Return `count` frame tokens that no other `name` has."""
    return "".join(f"see subj*{name.replace('/', '')}{index}\n" for index in range(count))


@pytest.fixture
def corpus(write, tmp_path):
    """Ten files of ten records, counted into `out`."""
    for name in FILE_NAMES:
        write(f"corpus/{name}", make_tokens(name))
    verbclasses.count(tmp_path / "corpus", tmp_path / "out")
    return tmp_path / "corpus"


def delete_files(corpus, count):
    for name in FILE_NAMES[:count]:
        (corpus / name).unlink()


def edit_every_file(corpus):
    for name in FILE_NAMES:
        (corpus / name).write_text(make_tokens(f"new{name}", 8))


def edit_and_compress(corpus):
    edit_every_file(corpus)
    for path in list(corpus.rglob("*.frames")):
        path.with_suffix(".frames.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()


def join_files(corpus):
    shutil.rmtree(corpus)
    corpus.mkdir()
    (corpus / "all.frames").write_text("".join(map(make_tokens, FILE_NAMES)))


def empty_mount(corpus):
    for path in (corpus / "mount").iterdir():
        path.unlink()


def empty_mount_and_add_files(corpus):
    empty_mount(corpus)
    (corpus / "new.frames").write_text(make_tokens("new", 500))


def truncate_files(corpus):
    for name in FILE_NAMES[:3]:
        (corpus / name).write_text(make_tokens(name, 1))


def swap_corpus(corpus):
    shutil.rmtree(corpus)
    corpus.mkdir()
    (corpus / "other.frames").write_text(make_tokens("other", 200))


@pytest.mark.parametrize(
    ("change", "token_count"),
    [
        (lambda corpus: delete_files(corpus, 3), 70),
        (lambda corpus: (corpus / "0.frames").write_text(make_tokens("0.frames", 1)), 91),
        (lambda corpus: (corpus / "mount").rename(corpus / "moved"), 100),
        (edit_every_file, 80),
        (edit_and_compress, 80),
        (join_files, 100),
    ],
)
def test_an_ordinary_change_needs_no_option(corpus, tmp_path, change, token_count):
    change(corpus)
    assert verbclasses.count(corpus, tmp_path / "out").manifest.totals.verb_tokens == token_count


@pytest.mark.parametrize(
    ("change", "message", "token_count"),
    [
        (empty_mount, r"30 of the 100 records .* no file in \S+mount is counted", 70),
        (empty_mount_and_add_files, r"30 of the 100 records .*\(30%, limit 25%\)", 570),
        (truncate_files, r"27 of the 100 .*\.frames has shrunk from 10 to 1 records", 73),
        (lambda corpus: delete_files(corpus, 4), "4 files are no longer counted", 60),
        (swap_corpus, "100 of the 100 records", 200),
    ],
)
def test_a_large_loss_needs_an_option(corpus, tmp_path, change, message, token_count):
    output = tmp_path / "out"
    before = verbclasses.open_tables(output).manifest
    change(corpus)
    for _ in range(2):
        with pytest.raises(CorpusError, match=f"{message}.*--replace-corpus"):
            verbclasses.count(corpus, output)
    left = verbclasses.open_tables(output)
    assert (left.manifest, left.faults()) == (before, [])
    tables = verbclasses.count(corpus, output, replace_corpus=True)
    assert tables.manifest.totals.verb_tokens == token_count
    assert summary(output)["files"]["counted"] == 0  # the refused runs' counts were cached


@pytest.mark.parametrize(("large_count", "is_refused"), [(10, False), (11, True)])
def test_one_deleted_file_may_be_half_of_the_corpus(write, tmp_path, large_count, is_refused):
    small, large = (
        write("a.frames", make_tokens("a")),
        write("b.frames", make_tokens("b", large_count)),
    )
    verbclasses.count([small, large], tmp_path / "out")
    if is_refused:
        with pytest.raises(CorpusError, match=r"52%, limit 50%.*the largest loss is \S+b\.frames"):
            verbclasses.count(small, tmp_path / "out")
    else:
        assert verbclasses.count(small, tmp_path / "out").manifest.totals.verb_tokens == 10


def test_the_loss_is_measured_without_the_top_manifest_too(cli, corpus, tmp_path):
    (tmp_path / "out/manifest.json").unlink()
    swap_corpus(corpus)
    assert cli("run", corpus, "-o", tmp_path / "out", "-q", check=False).returncode == 3
    cli("run", corpus, "-o", tmp_path / "out", "--replace-corpus")


def test_the_sample_replaces_no_corpus_but_any_corpus_replaces_the_sample(
    sample_tables, write, tmp_path
):
    output = shutil.copytree(sample_tables.folder, tmp_path / "out")
    tables = verbclasses.count(write("a.frames", "go subj*he\n"), output)
    with pytest.raises(CorpusError, match="the bundled sample would replace the tables in"):
        verbclasses.run(None, output)
    assert verbclasses.open_tables(output).manifest == tables.manifest


def test_count_does_not_drop_merged_tables(corpus, write, tmp_path):
    output, extra = tmp_path / "out", write("extra.frames", make_tokens("extra", 1))
    verbclasses.merge([output, verbclasses.count(extra, tmp_path / "other")], output)
    with pytest.raises(CorpusError, match=r"holds merged tables.* \S+extra\.frames"):
        verbclasses.count(corpus, output)
    assert verbclasses.count([corpus, extra], output).manifest.totals.verb_tokens == 101
    # From here on, the file is an ordinary input.
    assert verbclasses.count(corpus, output).manifest.totals.verb_tokens == 100


def test_merge_does_not_replace_another_corpus(corpus, write, tmp_path):
    other = verbclasses.count(write("extra.frames", make_tokens("extra")), tmp_path / "other")
    with pytest.raises(CorpusError, match="would drop 100 of the 100 records"):
        verbclasses.merge([other], tmp_path / "out")
    merged = verbclasses.merge([other], tmp_path / "out", replace_corpus=True)
    assert merged.manifest.totals.verb_tokens == 10
