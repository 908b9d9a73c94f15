"""What every corpus format supplies. `formats.py` chooses among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.frame_table import FrameTable
from verbclasses.transforms.readers.records import Records
from verbclasses.transforms.readers.token_table import TokenTable

HEAD_BYTES = 256 << 10
LONGEST_SENTENCE = 10_000  # words
BLANK_LINE = re.compile(rb"\n[^\S\n]{0,999}\n")
LINE_END = re.compile(rb"\n")

type Batches = Iterator[tuple[TokenTable | FrameTable, Records]]


class Refusal(Exception):
    """Why a whole file cannot be read, worded to follow its name."""


@dataclass(frozen=True)
class Format:
    """How one file is read: all that was learnt from its first bytes."""

    partial: bool = False  # it was parsed for some verbs only

    boundary: ClassVar[re.Pattern[bytes]] = BLANK_LINE  # a block may end after a match
    longest_record: ClassVar[int] = 8 << 20
    cost: ClassVar[int] = 1  # blocks are so many times smaller than those of CoNLL-U
    stands_alone: ClassVar[bool] = False  # no two files share a block
    is_binary: ClassVar[bool] = False  # and no file has two

    @property
    def name(self) -> str:
        raise NotImplementedError

    def read(self, data: bytes, reading: Reading) -> Batches:
        """`data` holds whole records and ends with a newline. Gives at least one batch."""
        raise NotImplementedError

    def record_end(self, data: bytes) -> int | None:
        """The first place at which `data`, which starts anywhere in a file, may be cut."""
        found = self.boundary.search(data)
        return found.end() if found else None
