"""Equations 5 to 11 on the toy wordnet. Each expected value is worked out in the comments."""

import shutil
from math import log

import pytest
from pytest import approx  # noqa: PT013

import verbclasses
from tests import toy
from tests.toy import as_dict
from verbclasses.core.ascent import Classes, ascend
from verbclasses.core.columns import keyed
from verbclasses.core.cut import read_cut
from verbclasses.core.taxonomy import Taxonomy, bundled_taxonomy
from verbclasses.core.wordnet import read_wordnet

OBJECT = {"frame": "subj:obj", "slot": "obj"}
SUBJECT = {"frame": "subj:obj", "slot": "subj"}


def test_raw_counts(toy_tables):
    assert as_dict(toy_tables.read("verb-frames")) == {
        "drink subj": 1,
        "drink subj:obj": 4,
        "eat subj:obj": 4,
        "leak subj": 1,
    }
    nouns = toy_tables.read("slot-nouns")
    assert as_dict(nouns, verb="drink", **SUBJECT) == {"he": 2, "it": 1, "pn*ann": 1}
    assert as_dict(nouns, verb="eat", **SUBJECT) == {"plato": 1, "they": 1, "we": 1}
    assert as_dict(toy_tables.read("verb-features")) == {"drink voice passive": 1}


def test_ascent_to_the_cut(toy_tables):
    classes = toy_tables.read("slot-classes")
    # Two coffees: 1 to the plant, which stops at Plant, and 1 to the beverage. With two teas
    # that makes 3 beverages, shared between Food and Liquid.
    assert as_dict(classes, verb="drink", **OBJECT) == approx(
        {"Food": 1.5, "Liquid": 1.5, "Plant": 1}
    )
    # "he" twice is a person, not helium; Ann is a third each of person, place and group.
    assert as_dict(classes, verb="drink", **SUBJECT) == approx({"Life": 7 / 3, "Other": 2 / 3})
    # Plato climbs an instance link; "we" is a person; "they" has no class.
    assert as_dict(classes, verb="eat", **SUBJECT) == approx({"Life": 2})
    assert as_dict(classes, verb="leak") == {}
    overall = as_dict(toy_tables.read("frame-classes"), **OBJECT)
    assert overall == approx({"Food": 3.5, "Liquid": 1.5, "Plant": 2})
    # Of 17 heads, "it", "they", "xyzzy" and "helium" have no class.
    assert (toy_tables.manifest.totals.heads, toy_tables.manifest.totals.classed_heads) == (17, 13)


def test_ascent_through_the_whole_hierarchy(toy_tables):
    # Two paths lead from a beverage to entity, which still gets it once.
    drink = {
        "tea.n.01": 2,
        "coffee.n.01": 1,
        "beverage.n.01": 3,
        "food.n.01": 3,
        "liquid.n.01": 3,
        "coffee.n.02": 1,
        "plant.n.01": 1,
        "organism.n.01": 1,
        "entity.n.01": 4,
        "*": 4,
    }
    assert as_dict(toy_tables.slot_synsets(["drink"]), verb="drink", **OBJECT) == approx(drink)
    # "eat" adds two breads and a plant.
    more = {
        "bread.n.01": 2,
        "food.n.01": 5,
        "plant.n.01": 2,
        "organism.n.01": 2,
        "entity.n.01": 7,
        "*": 7,
    }
    assert as_dict(toy_tables.frame_synsets(None), **OBJECT) == approx(drink | more)


# The objects of all verbs are 1/2 Food, 3/14 Liquid and 2/7 Plant; those of "drink" 3/8, 3/8, 1/4.
DRINK_OBJECT = {
    "Food": 3 / 8 * log(3 / 4),
    "Liquid": 3 / 8 * log(7 / 4),
    "Plant": 1 / 4 * log(7 / 8),
}
# Those of "eat" are 2/3 Food and 1/3 Plant.
EAT_OBJECT = {"Food": 2 / 3 * log(4 / 3), "Plant": 1 / 3 * log(7 / 6)}


def test_association(toy_tables):
    preferences = verbclasses.export(toy_tables, "preferences")
    assert as_dict(preferences, verb="drink", **OBJECT) == approx(DRINK_OBJECT)
    assert as_dict(preferences, verb="eat", **OBJECT) == approx(EAT_OBJECT)
    # All subjects are 13/15 Life and 2/15 Other; those of "drink" 7/9 and 2/9.
    expected = {"Life": 7 / 9 * log(35 / 39), "Other": 2 / 9 * log(5 / 3)}
    assert as_dict(preferences, verb="drink", **SUBJECT) == approx(expected)


def test_association_with_synsets(toy_tables):
    found = as_dict(
        verbclasses.export(toy_tables, "synset-preferences", ["drink"]), verb="drink", **OBJECT
    )
    assert found["beverage.n.01"] == approx(3 / 4 * log((3 / 4) / (3 / 7)))
    assert found["entity.n.01"] == 0


def test_description_a(toy_tables):
    assert as_dict(verbclasses.export(toy_tables, "description-a")) == approx(
        {"drink subj": 1 / 5, "drink subj:obj": 4 / 5, "eat subj:obj": 1, "leak subj": 1}
    )


def test_description_b(toy_tables):
    food = EAT_OBJECT["Food"] / sum(EAT_OBJECT.values())
    # Negative associations count as zero. No verb differs from the others in the frame "subj".
    assert as_dict(verbclasses.export(toy_tables, "description-b")) == approx(
        {
            "drink subj:obj subj=Other obj=Liquid": 4 / 5,
            "drink subj subj=*": 1 / 5,
            "eat subj:obj subj=Life obj=Food": food,
            "eat subj:obj subj=Life obj=Plant": 1 - food,
            "leak subj subj=*": 1,
        }
    )


@pytest.mark.parametrize("selection", [{"frame_types": 1}, {"min_frame_count": 3}])
def test_frame_types_are_chosen_on_reading(toy_tables, selection):
    found = verbclasses.export(toy_tables, "description-a", **selection)
    assert as_dict(found) == {"drink subj:obj": 1, "eat subj:obj": 1}


def test_second_objects_and_repeated_prepositions(write, tmp_path):
    corpus = write("a.frames", "give subj obj obj*book pp*in*may pp*in*pn*rome adv*soon\n")
    nouns = verbclasses.count(corpus, tmp_path / "out").read("slot-nouns")
    assert as_dict(nouns, verb="give", frame="subj:obj:obj:pp.in:pp.in:adv") == {
        "obj2 book": 1,
        "pp.in may": 1,
        "pp.in pn*rome": 1,
    }


def test_the_papers_cut_on_the_bundled_wordnet():
    taxonomy = bundled_taxonomy()
    classes = Classes.on_cut(taxonomy, read_cut(None, taxonomy))
    assert (taxonomy.name, len(taxonomy), len(classes.names)) == ("WordNet 3.0", 82_115, 23)
    assert (classes.credit.sum(axis=1) == 0).sum() == 3

    heads = ["i", "it", "this", "pn*bush", "hot%20dog"]
    found = ascend(keyed(head=heads, noun=heads, count=[6] * 5), classes)
    # A person is both an organism and a causal agent.
    assert as_dict(found, head="i") == approx({"LifeForm": 3, "Agent": 3})
    assert as_dict(found, head="pn*bush") == approx(
        {"LifeForm": 1, "Agent": 1, "Location": 2, "Group": 2}
    )
    assert as_dict(found, head="it") == as_dict(found, head="this") == {}
    assert sum(as_dict(found, head="hot%20dog").values()) == approx(6)


def test_no_ancestor_gets_more_than_the_whole():
    classes = Classes.whole_hierarchy(bundled_taxonomy())
    found = as_dict(
        ascend(keyed(verb=["drink"], noun=["beverage"], count=[1]), classes), verb="drink"
    )
    assert {"food.n.01", "liquid.n.01", "entity.n.01"} < found.keys()
    assert set(found.values()) == {1}


def test_a_cycle_of_hypernyms_ends():
    taxonomy = Taxonomy.build("loop", {"a": (["b"], ["x"]), "b": (["a"], [])})
    found = ascend(keyed(verb=["v"], noun=["x"], count=[1]), Classes.whole_hierarchy(taxonomy))
    assert as_dict(found, verb="v") == {"*": 1, "a": 1, "b": 1}


def test_a_zipped_wordnet(tmp_path):
    folder = toy.write_wordnet(tmp_path / "wordnet")
    archive = shutil.make_archive(str(tmp_path / "wn"), "zip", tmp_path, "wordnet")
    assert read_wordnet(archive).to_bytes() == read_wordnet(folder).to_bytes()


def test_a_folder_that_is_no_wordnet(tmp_path):
    with pytest.raises(verbclasses.VerbclassesError, match=r"cannot read a WordNet .* data\.noun"):
        read_wordnet(tmp_path)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A\tunicorn.n.09", r"WordNet 3.0 has no synset unicorn\.n\.09"),
        ("A\tdog.n.01\nB\tdog.n.01", r"line 3: dog\.n\.01 is in both A and B"),
    ],
)
def test_a_bad_cut(write, rows, message):
    with pytest.raises(verbclasses.VerbclassesError, match=message):
        read_cut(write("cut.tsv", f"class\tsynset\n{rows}\n"), bundled_taxonomy())
