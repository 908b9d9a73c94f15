import json
import math
import re
import subprocess
import sys
from collections import Counter
from dataclasses import asdict

import pandas as pd
import pytest

import verbclasses
from tests import planted
from tests.lexicon_corpus import HOSTILE
from tests.toy import as_dict
from verbclasses import UnknownVerbError, VerbclassesError
from verbclasses.core.notation import escape

approx = pytest.approx


def test_frames_have_shares_and_examples(lexicon_tables):
    broke = verbclasses.profile(lexicon_tables, "Break")
    assert (broke.verb, broke.tokens, broke.frame_types) == ("break", 10, 2)
    assert [(f.frame, f.count, f.share) for f in broke.frames] == [
        ("subj:obj", 7, 0.7),
        ("subj", 3, 0.3),
    ]
    active, passive = broke.frames[0].examples
    assert (active.text, active.voice, active.sentence) == ("boy broke window", "active", "s0")
    assert (passive.text[passive.start : passive.end], passive.voice) == ("broken", "passive")
    assert passive.file.endswith("plain.conllu")


def test_heads_and_classes_are_ranked_by_association_over_all_frames(toy_tables):
    subject, object = verbclasses.profile(toy_tables, "drink").slots
    # Of the 8 objects in the corpus, drink has both coffees and both teas.
    half = approx(0.5 * math.log(0.5 / 0.25), abs=1e-6)
    assert [(h.name, h.count, h.share, h.association) for h in object.heads] == [
        ("coffee", 2, 0.5, half),
        ("tea", 2, 0.5, half),
    ]
    # 7 of the 8 have a class: Food has 1.5 + 2, Liquid 1.5, and Plant 1 + 1.
    assert [(c.name, c.count) for c in object.classes] == [("Liquid", 1.5)]
    assert object.classes[0].association == approx(3 / 8 * math.log(3 / 8 / (1.5 / 7)), abs=1e-6)
    # Liquid scores the same as beverage, which lies below it.
    assert (object.synset.name, object.synset.share) == ("beverage.n.01", 0.75)
    assert object.synset.association == approx(0.75 * math.log(0.75 / (3 / 7)), abs=1e-6)
    assert (subject.slot, subject.count, subject.heads) == ("subj", 5, [])
    assert [h.name for h in subject.pronouns + subject.names] == ["he", "it", "she", "pn*ann"]


@pytest.mark.parametrize(
    ("verb", "seen"),
    [
        ("break", {"causative": [7, 3], "passive": [4, 3]}),
        ("eat", {}),  # boys both eat and are eaten
        ("give", {"dative": [3, 2]}),
        ("kick", {"conative": [4, 2]}),
    ],
)
def test_alternations(lexicon_tables, verb, seen):
    alternations = verbclasses.profile(lexicon_tables, verb).alternations
    assert [found.name for found in alternations] == ["causative", "dative", "conative", "passive"]
    assert {a.name: [v.count for v in a.variants] for a in alternations if a.seen} == seen


def test_an_alternation_has_its_evidence(lexicon_tables):
    causative, _, _, passive = verbclasses.profile(lexicon_tables, "break").alternations
    assert causative.nouns == ["window"]
    assert [v.example.text for v in causative.variants] == ["boy broke window", "window broke"]
    assert passive.variants[1].example.text == "vase was broken"


def test_a_verb_has_the_same_profile_alone_and_among_others(sample_tables, monkeypatch):
    monkeypatch.setattr("verbclasses.lexicon.profiles._ROWS_AT_ONCE", 100_000)
    together = verbclasses.profiles(sample_tables)
    assert len(together) > 200
    for verb in "drink", "give", "whisper":
        assert together[verb] == verbclasses.profile(sample_tables, verb)
    [drunk] = [slot for slot in together["drink"].slots if slot.slot == "obj"]
    assert drunk.synset.name in ("beverage.n.01", "liquid.n.01")


def test_neighbours_and_clusters_are_those_of_the_run(planted_tables, tmp_path):
    verb, *others = planted.CLASSES["eat"]
    counted = verbclasses.profile(planted_tables, verb, top=7)
    assert (counted.clusters, counted.neighbours_by) == (None, "frames and marks alone")
    outcome = verbclasses.run(planted_tables.manifest.inputs[0].path, tmp_path / "out", clusters=6)
    found = verbclasses.profile(tmp_path / "out", verb, top=7)
    nearest = verbclasses.similar(outcome.tables, verb, top=7).to_pylist()
    assert [(n.verb, n.score) for n in found.neighbours] == [
        (r["other"], r["score"]) for r in nearest
    ]
    assert {near.verb for near in found.neighbours} <= {*others, planted.TWO_SENSES}
    [membership] = found.clusters
    assert verb in outcome.clustering.clusters[membership.cluster]
    assert membership.confidence == outcome.clustering.grounds[verb, membership.cluster].confidence
    assert set(membership.others) <= {*others, planted.TWO_SENSES}
    rare = verbclasses.profile(tmp_path / "out", planted.RARE)
    assert (rare.neighbours, rare.clusters) == ([], [])


def test_without_a_run_neighbours_go_by_frames(planted_tables):
    verb, *others = planted.CLASSES["say"]
    found = verbclasses.profile(planted_tables, verb, top=5).neighbours
    assert len(found) == 5
    assert {near.verb for near in found} <= set(others)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("drank", "drink"),
        ("Eating", "eat"),
        ("gives", "give"),
        ("drnik", "drink"),
        ("wisper", "whisper"),
        ("gave up", "give"),
    ],
)
def test_a_wrong_verb_gets_a_suggestion(sample_tables, written, meant):
    with pytest.raises(UnknownVerbError, match=f"did you mean {meant}") as raised:
        verbclasses.profile(sample_tables, written)
    assert raised.value.suggestions[0] == meant


@pytest.mark.parametrize(
    ("written", "message"),
    [("were", "never a main verb"), ("", "not in the corpus$"), ("q" * 9999, "^'q{100}' is not")],
)
def test_other_wrong_verbs(lexicon_tables, written, message):
    with pytest.raises(UnknownVerbError, match=message):
        verbclasses.profile(lexicon_tables, written)


def test_a_verb_that_is_mostly_a_form_of_another_gets_a_note(write, tmp_path, cli):
    verbclasses.count(write("a.frames", "see subj\n" * 10 + "saw subj obj*log"), tmp_path / "out")
    shown = cli("show", tmp_path / "out", "saw")
    assert shown.stdout.startswith("saw: 1 token in 1 frame\n")
    assert "form of see" in shown.stderr
    assert cli("show", tmp_path / "out", "see").stderr == ""


@pytest.mark.parametrize(("head", "slots"), [("", []), ("*xyzzy", ["subj"])])
def test_verbs_of_which_next_to_nothing_is_known(write, tmp_path, head, slots):
    tables = verbclasses.run(
        write("a.frames", f"nap subj{head}\n" * 6 + "go subj"), tmp_path
    ).tables
    nap, go = verbclasses.compare(tables, "nap", "go").profiles
    assert ([slot.slot for slot in nap.slots], go.slots, nap.neighbours) == (slots, [], [])
    assert not any(slot.classes or slot.synset for slot in nap.slots)
    assert "Slots\n  none" in repr(go)


def test_comparing(lexicon_tables):
    compared = verbclasses.compare(lexicon_tables, "eat", "drink")
    assert [(c.kind, c.name, c.counts) for c in compared.shared] == [
        ("frame", "subj:obj", (7, 5)),
        ("frame", "subj", (3, 1)),
        ("subj", "boy", (8, 5)),
    ]
    eaten, drunk = ([(c.kind, c.name) for c in side] for side in compared.apart)
    assert (eaten, drunk) == ([("obj", "bread")], [("obj", "beer")])
    # 5 of 7 against 0 of 5.
    g2 = 2 * (5 * math.log(5 / (35 / 12)) + 2 * math.log(2 / (49 / 12)) + 5 * math.log(12 / 7))
    assert compared.apart[0][0].log_likelihood == approx(g2, abs=1e-3)
    assert verbclasses.compare(lexicon_tables, "drink", "eat").apart[1][0].counts == (0, 5)
    with pytest.raises(VerbclassesError, match="two different"):
        verbclasses.compare(lexicon_tables, "eat", "Eat")


def test_the_commands_print_what_the_api_gives(lexicon_tables, cli, write):
    folder = lexicon_tables.folder
    profile = verbclasses.profile(folder, "break")
    assert json.loads(cli("show", folder, "break", "--json").stdout) == json.loads(
        json.dumps(asdict(profile))
    )
    shown = cli("show", folder, "break").stdout
    assert shown == f"{profile!r}\n"
    assert re.search(r"subj:obj +70.0% +7\n +boy broke window  \[plain.conllu, s0\]", shown)
    assert "causative, with window" in shown
    compared = cli("compare", folder, "eat", "drink").stdout
    assert re.search(r"More with eat\n +obj +bread 71.4%/0.0%", compared)
    assert "did you mean drink?" in cli("compare", folder, "eat", "drank", check=False).stderr
    clusters = write("mine.csv", "Verb;Cluster\nbreak;Harm\nkick;Harm\n")
    assert re.search(
        r"Harm: 2 verbs\n +with +kick",
        cli("show", folder, "break", "--clustering", clusters).stdout,
    )


def test_corpus_text_does_not_drive_the_terminal(lexicon_tables, cli):
    styled, coloured = HOSTILE[3:5]
    for extra in [], ["--json"]:
        for command in ("show", coloured), ("compare", coloured, styled):
            printed = cli(command[0], lexicon_tables.folder, *command[1:], *extra).stdout
            assert not re.search("[\x1b\x9b\u202e]", printed)
            assert "31mred" in printed
    assert f"cat {styled} {styled}" in cli("show", lexicon_tables.folder, styled).stdout


@pytest.mark.parametrize("table", ["norms", "examples", "slot-totals"])
def test_no_cell_of_an_export_is_a_formula(lexicon_tables, cli, table):
    printed = cli("export", lexicon_tables.folder, table).stdout
    assert "%3Dhyperlink(a1)" in printed
    assert not re.search(r'(^|[\t\n])"?[=+@-]|[\x1b\x9b]', printed)


def test_show_imports_neither_beam_nor_pandas(lexicon_tables):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "verbclasses",
        "show",
        lexicon_tables.folder,
        "eat",
    ]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "pyarrow.lib" in imported
    assert not re.search(r"apache_beam|pandas\.core", imported)


def test_matrices_and_data_frames(toy_tables, lexicon_tables):
    frames = verbclasses.matrix(toy_tables, "verb-frames")
    assert (frames.verbs, frames.columns) == (["drink", "eat", "leak"], ["subj", "subj:obj"])
    assert frames.values.toarray().tolist() == [[1, 4], [0, 4], [1, 0]]
    assert repr(frames) == "<Matrix 'verb-frames': 3 verbs × 2 columns, 4 values>"
    nouns = verbclasses.matrix(toy_tables, "slot-nouns", ["drink", "zap"]).to_pandas()
    assert (nouns.loc["drink", "subj he"], nouns.loc["zap"].sum()) == (2, 0)
    preferences = verbclasses.matrix(toy_tables, "preferences").to_pandas()
    expected = as_dict(verbclasses.export(toy_tables, "preferences"), verb="drink")
    assert preferences.loc["drink", list(expected)].to_dict() == expected

    vectors = verbclasses.matrix(lexicon_tables, "vectors", ["drink", "eat", "zap"]).values
    [pair] = verbclasses.similarity(lexicon_tables, [("drink", "eat")])["score"].to_pylist()
    assert (vectors @ vectors.T).toarray()[0].tolist() == approx([1, pair, 0], abs=1e-4)
    assert pd.DataFrame(verbclasses.profile(toy_tables, "drink").frames)["count"].tolist() == [4, 1]
    with pytest.raises(VerbclassesError, match="choose from verb-frames"):
        verbclasses.matrix(toy_tables, "cut")


def test_slot_totals_sum_the_nouns(lexicon_tables):
    expected = Counter()
    for row in lexicon_tables.read("slot-nouns").to_pylist():
        expected[f"{row['slot']} {row['noun']}"] += row["count"]
    assert as_dict(verbclasses.export(lexicon_tables, "slot-totals")) == expected
    assert expected[f"obj {escape(HOSTILE[0])}"] == 6


def test_reprs_are_short(sample_tables):
    clustering = verbclasses.cluster(sample_tables)
    assert re.match(r"\d+ clusters; 0 verbs left out\n  1 +\w+, ", repr(clustering))
    scores = verbclasses.evaluate(clustering)
    assert re.search(r"Modified purity +0\.\d\d", repr(scores))
    assert len(repr(clustering) + repr(scores)) < 2500
