import re
import shutil
from dataclasses import replace

import pytest

import verbclasses
from tests import toy
from tests.folders import assert_same, counts, snapshot, summary
from tests.parses import LEAVE, OPEN, TORN
from verbclasses import TablesError


def test_merged_tables_are_those_of_the_whole_corpus(cli, write, tmp_path):
    files = [
        write("corpus/c.conllu", OPEN * 3 + TORN + LEAVE),
        write("corpus/a.conllu", TORN + OPEN),
        write("corpus/b.frames", toy.FRAME_TOKENS),
    ]
    options = {"wordnet": toy.write_wordnet(tmp_path / "wn"), "cut": write("cut.tsv", toy.CUT)}
    parts = [verbclasses.count(file, tmp_path / file.stem, **options).folder for file in files]
    whole = verbclasses.count(files, tmp_path / "whole", **options)
    for folder in parts:
        shutil.rmtree(f"{folder}/.verbclasses")

    cli("merge", *parts[:2], "--output", tmp_path / "sum", "--workers=2")
    merged = verbclasses.merge([tmp_path / "sum", parts[2]], tmp_path / "sum")
    assert_same(merged, whole, ignored_fields=["merged"])
    assert_same(verbclasses.count(files, tmp_path / "sum", **options), whole)
    assert summary(tmp_path / "sum")["files"]["counted"] == 0


def test_files_may_have_been_decoded_differently(write, tmp_path):
    sides = [
        verbclasses.count(
            write(f"{name}.frames", "sauté subj".encode(name)), tmp_path / name, encoding=name
        )
        for name in ("utf-8", "latin-1")
    ]
    merged = verbclasses.merge(sides, tmp_path / "sum")
    assert list(toy.as_dict(merged.verb_frames).values()) == [2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"passives": "keep"}, "--passives (undo and keep)"),
        ({"particles": "lemma"}, "--particles (slot and lemma)"),
        ({"pps": "arguments"}, "--pps (all and arguments)"),
        ({"cut": "lexicographer"}, "differ in --cut"),
        ({"wordnet": "wn"}, "--wordnet (WordNet 3.0 and unnamed wordnet)"),
        ({}, "both counted"),
    ],
)
def test_a_mismatch_is_refused_by_name(write, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    toy.write_wordnet(tmp_path / "wn")
    verbclasses.count(write("a.conllu", OPEN), "one")
    verbclasses.count("a.conllu", "other", **options)
    before = snapshot(tmp_path)
    with pytest.raises(TablesError, match=f"cannot merge one and other: .*{re.escape(message)}"):
        verbclasses.merge(["one", "other"], "one")
    assert snapshot(tmp_path) == before


def test_versions_must_agree_where_both_runs_have_one(toy_tables):
    def made_with(**versions):
        return replace(toy_tables.manifest, versions=toy_tables.manifest.versions | versions)

    small, large = made_with(parser="small"), made_with(parser="large")
    assert small.mismatch(large) == "they differ in --model (small and large)"
    assert "frame rules" in small.mismatch(made_with(frame_rules="1"))
    assert small.mismatch(made_with(beam="1")) is made_with().mismatch(large) is None


def test_a_copy_counts_again_and_damage_is_named(write, tmp_path, caplog):
    one, other = (verbclasses.count(write(f"{n}.conllu", LEAVE), tmp_path / n) for n in "ab")
    merged = verbclasses.merge([one, other], tmp_path / "sum")
    assert counts(merged) == counts(verbclasses.count(write("c.conllu", LEAVE * 2), tmp_path / "c"))
    assert "Files with the same content" in caplog.text
    [victim] = tmp_path.glob("b/*/verb-frames-*")
    victim.write_bytes(b"x")
    with pytest.raises(TablesError, match=f"{victim} is damaged"):
        verbclasses.merge([one, other], tmp_path / "sum")
