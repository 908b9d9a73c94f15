"""`--pps arguments`: which PPs a verb is likely to select."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.columns import positions
from verbclasses.transforms.readers.token_table import Tag, TokenTable
from verbclasses.transforms.words import english


def likely_arguments(
    tokens: TokenTable, verbs: Ints, heads: Ints, prepositions: pa.DictionaryArray
) -> Mask:
    """For PPs, given each one's verb, head and preposition."""
    lemmas = tokens.words.take(tokens.lemma[verbs])
    pairs = pc.binary_join_element_wise(lemmas, prepositions.dictionary_decode(), " ")
    selected = np.asarray(pc.is_in(pairs, pa.array(english.selected_prepositions())))
    # "in the morning"
    selected &= ~tokens.has_lemma(heads, english.TIME_NOUNS) | (
        positions(prepositions, ["for"]) == 0
    )
    directed = positions(prepositions, english.ARGUMENT_PREPOSITIONS) >= 0
    # Adjuncts are fronted freely, and arguments only in questions and relative clauses.
    in_place = (heads > verbs) | tokens.has_lemma(heads, [*english.WH_WORDS, "that"])
    return (in_place & (selected | directed)) | tokens.has_tag(heads, Tag.PREPOSITION)
