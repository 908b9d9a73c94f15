"""One word a line, in columns of any order: CoNLL-U Plus, CoreNLP's output, and verticals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from html import unescape
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, run_starts, true_rows
from verbclasses.core.columns import coded, codes_of, map_words
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import BLANK_LINE, Batches, Format
from verbclasses.transforms.readers.labels.choice import SCHEMES
from verbclasses.transforms.readers.lines import Lines
from verbclasses.transforms.readers.raw.passages import Passage, Raw, split_sentence
from verbclasses.transforms.readers.records import Fault
from verbclasses.transforms.readers.rows.conllu import bad_id
from verbclasses.transforms.readers.rows.dependencies import (
    NO_WORD_ID,
    Words,
    numbers,
    places,
    read_trees,
)
from verbclasses.transforms.readers.rows.sentences import Sentences

MARKUP = r"^<[^\t\n]+>[^\S\n]*$"
SENTENCE_TAG = r"^</?(s|sentence)( [^\t\n]*)?>[ \t\r]*$"
_ENTRY = ("form", "lemma", "upos", "xpos", "feats")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos);")


@dataclass(frozen=True)
class Layout(Format):
    kind: str = "vertical"
    columns: tuple[str, ...] = ()

    boundary = re.compile(BLANK_LINE.pattern + rb"|\n</s(?:entence)?>[^\S\n]{0,999}\n")

    def sentences(self, data: bytes) -> Sentences:
        lines = Lines(data)
        numbered = self.columns[0] == "id"
        # In the first column, "#" and "<" may be words.
        comments = (lines.first_byte == ord("#")) & (numbered | (lines.fields == 1))
        comments &= lines.stop > lines.start + (self.columns == ("form",))
        breaks = lines.blank()
        angled = np.setdiff1d(true_rows(lines.first_byte == ord("<")), lines.undecodable, True)
        text = lines.strings(lines.start[angled], lines.stop[angled])
        comments[angled] = pc.match_substring_regex(text, MARKUP)
        breaks[angled] = pc.match_substring_regex(text, SENTENCE_TAG)
        return Sentences(lines, breaks, comments & ~breaks, numbered)

    def cells(
        self, lines: Lines, rows: Ints, *names: str
    ) -> tuple[Ints, dict[str, pa.StringArray]]:
        """Each row's code, and each code's cells. So only what is distinct is taken apart."""
        columns = {name: at for at, name in enumerate(self.columns) if name in names}
        first = min(columns.values())
        stretches = lines.stretches(rows, first, max(columns.values()))
        fields = pc.split_pattern(stretches.dictionary, "\t")
        return codes_of(stretches), {
            name: pc.ascii_trim_whitespace(pc.list_element(fields, at - first))
            for name, at in columns.items()
        }

    def word_rows(self, lines: Lines, rows: Ints) -> tuple[Ints, pa.DictionaryArray | None]:
        """The rows that are words, and their IDs if there are any."""
        if "id" not in self.columns:
            return rows, None
        codes, cells = self.cells(lines, rows, "id")
        is_word = ~np.asarray(pc.match_substring_regex(cells["id"], NO_WORD_ID)).take(codes)
        return rows[is_word], coded(codes[is_word], cells["id"])

    @property
    def last_column(self) -> int:
        return max(at for at, name in enumerate(self.columns, 1) if name != "_")

    def unescaped(self, words: pa.StringArray) -> pa.DictionaryArray:
        encoded = words.dictionary_encode()
        if self.kind != "vertical":
            return encoded
        return map_words(encoded, partial(_ENTITY.sub, lambda found: unescape(found[0])), "&")


@dataclass(frozen=True)
class ParsedRows(Layout):
    width: int = 0
    scheme: str = "ud"

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.scheme}"

    def read(self, data: bytes, reading: Reading) -> Batches:
        sentences = self.sentences(data)
        sentences.require_columns(self.width, self.width)
        tokens = read_trees(sentences, partial(self._words, sentences), SCHEMES[self.scheme])
        yield tokens, sentences.records()

    def _words(self, sentences: Sentences, rows: Ints) -> Words:
        lines = sentences.lines
        rows, ids = self.word_rows(lines, rows)
        if ids is None:
            id, _ = places(sentences.of_line.take(rows))
        else:
            id = numbers(_without_prefix(ids.dictionary)).take(codes_of(ids))
            wrong = np.flatnonzero(id < 0)
            sentences.reject(rows[wrong], lambda at: bad_id(ids[wrong[at]].as_py()))
        return Words(rows, id, self._entries(lines, rows), self._arcs(lines, rows))

    def _entries(self, lines: Lines, rows: Ints) -> pa.DictionaryArray:
        codes, cells = self.cells(lines, rows, *_ENTRY, "lempos")
        if "lempos" in cells:  # Sketch Engine's "leave-v"
            cells["lemma"] = pc.replace_substring_regex(cells["lempos"], "-[a-z]$", "")
        entries = pc.binary_join_element_wise(*(cells.get(name, "_") for name in _ENTRY), "\t")
        return self.unescaped(entries).take(codes)

    def _arcs(self, lines: Lines, rows: Ints) -> pa.DictionaryArray:
        codes, cells = self.cells(lines, rows, "head", "deprel")
        # Some verticals leave the head of a root empty.
        headless = pc.is_in(cells["head"], pa.array(["-", "_", ""]))
        is_root = pc.and_(headless, pc.equal(pc.utf8_lower(cells["deprel"]), "root"))
        heads = pc.if_else(is_root, "0", _without_prefix(cells["head"]))
        return coded(codes, pc.binary_join_element_wise(heads, cells["deprel"], "\t"))


@dataclass(frozen=True)
class UnparsedRows(Layout, Raw):
    """The parser is given the words and the sentences, and nothing else."""

    cost = 128

    @property
    def name(self) -> str:
        return f"{self.kind}-unparsed"

    def passages(self, data: bytes) -> Iterator[Passage | Fault]:
        sentences = self.sentences(data)
        sentences.require_columns(self.last_column, None)
        rows, _ = self.word_rows(sentences.lines, sentences.sound(sentences.rows))
        codes, cells = self.cells(sentences.lines, rows, "form")
        words = self.unescaped(cells["form"]).take(codes).dictionary_decode().to_pylist()
        yield from sentences.records().faults
        for first, after in pairwise([*run_starts([sentences.of_line.take(rows)]), len(rows)]):
            yield split_sentence(int(sentences.lines.start[rows[first]]), words[first:after])


def _without_prefix(ids: pa.StringArray) -> pa.StringArray:
    """ParlaMint's "tok7" is 7."""
    return pc.ascii_ltrim(ids, "tok")
