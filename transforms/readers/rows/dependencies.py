"""Rows of words with heads and labels, in whatever columns: checked, then made a token table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, run_starts
from verbclasses.core.columns import coded, codes_of
from verbclasses.transforms.readers.assemble import assemble
from verbclasses.transforms.readers.format import LONGEST_SENTENCE
from verbclasses.transforms.readers.labels.scheme import Scheme
from verbclasses.transforms.readers.lines import MOST_DIGITS
from verbclasses.transforms.readers.records import too_long
from verbclasses.transforms.readers.rows.sentences import Sentences
from verbclasses.transforms.readers.token_table import TokenTable

NO_WORD_ID = r"^\d+[-.]\d+(\t|$)"  # a range of words, or an empty node


@dataclass(frozen=True)
class Words:
    lines: Ints
    id: Ints
    entries: pa.DictionaryArray
    arcs: pa.DictionaryArray  # HEAD and DEPREL, joined by a tab


def read_trees(
    sentences: Sentences, words_of: Callable[[Ints], Words], scheme: Scheme
) -> TokenTable:
    """`words_of` takes rows apart, and may set sentences aside itself."""
    words = words_of(sentences.sound(sentences.rows))
    head, labels = _check_trees(sentences, words, scheme)
    if len(sound := sentences.sound(words.lines)) < len(words.lines):
        words = words_of(sound)
        head, labels = _check_trees(sentences, words, scheme)
    sentence = sentences.of_line.take(words.lines)
    # CoNLL-U sorts SpaceAfter=No after nearly all else that its last column may hold.
    unspaced = partial(sentences.lines.end_with, words.lines, b"After=No")
    return assemble(sentences.table, sentence, words.entries, head, labels, scheme, unspaced)


def numbers(text: pa.StringArray) -> Ints:
    """The number that each string spells, or -1."""
    is_number = pc.and_(
        pc.ascii_is_decimal(text), pc.less_equal(pc.binary_length(text), MOST_DIGITS)
    )
    return pc.if_else(is_number, text, "-1").cast(pa.int32()).to_numpy()


def places(sentence: Ints) -> tuple[Ints, Ints]:
    """Each word's place in its sentence, from 1, and that sentence's length."""
    first = run_starts([sentence]).astype(np.int32)
    lengths = np.diff(first, append=np.int32(len(sentence)))
    place = np.arange(1, len(sentence) + 1, dtype=np.int32) - np.repeat(first, lengths)
    return place, np.repeat(lengths, lengths)


def _check_trees(
    sentences: Sentences, words: Words, scheme: Scheme
) -> tuple[Ints, pa.DictionaryArray]:
    """Sets aside what is no labelled tree. Gives heads, counted through the block, and labels."""
    fields = pc.split_pattern(words.arcs.dictionary, "\t")
    heads, names = pc.list_element(fields, 0), pc.list_element(fields, 1).dictionary_encode()
    arc = codes_of(words.arcs).astype(np.intp)
    head, labels = numbers(heads).take(arc), coded(codes_of(names).take(arc), names.dictionary)

    def reject(wrong: Mask, reason: str, value: Callable[[int], object]) -> None:
        rows = np.flatnonzero(wrong)
        sentences.reject(words.lines[rows], lambda at: reason.format(str(value(rows[at]))[:40]))

    place, length = places(sentences.of_line.take(words.lines))
    misnumbered, astray = words.id != place, (head < 0) | (head > length)
    known = [scheme.known_label(label) for label in names.dictionary.to_pylist()]
    unknown = np.array([label is None for label in known], bool).take(codes_of(labels))
    reject(misnumbered, "ID {!r} is out of sequence", lambda row: words.id[row])
    reject(length > LONGEST_SENTENCE, "{}", lambda row: too_long(length[row], LONGEST_SENTENCE))
    reject(astray, "HEAD {!r} is not a word of the sentence", lambda row: heads[arc[row]])
    reject(unknown, f"{{!r}} is not a {scheme.name} relation", lambda row: labels[row].as_py())

    head_rows = np.arange(1, len(head) + 1)
    head_rows += head - place
    head_rows *= (head > 0) & ~astray
    # Doubling the step each round, every token reaches the null token unless it is in a loop.
    above = np.concatenate([[0], head_rows])
    for _ in range(int(length.max(initial=0)).bit_length()):
        if not above.any():
            break
        above = above.take(above)
    reject(above[1:] > 0, "HEAD {!r} leads to a cycle, not to the root", lambda row: head[row])
    return head_rows, labels
