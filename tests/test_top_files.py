"""Edits survive, stale results go, and `check` sees any damage to what a run published."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verbclasses
from tests.folders import summary, visible
from tests.parses import LEAVE, OPEN
from verbclasses import TablesError
from verbclasses.core import tables as tables_module

STORED = Path(__file__).with_name("stored")


@pytest.fixture(autouse=True, scope="module")
def _shorten_publish_timeout():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables_module, "_PUBLISH_TIMEOUT_SECONDS", 0)
        yield


@pytest.fixture
def corpus(write):
    return write("corpus/a.conllu", (OPEN + LEAVE) * 9).parent


@pytest.fixture
def output(corpus, tmp_path):
    return Path(verbclasses.run(corpus, tmp_path / "out").tables.folder)


def list_faults(output):
    try:
        return verbclasses.open_tables(output).faults()
    except TablesError as error:
        return [str(error)]


@pytest.mark.parametrize("rerun", ["run unchanged", "run changed", "count changed"])
@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("clusters.tsv", lambda data: data.replace(b"open\t", b"shut\t")),
        ("clusters.tsv", lambda data: data[: data.rindex(b"\n", 0, -1) + 1]),
        ("clusters.tsv", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\tnote\r\n")),
        ("report.html", lambda data: data.replace(b"Verb Lexicon", b"My lexicon")),
        ("report.html", lambda data: data + b"<!-- my note -->"),
    ],
)
def test_an_edit_is_kept_under_another_name(corpus, output, write, caplog, rerun, name, edit):
    edited = edit((output / name).read_bytes())
    (output / name).write_bytes(edited)
    if rerun.endswith(" changed"):
        write("corpus/b.conllu", OPEN)
    getattr(verbclasses, rerun.split()[0])(corpus, output)
    [kept] = map(Path, summary(output)["kept_edits"])
    assert (kept.parent.name, kept.read_bytes(), list_faults(output)) == ("out", edited, [])
    assert kept.name in caplog.text
    verbclasses.run(write("corpus/c.conllu", LEAVE).parent, output)
    assert list(output.glob("*.edited-*")) == [output / kept.name]


def test_an_edit_inside_the_directory_of_a_run_is_kept_too(corpus, output):
    [path] = output.glob("tables-*/clusters.tsv")
    path.write_text("verb\tcluster\tweight\nopen\tmine\t1\n")
    [kept] = map(Path, verbclasses.run(corpus, output).summary.kept_edits)
    assert (kept.parent, "mine" in kept.read_text(), list_faults(output)) == (output, True, [])


def test_a_quiet_run_says_where_an_edit_is(cli, corpus, output):
    (output / "clusters.tsv").write_text("verb\tcluster\tweight\nopen\tmine\t1\n")
    message = cli("run", corpus, "-o", output, "--quiet").stderr
    assert "mine" in Path(message.split()[-1]).read_text()


def test_count_removes_results_that_it_makes_stale(cli, corpus, output, write):
    verbclasses.count(corpus, output)
    assert {"clusters.tsv", "report.html"} < visible(output)
    tables = verbclasses.count(write("corpus/b.conllu", OPEN).parent, output)
    expected = {"manifest.json", "run-summary.json", tables.manifest.folder}
    assert visible(output) == expected | {tables.manifest.previous_folder}

    cli("report", output)
    cli("cluster", output, "--method=iterative", "-o", output / "clusters.tsv")
    own_clusters = (output / "clusters.tsv").read_bytes()
    assert verbclasses.count(corpus, output).faults() == []
    assert {"clusters.tsv", "report.html"} < visible(output)
    verbclasses.count(write("corpus/c.conllu", LEAVE).parent, output)
    assert not {"clusters.tsv", "report.html"} & visible(output)
    assert [path.read_bytes() for path in output.glob("*.edited-*")] == [own_clusters]


@pytest.mark.parametrize("name", ["clusters.tsv", "report.html"])
def test_check_names_a_stale_copy(corpus, output, write, name):
    stale = (output / name).read_bytes()
    verbclasses.count(write("corpus/b.conllu", OPEN).parent, output)
    (output / name).write_bytes(stale)
    [fault] = list_faults(output)
    assert fault.startswith(f"{output / name} is ")
    assert "out of date" in fault
    assert verbclasses.count(corpus, output).faults() == []
    assert not list(output.glob(f"{Path(name).stem}*"))


def test_report_scores_against_the_gold_of_the_run(cli, corpus, write, tmp_path):
    output, gold = tmp_path / "out", write("mine.tsv", "verb\tclass\nopen\tA\nleave\tA\n")
    verbclasses.run(corpus, output, gold=gold, method="iterative", frame_types=1)
    page = (output / "report.html").read_text()
    gold.unlink()
    cli("report", output)
    assert (output / "report.html").read_text() == page
    assert "Against mine.tsv" in page
    assert "Against VerbNet" in verbclasses.report(verbclasses.run(corpus, output).tables)


def test_a_page_from_report_is_valid_until_the_tables_change(cli, corpus, output, write):
    cli("report", output, "--method", "latent")
    page = (output / "report.html").read_bytes()
    assert verbclasses.run(corpus, output).tables.faults() == []
    assert (output / "report.html").read_bytes() == page

    (output / "report.html").write_bytes(page + b"mine")
    assert "was edited" in cli("report", output, check=False).stderr
    (output / "report.html").write_bytes(page)
    tables = verbclasses.run(write("corpus/b.conllu", OPEN).parent, output).tables
    assert (output / "report.html").read_bytes() == tables.read_file("report.html")
    assert not list(output.glob("*.edited-*"))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    root = tmp_path_factory.mktemp("published")
    (root / "a.conllu").write_text((OPEN + LEAVE) * 9)
    verbclasses.run(root / "a.conllu", root / "out", gold={"open": {"A": 1}, "leave": {"A": 1}})
    return root


def damage_file(path, kind, fraction):
    data = path.read_bytes()
    index = int(fraction * (len(data) - 1))
    if kind == "delete":
        path.unlink()
    elif kind == "truncate":
        path.write_bytes(data[:index])
    else:
        path.write_bytes(data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :])


DAMAGE_KINDS = "flip", "truncate", "delete"


@settings(max_examples=300)
@given(st.data(), st.sampled_from(DAMAGE_KINDS), st.floats(0, 1))
def test_any_damage_is_named(published, data, kind, fraction):
    output = published / "out"
    path = data.draw(st.sampled_from(sorted([*output.glob("[!.]*.*"), *output.glob("tables-*/*")])))
    original = path.read_bytes()
    damage_file(path, kind, fraction)
    faults = list_faults(output)
    path.write_bytes(original)
    assert [str(path) in fault for fault in faults] == [True]


@pytest.mark.parametrize(
    ("kind", "fraction"), [("flip", 0), ("truncate", 0), ("truncate", 0.5), ("delete", 0)]
)
@pytest.mark.parametrize(
    "name", ["manifest.json", "*/manifest.json", "run-summary.json", "report.html"]
)
def test_a_rerun_repairs_damage(corpus, output, name, kind, fraction):
    checksums = verbclasses.open_tables(output).manifest.checksums
    [path] = output.glob(name)
    damage_file(path, kind, fraction)
    outcome = verbclasses.run(corpus, output)
    assert [path.name in fault for fault in outcome.summary.repaired] == [True]
    assert (list_faults(output), outcome.tables.manifest.checksums) == ([], checksums)
    # Only a file that has lost our signature could be a user's.
    assert len(outcome.summary.kept_edits) == (kind == "flip" and "*" not in name)


def test_a_manifest_with_no_checksum_is_compared_with_its_copy(tmp_path):
    output = shutil.copytree(STORED / "format-3", tmp_path / "out")
    fields = json.loads((output / "manifest.json").read_text())
    fields["totals"]["verb_tokens"] += 1
    (output / "manifest.json").write_text(json.dumps(fields, indent=1))
    [fault] = list_faults(output)
    assert fault.endswith("manifest.json is: they differ")
