"""The two algorithms, against direct transcriptions of their definitions."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

import verbclasses
from verbclasses.clustering import latent
from verbclasses.clustering.descriptions import FrameSelection, describe_by_frames
from verbclasses.clustering.entropy import RelativeEntropies
from verbclasses.clustering.iterative import cluster_iteratively
from verbclasses.clustering.latent import fit_latent_classes, run_em
from verbclasses.clustering.methods import commonest_verbs

seeds = st.integers(0, 10_000)
RUNS = [
    (method, features)
    for method in ("iterative", "latent")
    for features in ("frames", "preferences")
]


def random_counts(seed, verbs, columns):
    random = np.random.default_rng(seed)
    counts = random.exponential(20, (verbs, columns)) * (random.random((verbs, columns)) < 0.6)
    counts[:, 0] += random.random(verbs)
    return counts


def distance(a, b):
    return min(stats.entropy(a + 0.5, b + 0.5), stats.entropy(b + 0.5, a + 0.5))


def cluster_naively(counts, rows, max_size):
    clusters = [[row] for row in rows]
    for _ in range(min(round(0.6 * len(rows)), len(rows) - 2)):
        a, b = min(
            combinations(clusters, 2), key=lambda pair: distance(*(counts[c].sum(0) for c in pair))
        )
        clusters = [cluster for cluster in clusters if cluster not in (a, b)] + [sorted(a + b)]
    return sorted(
        final
        for cluster in clusters
        for final in (
            [cluster] if len(cluster) <= max_size else cluster_naively(counts, cluster, max_size)
        )
    )


def test_the_distance_by_hand():
    # Smoothed, (1, 0) is (3/4, 1/4) and (1, 1) is (1/2, 1/2).
    matrix = RelativeEntropies(sparse.csr_array([[1.0, 0], [1, 1]])).matrix()
    smaller = 3 / 4 * np.log(3 / 2) + 1 / 4 * np.log(1 / 2)
    assert matrix[0, 1] == matrix[1, 0] == pytest.approx(smaller)


@given(seeds, st.integers(1, 10), st.integers(1, 4))
def test_iterative_clustering_follows_its_definition(seed, verbs, max_size):
    counts = random_counts(seed, verbs, 6)
    found = cluster_iteratively(sparse.csr_array(counts), max_size)
    assert found == cluster_naively(counts, range(verbs), max_size)


def test_identical_verbs_still_obey_the_limit():
    found = cluster_iteratively(sparse.csr_array(np.ones((30, 3))), 4)
    assert sorted(row for rows in found for row in rows) == list(range(30))
    assert max(map(len, found)) == 4


@given(seeds)
def test_em_follows_its_definition(seed):
    counts = random_counts(seed, 6, 7) + 0.1
    start = np.random.default_rng(seed).dirichlet(np.ones(3), 6)
    observed = counts / counts.sum()
    posterior = np.repeat(start[:, None], 7, axis=1)  # verbs x columns x classes
    likelihoods = []
    for _ in range(9):
        expected = observed[:, :, None] * posterior
        terms = expected.sum(1)[:, None] * expected.sum(0) / expected.sum((0, 1))
        posterior = terms / terms.sum(2, keepdims=True)
        likelihoods.append((observed * np.log(terms.sum(2))).sum())

    model = run_em(sparse.csr_array(counts), start, 9)  # the first pruning comes after these
    assert model.likelihoods == pytest.approx(likelihoods, abs=1e-12)
    assert model.joint == pytest.approx((observed[:, :, None] * posterior).sum(1), abs=1e-12)


def test_pruning_costs_next_to_no_likelihood(sample_tables, monkeypatch):
    verbs = commonest_verbs(sample_tables)[:50]
    observed = describe_by_frames(
        sample_tables, verbs, FrameSelection().apply(sample_tables)
    ).frequencies
    pruned = fit_latent_classes(observed, 20, 200, seed=0)
    monkeypatch.setattr(latent, "_PRUNE_EVERY", 1000)
    whole = fit_latent_classes(observed, 20, 200, seed=0)
    assert (pruned.joint == 0).sum() > (whole.joint == 0).sum()
    assert pruned.likelihoods == pytest.approx(whole.likelihoods, rel=1e-3)


@given(seeds, st.integers(1, 8), st.sampled_from([1, 5, 300]), st.integers(1, 6))
def test_the_likelihood_never_falls(seed, verbs, columns, classes):
    model = fit_latent_classes(
        sparse.csr_array(random_counts(seed, verbs, columns)), classes, 60, seed
    )
    assert len(model.likelihoods) == 60
    assert np.diff(model.likelihoods).min() > -1e-12
    assert model.joint.sum() == pytest.approx(1)


@pytest.mark.parametrize(("method", "features"), RUNS)
def test_planted_classes_are_found(write, tmp_path, method, features):
    uses = {
        "eat devour": "subj*he obj*bread",
        "run walk": "subj*dog pp*to*park",
        "say claim": "subj that*go",
    }
    tokens = "".join(
        f"{verb} {use}\n" * 20 for verbs, use in uses.items() for verb in verbs.split()
    )
    tables = verbclasses.count(write("a.frames", tokens), tmp_path / "out")
    found = verbclasses.cluster(tables, method=method, features=features, clusters=3, max_size=2)
    assert {frozenset(verbs) for verbs in found.clusters.values()} == {
        frozenset(verbs.split()) for verbs in uses
    }


@pytest.mark.parametrize(("method", "features"), RUNS)
def test_runs_are_reproducible_and_account_for_every_verb(sample_tables, method, features):
    verbs = "say tell ask run walk fly eat drink give send want try Seem xyzzy"
    first, again, reseeded = (
        verbclasses.cluster(sample_tables, order, method=method, features=features, seed=seed)
        for order, seed in [(verbs.split(), 1), (verbs.split()[::-1], 1), (verbs.split(), 2)]
    )
    assert first == again
    assert (first == reseeded) == (method == "iterative")
    assert first.verbs == sorted(verbs.lower().split())
    assert "xyzzy" in first.left_out
    assert max(map(len, first.clusters.values())) <= 4


def test_the_papers_defaults_and_the_number_of_clusters(sample_tables):
    default = verbclasses.cluster(sample_tables, method="iterative")
    assert len(default.verbs) == 200
    assert default == verbclasses.cluster(
        sample_tables, method="iterative", features="frames", max_size=4, frame_types=88
    )
    assert len(verbclasses.cluster(sample_tables, method="iterative", clusters=17).clusters) == 17
    assert len(verbclasses.cluster(sample_tables, method="latent").clusters) == 80


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"verbs": ["xyzzy"]}, "none of the verbs is in the tables: xyzzy"),
        ({"verbs": ["xyzzy"], "features": "preferences"}, "none of the verbs"),
        ({"clusters": 4}, "cannot make 4 clusters of 3 verbs"),
        ({"clusters": 0}, "must be positive"),
        ({"method": "magic"}, "one of spectral, soft, iterative, latent"),
        ({"features": "all"}, "one of frames, preferences for the iterative method"),
        ({"method": "spectral", "frame_types": 5}, "only the iterative and latent"),
        ({"method": "soft", "max_size": 5}, "no size limit"),
        ({"method": "spectral", "clusters": 2}, "2 clusters of 1 verbs with enough evidence"),
        ({"min_frame_count": 99}, "no frame type is seen 99 times"),
    ],
)
def test_impossible_requests(toy_tables, options, message):
    with pytest.raises(verbclasses.VerbclassesError, match=message):
        verbclasses.cluster(toy_tables, **{"method": "iterative"} | options)
