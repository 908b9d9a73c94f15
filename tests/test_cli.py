import json
import re
import subprocess
import sys

import pytest

from tests.parses import LEAVE, LEAVE_TOKEN, OPEN, OPEN_TOKEN, TORN
from verbclasses.clustering.exports import EXPORTS

GOLD = "verb\tclass\nsit\tA\nstand\tA\nseem\tB\nappear\tB\nspeak\tC\ntalk\tC\nxyzzy\tC\n"


def test_run_on_the_bundled_sample(cli, tmp_path):
    result = cli("run", "--output", tmp_path)
    assert re.search(
        r"^\d+ +.*\b(stare|gaze)\b.* \+\d+ +.*subj:pp\.at", result.stdout, re.MULTILINE
    )
    assert re.search(
        r"Against VerbNet.*Precision +0\.\d\d.*nearest neighbour", result.stdout, re.DOTALL
    )
    assert "0 set aside" in result.stderr
    assert "WARNING" not in result.stderr
    assert (tmp_path / "clusters.tsv").read_text() == cli("cluster", tmp_path).stdout


def test_run_checks_small_files_before_counting(cli, write, tmp_path):
    corpus, theirs = write("a.conllu", OPEN), write("out/clusters.tsv", "mine")
    assert (
        "absent" in cli("run", corpus, "-o", theirs.parent, "--gold", "absent", check=False).stderr
    )
    assert (
        "not written by verbclasses" in cli("run", corpus, "-o", theirs.parent, check=False).stderr
    )
    assert (
        "choose frame types"
        in cli("run", corpus, "-o", theirs.parent, "--frame-types", 5, check=False).stderr
    )
    assert [path.read_text() for path in theirs.parent.iterdir()] == ["mine"]


def test_run_replaces_its_own_clusters_and_keeps_annotated_ones(cli, write, tmp_path):
    corpus, clusters = write("a.conllu", OPEN), tmp_path / "out/clusters.tsv"
    for method in "iterative", "spectral", "iterative":
        cli("run", corpus, "-o", clusters.parent, "--method", method)
    annotated = "verb\tcluster\tweight\tnotes\nopen\t1\t1\tmine\n"
    clusters.write_text(annotated)
    result = cli("run", corpus, "-o", clusters.parent)
    [kept] = clusters.parent.glob("*.edited-*")
    assert f"is kept as {kept}" in result.stderr
    assert kept.read_text() == annotated


def test_count_takes_beam_options_and_shows_what_was_set_aside(cli, write, tmp_path):
    corpus = write("a.conllu", OPEN + TORN + LEAVE)
    beam_options = "--runner", "DirectRunner", "--direct_num_workers=2"
    result = cli("count", *beam_options, corpus, "--output", tmp_path / "out")
    assert result.stdout == ""
    assert f"{corpus}, line 8: 9 columns, expected 10" in result.stderr
    assert "2 verb tokens in 2 sentences; 1 set aside" in result.stderr
    skipped = cli("export", tmp_path / "out", "skipped").stdout
    assert skipped == f"path\tline\treason\n{corpus}\t8\t9 columns, expected 10\n"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_is_one_message(cli, write, tmp_path, workers):
    corpus = write("a\x1b.conllu.gz", b"\x1f\x8b\x08")
    result = cli("count", corpus, "-o", tmp_path / "out", "--workers", workers, check=False)
    assert re.fullmatch(
        r"Error: \S+a\\x1b\.conllu\.gz is a truncated or damaged archive: .*\n", result.stderr
    )


def test_frames(cli, write):
    assert cli("frames", write("a.conllu", OPEN + LEAVE)).stdout == f"{OPEN_TOKEN}\n{LEAVE_TOKEN}\n"
    kept = write("kept.frames", "earlier")
    cli("frames", write("b.conllu", OPEN + TORN), "--strict", "-o", kept, check=False)
    assert kept.read_text() == "earlier"


def test_cluster_then_evaluate(cli, sample_tables, write, tmp_path):
    gold, clusters = write("gold.tsv", GOLD), tmp_path / "clusters.tsv"
    options = "--method", "iterative", "--verbs", gold, "--clusters", 3
    result = cli("cluster", sample_tables.folder, *options, "-o", clusters)
    assert "Not in the corpus (1): xyzzy" in result.stderr
    assert clusters.read_text() == (
        "verb\tcluster\tweight\nappear\t1\t1\nseem\t1\t1\nsit\t2\t1\nstand\t2\t1\n"
        "speak\t3\t1\ntalk\t3\t1\nxyzzy\t\t0\n"
    )
    scores = json.loads(
        cli("evaluate", clusters, "--gold", gold, "--tables", sample_tables.folder, "--json").stdout
    )
    assert (scores["precision"], scores["missing"]) == (1, ["xyzzy"])
    assert scores["recall"] == scores["nearest_neighbour"] == pytest.approx(6 / 7)
    table = cli("evaluate", clusters, "--gold", gold).stdout.splitlines()
    assert {"measure\tvalue", "precision\t1", "nearest_neighbour\t", "missing\t1"} < set(table)


def test_the_default_method_gives_its_grounds(cli, sample_tables, write, tmp_path):
    gold, clusters = write("gold.tsv", GOLD + "abscond\tC\n"), tmp_path / "clusters.tsv"
    result = cli("cluster", sample_tables.folder, "--verbs", gold, "--clusters", 3, "-o", clusters)
    assert "Too rare to place (1): abscond" in result.stderr
    header, *rows = (line.split("\t") for line in clusters.read_text().splitlines())
    assert header == ["verb", "cluster", "weight", "confidence", "evidence"]
    assert ["xyzzy", "", "0", "0", "not in the corpus"] in rows
    assert "subj:to" in next(row for row in rows if row[0] == "seem")[-1].split()
    assert json.loads(cli("evaluate", clusters, "--gold", gold, "--json").stdout)["precision"] == 1


def test_run_on_a_corpus_too_small_to_cluster(cli, write, tmp_path):
    result = cli("run", write("a.conllu", OPEN), "-o", tmp_path / "out", "--cut", "fitted")
    assert "left out 1 rarer" in result.stderr
    assert len((tmp_path / "out/clusters.tsv").read_text().splitlines()) == 1


def test_queries(cli, sample_tables, write):
    def rows(command, *arguments):
        result = cli(command, sample_tables.folder, *arguments)
        return [line.split("\t") for line in result.stdout.splitlines()], result.stderr

    pairs = write("pairs.csv", "My pairs\nVerb;Other;Rating\nGaze;stare;9,5\ngaze;xyzzy;0\n")
    (header, alike, unknown), notes = rows("similar", "--pairs", pairs)
    assert (header, unknown) == (["verb", "other", "score"], ["gaze", "xyzzy", ""])
    assert "gaze/xyzzy" in notes
    assert alike in [row[:3] for row in rows("similar", "gaze", "--top", 3)[0]]
    assert "either a VERB or --pairs" in cli("similar", sample_tables.folder, check=False).stderr

    (header, tea, door), _ = rows("plausibility", write("t", "drink,obj,tea\ndrink,Object,door\n"))
    assert header == ["verb", "slot", "noun", "score"]
    assert float(tea[3]) > 0.5 > float(door[3])

    (header, best, absent), notes = rows(
        "classify", "--verbs", write("v", "xyzzy\ngaze"), "--top", 1
    )
    assert header[:5] == ["verb", "rank", "class", "score", "verdict"]
    assert best[:3] == ["gaze", "1", "peer-30.3"]
    assert absent == ["xyzzy", "1", "", "0", "not sure", "", "not in the corpus"]


def test_replicate(cli, sample_tables, write):
    text = cli("replicate", sample_tables.folder, "--gold", write("gold.tsv", GOLD)).stdout
    assert "The corpus and the verbs differ" in text
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert [row for row in rows if row.startswith("paper")] == [
        "paper 31 20 90 55 36% 61%",
        "paper 30 14 81 31 20% 38%",
        "paper 80 36 107 (159) 58 (90) 38% (40%) 54% (57%)",
        "paper 80 22 153 (226) 47 (56) 31% (25%) 31% (25%)",
    ]
    assert len([row for row in rows if re.match(r"[AB], \w+ ours \d", row)]) == 4


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        ("verb-frames", "verb frame count", "drink subj:obj 4"),
        ("slot-nouns", "verb frame slot noun count", "drink subj:obj subj pn*ann 1"),
        ("slot-classes", "verb frame slot class weight", "drink subj:obj obj Food 1.5"),
        ("preferences", "verb frame slot class weight association", "drink subj subj Life 1 0"),
        ("slot-synsets", "verb frame slot class weight", "drink subj:obj obj beverage.n.01 3"),
        ("description-b", "verb frame classes probability", "drink subj subj=* 0.2"),
    ],
)
def test_export(cli, toy_tables, name, header, row):
    first, *rows = cli("export", toy_tables.folder, name, "--verb", "Drink").stdout.splitlines()
    assert first.split("\t") == header.split()
    assert row.replace(" ", "\t") in rows
    assert all(row.startswith("drink\t") for row in rows)


def test_the_help_lists_every_export(cli):
    assert set(EXPORTS) < set(re.split(r"[\s,]+", cli("export", "--help").stdout))


def test_exported_text_is_no_formula(cli, write, tmp_path):
    cli("count", write("a.frames", '=cmd() subj*"x obj*@y\n'), "-o", tmp_path / "out")
    rows = cli("export", tmp_path / "out", "slot-nouns").stdout.splitlines()[1:]
    assert rows == ["%3Dcmd()\tsubj:obj\tobj\t%40y\t1", "%3Dcmd()\tsubj:obj\tsubj\t%22x\t1"]


def test_the_single_node_half_does_not_import_beam(toy_tables):
    script = (
        "import sys, verbclasses as v, verbclasses.cli.commands, verbclasses.cli.output;"
        "v.cluster(sys.argv[1]);"
        "v.evaluate(v.cluster(sys.argv[1], method='latent', features='preferences'),"
        "tables=sys.argv[1]);"
        "sys.exit('apache_beam' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, toy_tables.folder], check=True)
