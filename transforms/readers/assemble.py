"""From a reader's checked columns to the token table: lemmas, tags, relations and tree shape."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import Ints, Mask, true_rows
from verbclasses.core.columns import coded, codes_of
from verbclasses.transforms.readers.entries import NULL_ENTRY, read_entries
from verbclasses.transforms.readers.labels.idioms import settle_idioms
from verbclasses.transforms.readers.labels.scheme import Scheme
from verbclasses.transforms.readers.tags import guess_inflections
from verbclasses.transforms.readers.token_table import TokenTable


def assemble(
    sentences: Callable[[], pa.Table],
    sentence: Ints,
    entries: pa.DictionaryArray,
    head: Ints,
    labels: pa.DictionaryArray,
    scheme: Scheme,
    unspaced: Callable[[], Mask] | None = None,
) -> TokenTable:
    """All but `sentences` have one value a word. `head` counts words from 1, and 0 is the root."""
    forms, lemmas, tags = read_entries(
        pa.concat_arrays([pa.array([NULL_ENTRY]), entries.dictionary])
    )

    # A root is a root whatever its label, so no rule takes the null token for a governor.
    names = [*(scheme.known_label(label) or "" for label in labels.dictionary.to_pylist()), "root"]
    label = np.where(head == 0, len(names) - 1, codes_of(labels).astype(np.intp))
    relations = np.array([scheme.relations[name] for name in names], np.uint8)

    entry = _after_null(codes_of(entries) + np.intp(1))
    tokens = TokenTable(
        sentence=_after_null(sentence),
        sentences=sentences,
        unspaced=unspaced or (lambda: np.zeros(len(head), bool)),
        form=coded(entry, forms),
        lemma=codes_of(lemmas).astype(np.intp).take(entry),
        words=lemmas.dictionary,
        tag=tags.take(entry),
        head=_after_null(head),
        relation=_after_null(relations.take(label)),
    )

    def labelled(*wanted: str) -> Ints:
        return true_rows(np.array([name in wanted for name in names]).take(label)) + 1

    guess_inflections(tokens)
    scheme.reshape(tokens, labelled)
    settle_idioms(tokens)
    return tokens


def _after_null(values: np.ndarray) -> np.ndarray:
    return np.concatenate([np.zeros(1, values.dtype), values])
