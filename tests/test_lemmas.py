import re

import pytest

from tests.parses import OPEN, conllu, tokens_of, transitive
from verbclasses.transforms.words.lemmas import lemmatise, repair_verb
from verbclasses.transforms.words.word_lists import ADJECTIVE, NOUN, VERB


def without_lemmas(text):
    return re.sub(r"(?m)^(\d+\t[^\t]+)\t[^\t]+", r"\1\t_", text)


@pytest.mark.parametrize("kept", [r"\1\t\2", r"_\t\2", r"\1\t_"], ids=["both", "Penn", "universal"])
def test_a_file_with_no_lemmas(kept):
    text = conllu(
        "The/DT/2/det lamps/NNS/3/nsubj shine/VBP/0/root",
        "The/DT/2/det lamp/NN/3/nsubj shines/VBZ/0/root",
        "They/PRP/2/nsubj saw/VBD/0/root us/PRP/2/obj",
    )
    tagged = re.sub(r"([A-Z]{3,})\t([A-Z]+)(?=\t_\t\d)", kept, without_lemmas(text))
    assert tokens_of(tagged) == ["shine subj*lamp", "shine subj*lamp", "see subj*they obj*we"]


@pytest.mark.parametrize(
    ("word_class", "pairs"),
    [
        (VERB, "hoped:hope hopped:hop pining:pine dying:die carries:carry went:go 's:be goin':go"),
        (VERB, "lay:lie found:find put:put blogged:blog rebooted:reboot monetizing:monetize"),
        (NOUN, "glasses:glass women:woman mice:mouse cities:city species:species blogs:blog"),
        (ADJECTIVE, "bigger:big happiest:happy nicer:nice better:good"),
    ],
)
def test_inflected_words(word_class, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())
    assert {form: lemmatise(form, word_class) for form in expected} == expected


def test_the_tag_tells_a_base_form_from_a_past():
    text = without_lemmas(conllu("We/PRP/2/nsubj saw/VBP/0/root", "We/PRP/2/nsubj saw/VBD/0/root"))
    assert tokens_of(text) == ["saw subj*we", "see subj*we"]


@pytest.mark.parametrize(
    ("form", "given", "right"),
    [
        ("singing", "singe", "sing"),
        ("swinging", "swinge", "swing"),
        ("installed", "instal", "install"),
        ("fling", "fle", "fling"),
        ("remedied", "remedie", "remedy"),
        ("dwelt", "dwelt", "dwell"),
        ("shines", "shin", "shine"),
        # These are right as they are.
        ("singed", "singe", "singe"),
        ("robed", "robe", "robe"),
        ("skied", "ski", "ski"),
        ("found", "found", "found"),
        ("loose", "lose", "lose"),
        ("transfected", "transfect", "transfect"),
    ],
)
def test_verb_lemmas_are_repaired(form, given, right):
    assert repair_verb(form, given) == right
    assert tokens_of(transitive_with(f"{form}:{given}")) == [f"{right} subj*man obj*song"]


def transitive_with(verb):
    return conllu(transitive("man", verb, "song"))


def test_a_name_is_not_taken_for_a_pronoun():
    assert tokens_of(OPEN.replace("door\tdoor\tNOUN\tNN", "US\tUS\tPROPN\tNNP")) == [
        "open subj*she obj*pn*us"
    ]
