"""An output directory can be shared: it names no home directory, and has no disabled text."""

import gzip
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbclasses
from tests.folders import summary
from tests.parses import LEAVE, OPEN, TORN
from verbclasses.core.paths import decode_path, encode_path

STORED = Path(__file__).with_name("stored")


def find_files_with(directory, text):
    """Return the names of the files that have `text`, in the open or in a zip member."""
    names = []
    for path in filter(Path.is_file, directory.rglob("*")):
        contents = [path.read_bytes()]
        if zipfile.is_zipfile(path):
            archive = zipfile.ZipFile(io.BytesIO(contents[0]))
            contents += map(archive.read, archive.namelist())
        if any(text.encode() in content for content in contents):
            names.append(path.name)
    return sorted(set(names))


def list_example_texts(tables):
    return verbclasses.export(tables, "examples")["text"].to_pylist()


@pytest.mark.parametrize(
    ("path", "directory", "expected"),
    [
        ("/data/ann/c/a.txt", "/data/ann/out", "../c/a.txt"),
        ("/data/ann/c/a.txt", "/data/out", "~/c/a.txt"),
        ("/data/ann/a.txt", "s3://bucket/out", "~/a.txt"),
        ("/data/anne/a.txt", "/data/out", "../anne/a.txt"),
        ("/home/bob smith/a.txt", "/home/out", "<home>/a.txt"),
        ("/Users/bob/c/a.txt", "/Users/bob/c", "./a.txt"),
        ("/mnt/c/a.txt", "/srv/out", "/mnt/c/a.txt"),
        ("/srv/out/~/a.txt", "/srv/out", "./~/a.txt"),
        ("s3://bucket/home/ann/a.txt", "/srv/out", "s3://bucket/home/ann/a.txt"),
    ],
)
def test_stored_paths(monkeypatch, path, directory, expected):
    monkeypatch.setenv("HOME", "/data/ann")
    assert encode_path(path, directory) == expected
    assert decode_path(expected, directory) == (expected if "<" in expected else path)


PATHS = st.lists(st.sampled_from(["data", "ann", "~", "a b"]), min_size=1, max_size=5).map(
    lambda parts: "/" + "/".join(parts)
)


@given(PATHS, PATHS)
def test_a_stored_path_decodes_to_itself_and_hides_the_home(path, directory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", "/data/ann")
        stored = encode_path(f"{path}/x.txt", directory)
        assert decode_path(stored, directory) == f"{path}/x.txt"
    assert not stored.startswith("/data/ann/")


@pytest.mark.parametrize("output_name", ["alice/out", "elsewhere/out"])
def test_no_file_names_the_home_directory(model, write, tmp_path, monkeypatch, output_name):
    import spacy

    home, output = tmp_path / "alice", tmp_path / output_name
    monkeypatch.setenv("HOME", str(home))
    malformed = write("alice/corpus/a.conllu", OPEN * 9 + TORN)
    write("alice/corpus/b.txt", "He left.")
    write("alice/corpus/README", "")
    (home / "parser").symlink_to(spacy.load(model, enable=[]).path)
    options = {"model": home / "parser", "gold": write("alice/gold.tsv", "open\tA\n")}
    verbclasses.run(home / "corpus", output, **options)
    (output / "report.html").unlink()
    (output / "clusters.tsv").write_text("edited")
    outcome = verbclasses.run(home / "corpus", output, **options)
    assert (outcome.summary.status, outcome.summary.output) == ("unchanged", str(output))
    assert find_files_with(output, "alice") == []
    assert verbclasses.export(output, "skipped")["path"].to_pylist() == [str(malformed)]
    assert verbclasses.open_tables(outcome.tables.run_folder).manifest.inputs[0].path == str(
        malformed
    )


def test_a_directory_that_moves_with_its_corpus_is_unchanged(write, tmp_path):
    verbclasses.count(write("old/corpus/a.conllu", OPEN).parent, tmp_path / "old/out")
    project = (tmp_path / "old").rename(tmp_path / "new")
    verbclasses.count(project / "corpus", project / "out")
    assert summary(project / "out")["status"] == "unchanged"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.conllu", OPEN.replace("1\t", "it's secret\t", 1), "ID is not a number"),
        ("a.conllu", OPEN.replace("\t4\t", "\tsecret\t"), "HEAD is not a word of the sentence"),
        ("a.conllu", OPEN.replace("det", "secret"), "a value is not a ud relation"),
        ("a.frames", "go secret\n", "a value is not a slot"),
        ("a.frames", "go subj +secret\n", "a value is not a mark"),
        ("a.frames", "go subj*a*secret\n", "a value has more than one head"),
    ],
)
def test_no_examples_quotes_no_malformed_record(write, tmp_path, name, content, reason):
    corpus = write(name, (OPEN if name == "a.conllu" else "go subj\n") * 50 + content)
    quoting = verbclasses.count(corpus, tmp_path / "out")
    assert "manifest.json" in find_files_with(tmp_path / "out", "secret")
    merged = verbclasses.merge([quoting], tmp_path / "merged", examples=False)
    counted = verbclasses.count(corpus, tmp_path / "out", examples=False)
    for tables in merged, counted:
        assert find_files_with(Path(tables.folder), "secret") == []
        assert [entry.reason for entry in tables.manifest.skipped] == [reason]


def test_no_examples_persists_until_it_is_reversed(cli, write, tmp_path):
    corpus, output = write("corpus/a.conllu", OPEN * 9).parent, tmp_path / "out"
    cli("count", corpus, "-o", output, "--no-examples")
    write("corpus/b.conllu.gz", gzip.compress(LEAVE.encode()))
    assert "--no-examples still applies" in cli("run", corpus, "-o", output).stderr
    assert (list_example_texts(output), find_files_with(output, "opened")) == ([], [])

    (output / "manifest.json").write_text("")
    assert list_example_texts(verbclasses.count(corpus, output)) == []
    other = verbclasses.count(write("c.conllu", LEAVE * 2), tmp_path / "other")
    assert list_example_texts(verbclasses.merge([output, other], output)) == []

    cli("count", corpus, tmp_path / "c.conllu", "-o", output, "--examples")
    tables = verbclasses.count(corpus, output)
    assert list_example_texts(tables) == ["He left", "She opened the door"]


def test_a_format_with_no_examples_does_not_disable_them(write, tmp_path):
    output = shutil.copytree(STORED / "format-2", tmp_path / "out")
    tables = verbclasses.count(write("a.conllu", LEAVE), output, replace_corpus=True)
    assert list_example_texts(tables) == ["He left"]


def test_no_examples_persists_in_the_report(cli, write, tmp_path):
    def is_quoted():
        return "opened" in (output / "report.html").read_text()

    corpus, output = write("corpus/a.conllu", OPEN * 9).parent, tmp_path / "out"
    verbclasses.run(corpus, output)
    cli("report", output, "--no-examples")
    verbclasses.run(corpus, output, examples=True)
    assert is_quoted()
    cli("report", output, "--no-examples")
    cli("report", output)
    assert not is_quoted()
    verbclasses.count(write("corpus/b.conllu", LEAVE).parent, output)
    tables = verbclasses.run(corpus, output).tables
    assert not is_quoted()
    assert list_example_texts(tables) == ["He left", "She opened the door"]
    cli("report", output, "--examples")
    verbclasses.run(corpus, output)
    assert is_quoted()
