"""The sense-fractional ascent of equation 8, as two sparse products.

    class counts = (keys x heads) @ (heads x senses, each row summing to 1) @ (senses x classes)

*Coffee* has a sense that is a drink and one that is a plant, so three coffees count half each:

>>> from verbclasses.core.columns import keyed
>>> taxonomy = Taxonomy.build("toy", {
...     "drink": ([], []), "plant": ([], []),
...     "coffee.1": (["drink"], ["coffee"]), "coffee.2": (["plant"], ["coffee"]),
... })
>>> classes = Classes.on_cut(taxonomy, {"Drink": ["drink"], "Plant": ["plant"]})
>>> ascend(keyed(verb=["brew"], noun=["coffee"], count=[3]), classes).to_pydict()
{'verb': ['brew', 'brew'], 'class': ['Drink', 'Plant'], 'weight': [1.5, 1.5]}
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbclasses.core.arrays import run_starts
from verbclasses.core.columns import coded, codes_of, column_of, take_rows
from verbclasses.core.cut import Cut
from verbclasses.core.taxonomy import Taxonomy

# The class above every synset. Its count is f(s), even in a wordnet with several roots.
ANY_NOUN = "*"
_STEPS_AT_ONCE = 20  # the depth of WordNet


@dataclass(frozen=True)
class Classes:
    taxonomy: Taxonomy
    names: pa.StringArray  # sorted
    credit: sparse.csr_array  # synsets x classes: what one occurrence of a sense adds to each

    @classmethod
    def whole_hierarchy(cls, taxonomy: Taxonomy) -> Classes:
        """Every synset is a class. A sense credits itself and each ancestor, once."""
        ancestors = with_ancestors(sparse.eye_array(len(taxonomy), format="csr"), taxonomy)
        credit = sparse.hstack([sparse.csr_array(np.ones((len(taxonomy), 1))), ancestors], "csr")
        return cls(taxonomy, pa.concat_arrays([pa.array([ANY_NOUN]), taxonomy.synsets]), credit)

    @classmethod
    def on_cut(cls, taxonomy: Taxonomy, cut: Cut) -> Classes:
        """Each path stops at its first cut node. A sense is shared equally among its classes."""
        names = sorted(cut)
        nodes = taxonomy.find(synset for name in names for synset in cut[name])
        owners = [at for at, name in enumerate(names) for _ in cut[name]]
        members = sparse.csr_array(
            (np.ones(len(nodes)), (nodes, owners)), (len(taxonomy), len(names))
        )
        passes = sparse.diags_array(1 - members.sum(axis=1), format="csr")
        reached = _reachable(members.T.tocsr(), (passes @ taxonomy.parents).T.tocsr())
        return cls(taxonomy, pa.array(names), _shares(reached.T.tocsr()))

    def of(self, heads: pa.StringArray) -> sparse.csr_array:
        """heads x classes: what one occurrence of each head adds to each class."""
        return sense_shares(self.taxonomy, heads) @ self.credit


def sense_shares(taxonomy: Taxonomy, heads: pa.StringArray) -> sparse.csr_array:
    """heads x synsets: each head shared equally among its senses."""
    return _shares(taxonomy.senses(heads))


def with_ancestors(synsets: sparse.csr_array, taxonomy: Taxonomy) -> sparse.csr_array:
    """1 for the synsets of each row, and for all that lie above them."""
    return _reachable(synsets, taxonomy.parents)


def ascend(nouns: pa.Table, classes: Classes) -> pa.Table:
    """From columns (*keys, noun, count) to (*keys, class, weight), both sorted by key.

    Sums run in sorted order, so the weights do not depend on how the counts were merged.
    """
    *keys, noun, count = nouns.column_names
    starts = run_starts([codes_of(column_of(nouns, key)) for key in keys])
    heads = column_of(nouns, noun)
    counts = sparse.csr_array(
        (nouns[count].to_numpy().astype(float), codes_of(heads), np.append(starts, len(nouns))),
        (len(starts), len(heads.dictionary)),
    )
    weights = counts @ classes.of(heads.dictionary)
    weights.sort_indices()
    rows = take_rows(nouns.select(keys), np.repeat(starts, np.diff(weights.indptr)))
    rows = rows.append_column("class", coded(weights.indices, classes.names))
    return rows.append_column("weight", pa.array(weights.data))


def _reachable(starts: sparse.csr_array, links: sparse.csr_array) -> sparse.csr_array:
    """1 for each row's columns, and all that links lead to from them. Cycles do no harm."""
    found, links = starts.astype(bool), links.astype(bool)
    reached = sparse.csr_array(found.shape, dtype=bool)
    while found.nnz:
        # A step is cheap, but checking it against all that has been reached is not.
        steps = [reached.tocoo()]
        for _ in range(_STEPS_AT_ONCE):
            steps.append(found.tocoo())
            found = found @ links
        rows, columns = map(np.concatenate, zip(*(step.coords for step in steps), strict=True))
        reached = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), found.shape)
        found = found > reached
    return reached.astype(float)


def _shares(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row's entries replaced by equal shares of 1."""
    sizes = np.diff(matrix.indptr)
    return sparse.csr_array(
        (1 / np.repeat(sizes, sizes), matrix.indices, matrix.indptr), matrix.shape
    )
