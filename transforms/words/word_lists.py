"""WordNet's words and their irregular forms. The lists hold no senses and no hierarchy."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import bundled

WORD_CLASSES = VERB, NOUN, ADJECTIVE, ADVERB = "verb", "noun", "adj", "adv"


@dataclass(frozen=True)
class WordList:
    uses: dict[str, int]  # of every word, in WordNet's sense-tagged texts
    irregular_forms: dict[str, list[str]]  # by lemma; doubled consonants count as irregular
    lemmas: dict[str, list[str]]  # by irregular form


@cache
def word_list(word_class: str) -> WordList:
    table = _table(word_class)
    listed = table.filter(pc.greater(pc.list_value_length(table["irregular"]), 0)).to_pydict()
    irregular_forms = dict(zip(listed["word"], listed["irregular"], strict=True))
    lemmas = defaultdict(list)
    for lemma, forms in irregular_forms.items():
        for form in forms:
            lemmas[form].append(lemma)
    uses = dict(zip(_listed(table["word"]), _listed(table["uses"]), strict=True))
    return WordList(uses, irregular_forms, dict(lemmas))


@cache
def compound_nouns() -> dict[str, str]:
    """Such as `hot_dog` and `looking-glass`, by their spelling with underscores alone."""
    nouns = _table(NOUN)["word"]
    joined = pc.replace_substring(nouns, "-", "_")
    is_compound = pc.match_substring(joined, "_")
    return dict(
        zip(*(_listed(words.filter(is_compound)) for words in (joined, nouns)), strict=True)
    )


def _listed(column: pa.Array) -> list[Any]:
    return column.to_numpy(zero_copy_only=False).tolist()


def _table(word_class: str) -> pa.RecordBatch:
    options = pa.ipc.IpcReadOptions(use_threads=False)
    file = pa.ipc.open_file(bundled.WORD_LISTS.read_bytes(), options=options)
    return file.get_batch(WORD_CLASSES.index(word_class))
