"""Brackets to a table of nodes, with malformed trees set aside. No step recurses or loops."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, true_rows
from verbclasses.core.columns import coded, coded_spans, codes_of
from verbclasses.transforms.readers.format import LONGEST_SENTENCE
from verbclasses.transforms.readers.lines import Lines, replace_undecodable
from verbclasses.transforms.readers.penn.categories import PHRASES, TOP_LABELS
from verbclasses.transforms.readers.records import (
    UNDECODABLE,
    Fault,
    Records,
    check_error_count,
    too_long,
)

DEEPEST_TREE = 1_000
COMMENT = re.compile(rb"\n(?:\xef\xbb\xbf)?(?:\*x\*|#|;;|%%)[^\n]*")
_OPEN, _CLOSE = b"()"
_BEFORE_LINE = list(b"\n\xbf")  # a line end, or the end of a byte-order mark


@dataclass(frozen=True)
class Nodes:
    """In the order of their opening brackets. Node 0 stands above every tree.

    Traces, and phrases that hold nothing else, are left out.
    """

    parent: Ints
    text: pa.DictionaryArray  # a phrase's label; or a tag, a space and a word
    is_word: Mask
    tree: Ints
    offsets: Ints  # of the trees


def read_brackets(data: bytes, wrapped: bool) -> tuple[Nodes, Records]:
    """A tree starts at each top node if they are `wrapped`, or else at each unindented line."""
    data = COMMENT.sub(lambda found: b"\n".ljust(len(found[0])), b"\n" + data)[1:]
    lines = Lines(data)
    undecodable = lines.start[lines.undecodable]
    if len(undecodable):
        data = replace_undecodable(data)
    characters = np.frombuffer(data, np.uint8)
    brackets = _Brackets(data, true_rows(characters | 1 == _CLOSE))
    brackets.find_records(wrapped)
    brackets.check(undecodable, lines.stop[lines.undecodable])
    nodes = brackets.nodes()
    faults = [Fault(offset, reason) for offset, reason in sorted(brackets.faults.values())]
    offsets = np.sort(np.concatenate([nodes.offsets, [fault.offset for fault in faults]]))
    return nodes, Records(offsets.astype(int), faults, lines.newlines)


class _Brackets:
    """Each array has one entry a bracket. A record is one tree, or several with no top nodes."""

    def __init__(self, data: bytes, at: Ints) -> None:
        self._characters, self._at = np.frombuffer(data, np.uint8), at
        self._opens = self._characters.take(at) == _OPEN
        self._is_word = self._opens & np.append(~self._opens[1:], False)[: len(at)]
        following = coded_spans(data, at + 1, np.append(at[1:], len(data))[: len(at)])
        self._fields = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(following.dictionary))
        self._labels = pc.list_element(self._fields, 0)
        self._code = codes_of(following)
        self.faults: dict[int, tuple[int, str]] = {}

    def _each(self, value: pa.Array) -> np.ndarray:
        return np.asarray(value).take(self._code)

    def find_records(self, wrapped: bool) -> None:
        if wrapped:
            starts = self._each(pc.is_in(self._labels, pa.array(TOP_LABELS)))
            starts &= self._opens & ~self._is_word
            starts[1:] &= ~starts[:-1]
        else:
            starts = self._opens & np.isin(self._characters.take(self._at - 1), _BEFORE_LINE)
        starts[:1] = True
        self._first, self._record = true_rows(starts), np.cumsum(starts) - 1
        step = np.where(self._opens, 1, -1)
        self._depth = np.cumsum(step)  # after the bracket
        self._depth -= (self._depth - step)[self._first].take(self._record)

    def _reject(self, brackets: Ints, reason: str) -> None:
        for record in map(int, np.unique(self._record.take(brackets))):
            offset, _ = self.faults.setdefault(record, (int(self._at[self._first[record]]), reason))
            check_error_count(len(self.faults), offset, reason)

    def check(self, bad_starts: Ints, bad_stops: Ints) -> None:
        if not len(self._at):
            return
        for start, stop in zip(bad_starts, bad_stops, strict=True):
            low, high = self._at.searchsorted([start, stop])
            self._reject(np.arange(low, high) if low < high else np.array([low - 1]), UNDECODABLE)
        last = np.append(self._first[1:], len(self._at)) - 1
        self._reject(true_rows(self._depth < 0), "unbalanced brackets: too many ')'")
        self._reject(last[self._depth[last] > 0], "unbalanced brackets: a ')' is missing")
        too_deep = f"a tree deeper than the limit of {DEEPEST_TREE:,}"
        self._reject(true_rows(self._depth > DEEPEST_TREE), too_deep)

        count = pc.list_value_length(self._fields)
        fields = self._each(pc.if_else(pc.equal(self._labels, ""), 0, count))
        is_phrase = pc.match_substring_regex(self._labels, f"^({'|'.join(PHRASES)})([-=]|$)")
        untagged = np.where(self._is_word, self._each(is_phrase), fields > self._opens)
        self._reject(true_rows(self._is_word & (fields < 2)), "a node with no word")
        self._reject(true_rows(untagged & (self._depth > 0)), "a word with no tag")

        tops = self._opens & (self._depth == 1)
        lengths = np.bincount(np.cumsum(tops)[self._is_word], minlength=1)[1:]
        for tree in np.flatnonzero(lengths > LONGEST_SENTENCE):
            self._reject(true_rows(tops)[[tree]], too_long(lengths[tree], LONGEST_SENTENCE))

    def nodes(self) -> Nodes:
        sound = ~np.isin(self._record, list(self.faults))
        opens, closes = true_rows(sound & self._opens), true_rows(sound & ~self._opens)
        offsets = self._at.take(opens[self._depth.take(opens) == 1])
        # At each depth, brackets open and close in turn.
        by_depth = np.argsort(self._depth.take(opens).astype(np.int16), kind="stable")
        ends = np.empty_like(opens)
        ends[by_depth] = closes[
            np.argsort(self._depth.take(closes).astype(np.int16), kind="stable")
        ]
        spoken = self._is_word & ~self._each(pc.equal(self._labels, "-NONE-"))
        words_before = np.cumsum(spoken) - spoken
        opens = opens[words_before.take(ends) > words_before.take(opens)]

        # A first child follows its parent, and sorted by depth its siblings follow it.
        depth = np.concatenate([[0], self._depth.take(opens)]).astype(np.int16)
        by_depth = np.argsort(depth, kind="stable")
        is_first = np.diff(depth, prepend=np.int16(-1)).take(by_depth) > 0
        parent = np.empty(len(depth), np.intp)
        parent[by_depth] = by_depth[is_first].take(np.cumsum(is_first) - 1) - 1
        parent[0] = 0
        texts = pa.concat_arrays([pa.array([""]), pc.binary_join(self._fields, " ")])
        return Nodes(
            parent,
            coded(np.concatenate([[0], self._code.take(opens) + 1]), texts),
            np.concatenate([[False], self._is_word.take(opens)]),
            np.concatenate([[0], offsets.searchsorted(self._at.take(opens), "right") - 1]),
            offsets,
        )
