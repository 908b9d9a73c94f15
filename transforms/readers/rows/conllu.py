"""CoNLL-U, and CoNLL-X, whose columns lie in the same places."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints
from verbclasses.core.columns import coded_spans
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import Batches, Format
from verbclasses.transforms.readers.labels.choice import SCHEMES
from verbclasses.transforms.readers.labels.scheme import Scheme
from verbclasses.transforms.readers.lines import Lines
from verbclasses.transforms.readers.records import Records
from verbclasses.transforms.readers.rows.dependencies import NO_WORD_ID, Words, read_trees
from verbclasses.transforms.readers.rows.sentences import Sentences
from verbclasses.transforms.readers.token_table import TokenTable

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "_", "_")
PARTIAL_MARK = b"# parsed_only_for = "  # opens what `parse --parse-only` writes


@dataclass(frozen=True)
class Conllu(Format):
    scheme: str = "ud"

    @property
    def name(self) -> str:
        return f"conllu-{self.scheme}"

    def read(self, data: bytes, reading: Reading) -> Batches:
        yield read_conllu(data, SCHEMES[self.scheme])


def read_conllu(data: bytes, scheme: Scheme) -> tuple[TokenTable, Records]:
    """`data` holds whole sentences and ends with a newline."""
    lines = Lines(data)
    sentences = Sentences(lines, lines.blank(), lines.first_byte == ord("#"), numbered=True)
    sentences.require_columns(len(COLUMNS), len(COLUMNS))
    tokens = read_trees(sentences, partial(_words, sentences), scheme)
    return tokens, sentences.records()


def _words(sentences: Sentences, rows: Ints) -> Words:
    """An entry and an arc are each one stretch of a row, so no row is split."""
    lines = sentences.lines
    id, id_ends = lines.first_numbers(rows)
    is_word = id >= 0
    if not is_word.all():
        others = rows[~is_word]
        text = lines.strings(lines.start[others], lines.stop[others])
        wrong = np.flatnonzero(pc.invert(pc.match_substring_regex(text, NO_WORD_ID)))
        sentences.reject(others[wrong], lambda at: bad_id(text[wrong[at]].as_py().split("\t")[0]))
        rows, id_ends, id = rows[is_word], id_ends[is_word], id[is_word]
    # Counting back from the end of the row.
    feats_ends, label_ends = lines.last_tabs(rows, 4, 2)
    entries = coded_spans(lines.data, id_ends + 1, feats_ends)
    return Words(rows, id, entries, coded_spans(lines.data, feats_ends + 1, label_ends))


def bad_id(written: str) -> str:
    return f"ID {written[:40]!r} is not a number"
