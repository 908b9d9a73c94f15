"""Cuts that are chosen after counting, among them one that is fitted to the corpus."""

import numpy as np
import pyarrow as pa

from verbclasses.core import schemas
from verbclasses.core.arrays import Floats
from verbclasses.core.ascent import sense_shares
from verbclasses.core.columns import codes_of, column_of
from verbclasses.core.cut import FITTED, Cut, read_cut
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables
from verbclasses.core.taxonomy import Taxonomy

_CLASS_SHARE = 1 / 2000


def on_chosen_cut(tables: Tables, source: StrPath | None) -> Tables:
    """`source` is a cut's name or file; or None, for the cut that was counted."""
    if source is None:
        return tables
    if source != FITTED:
        return tables.on_cut(read_cut(source, tables.taxonomy))
    heads = tables.read(schemas.FRAME_NOUNS.name)
    nouns = column_of(heads, "noun")
    counts = np.bincount(codes_of(nouns), heads["count"].to_numpy()).astype(float)
    return tables.on_cut(fitted_cut(tables.taxonomy, nouns.dictionary, counts))


def fitted_cut(
    taxonomy: Taxonomy, nouns: pa.StringArray, counts: Floats, share: float = _CLASS_SHARE
) -> Cut:
    """Classes of about equal weight, so that the cut is finest where the corpus has most to say.

    From the leaves up, a synset becomes a class once it has gathered `share` of all the weight,
    and otherwise passes what it has to its parents. Roots are always classes.
    """
    parents = taxonomy.parents
    parent_counts = np.diff(parents.indptr)
    gathered = counts @ sense_shares(taxonomy, nouns)
    least = share * gathered.sum()
    waiting_for = np.bincount(parents.indices, minlength=len(taxonomy))
    is_class = parent_counts == 0
    ready = np.flatnonzero(waiting_for == 0)
    while len(ready):
        is_class[ready] |= gathered[ready] > least
        links = parents[ready]
        passed = np.where(is_class[ready], 0, gathered[ready] / parent_counts[ready].clip(1))
        gathered += passed @ links
        waiting_for -= np.bincount(links.indices, minlength=len(taxonomy))
        above = np.unique(links.indices)
        ready = above[waiting_for[above] == 0]
    return {synset: [synset] for synset in taxonomy.synsets.filter(is_class).to_pylist()}
