"""An entry is a word's form, lemma, UPOS, XPOS and features, joined by tabs.

A block has ten times as many words as distinct entries, so each entry is taken apart only once.
"""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.columns import codes_of
from verbclasses.transforms.readers.tags import is_inflected, read_tag
from verbclasses.transforms.readers.token_table import Tag
from verbclasses.transforms.words import word_lists
from verbclasses.transforms.words.english import LEMMA_REPAIRS
from verbclasses.transforms.words.lemmas import lemmatise, repair_verb

NULL_ENTRY = "\t\t_\t_\t_"
_NO_LEMMA = ("_", "", "-pron-", "<unknown>", "@card@")  # the last are TreeTagger's
_MOST_REMEMBERED = 200_000
_WORD_CLASSES = {
    Tag.VERBAL.value: word_lists.VERB,
    Tag.NOUN.value: word_lists.NOUN,
    Tag.ADJECTIVE.value: word_lists.ADJECTIVE,
    Tag.ADVERB.value: word_lists.ADVERB,
}


def read_entries(entries: pa.StringArray) -> tuple[pa.StringArray, pa.DictionaryArray, np.ndarray]:
    """Each entry's form, lower-case lemma and `Tag`."""
    fields = pc.split_pattern(entries, "\t", max_splits=2)
    forms, lemmas, written_tags = (pc.list_element(fields, at) for at in range(3))
    distinct = written_tags.dictionary_encode()
    tags = np.array(list(map(read_tag, distinct.dictionary.to_pylist())), np.uint16)
    tags = tags.take(codes_of(distinct))

    written = lemmas.dictionary_encode()
    lemma, words = codes_of(written).copy(), _plain(written.dictionary)
    is_odd = np.asarray(pc.is_in(words, pa.array([*_NO_LEMMA, *LEMMA_REPAIRS]))).take(lemma)
    doubtful = np.flatnonzero(is_odd | (tags & int(Tag.VERB) != 0))
    # A bounded cache would spend more on reordering its entries than on finding them.
    if _better_lemma.cache_info().currsize > _MOST_REMEMBERED:
        _better_lemma.cache_clear()
    found = map(_better_lemma, entries.take(doubtful).to_numpy(zero_copy_only=False).tolist())
    better = pa.array(list(found), pa.string())
    changed = doubtful[np.asarray(better.is_valid())]
    lemma[changed] = len(words) + np.arange(len(changed))
    words = pa.concat_arrays([words, _plain(better.drop_null())])
    return forms, words.dictionary_encode().take(lemma), tags


def _plain(words: pa.StringArray) -> pa.StringArray:
    return pc.replace_substring(pc.utf8_lower(words), "’", "'")


@cache
def _better_lemma(entry: str) -> str | None:
    form, given, written_tags = entry.replace("’", "'").split("\t", 2)
    form, given, tag = form.lower(), given.lower(), int(read_tag(written_tags))
    if given in _NO_LEMMA:
        word_class = next((name for tags, name in _WORD_CLASSES.items() if tag & tags), None)
        lemma = lemmatise(form, word_class, is_inflected(written_tags)) if word_class else form
    else:
        lemma = repair_verb(form, given) if tag & Tag.VERB.value else given
    # The "US" is not "we".
    if lemma in LEMMA_REPAIRS and not tag & (Tag.NAME | Tag.NOUN):
        lemma = LEMMA_REPAIRS[lemma]
    return None if lemma == given else lemma
