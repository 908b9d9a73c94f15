"""What the report is made from, and where it is written. `test_browser.py` uses the page."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import verbclasses
from tests import planted
from tests.folders import snapshot, summary
from tests.parses import OPEN
from verbclasses import Clustering, TablesError
from verbclasses.clustering.diagnosis import Verdict, chance_scores, mate_share, verdicts
from verbclasses.clustering.space.usage import usage_of
from verbclasses.page.labels import label_clusters
from verbclasses.page.plane import lay_out


def clustering_of(*groups):
    return Clustering({str(at): dict.fromkeys(verbs, 1.0) for at, verbs in enumerate(groups)}, [])


def test_clusters_are_labelled_by_what_sets_them_apart(planted_tables):
    clustering = clustering_of(*planted.CLASSES.values())
    labels = label_clusters(usage_of(planted_tables), clustering)
    frames = [
        "subj:obj",
        "subj:pp.to",
        "subj:pp.about:that",
        "subj:obj:pp.with",
        "subj:pp.in",
        "subj:obj:obj",
    ]
    assert [label.frames[0] for label in labels] == frames
    for label, (_, *nouns) in zip(labels, planted.USES.values(), strict=True):
        assert len(label.nouns) == 6
        assert {noun for _, noun in label.nouns} <= {*" ".join(nouns).split(), "box"} - {
            "he",
            "she",
        }


def test_misplaced_verbs_and_baselines():
    classes = {"a": "X", "b": "XY", "c": "Y", "d": "X", "e": "Z", "f": "Y"}
    gold = {verb: dict.fromkeys(names, 1.0) for verb, names in classes.items()}
    clustering = clustering_of("abcdq", "ef", "g")
    assert verdicts(clustering, gold) == [
        Verdict("0", "X", 4, {"c": ["Y"]}),
        Verdict("1", None, 2, {"e": ["Z"], "f": ["Y"]}),
    ]
    # Four of the first cluster's six pairs share a class.
    assert mate_share(clustering, gold) == pytest.approx(4 * (4 / 6) / 6)

    gold = {f"{name}{at}": {name: 1.0} for name in "ABCDEFGHIJ" for at in range(10)}
    perfect = clustering_of(*([verb for verb in gold if name in verb] for name in "ABCDEFGHIJ"))
    chance = chance_scores(perfect, gold)
    # A random pair shares a class 9 times in 99, and the measure takes 9/11 of that.
    assert chance["Adjusted pairwise precision"] == pytest.approx(9 / 99 * 9 / 11, abs=0.015)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 240])
def test_the_map_keeps_groups_together(size):
    generator, group = np.random.default_rng(1), np.arange(size) % 8
    vectors = np.eye(30)[group] + generator.normal(0, 0.08, (size, 30))
    plane = lay_out(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    assert plane.shape == (size, 2)
    assert ((plane >= 0) & (plane <= 1)).all()
    if size > 8:
        nearest = cdist(plane, plane).argsort(axis=1)[:, 1:6]
        assert (group[nearest] == group[:, None]).mean() > 0.95


def test_a_latent_class_has_its_probabilities(write, tmp_path):
    lines = (
        "eat subj obj\n" * 6 + "eat subj obj adv\n" * 2 + "sip subj obj\n" * 2 + "nap subj\n" * 10
    )
    outcome = verbclasses.run(
        write("a.frames", lines), tmp_path / "out", method="latent", clusters=2
    )
    [eating] = [c for c in outcome.clustering.latent.values() if "subj:obj" in c.frames]
    assert eating.probability == pytest.approx(0.5)
    assert eating.verbs == pytest.approx({"eat": 0.8, "sip": 0.2})
    assert eating.frames == pytest.approx({"subj:obj": 0.8, "subj:obj:adv": 0.2})
    assert eating.seen == {"eat": ["subj:obj", "subj:obj:adv"], "sip": ["subj:obj"]}
    assert verbclasses.report(tmp_path / "out") == (tmp_path / "out/report.html").read_text("utf-8")


def test_a_run_publishes_it_and_an_unchanged_run_leaves_it(lexicon_tables, tmp_path):
    corpus, output = [file.path for file in lexicon_tables.manifest.inputs], tmp_path / "out"
    tables = verbclasses.run(corpus, output).tables
    page = (output / "report.html").read_bytes()
    assert page == tables.read_file("report.html") == verbclasses.report(output).encode()
    assert page == verbclasses.report(lexicon_tables).encode()
    verbclasses.run(corpus, output)
    assert summary(output)["status"] == "unchanged"
    assert b"plain.conllu" in page
    assert str(tmp_path.parent).encode() not in page
    assert b" broke" in page or b'"broke"' in page
    assert '"broke"' not in verbclasses.report(output, examples=False)


def test_the_command_takes_other_clusters(planted_tables, cli, write, tmp_path):
    def report(*options):
        cli("report", planted_tables.folder, "--output", tmp_path / "r.html", *options)
        return (tmp_path / "r.html").read_text("utf-8")

    assert report("--method", "latent", "--clusters", 4).count('<table class="grid">') == 4
    mine = write("mine.csv", "verb,cluster\neataX,<b>\neatbx,<b>\nzap,<b>\nzip,gone")
    page = report("--clustering", mine, "--gold", write("my gold.tsv", "eatax\tE\neatbx\tE"))
    assert re.findall('data-cluster="(.*?)"', page) == ["&lt;b&gt;"]
    assert "Against my gold.tsv: 2 verbs" in page
    assert "zap (not in the corpus)" in page
    refused = cli("report", planted_tables.folder, "--clustering", mine, "--seed", 1, check=False)
    assert "either" in refused.stderr


def test_another_page_of_that_name_is_never_replaced(write, tmp_path, cli):
    corpus, output = write("a.conllu", OPEN), tmp_path / "out"
    tables = verbclasses.count(corpus, output)
    cli("report", output)
    assert "Verb lexicon" in (output / "report.html").read_text("utf-8")
    assert "folder of one run" in cli("report", tables.run_folder, check=False).stderr
    write("out/report.html", "<!doctype html><p>Mine")
    before = snapshot(output)
    assert "not written by verbclasses" in cli("report", output, check=False).stderr
    with pytest.raises(TablesError, match="not written by verbclasses"):
        verbclasses.run(corpus, output)
    assert snapshot(output) == before
    verbclasses.count(corpus, output, examples=False)
    assert (output / "report.html").read_text().endswith("Mine")
