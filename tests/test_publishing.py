"""What a run may touch in its folder, and what readers and other runs see of it."""

import errno
import fcntl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import verbclasses
from tests.folders import assert_same, snapshot, summary, visible
from tests.parses import LEAVE, OPEN
from tests.toy import as_dict
from verbclasses import BusyError, CorpusError, TablesError, VerbclassesError
from verbclasses.pipeline import lock
from verbclasses.pipeline.publish import new_run

LOOKALIKE = "tables-20200101T000000Z-0123abcd"


def test_other_peoples_files_survive_wherever_they_lie(write, tmp_path):
    output = tmp_path / "out"
    first = verbclasses.count(write("a.conllu", LEAVE), output)
    [batch] = output.glob(".verbclasses/*/")
    folders = first.manifest.folder, LOOKALIKE, "tables-old", ".verbclasses", batch
    theirs = [write(output / folder / "notes.avro", "mine") for folder in folders]
    theirs += [write(output / name, "mine") for name in ("a.part", "x.0123abcd.part", "lock")]
    theirs.append(write("elsewhere/verb-frames-00.avro", "mine"))
    (output / LOOKALIKE.replace("2020", "2021")).symlink_to(theirs[-1].parent)
    for times in 2, 3, 4:
        verbclasses.count(write("a.conllu", LEAVE * times), output)
    assert [path.read_text() for path in theirs] == ["mine"] * len(theirs)
    assert visible(Path(first.run_folder)) == visible(batch) == {"notes.avro"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("run-summary.json", "{}"),
        ("manifest.json", ""),
        ("clusters.tsv", "verb\tcluster\tweight\neat\tmine\t1\n"),
    ],
)
def test_a_file_with_one_of_our_names_stops_the_run(write, name, content):
    theirs = write(f"out/{name}", content)
    with pytest.raises(TablesError, match=f"{name} .*not written by verbclasses"):
        verbclasses.run(write("a.conllu", OPEN), theirs.parent)
    assert snapshot(theirs.parent) == {theirs: content.encode()}


def test_an_output_that_is_no_place_for_tables(write, tmp_path):
    corpus = write("a.conllu", OPEN)
    tables = verbclasses.count(corpus, tmp_path / "out")
    (tmp_path / "link").symlink_to("unmounted/tables")
    before = snapshot(tmp_path)
    for output in corpus, corpus / "below", tmp_path / "link":
        with pytest.raises(TablesError, match="cannot write tables to"):
            verbclasses.count(corpus, output)
    with pytest.raises(TablesError, match="is the folder of one run"):
        verbclasses.count(corpus, tables.run_folder)
    with pytest.raises(CorpusError, match="matches no files"):
        verbclasses.count(tmp_path / "absent", tmp_path / "absent/deep/out")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("output", ["corpus/out", "corpus", "link/out", "."])
@pytest.mark.parametrize("inputs", ["corpus", "corpus/**", "as a shell expands corpus/*"])
def test_the_output_is_never_read_as_corpus(write, tmp_path, monkeypatch, output, inputs):
    monkeypatch.chdir(tmp_path)
    write("corpus/no-extension", LEAVE)  # so that no file is passed over for its name
    (tmp_path / "link").symlink_to("corpus")
    for _ in range(2):
        named = sorted(Path("corpus").glob("[!.]*")) if " " in inputs else inputs
        manifest = verbclasses.run(named, output).tables.manifest
        assert (manifest.totals.sentences, len(manifest.inputs), manifest.ignored) == (1, 1, [])
    assert summary(Path(output))["status"] == "unchanged"


def test_other_files_in_an_inner_output_are_left_out_unless_named(write, tmp_path):
    corpus, export = write("corpus/a.conllu", LEAVE), write("corpus/out/b.conllu", OPEN)
    manifest = verbclasses.count(corpus.parent, export.parent).manifest
    assert (manifest.totals.sentences, manifest.ignored) == (1, [str(export)])
    assert verbclasses.count([corpus, export], export.parent).manifest.totals.sentences == 2
    with pytest.raises(CorpusError, match="both an input and the output"):
        verbclasses.count([corpus, export.parent], export.parent)


@pytest.mark.parametrize("victim", ["slot-classes-*", "clusters.tsv", "../manifest.json"])
def test_damage_is_named_and_mended(cli, write, tmp_path, victim):
    corpus, output = write("a.conllu", OPEN * 9), tmp_path / "out"
    first = verbclasses.run(corpus, output).tables
    assert "are sound" in cli("check", output).stderr
    path = min(Path(first.run_folder).glob(victim))
    path.write_bytes(path.read_bytes()[:-5])
    failed = cli("check", output, check=False)
    assert failed.returncode == 4
    assert f"{path.name} is damaged" in failed.stderr

    outcome = verbclasses.run(corpus, output)
    assert [f"{path.name} is damaged" in fault for fault in outcome.summary.repaired] == [True]
    assert (outcome.summary.files.counted, outcome.tables.faults()) == (0, [])
    assert outcome.tables.manifest.checksums == first.manifest.checksums


def test_a_newer_format_is_left_alone(write, tmp_path):
    corpus, output = write("a.conllu", OPEN), tmp_path / "out"
    verbclasses.count(corpus, output)
    newer = (output / "manifest.json").read_text().replace('_version": 4', '_version": 99')
    write("out/manifest.json", newer)
    before = snapshot(output)
    with pytest.raises(TablesError, match="format version 99, which is newer"):
        verbclasses.count(corpus, output)
    assert snapshot(output) == before


def test_nothing_is_published_if_clustering_fails(write, tmp_path):
    first = verbclasses.run(write("a.conllu", OPEN * 9), tmp_path / "out")
    with pytest.raises(VerbclassesError, match="cannot make 5 clusters"):
        verbclasses.run(write("a.conllu", OPEN * 9 + LEAVE), tmp_path / "out", clusters=5)
    assert verbclasses.open_tables(tmp_path / "out").manifest == first.tables.manifest
    assert len(list(tmp_path.glob("out/tables-*"))) == 1


def test_a_reader_sees_one_whole_run_while_two_runs_compete(cli, write, tmp_path):
    output, corpora = tmp_path / "out", [write(f"{n}.conllu", OPEN * n) for n in (7, 8, 9)]
    verbclasses.run(corpora[0], output)
    seen = set()
    with ThreadPoolExecutor() as pool:
        runs = [
            pool.submit(cli, "run", corpus, "--output", output, "--replace-corpus")
            for corpus in corpora[1:]
        ]
        while not all(run.done() for run in runs):
            tables = verbclasses.open_tables(output)
            [tokens] = as_dict(tables.verb_frames).values()
            assert (tokens, tables.faults()) == (tables.manifest.totals.sentences, [])
            assert "clusters.tsv" in tables.manifest.attachments
            seen.add(tokens)
    assert [run.result().returncode for run in runs] == [0, 0]
    last = verbclasses.open_tables(output)
    assert {side.manifest.totals.sentences for side in (last, last.previous())} == {8, 9}
    assert len(seen) > 1
    assert_same(last, verbclasses.run(last.manifest.inputs[0].path, tmp_path / "fresh").tables)


@pytest.fixture(params=["lock", "claim"])
def impatient(request, monkeypatch):
    """Claims are what object stores get, and disks without locks."""

    def unsupported(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(lock, "PATIENCE", 1.5)
    if request.param == "claim":
        monkeypatch.setattr(fcntl, "flock", unsupported)


@pytest.mark.usefixtures("impatient")
def test_a_live_run_keeps_others_out(write, tmp_path):
    corpus, output = write("a.conllu", OPEN), tmp_path / "out"
    with new_run(str(output)) as first:
        with pytest.raises(BusyError, match="another run is writing to"):
            verbclasses.count(corpus, output)
        first.confirm()
    assert verbclasses.count(corpus, output).manifest.totals.sentences == 1


@pytest.mark.usefixtures("impatient")
def test_runs_that_start_together_take_turns(tmp_path):
    start, inside, most = threading.Barrier(3), set(), []

    def hold(number):
        start.wait()
        with lock.locked(str(tmp_path / "work"), f"tables-{number}"):
            inside.add(number)
            time.sleep(0.05)
            most.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(hold, range(3)))
    assert most == [1, 1, 1]
    assert not list(tmp_path.glob("work/*.claim"))


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("impatient", ["claim"], indirect=True)
def test_a_stalled_run_is_replaced_and_may_not_publish(write, tmp_path, monkeypatch):
    output, keep = tmp_path / "out", lock._Claim._keep
    monkeypatch.setattr(lock._Claim, "_keep", lambda *_: None)
    with new_run(str(output)) as stalled:
        monkeypatch.setattr(lock._Claim, "_keep", keep)
        tables = verbclasses.count(write("a.conllu", OPEN), output)
        before = snapshot(output)
        with pytest.raises(BusyError, match="another may have taken over"):
            stalled.write("manifest.json", b"stale")
        with pytest.raises(BusyError):
            stalled.tidy()
        assert snapshot(output) == before
    assert tables.faults() == []
