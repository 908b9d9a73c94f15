"""The default method, hard and soft."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbclasses
from tests.planted import CLASSES, RARE, TWO_SENSES
from verbclasses.clustering.space.matrices import unit
from verbclasses.clustering.space.views import FEATURES
from verbclasses.clustering.spectral import count_clusters, partition, tight_groups

PLANTED = [verb for verbs in CLASSES.values() for verb in verbs]
seeds = st.integers(0, 999)


def around_centres(seed, sizes):
    generator = np.random.default_rng(seed)
    centres = np.repeat(np.eye(200)[: len(sizes)], sizes, axis=0)
    return unit(centres + generator.normal(size=centres.shape) / 30)


@pytest.mark.parametrize("features", FEATURES)
def test_planted_classes_and_their_number_are_found(planted_tables, features):
    found = verbclasses.cluster(planted_tables, PLANTED, features=features)
    assert sorted(map(list, found.clusters.values())) == sorted(CLASSES.values())


@given(seeds, st.lists(st.integers(3, 9), min_size=1, max_size=6))
def test_groups_are_counted_and_recovered(seed, sizes):
    vectors = around_centres(seed, sizes)
    assert count_clusters(vectors, 0.15) == len(sizes)
    expected = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    assert sorted(partition(vectors, len(sizes), None, seed)) == [list(rows) for rows in expected]


@given(seeds, st.integers(1, 12), st.integers(0, 8), st.none() | st.integers(1, 5))
def test_any_partition_has_the_size_that_was_asked_for(seed, clusters, more, max_size):
    # Few distinct vectors, so that there are many ties.
    vectors = np.eye(3)[np.random.default_rng(seed).integers(3, size=clusters + more)]
    found = partition(vectors, clusters, max_size, seed)
    assert sorted(row for rows in found for row in rows) == list(range(len(vectors)))
    assert len(found) >= clusters if max_size else len(found) == clusters
    assert max(map(len, found)) <= (max_size or len(vectors))


@given(seeds, st.integers(1, 4))
def test_tight_groups_hold_only_similar_verbs(seed, max_size):
    vectors = unit(np.random.default_rng(seed).normal(size=(30, 6)))
    found = tight_groups(vectors, 0.1, max_size)
    assert sorted(row for rows in found for row in rows) == list(range(30))
    for rows in found:
        assert len(rows) <= max_size
        least = 0.225 + 0.15 * (len(rows) - 2)
        assert all(vectors[a] @ vectors[b] >= least for a, b in combinations(rows, 2))
    alone = [rows[0] for rows in found if len(rows) == 1]
    assert max_size == 1 or all(vectors[a] @ vectors[b] < 0.225 for a, b in combinations(alone, 2))


def test_a_verb_with_two_senses_joins_two_clusters(planted_tables):
    found = verbclasses.cluster(planted_tables, method="soft", clusters=len(CLASSES))
    senses = {verb: {} for verb in found.verbs}
    for name, verbs in found.clusters.items():
        for verb, weight in verbs.items():
            senses[verb][name] = weight
    assert all(sum(weights.values()) == pytest.approx(1) for weights in senses.values())
    assert all(len(senses[verb]) == 1 for verb in PLANTED)
    [eating], [moving] = senses["eatax"], senses["moveax"]
    assert senses[TWO_SENSES].keys() == {eating, moving}
    for name, frame, slot in (eating, "subj:obj", "obj="), (moving, "subj:pp.to", "pp.to="):
        evidence = found.grounds[TWO_SENSES, name].evidence
        assert evidence.split()[0] == frame
        assert f" {slot}" in evidence


def test_doubtful_verbs_are_marked_or_left_out(planted_tables):
    found = verbclasses.cluster(planted_tables, [*PLANTED, TWO_SENSES, RARE, "xyzzy"], clusters=6)
    grounds = {verb: grounds for (verb, _), grounds in found.grounds.items()}
    assert found.left_out == [RARE, "xyzzy"]
    assert grounds[RARE].evidence == "too rare: 2 tokens"
    assert 0 < grounds[TWO_SENSES].confidence < min(grounds[verb].confidence for verb in PLANTED)


@pytest.mark.parametrize("method", ["spectral", "soft"])
def test_all_attested_verbs_are_clustered_reproducibly(sample_tables, method):
    totals = sample_tables.verb_frames.group_by("verb").aggregate([("count", "sum")]).to_pylist()
    attested = [row["verb"] for row in totals if row["count_sum"] >= 30]
    found = verbclasses.cluster(sample_tables, method=method)
    assert (found.verbs, found.left_out) == (sorted(attested), [])
    assert found == verbclasses.cluster(sample_tables.folder, attested[::-1], method=method)


@pytest.mark.parametrize(
    "tokens",
    [
        "rain subj\n" * 9,
        "rain subj\nsnow subj\n" * 9,
        "".join(f"verb{at} subj*he obj*it\n" for at in range(12)) * 9,
        "eat subj*he obj*bread\nrun subj*dog\nsay subj that*go\n" * 9,
    ],
    ids=["one verb", "no heads", "all the same", "all different"],
)
@pytest.mark.filterwarnings("error")
def test_degenerate_corpora(write, tmp_path, tokens):
    tables = verbclasses.count(write("a.frames", tokens), tmp_path / "out")
    verbs = sorted({line.split()[0] for line in tokens.splitlines()})
    for options in {}, {"method": "soft"}, {"max_size": 2}, {"clusters": len(verbs)}:
        rows = verbclasses.cluster(tables, **options).to_table().to_pylist()
        assert sorted({row["verb"] for row in rows if row["cluster"]}) == verbs
        assert all(0 <= row["confidence"] <= 1 for row in rows)
    assert len(verbclasses.similar(tables, verbs[0])) == len(verbs) - 1
    [score] = verbclasses.plausibility(tables, [(verbs[0], "obj", "tea")])["score"].to_pylist()
    assert 0 < score < 1 if "obj" in tokens else score is None
    placed = verbclasses.classify(tables, verbs[:1], {verbs[0]: {"A": 1}})
    assert placed["verdict"].to_pylist() == ["not sure"]
