"""The words around a verb token, as text, and how good an example they would make."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, run_starts, true_rows
from verbclasses.core.columns import codes_of
from verbclasses.core.examples import rank_of
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.frames.slots import Slots
from verbclasses.transforms.readers.token_table import Relation, Tag

SHORT_SENTENCE = 20  # tokens
_BEST_LENGTH = 9
_MARGIN = 3  # tokens around a frame's heads, in an excerpt
_LONGEST_WORD = 60
_CUT = "…"

# For corpora that do not record their spacing.
_JOINS_LEFT = r"^([,.;:!?%)\]}”’]+|(?i)n['’]t|['’](s|m|d|re|ve|ll))$"
_JOINS_RIGHT = r"^[(\[{“‘$£€]$"
_PLAIN = r"^([,.!?]|(?i)n['’]t|['’](s|m|d|re|ve|ll))$"
_TREEBANK_QUOTES = [("``", "“"), ("''", "”")]
_CLEAN_ENDS = ".", "!", "?", '"', "”", "’", "''"
_LOT_BITS = 16
_LOTS = np.arange(_LONGEST_WORD, dtype=np.int32) ** 3 % 251  # by a word's length


@dataclass(frozen=True)
class Spans:
    """One for each verb token."""

    start: Ints
    stop: Ints


class Quotations:
    """For the main verbs of a token table, in order."""

    def __init__(self, clauses: Clauses, slots: Slots) -> None:
        self.tokens, self._clauses, self._slots = clauses.tokens, clauses, slots
        self._verbs = clauses.verbs

    @property
    def sentence(self) -> Ints:
        return self.tokens.sentence.take(self._verbs)

    @property
    def place(self) -> Ints:
        """In the sentence, from 1."""
        return self._verbs - self._sentences.start + 1

    def spans(self, longest: int) -> Spans:
        """The whole sentence if it is short enough; or else the stretch that holds the frame."""
        verbs, whole = self._verbs, self._sentences
        first, last = verbs.copy(), verbs.copy()
        filled = np.flatnonzero(self._slots.head)
        owner, head = self._slots.verb.take(filled), self._slots.head.take(filled)
        head = head.astype(verbs.dtype, copy=False)
        np.minimum.at(first, owner, head)
        np.maximum.at(last, owner, head)
        start, stop = np.maximum(first, verbs - longest), np.minimum(last, verbs + longest) + 1
        is_word = self.tokens.tag & int(Tag.PUNCTUATION) == 0
        for _ in range(_MARGIN):
            start -= (start > whole.start) & is_word.take(start - 1)
            stop += (stop < whole.stop) & is_word.take(stop, mode="clip")
        # The mark of a cut would take as much room as the one token that it hides.
        is_short = whole.stop - whole.start <= longest
        return Spans(
            np.where(is_short | (start == whole.start + 1), whole.start, start),
            np.where(is_short | (stop == whole.stop - 1), whole.stop, stop),
        )

    def ranks(self, spans: Spans) -> Ints:
        """Best is one plain clause of about nine words, whose arguments are common nouns."""
        tokens, verbs, whole, slots = self.tokens, self._verbs, self._sentences, self._slots
        sums = self._words.weight.take(codes_of(tokens.form)).cumsum(dtype=np.int32)  # may wrap
        weight = sums.take(spans.stop - 1) - sums.take(spans.start - 1)
        vague = slots.is_nominal * (
            2 * ~tokens.has_tag(slots.head, Tag.NOUN) + 4 * (slots.head == 0)
        )
        sentence = self.sentence
        awkwardness = (
            np.abs(spans.stop - spans.start - _BEST_LENGTH)
            + 3 * (weight >> _LOT_BITS)
            + np.bincount(slots.verb, vague, len(verbs)).astype(int)
            + 2 * np.bincount(sentence).take(sentence).clip(max=3)
            + 3 * ~tokens.has_relation(verbs, Relation.ROOT)
            + 6 * self._words.is_lower.take(codes_of(tokens.form).take(whole.start))
            + 6 * ~self._words.is_end.take(codes_of(tokens.form).take(whole.stop - 1))
        )
        is_excerpt = whole.stop - whole.start > SHORT_SENTENCE
        return rank_of(is_excerpt, self._clauses.passive.take(verbs), awkwardness, weight)

    def texts(self, spans: Spans, chosen: Ints) -> pa.StringArray:
        """Of some verb tokens, with a tab on each side of the verb."""
        words, whole, entry = self._words, self._sentences, codes_of(self.tokens.form)
        # Spellings are each word after a space, then each without one, and a cut among both.
        spellings = pa.concat_arrays([words.forms, pa.array([_CUT])])
        unspaced = len(spellings)
        spellings = pa.concat_arrays([pc.binary_join_element_wise("", spellings, " "), spellings])
        joins = words.joins.take(entry)
        is_joined = (joins & 1).view(bool)
        is_joined[1:] |= joins[:-1] > 1
        is_joined[2:] |= self.tokens.unspaced()[:-1]
        spelling = entry + is_joined * np.int32(unspaced)

        start, stop = spans.start.take(chosen), spans.stop.take(chosen)
        cut_before, cut_after = start > whole.start.take(chosen), stop < whole.stop.take(chosen)
        start, stop = start - cut_before, stop + cut_after
        ends = (stop - start).cumsum()
        begins = ends - (stop - start)
        rows = np.repeat(start - begins, stop - start)
        rows += np.arange(len(rows))
        codes = spelling.take(rows)
        codes[begins[cut_before] + 1] %= unspaced
        codes[begins[cut_before]] = codes[ends[cut_after] - 1] = unspaced - 1
        codes[begins] = codes.take(begins) % unspaced + unspaced

        _, offsets, data = pc.take(spellings, codes, boundscheck=False).buffers()
        verb = begins + self._verbs.take(chosen) - start
        edges = np.append(np.column_stack([begins, verb, verb + 1]), len(codes))
        thirds = pa.StringArray.from_buffers(
            len(edges) - 1, pa.py_buffer(np.frombuffer(offsets, np.int32).take(edges)), data
        )
        lists = pa.ListArray.from_arrays(np.arange(0, len(edges), 3, dtype=np.int32), thirds)
        return pc.binary_join(lists, "\t")

    @cached_property
    def _sentences(self) -> Spans:
        edges = np.append(run_starts([self.tokens.sentence[1:]]) + 1, len(self.tokens))
        after = edges.searchsorted(self._verbs, "right")
        return Spans(edges.take(after - 1), edges.take(after))

    @cached_property
    def _words(self) -> _Words:
        return _Words(self.tokens.form.dictionary)


class _Words:
    """What each distinct form does to a quotation."""

    def __init__(self, forms: pa.StringArray) -> None:
        length = pc.binary_length(forms).to_numpy()
        is_other = ~np.asarray(pc.ascii_is_alpha(forms)) | (length > _LONGEST_WORD)
        other = true_rows(is_other)
        marks = pc.utf8_slice_codeunits(forms.take(other), 0, _LONGEST_WORD)
        for written, meant in _TREEBANK_QUOTES:
            marks = pc.replace_substring(marks, written, meant)
        self.forms = pc.replace_with_mask(forms, is_other, marks)

        def matches(pattern: str) -> np.ndarray:
            return np.asarray(pc.match_substring_regex(marks, pattern))

        self.joins = np.zeros(len(forms), np.uint8)  # 1 to the left, 2 to the right
        self.joins[other] = matches(_JOINS_LEFT) + 2 * matches(_JOINS_RIGHT)
        self.is_end = np.zeros(len(forms), bool)
        self.is_end[other] = pc.is_in(marks, pa.array(_CLEAN_ENDS))
        self.is_lower = np.asarray(pc.ascii_is_lower(forms))
        # One sum over a span counts its odd tokens, and below that draws its lot.
        is_odd = (length > 12) | (np.asarray(pc.ascii_is_upper(forms)) & (length > 1))
        is_odd[other] = ~matches(_PLAIN)
        lot = _LOTS.take(length, mode="clip")
        self.weight = is_odd.astype(np.int32) << _LOT_BITS | lot
