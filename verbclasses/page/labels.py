"""The frames and nouns that set each cluster apart from the other verbs of the corpus."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from verbclasses.clustering.associations import association
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.space.matrices import divide_rows, membership
from verbclasses.clustering.space.usage import INTRANSITIVE_SUBJECT, Labelled, Usage
from verbclasses.core.arrays import Mask, leading
from verbclasses.lexicon.heads import NOUN, kinds_of

_TITLE_VERBS, _FRAMES, _NOUNS = 3, 3, 6
_NORM_VERBS = 3000


@dataclass(frozen=True)
class Label:
    cluster: str
    verbs: list[str]  # both sure and familiar
    frames: list[str]
    nouns: list[tuple[str, str]]  # with their slots


def label_clusters(usage: Usage, clustering: Clustering) -> list[Label]:
    """The surest clusters first: the largest is often where the leftovers are."""
    names = sorted(clustering.clusters, key=lambda name: -_sureness(clustering, name))
    members = membership(
        [dict.fromkeys(clustering.clusters[name], 1) for name in names], usage.verbs
    )
    fillers = usage.fillers
    is_noun = np.tile(kinds_of(fillers.words) == NOUN, len(fillers.slots))
    frames = _distinctive(members, usage.frames, 1, np.True_, _FRAMES)
    # With roots, a noun counts more for serving many verbs than for being one verb's favourite.
    nouns = _distinctive(members, fillers.by_verb(), 0.5, is_noun, _NOUNS)
    return [
        Label(
            name, _title(usage, clustering.surest(name)), own, [*dict.fromkeys(map(_split, heads))]
        )
        for name, own, heads in zip(names, frames, nouns, strict=True)
    ]


def _sureness(clustering: Clustering, name: str) -> float:
    verbs = clustering.clusters[name]
    return sum(clustering.confidence(verb, name) or 0 for verb in verbs) / len(verbs)


def _title(usage: Usage, surest: list[str]) -> list[str]:
    candidates = surest[: max(len(surest) // 3, _TITLE_VERBS)]
    return sorted(candidates, key=lambda verb: -usage.tokens[verb])[:_TITLE_VERBS]


def _split(label: str) -> tuple[str, str]:
    slot, _, noun = label.partition("=")
    return slot.replace(INTRANSITIVE_SUBJECT, "subj"), noun


def _distinctive(
    members: sparse.csr_array, counts: Labelled, power: float, allowed: Mask | np.bool_, most: int
) -> list[list[str]]:
    """Equation 5, between the cluster's average verb and the corpus's. Two verbs must agree."""
    shares = divide_rows(counts.matrix, counts.matrix.sum(axis=1)).power(power)
    own = (divide_rows(members, members.sum(axis=1)) @ shares).sorted_indices()
    cells, sizes = own.tocoo(), np.diff(members.indptr)
    norm = np.union1d(np.arange(min(shares.shape[0], _NORM_VERBS)), members.indices)
    scores = association(cells.data, shares[norm].sum(axis=0).take(cells.col) / len(norm))
    support = (members @ shares.sign()).sorted_indices()  # it has the same cells
    is_backed = support.data >= np.minimum(sizes, 2).take(cells.row)
    is_allowed = np.broadcast_to(allowed, shares.shape[1]).take(cells.col)
    good = np.flatnonzero((scores > 0) & is_backed & is_allowed)
    found: list[list[str]] = [[] for _ in sizes]
    for at in good[leading(cells.row[good], scores[good], most)]:
        found[cells.row[at]].append(counts.label(cells.col[at]))
    return found
