"""Beam's options, dry runs and the staged package: what needs no cluster to check."""

import csv
import json
import re
import tempfile
import zipfile
from importlib.metadata import PathDistribution, requires, version
from pathlib import Path

import pytest

import verbclasses
from tests.conftest import ROOT
from tests.parses import OPEN
from verbclasses import VerbclassesError
from verbclasses.pipeline import results
from verbclasses.pipeline.options import parse_beam_options, separate_beam_options
from verbclasses.pipeline.package import build_wheel
from verbclasses.transforms import read
from verbclasses.transforms import write as write_tables


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("a --runner FlinkRunner b", (["a", "b"], ["--runner=FlinkRunner"], False)),
        ("--no_auth a --region=x", (["a"], ["--no_auth", "--region=x"], False)),
        ("--dry_run a", (["a"], [], True)),
        ("a --dry-run", (["a"], [], True)),
        ("--dry_run True a", (["a"], [], True)),
        ("--dry_run=False a", (["a"], [], False)),
    ],
)
def test_inputs_and_options_are_told_apart(line, expected):
    assert separate_beam_options(line.split()) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--runn=FlinkRunner", "no such option: --runn"),
        ("--runner=DataflowRunner --num_wrokers=9", "no such option: --num_wrokers"),
        ("--flink_master=host:8081", "--flink_master does nothing on DirectRunner"),
        ("--num_workers=9", "--num_workers does nothing on DirectRunner"),
        ("--runner=DataflowRunner --parallelism=9", "--parallelism does nothing on DataflowRunner"),
        ("--runner=FlinkRunner --direct_num_workers=9", "--direct_num_workers does nothing"),
        ("--runner=DataflowRunner --template_location=gs://b/t", "--template_location cannot"),
        ("--runner=FlinkRunner --no_wait_until_finish", "--no_wait_until_finish cannot"),
        ("--runner=DataflowRunner --project=p", "Dataflow needs --region, --temp_location"),
        ("--dry_run=True", "call verbclasses.dry_run"),
        ("--dry_run=maybe", "true or false"),
    ],
)
def test_options_that_beam_would_drop_are_refused(line, message):
    with pytest.raises(VerbclassesError, match=message):
        parse_beam_options(line.split())


def test_dataflow_is_not_given_local_paths(write):
    options = "--runner=DataflowRunner --project=p --region=r --temp_location=gs://b/tmp"
    with pytest.raises(VerbclassesError, match=r"cannot reach \S*a.conllu"):
        verbclasses.count(write("a.conllu", OPEN), "gs://b/out", beam_options=options.split())


@pytest.mark.parametrize("runner", ["DirectRunner", "FlinkRunner"])
def test_a_dry_run_builds_the_graph_and_runs_nothing(cli, write, tmp_path, monkeypatch, runner):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    corpus, output = write("a.conllu", OPEN), tmp_path / "out"
    folder = Path(
        cli("run", "--dry_run", corpus, "-o", output, f"--runner={runner}").stdout.strip()
    )
    steps = json.loads((folder / "graph.json").read_text())["components"]["transforms"].values()
    assert "ReadFrames/Read" in {step.get("uniqueName") for step in steps}
    assert len(list(folder.glob("verbclasses-*.whl"))) == 1
    assert not output.exists()


def test_a_dry_run_finds_mistakes(tmp_path, write, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(VerbclassesError, match="matches no files"):
        verbclasses.dry_run(tmp_path / "nonesuch", "out")
    with pytest.raises(VerbclassesError, match="--paralelism"):
        verbclasses.dry_run(None, "out", beam_options=["--runner=FlinkRunner", "--paralelism=2"])
    assert not list(tmp_path.glob("verbclasses-*"))


def test_the_staged_wheel_holds_all_the_code_and_data(tmp_path):
    with zipfile.ZipFile(build_wheel(tmp_path)) as wheel:
        wheel.extractall(tmp_path / "site")
    [about] = (tmp_path / "site").glob("*.dist-info")
    staged = PathDistribution(about)
    assert (staged.version, staged.requires) == (version("verbclasses"), requires("verbclasses"))
    assert {point.name for point in staged.entry_points} == {"verbclasses", "verbclasses-worker"}

    expected = {
        f"verbclasses/{path.relative_to(ROOT)}".replace("verbclasses/verbclasses", "verbclasses")
        for folder in ("verbclasses", "pipeline", "transforms", "clustering")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    recorded = {row[0] for row in csv.reader(staged.read_text("RECORD").splitlines())}
    assert {name for name in recorded if name.startswith("verbclasses/")} == expected
    assert all((tmp_path / "site" / name).is_file() for name in recorded)


def test_workers_of_another_release_refuse_the_job(write, tmp_path, monkeypatch):
    older = read.versions() | {"frame_rules": "0"}
    monkeypatch.setattr(read, "versions", lambda model: older)
    with pytest.raises(
        VerbclassesError, match=r"^a worker has frame_rules \d+, but .* with 0; .*machine$"
    ):
        verbclasses.count(write("a.conllu", OPEN), tmp_path / "out", workers=2)


def test_the_worker_image_has_our_beam():
    recipe = (ROOT / "tools" / "worker.Dockerfile").read_text()
    assert re.findall(r"^FROM \S+:(\S+)", recipe, re.MULTILINE) == [version("apache-beam")]


@pytest.mark.parametrize("module", [results, write_tables], ids=["results", "tables"])
def test_files_left_on_a_workers_own_disk_are_not_published(write, tmp_path, monkeypatch, module):
    monkeypatch.setattr(module, "write_bytes", lambda path, data: None)
    with pytest.raises(VerbclassesError, match="must be storage that this machine and all workers"):
        verbclasses.count(write("a.conllu", OPEN), tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == [".verbclasses"]
