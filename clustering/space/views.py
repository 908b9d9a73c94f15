"""The views of a verb that its vector is made from. Weights were chosen on the tuning sets.

- The contexts that it favours, by mutual information, reduced together by SVD.
- The shares that it gives to frames, slots, inflections and noun classes.
- The synsets above its related nouns.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from scipy import sparse

from verbclasses.clustering.space import matrices
from verbclasses.clustering.space.related_nouns import RelatedNouns
from verbclasses.clustering.space.usage import Fillers, Labelled, Usage
from verbclasses.core.arrays import Floats
from verbclasses.core.notation import PP_PREFIX

# Each set of features has what those before it have.
FRAMES, PREFERENCES, CORPUS, ALL = FEATURES = "frames", "preferences", "corpus", "all"

_CONTEXT_WEIGHTS = {"frames": 0.8, "fillers": 1.0, "marks": 1.0, "noun uses": 0.6}
_NOUNS_AMONG_CONTEXTS = 0.3
_NEIGHBOUR_SHARE, _BORROWED_NOUNS = 0.01, 3.0
_CONTEXT_DIMENSIONS = 130
_NOUN_DIMENSIONS = 200
_VERBS_PER_CONTEXT = 400  # a context is dropped if under one verb in so many has it


class Views:
    """Of the `size` commonest verbs, of which the first `basis` set the norms."""

    def __init__(self, usage: Usage, features: str, size: int, basis: int) -> None:
        self._usage, self._size, self._basis = usage, size, basis
        self._features = FEATURES[: FEATURES.index(features) + 1]

    def weighted(self) -> list[tuple[float, Floats]]:
        """Each view's weight, and its rows of length 1."""
        usage, basis = self._usage, self._basis
        shares = [(0.7, usage.frames.matrix), (0.5, usage.labels.matrix)]
        with ThreadPoolExecutor() as pool:
            # Reading the heads takes as long as all the work that can do without them.
            if PREFERENCES in self._features:
                classes = pool.submit(lambda: self._preferences)
            if CORPUS in self._features:
                shares.append((0.2, usage.inflections.matrix))
            if ALL in self._features:
                nouns = matrices.reduced(self._synsets.matrix, basis, _NOUN_DIMENSIONS)
        if PREFERENCES in self._features:
            shares += [(0.4, classes.result().of_slots(kind)) for kind in ("obj", PP_PREFIX)]
        contexts = matrices.reduced(self._all_contexts(), basis, _CONTEXT_DIMENSIONS)
        views = [(3.0, contexts)]
        views += [
            (weight, matrices.root_shares(counts[: self._size], basis)) for weight, counts in shares
        ]
        if ALL in self._features:
            views.append((2.5, _with_neighbours(nouns, contexts, basis)))
        return views

    def without_heads(self) -> sparse.csr_array:
        """Frames and marks alone, unreduced: a tenth of the work of the vectors, and less apt."""
        parts = [
            self._favoured(counts).matrix for counts in (self._usage.frames, self._usage.marks)
        ]
        joined = sparse.hstack(parts, "csr")
        return matrices.divide_rows(joined, matrices.row_lengths(joined))

    @cached_property
    def grounds(self) -> dict[str, Labelled]:
        """How much each verb favours each thing that can be shown as the reason for a likeness."""
        shown = {kind: favoured for kind, favoured in self._contexts.items() if kind != "noun uses"}
        # Mutual information is highest for freak frames, which explain little to a reader.
        shown["frames"] = self._favoured(self._usage.frames, by_share=True)
        return shown | ({"nouns": self._synsets} if ALL in self._features else {})

    @cached_property
    def _contexts(self) -> dict[str, Labelled]:
        usage = self._usage
        counts = {"frames": usage.frames}
        if CORPUS in self._features:
            # The heads themselves say all that their classes would add here.
            counts |= {"fillers": usage.fillers.by_verb(), "marks": usage.marks}
            counts["noun uses"] = Labelled(self._related.uses(usage.fillers), str)
        elif PREFERENCES in self._features:
            counts["fillers"] = self._preferences.by_verb()
        return {kind: self._favoured(labelled) for kind, labelled in counts.items()}

    def _favoured(self, counts: Labelled, by_share: bool = False) -> Labelled:
        matrix = counts.matrix[: self._size]
        columns = matrices.shared_columns(matrix, self._basis, self._basis / _VERBS_PER_CONTEXT)
        favoured = matrices.mutual_information(matrix, self._basis, columns)
        if by_share:
            favoured *= matrices.divide_rows(matrix[:, columns], matrix.sum(axis=1)).sqrt()
        return Labelled(favoured, lambda column: counts.label(columns[column]))

    def _all_contexts(self) -> sparse.csr_array:
        parts = [_CONTEXT_WEIGHTS[kind] * part.matrix for kind, part in self._contexts.items()]
        joined = matrices.tempered(sparse.hstack(parts, "csr"))
        if ALL not in self._features:
            return joined
        usual = float(np.sqrt(np.mean(matrices.row_lengths(joined)[: self._basis] ** 2)))
        return sparse.hstack([joined, _NOUNS_AMONG_CONTEXTS * usual * self._synsets.matrix], "csr")

    @cached_property
    def _preferences(self) -> Fillers:
        return self._usage.fillers.ascended(self._usage.tables.classes)

    @cached_property
    def _related(self) -> RelatedNouns:
        return RelatedNouns(self._usage.verbs[: self._size])

    @cached_property
    def _synsets(self) -> Labelled:
        taxonomy = self._usage.tables.taxonomy
        synsets = self._related.synsets(taxonomy)
        rarity = np.log((1 + self._basis) / (1 + matrices.rows_per_column(synsets[: self._basis])))
        synsets = matrices.with_values(synsets, np.sqrt(synsets.data) * rarity[synsets.indices])
        columns = matrices.shared_columns(synsets, self._basis, 2)
        synsets = matrices.divide_rows(synsets, matrices.row_lengths(synsets))[:, columns]
        return Labelled(synsets, lambda column: f"noun={taxonomy.synsets[columns[column]]}")


def _with_neighbours(nouns: Floats, contexts: Floats, basis: int) -> Floats:
    """Adds the nouns of verbs that are used alike: they drown stray senses, and fill gaps."""
    nearest = matrices.neighbours(contexts, basis, math.ceil(_NEIGHBOUR_SHARE * basis))
    borrowed = sum(nouns[column] for column in nearest.T) / nearest.shape[1]
    return matrices.unit(nouns + _BORROWED_NOUNS * borrowed)
