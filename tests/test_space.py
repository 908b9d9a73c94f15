"""The steps from counts to verb vectors."""

from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from verbclasses.clustering.space import matrices
from verbclasses.clustering.space.related_nouns import RelatedNouns, spellings
from verbclasses.clustering.space.usage import Usage


def cells(labelled, row):
    found = labelled.matrix[[row]].tocoo()
    return dict(zip(map(labelled.label, found.col), found.data, strict=True))


def test_usage_of_the_toy_corpus(toy_tables):
    usage = Usage(toy_tables)
    assert usage.tokens == {"drink": 5, "eat": 4, "leak": 1}
    assert cells(usage.frames, 0) == {"subj:obj": 4, "subj": 1}
    assert cells(usage.labels, 0) == {"subj": 5, "obj": 4}
    assert cells(usage.marks, 0) == {"voice=passive": 1}
    assert cells(usage.fillers.by_verb(), 0) == {
        "obj=coffee": 2,
        "obj=tea": 2,
        "subj=he": 2,
        "subj=it": 1,
        "subj=pn*": 1,
        "subj.intransitive=she": 1,
    }
    assert usage.fillers.of_slot("subj").sum(axis=1).tolist() == [5, 3, 1]
    classes = cells(usage.fillers.ascended(toy_tables.classes).by_verb(), 0)
    assert [classes[f"obj={name}"] for name in ("Food", "Liquid", "Plant")] == [1.5, 1.5, 1]


def test_mutual_information_takes_its_priors_from_the_basis():
    counts = sparse.csr_array([[3.0, 1], [1, 3], [0, 9]])
    result = matrices.mutual_information(counts, 2, np.arange(2)).toarray()
    favoured = 3 / 4 * log(0.75 / 0.5)
    assert result == pytest.approx(np.array([[favoured, 0], [0, favoured], [0, 0.9 * log(2)]]))


def test_shares_are_smoothed_towards_the_average():
    # The average is (1/2, 1/2), and five tokens of it are added to every row.
    result = matrices.root_shares(sparse.csr_array([[5.0, 0], [0, 5], [95, 0]]), 2)
    middle = (sqrt(0.75) + sqrt(0.25)) / 2
    direction = np.array([sqrt(0.975) - middle, sqrt(0.025) - middle])
    assert result[0] == pytest.approx([sqrt(0.5), -sqrt(0.5)])
    assert result[2] == pytest.approx(direction / np.hypot(*direction), rel=1e-5)


@given(st.integers(0, 999), st.integers(2, 6))
def test_reduction_agrees_with_an_exact_svd(seed, rank):
    generator = np.random.default_rng(seed)
    matrix = generator.normal(size=(60, rank)) @ generator.normal(size=(rank, 50))
    matrix += generator.normal(size=matrix.shape) / 10
    exact = matrix @ np.linalg.svd(matrix[:40])[2][:rank].T
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    exact -= exact[:40].mean(axis=0)
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    result = matrices.reduced(sparse.csr_array(matrix, dtype=np.float32), 40, rank)
    assert result @ result.T == pytest.approx(exact @ exact.T, abs=1e-3)


def test_neighbours_over_several_batches():
    vectors = np.random.default_rng(0).normal(size=(600, 8))
    expected = np.argsort(-vectors @ vectors[:300].T)[:, :5]
    assert (np.sort(matrices.neighbours(vectors, 300, 5)) == np.sort(expected)).all()


@pytest.mark.parametrize(
    "pair",
    [
        "hammer:hammer",
        "amuse:amusement",
        "deny:denial",
        "stop:stoppage",
        "classify:classification",
        "perceive:perception",
        "weaken:weakness",
        "apologize:apology",
        "run:running",
    ],
)
def test_nominalisations(pair):
    verb, noun = pair.split(":")
    assert noun in spellings(verb)


def test_related_synsets(toy_tables):
    taxonomy = toy_tables.taxonomy
    coffee, nothing = RelatedNouns(["coffee", "xyzzy"]).synsets(taxonomy).toarray()
    weights = dict(zip(taxonomy.synsets.to_pylist(), coffee * sqrt(2), strict=True))
    names = "entity", "beverage", "plant", "tea"
    assert [weights[f"{name}.n.01"] for name in names] == pytest.approx([2, 1, 1, 0])
    assert not nothing.any()
