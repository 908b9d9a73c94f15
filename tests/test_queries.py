"""`classify`, `similar` and `plausibility`."""

import pytest

import verbclasses
from tests.planted import CLASSES, RARE
from verbclasses import VerbclassesError


def gold_of(*names):
    return {verb: {name: 1.0} for name in names for verb in CLASSES[name][1:]}


def test_new_verbs_are_placed_with_evidence(planted_tables):
    gold = gold_of("eat", "move", "say", "fill")
    rows = verbclasses.classify(planted_tables, ["eatax", "shineax", RARE], gold, top=2).to_pylist()
    best, second, rare, outsider, _ = rows
    assert (best["rank"], best["class"], best["verdict"]) == (1, "eat", "likely")
    assert set(best["members"].split()) < gold_of("eat").keys()
    assert best["evidence"].startswith("subj:obj ")
    assert (second["rank"], second["verdict"]) == (2, "unlikely")
    assert (outsider["verb"], outsider["verdict"]) == ("shineax", "not sure")
    assert (rare["class"], rare["evidence"]) == ("", "too rare: 2 tokens")


def test_only_unknown_verbs_to_place(planted_tables):
    [row] = verbclasses.classify(planted_tables, ["xyzzy"], gold_of("eat")).to_pylist()
    assert (row["class"], row["evidence"]) == ("", "not in the corpus")


def test_a_verbs_own_class_is_never_used(sample_tables):
    verbs = ["eat", "drink", "walk", "run", "stroll", "say", "tell", "swallow"]
    gold = {verb: {name: 1.0} for verb, name in zip(verbs, "AABBBCCB", strict=True)}
    listed = verbclasses.classify(sample_tables, ["swallow"], gold)
    del gold["swallow"]
    unlisted = verbclasses.classify(sample_tables, ["swallow"], gold)
    assert listed["score"].to_pylist() == pytest.approx(unlisted["score"].to_pylist(), abs=2e-4)
    assert listed.drop_columns("score") == unlisted.drop_columns("score")
    assert listed["class"][0].as_py() == "A"


def test_the_nearest_verbs_are_classmates(planted_tables):
    nearest = verbclasses.similar(planted_tables, "Fillax", top=7)
    assert sorted(nearest["other"].to_pylist()) == CLASSES["fill"][1:]
    assert nearest["score"].to_pylist() == sorted(nearest["score"].to_pylist(), reverse=True)
    pairs = [("fillax", "fillax"), ("fillax", "eatax"), ("eatax", "fillax"), ("eatax", RARE)]
    same, there, back, rare = verbclasses.similarity(planted_tables, pairs)["score"].to_pylist()
    assert (same, there, rare) == (1, back, None)
    assert there < nearest["score"][-1].as_py()


def test_plausibility_reaches_unseen_nouns(sample_tables):
    def scores(verb, slot, nouns):
        triples = [(verb, slot, noun) for noun in nouns.split()]
        return verbclasses.plausibility(sample_tables, triples)["score"].to_pylist()

    heads = set(sample_tables.read("frame-nouns")["noun"].to_pylist())
    assert heads.isdisjoint(["daiquiri", "carburetor"])
    wine, wines, daiquiri, carburetor = scores("drink", "obj", "wine Wines daiquiri carburetor")
    assert 1 > wine == wines > daiquiri > carburetor > 0
    chair, idea = scores("sit", "pp.on", "chair idea")
    assert chair > idea
    assert scores("xyzzy", "subj", "man") == scores("sit", "pp.xyzzy", "man") == [None]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("similar", ["xyzzy"], "'xyzzy' is not in the corpus"),
        ("similar", [RARE], "too rare: 2 tokens"),
        ("plausibility", [[("eatax", "adverb", "tea")]], "a slot is subj, obj"),
        ("classify", [["eatax"], {"xyzzy": {"A": 1}}], "no verb of the classes"),
    ],
)
def test_impossible_queries(planted_tables, name, arguments, message):
    with pytest.raises(VerbclassesError, match=message):
        getattr(verbclasses, name)(planted_tables, *arguments)


def test_classify_names_the_verbs_that_are_listed_already(sample_tables, caplog):
    gold = {"walk": {"motion": 1}, "run": {"motion": 1}, "say": {"speech": 1}}
    verbclasses.classify(sample_tables, ["walk", "stroll"], gold)
    assert caplog.messages == ["Listed in the classes, but placed as if new: walk"]
