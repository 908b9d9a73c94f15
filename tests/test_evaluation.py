import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

import verbclasses
from verbclasses import Clustering
from verbclasses.clustering.measures import score


def gold_of(**classes):
    return {verb: dict.fromkeys(names, 1.0) for verb, names in classes.items()}


def hard(*clusters):
    return Clustering.numbered([dict.fromkeys(verbs, 1.0) for verbs in clusters], [])


def test_the_worked_example():
    scores = score(hard("ab", "cdf", "e"), gold_of(a="X", b="X", c="XY", d="Y", e="Y", f="Z"))
    assert (scores.clusters, scores.correct_clusters) == (2, 1)
    assert (scores.recall, scores.precision) == approx((2 / 6, 2 / 5))
    assert (scores.sense_recall, scores.sense_precision) == approx((2 / 7, 2 / 6))
    assert scores.modified_purity == approx(4 / 6)
    assert scores.class_accuracy is scores.f is None
    # {a, b}: 1 * 1/3. {c, d, f}: 1/3 * 2/4. {e}: 0.
    assert scores.adjusted_pairwise_precision == approx((1 / 3 + 1 / 6) / 3)
    # Of 15 pairs, ab, ac, bc, cd, ce and de share a class.
    assert scores.random_neighbour == approx(6 / 15)
    # X has a + b in one cluster, Y has half of c and d in one, and Z has f.
    assert scores.normalised_inverse_purity == approx((2 + 1.5 + 1) / 6)


def test_missing_verbs_stay_in_n_and_strangers_are_dropped():
    scores = score(hard("abcq", "dr"), gold_of(a="X", b="X", c="Y", d="Y", e="Y"))
    assert (scores.missing, scores.dropped, scores.verbs) == (["e"], ["q", "r"], 5)
    assert (scores.clusters, scores.recall) == (1, 0)
    assert (scores.modified_purity, scores.class_accuracy) == approx((2 / 5, 3 / 5))
    assert scores.f == approx(12 / 25)


def test_overlapping_weighted_clusters():
    clusters = [{"a": 3, "b": 1}, {"a": 1, "b": 0.5, "c": 2}, {"a": 1e-12, "b": 0.5}, {"d": 1}]
    scores = score(Clustering.numbered(clusters, []), gold_of(a="XY", b="X", c="Y", d="Y"))
    # A verb in two correct clusters counts once.
    assert (scores.correct_clusters, scores.correct_verbs, scores.correct_senses) == (2, 2, 2)
    assert scores.precision == approx(2 / 3)
    # In their heaviest clusters: {a, b}, {c}, {d}.
    assert scores.modified_purity == approx(2 / 4)
    # X in the first: 3/4 + 1/2. Y in the second: 1/4 + 1. X in the third: 1/4. Singletons: none.
    assert scores.normalised_purity == approx(2.75 / 4)
    # X: half of a, and b. Y: half of a, and c.
    assert scores.normalised_inverse_purity == approx(3 / 4)
    assert scores.normalised_f == approx(2 * 2.75 * 3 / 5.75 / 4)


verbs = st.sampled_from("abcdefgh")


@given(
    st.lists(st.dictionaries(verbs, st.floats(0.01, 5), min_size=1), min_size=1),
    st.fixed_dictionaries({verb: st.text("XYZ", min_size=1, max_size=2) for verb in "abcdefgh"}),
)
def test_every_measure_is_a_share(clusters, classes):
    scores = score(Clustering.numbered(clusters, []), gold_of(**classes))
    assert all(
        0 <= value <= 1 + 1e-12 for value in vars(scores).values() if isinstance(value, float)
    )


def test_the_nearest_neighbour_baseline(write, tmp_path):
    # By their share of objects, a and b are nearest each other, and so are c and d.
    objects = {"a": 10, "b": 9, "c": 1, "d": 0}
    tokens = "".join(f"{v} subj obj\n" * n + f"{v} subj\n" * (10 - n) for v, n in objects.items())
    tables = verbclasses.count(write("a.frames", tokens), tmp_path / "out")
    gold = write("gold.tsv", "verb\tclass\na\t9\nb\t9\nc\t009\nd\t9\nabsent\t9\n")
    assert verbclasses.evaluate(hard("ab"), gold, tables).nearest_neighbour == approx(2 / 5)
    assert verbclasses.evaluate(hard("ab"), gold).nearest_neighbour is None


def test_verbnet_is_the_default_gold():
    scores = verbclasses.evaluate(hard(["murder", "assassinate"], ["amble", "whisper", "xyzzy"]))
    assert (scores.verbs, scores.correct_verbs, scores.dropped) == (4, 2, ["xyzzy"])


def test_a_gold_of_other_verbs_is_refused():
    with pytest.raises(verbclasses.VerbclassesError, match="none of the clustered verbs"):
        score(hard("ab"), gold_of(c="X"))
