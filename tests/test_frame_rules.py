import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.frame_examples import DOCUMENTED, FURTHER
from tests.parses import conllu, read, tokens_of
from verbclasses.core.reading import CODINGS
from verbclasses.transforms.readers.frame_tokens import FrameTokens
from verbclasses.transforms.readers.labels.choice import SCHEMES
from verbclasses.transforms.readers.rows.conllu import Conllu

V1_LABELS = {
    "obj": "dobj",
    "obl": "nmod",
    "obl:agent": "nmod",
    "obl:unmarked": "nmod:tmod",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "flat": "name",
    "fixed": "mwe",
}
FEATURES = {
    "VB": "VerbForm=Inf",
    "VBD": "Tense=Past|VerbForm=Fin",
    "VBP": "Tense=Pres|VerbForm=Fin",
    "VBZ": "odd|Tense=Pres|VerbForm=Fin",
    "VBG": "VerbForm=Ger",
    "VBN": "Tense=Past|VerbForm=Part",
}
PENN_AND_FEATURES = re.compile(r"([^\t]+)\t_(?=\t\d)")

examples = pytest.mark.parametrize(("expected", "ud", "spacy"), DOCUMENTED + FURTHER)


@examples
def test_ud(expected, ud, spacy):
    assert " | ".join(tokens_of(conllu(ud))) == expected


@examples
def test_ud_v1(expected, ud, spacy):
    v1 = re.sub(r"[^/ ]+(?= |$)", lambda label: V1_LABELS.get(label[0], label[0]), ud)
    assert " | ".join(tokens_of(conllu(v1))) == expected


@examples
def test_spacy(expected, ud, spacy):
    assert " | ".join(tokens_of(conllu(spacy))) == expected


@examples
def test_features_serve_as_well_as_penn_tags(expected, ud, spacy):
    text = PENN_AND_FEATURES.sub(lambda tag: f"_\t{FEATURES.get(tag[1], '_')}", conllu(ud))
    assert " | ".join(tokens_of(text)) == expected


@pytest.mark.parametrize(("expected", "ud", "spacy"), DOCUMENTED)
def test_universal_tags_alone_are_enough(expected, ud, spacy):
    for parse in ud, spacy:
        assert " | ".join(tokens_of(PENN_AND_FEATURES.sub("_\t_", conllu(parse)))) == expected


@pytest.mark.parametrize("scheme", [1, 2])
def test_sentences_in_one_block_do_not_affect_each_other(scheme):
    text = conllu(*(example[scheme] for example in DOCUMENTED + FURTHER))
    expected = " | ".join(example[0] for example in DOCUMENTED + FURTHER if example[0])
    assert " | ".join(tokens_of(text)) == expected


def test_the_method_page_shows_the_tested_tokens():
    page = (Path(__file__).parents[1] / "docs/method.md").read_text(encoding="utf-8")
    shown = set(re.findall(r"`([^`]+)`", page))
    assert {token for tokens, _, _ in DOCUMENTED for token in tokens.split(" | ") if token} <= shown


def test_a_mislabelled_root_does_not_reach_other_sentences():
    text = conllu("We/PRP/2/nsubj go/VB/0/ccomp", "It/PRP/2/nsubj fell:fall/VBD/0/ROOT")
    assert tokens_of(text) == ["go subj*we", "fall subj*it"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("", "hurt subj obj*he +passive"),
        ("falling:fall/VBG/4/pcomp", "hurt subj obj*he pp*by +passive"),
    ],
)
def test_only_a_nominal_is_an_agent(rest, expected):
    start = "He/PRP/3/nsubjpass was:be/VBD/3/auxpass hurt/VBN/0/ROOT by/IN/3/agent"
    assert tokens_of(conllu(f"{start} {rest}"))[0] == expected


def test_further_marks():
    text = conllu(
        "She/PRP/2/nsubj wants:want/VBZ/0/root to/TO/4/mark sing/VB/2/xcomp and/CC/6/cc"
        " dance/VB/4/conj",
        "It/PRP/3/nsubj:pass was:be/VBD/3/aux:pass sold:sell/VBN/0/root",
    )
    assert tokens_of(text, all_marks=True) == [
        "want subj*she to*sing +tense*present",
        "sing subj*she +tense*base +conj*dance +gov*want",
        "dance subj*she +tense*base +conj*sing +gov*want",
        "sell subj obj*it +passive +tense*past",
    ]


@st.composite
def random_trees(draw, labels):
    words = st.sampled_from(['"', "be", "buy", "by", "it", "of", "out", "that", "to", "who", "x"])
    words |= st.sampled_from(["in", "order", "instead", "hot", "dog", "-", "what", "do", "'s"])
    tags = st.sampled_from(["VB", "VBD", "VBN", "VBG", "NN", "NNP", "IN", "JJ", "RB", "``"])
    order = draw(st.permutations(range(1, draw(st.integers(1, 10)) + 1)))
    heads = {word: draw(st.sampled_from([0, *order[:at]])) for at, word in enumerate(order)}
    return " ".join(
        f"{draw(words)}/{draw(tags)}/{heads[word]}/{draw(st.sampled_from(labels))}"
        for word in sorted(order)
    )


@pytest.mark.parametrize("scheme", SCHEMES)
@given(data=st.data())
def test_any_tree_gives_tokens_that_read_back_and_ignore_their_neighbours(scheme, data):
    trees = random_trees(sorted(SCHEMES[scheme].relations))
    sentences = data.draw(st.lists(trees, min_size=1, max_size=4))
    coding = {name: data.draw(st.sampled_from(choices)) for name, choices in CODINGS.items()}

    def lines(*chosen):
        frames, records = read(conllu(*chosen), Conllu(scheme=scheme), **coding)
        assert not records.faults
        return frames.lines(all_marks=True)

    together = lines(*sentences)
    assert together == [line for sentence in sentences for line in lines(sentence)]
    frames, _ = read("\n".join(together), FrameTokens())
    assert frames.lines(all_marks=True) == together
