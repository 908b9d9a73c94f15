"""Compound nouns that WordNet lists, as one head: a *hot dog* is no dog."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable
from verbclasses.transforms.words.word_lists import compound_nouns

_MOST_MODIFIERS = 2


def whole_nouns(tokens: TokenTable, rows: Ints, is_nominal: Mask) -> tuple[Ints, pa.StringArray]:
    """Each token's lemma, or the longest compound that it ends: as codes, and their words."""
    codes, words = tokens.lemma.take(rows), [tokens.words]
    at = np.flatnonzero(is_nominal & tokens.has_tag(rows, Tag.NOUN))
    first, spelt = rows.take(at), tokens.words.take(codes.take(at))
    for _ in range(_MOST_MODIFIERS):
        before = first - 1
        before -= tokens.has_lemma(before, ["-"])
        # A modifier hangs from a later word of the same compound.
        head = tokens.head.take(before)
        joins = tokens.has_relation(before, Relation.MODIFIER)
        joins &= (head >= first) & (head <= rows.take(at))
        at, first = at[joins], before[joins]
        spelt = pc.binary_join_element_wise(tokens.forms(first), spelt.filter(joins), "_")
        candidates = spelt.to_numpy(zero_copy_only=False).tolist()
        listed = pa.array(list(map(compound_nouns().get, candidates)), pa.string())
        found = at[np.asarray(listed.is_valid())]
        codes[found] = sum(map(len, words)) + np.arange(len(found))
        words.append(listed.drop_null())
    return codes, pa.concat_arrays(words)
