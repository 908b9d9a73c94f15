"""What a reader says about the records of a block: its sentences, or its lines of frame tokens."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

import numpy as np

from verbclasses.core.arrays import Ints

UNDECODABLE = "undecodable bytes; name the file's encoding with --encoding"

MAX_BLOCK_ERRORS = 10_000  # over 1% of any block of real sentences or frame tokens

offset_of = attrgetter("offset")


class BlockLimitError(Exception):
    """A block is refused before its malformed records are listed, which would take gigabytes."""

    def __init__(self, offset: int, problem: str) -> None:
        """`offset` is in bytes from the block's start, and `problem` follows the file's name."""
        super().__init__(problem)
        self.offset = int(offset)


def check_error_count(error_count: int, offset: int, reason: str) -> None:
    """Raise BlockLimitError past `MAX_BLOCK_ERRORS`. `offset` and `reason` are of one error."""
    if error_count > MAX_BLOCK_ERRORS:
        problem = f"has over {MAX_BLOCK_ERRORS:,} malformed records in one block ({reason})"
        raise BlockLimitError(offset, problem)


@dataclass(frozen=True)
class Fault:
    """What is wrong with a record, which is set aside whole."""

    offset: int  # of the bad line, in bytes from the start of the block
    reason: str
    # A stray blank line tears a sentence into records that each lack something.
    lacks_start: bool = False
    lacks_words: bool = False
    # A missing blank line runs sentences together: so many start within this record.
    starts: int = 1


@dataclass(frozen=True)
class Records:
    offsets: Ints  # of every record, sound or not, in order
    faults: list[Fault]  # in order, at most one a record
    newlines: Ints | None = None  # if the reader has found them anyway
    unparsed: Ints = field(default_factory=lambda: np.zeros(0, int))  # passed over on request

    @classmethod
    def joined(cls, batches: Sequence[Records]) -> Records:
        if len(batches) == 1:
            return batches[0]
        offsets = np.sort(np.concatenate([batch.offsets for batch in batches]))
        faults = [fault for batch in batches for fault in batch.faults]
        unparsed = np.concatenate([batch.unparsed for batch in batches])
        return cls(offsets, sorted(faults, key=offset_of), None, unparsed)

    def within(self, start: int, stop: int) -> Records:
        """The records of a byte range, with offsets from its start."""

        def cut(found: Ints) -> Ints:
            return found[slice(*found.searchsorted([start, stop]))] - start

        low, high = (bisect_left(self.faults, at, key=offset_of) for at in (start, stop))
        faults = [replace(fault, offset=fault.offset - start) for fault in self.faults[low:high]]
        newlines = None if self.newlines is None else cut(self.newlines)
        return Records(cut(self.offsets), faults, newlines, cut(self.unparsed))


def too_long(words: int, limit: int) -> str:
    return f"{words:,} words, over the limit of {limit:,}"
