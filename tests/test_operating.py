"""What a scheduler sees: exit codes, logs, the summary, and settings from a file."""

import inspect
import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

import verbclasses
from tests.folders import summary
from tests.parses import LEAVE, OPEN, TORN
from verbclasses.api import runs
from verbclasses.pipeline import package
from verbclasses.pipeline.publish import new_run

CLEAN = """\
inputs = ["corpus"]
output = "out"
pps = "arguments"
block_bytes = 9000
strict = true
method = "iterative"
"""
AS_TYPED = [
    f"\ufeff{CLEAN}".replace("\n", "\r\n\r\n"),
    f"# Nightly\n[verbclasses]\n{CLEAN}".replace("method", "[verbclasses.clustering]\nmethod"),
    'Input = "corpus"\nOUTPUT = "./out/"\nPPs = "Arguments"\nblock-bytes = "9000"\nstrict = "yes"',
]


def test_the_summary_and_the_log(cli, write, tmp_path):
    corpus, output = write("corpus/a.conllu", OPEN * 9 + TORN).parent, tmp_path / "out"
    quiet = cli("run", corpus, "--output", output, "--quiet")
    assert (quiet.stdout, quiet.stderr) == ("", "")
    write("corpus/b.conllu", LEAVE * 9)
    result = cli("run", corpus, "--output", output, "--json")
    assert (
        "Files: 1 added, 0 changed, 0 renamed, 0 removed. 1 of 2 had to be read." in result.stderr
    )
    assert result.stderr.replace("\n", "").isprintable()
    assert result.stderr.count("\n") < 10
    assert result.stdout == (output / "run-summary.json").read_text()
    done = json.loads(result.stdout)
    assert (done["status"], done["exit_code"]) == ("published", 0)
    assert done["folder"] == verbclasses.open_tables(output).manifest.folder
    assert (done["totals"]["sentences"], done["totals"]["skipped"]) == (18, 1)
    assert (done["clustering"]["verbs"], done["scores"]["verbs"]) == (2, 2)
    assert "Nothing has changed" in cli("run", corpus, "--output", output).stderr


def test_a_run_clusters_again_only_if_something_has_changed(write, tmp_path, monkeypatch):
    corpus, output = write("corpus/a.conllu", (OPEN + LEAVE) * 9), tmp_path / "out"
    gold = write("gold.tsv", "verb\tclass\nopen\tA\nleave\tA\n")
    spy = Mock(wraps=runs.cluster)
    monkeypatch.setattr(runs, "cluster", spy)

    def clusters_again(**options):
        spy.reset_mock()
        verbclasses.run(corpus.parent, output, gold=gold, **options)
        return spy.called

    first = verbclasses.run(corpus.parent, output, gold=gold)
    page = (output / "report.html").read_bytes()
    (output / "report.html").unlink()
    assert not clusters_again()
    assert (output / "report.html").read_bytes() == page
    again = verbclasses.run(corpus.parent, output, gold=gold)
    assert (again.clustering, again.scores) == (first.clustering, first.scores)
    assert again.summary.status == "unchanged"

    gold.write_text("verb\tclass\nopen\tA\nleave\tB\n")
    assert clusters_again()
    corpus = corpus.rename(corpus.with_name("renamed.conllu"))
    verbclasses.count(corpus.parent, output)
    assert clusters_again()
    assert b"renamed.conllu" in (output / "report.html").read_bytes()
    monkeypatch.setattr(package, "source_digest", lambda: "an upgrade")
    assert clusters_again()
    assert clusters_again(seed=1)
    assert not clusters_again(seed=1)


def test_a_library_call_prints_nothing_of_its_own(write, tmp_path):
    script = "import sys, verbclasses; verbclasses.count(*sys.argv[1:])"
    command = [sys.executable, "-c", script, write("a.conllu", OPEN), tmp_path / "out"]
    assert subprocess.check_output(command, stderr=subprocess.STDOUT) == b""


def test_every_exported_signature_can_be_inspected():
    functions = filter(inspect.isfunction, (getattr(verbclasses, n) for n in dir(verbclasses)))
    signatures = {function.__name__: inspect.signature(function) for function in functions}
    assert "progress" in signatures["count"].parameters


def test_every_exported_name_can_be_found():
    assert dir(verbclasses) == verbclasses.__all__
    assert [getattr(verbclasses, name).__name__ for name in dir(verbclasses)] == dir(verbclasses)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("a.conllu -o out --gold absent", 1, "cannot read absent"),
        ("a.conllu -o out --workers 0", 2, "--workers"),
        ("a.conllu", 2, "--output"),
        ("--config absent.toml", 2, "cannot read absent.toml"),
        ("absent -o out", 3, "absent matches no files"),
        ("a.conllu -o a.conllu", 4, "cannot write tables to a.conllu"),
        ("a.conllu -o out --runner=Nonesuch", 5, "Unexpected pipeline runner"),
    ],
)
def test_a_failure_has_its_code_and_summary(
    cli, write, tmp_path, monkeypatch, arguments, code, message
):
    monkeypatch.chdir(tmp_path)
    write("a.conllu", OPEN)
    result = cli("run", *arguments.split(), "--quiet", "--json", check=False)
    failure = json.loads(result.stdout)
    assert (result.returncode, failure["exit_code"], failure["status"]) == (code, code, "failed")
    assert message in failure["error"]
    assert result.stderr.endswith(f"Error: {failure['error']}\n")


def test_a_busy_folder_has_its_own_code(write, tmp_path):
    script = (
        "from verbclasses.pipeline import lock; lock.PATIENCE = 0;"
        "from verbclasses.cli.commands import main; main()"
    )
    command = [sys.executable, "-c", script, "count", write("a.conllu", OPEN), "-o", tmp_path / "x"]
    with new_run(str(tmp_path / "x")):
        assert subprocess.run(command).returncode == 75


@pytest.mark.parametrize("content", [CLEAN, *AS_TYPED])
def test_settings_from_a_file(cli, write, tmp_path, content):
    write("my job/corpus/a.conllu", OPEN)
    cli("count", "--config", write("my job/nightly.toml", content))
    settings = verbclasses.open_tables(tmp_path / "my job/out").manifest.settings
    assert (settings.pps, settings.strict) == ("arguments", True)


def test_the_command_line_overrides_the_file(cli, write, tmp_path):
    write("corpus/a.conllu", OPEN)
    config = write("nightly.toml", f'{CLEAN}json = true\n[beam]\nrunner = "Nonesuch"\n')
    assert "Nonesuch" in json.loads(cli("run", "--config", config, check=False).stdout)["error"]
    other = write("b.conllu", LEAVE * 2)
    cli("run", other, "--config", config, "--pps=all", "--runner=DirectRunner")
    assert verbclasses.open_tables(tmp_path / "out").manifest.settings.pps == "all"
    assert summary(tmp_path / "out")["totals"]["sentences"] == 2
    assert (tmp_path / "out/clusters.tsv").read_text().startswith("verb\tcluster\tweight\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("worker = 2", "no setting 'worker'; did you mean workers?"),
        ('runner = "FlinkRunner"', "Beam's options go under [beam]"),
        ("workers = 2.5", "workers: '2.5' is not a valid integer"),
        ("workers = true", "workers: 'True' is not a valid integer"),
        ('pps = ["all"]', "pps takes one value"),
        ("inputs = []", "inputs needs a text"),
        ('output = ""', "output needs a text"),
        ("seed = 1\n[run]\nSeed = 2", "seed is set twice"),
        ("output = out", "line 1, column 10"),
        ('output = "out"', "Name an INPUT"),
        ('beam = "--runner=x"', "under the heading [beam]"),
        ("seed = 1".encode("utf-16"), "not UTF-8"),
        ("a = " + "[" * 99_999, "nested too deeply"),
        ("#" * 5_000_000, "over the limit"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_mistake_in_the_file_is_named(cli, write, content, message):
    result = cli("run", "--config", write("a.toml", content), check=False)
    assert result.returncode == 2
    assert message in result.stderr
