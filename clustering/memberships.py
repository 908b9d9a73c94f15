"""What ties a verb to a cluster: further senses, a confidence, and the evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import scipy

from verbclasses.clustering.clusters import Clustering, Grounds
from verbclasses.clustering.space.evidence import shared_evidence
from verbclasses.clustering.space.matrices import membership, unit
from verbclasses.clustering.space.vectors import VerbSpace
from verbclasses.core.arrays import Floats

# Similarities are in units of the space's `spread`.
_CANDIDATE_SENSES = 12
_LEAST_SENSE = 1.5
_SENSE_POWER = 3
_SHARPNESS = 1.6
_DOUBTFUL_TOKENS = 4  # a verb with so few has half the sharpness
_NO_CLUSTER = 1.0


def find_senses(
    vectors: Floats, groups: Sequence[Sequence[int]], spread: float
) -> list[dict[int, float]]:
    """Each cluster's rows with their weights, which sum to 1 for a row.

    A verb is fitted as a non-negative sum of the clusters' centres. So it joins a second cluster
    only for behaviour that the first does not explain, never because two clusters are alike.
    """
    if not vectors.size:  # the verbs are all the same
        return [dict.fromkeys(rows, 1.0) for rows in groups]
    sums = np.array([vectors[rows].sum(axis=0) for rows in groups])
    likeness = vectors @ unit(sums).T
    senses: list[dict[int, float]] = [{} for _ in groups]
    clusters = {row: at for at, rows in enumerate(groups) for row in rows}
    for row, own in sorted(clusters.items()):
        near = np.argsort(-likeness[row], kind="stable")[:_CANDIDATE_SENSES]
        centres = unit(sums[near] - np.outer(near == own, vectors[row]))
        parts, _ = scipy.optimize.nnls(centres.T, vectors[row])
        joined = np.union1d(near[(parts > _LEAST_SENSE * spread) & (likeness[row, near] > 0)], own)
        weights = np.maximum(likeness[row, joined], spread).astype(float) ** _SENSE_POWER
        for at, weight in zip(joined, weights / weights.sum(), strict=True):
            senses[at][row] = float(weight)
    return senses


def describe_memberships(space: VerbSpace, clustering: Clustering) -> Clustering:
    """The same clustering, with its grounds."""
    grounds = {(verb, ""): Grounds(0.0, space.why_absent(verb)) for verb in clustering.left_out}
    if names := list(clustering.clusters):
        groups = list(clustering.clusters.values())
        pairs = [(verb, at) for at, verbs in enumerate(groups) for verb in verbs]
        described = zip(
            _confidences(space, groups), shared_evidence(space, groups, pairs), strict=True
        )
        for (verb, at), (confidence, evidence) in zip(pairs, described, strict=True):
            grounds[verb, names[at]] = Grounds(round(float(confidence), 2), evidence)
    return replace(clustering, grounds=grounds)


def _confidences(space: VerbSpace, groups: Sequence[Mapping[str, float]]) -> Floats:
    """For each membership, a softmax of the verb's mean similarity to each cluster's other verbs.

    The rivals are the clusters that it is not in, and "none of them", which is where a verb that
    stands alone has been put.
    """
    verbs = sorted(set().union(*groups))
    members = membership(groups, verbs)
    cells = members.tocoo()
    cluster, row, weight = cells.row, cells.col, cells.data
    vectors, sizes = space.vectors(verbs), members.sum(axis=1)
    sums = vectors @ (members @ vectors).T / space.spread
    others = sizes[cluster] - weight
    own = sums[row, cluster] - weight * (vectors**2).sum(axis=1)[row] / space.spread
    is_alone = np.bincount(cluster)[cluster] == 1
    own = np.where(is_alone, _NO_CLUSTER, own / np.maximum(others, 1e-6))

    tokens = np.array([space.usage.tokens[verb] for verb in verbs])
    sharpness = _SHARPNESS * tokens / (tokens + _DOUBTFUL_TOKENS)
    odds = np.exp(sharpness[:, None] * sums / sizes)
    odds[row, cluster] = 0
    rivals = odds.sum(axis=1)[row] + ~is_alone * np.exp(sharpness[row] * _NO_CLUSTER)
    return 1 / (1 + rivals * np.exp(-sharpness[row] * own))
