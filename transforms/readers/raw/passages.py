"""Passages, the units that are parsed, and the formats that consist of them.

Each passage is parsed apart from the others, so its parse does not depend on how a file is cut
into blocks, nor on which of its neighbours `--parse-only` leaves out.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat

import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import Ints
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.printing import BIDI_CONTROLS
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import LONGEST_SENTENCE, Batches, Format
from verbclasses.transforms.readers.raw.parser import Parse, Passage, load_parser
from verbclasses.transforms.readers.raw.wanted import may_hold
from verbclasses.transforms.readers.records import Fault, Records, offset_of, too_long
from verbclasses.transforms.readers.rows.conllu import read_conllu

# The time that spaCy takes to tokenise a word grows with the square of its length.
_LONGEST_WORD = 200
_OVERLONG = re.compile(rf"(?<!\S)(\S{{{_LONGEST_WORD}}})\S+")
_BATCH_CHARACTERS = 100_000
# English models learnt from straight quotes. Invisible characters would hide words.
_PLAIN = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        ("[‘’]", "'"),
        ("[“”]", '"'),
        (f"[\xad\u200b\ufeff{BIDI_CONTROLS}]|\x1b\\[[0-9;]{{0,20}}m", ""),
        ("[\x00-\x1f\x7f-\x9f]", " "),
    ]
]


@dataclass(frozen=True)
class Raw(Format):
    cost = 512

    def passages(self, data: bytes) -> Iterator[Passage | Fault]:
        raise NotImplementedError

    def parse(
        self, data: bytes, reading: Reading, parse: Parse
    ) -> Iterator[tuple[bytes, list[Passage], Records]]:
        """CoNLL-U with each sentence's passage, in batches of a bounded size."""
        is_wanted = may_hold(tuple(reading.parse_only))
        for batch in _batches(self.passages(data)):
            faults = sorted((item for item in batch if isinstance(item, Fault)), key=offset_of)
            wanted: list[Passage] = []
            unwanted: list[Passage] = []
            for item in batch:
                if isinstance(item, Passage) and item.text:
                    (wanted if is_wanted(item.text) else unwanted).append(item)
            texts = parse(wanted)
            conllu = "".join(texts).encode()
            sizes = (text.count("\n\n") for text in texts)
            parsed = [*chain.from_iterable(map(repeat, wanted, sizes, strict=True))]
            offsets = np.sort(_offsets([*parsed, *faults]))
            yield conllu, parsed, Records(offsets, faults, None, _offsets(unwanted))

    def read(self, data: bytes, reading: Reading, parse: Parse | None = None) -> Batches:
        parser = load_parser(reading.model)
        # By way of the text that `parse` saves, so that counting either gives the same tables.
        for conllu, passages, records in self.parse(data, reading, parse or parser.parse):
            tokens, parsed = read_conllu(conllu + b"\n", parser.scheme)
            if parsed.faults:
                reason = parsed.faults[0].reason
                raise VerbclassesError(
                    f"{reading.model} gave a parse that cannot be read: {reason}"
                )
            yield replace(tokens, sentences=partial(_sentences, passages)), records


def _offsets(items: Sequence[Passage | Fault]) -> Ints:
    return np.array([*map(offset_of, items)], int)


def _sentences(passages: list[Passage]) -> pa.Table:
    ids = pa.array([passage.name for passage in passages], pa.string())
    return pa.table({"id": ids, "offset": _offsets(passages)})


def clean(text: str) -> str:
    """With single spaces, straight quotes and composed accents."""
    for pattern, plain in _PLAIN:
        text = pattern.sub(plain, text)
    return " ".join(unicodedata.normalize("NFC", _OVERLONG.sub(r"\1", text)).split())


def split_sentence(offset: int, words: list[str], name: str = "") -> Passage | Fault:
    """One sentence, whose words are settled."""
    if len(words) > LONGEST_SENTENCE:
        return Fault(offset, too_long(len(words), LONGEST_SENTENCE))
    words = [*filter(None, map(clean, words))]
    return Passage(offset, " ".join(words), words, name)


def _batches(items: Iterator[Passage | Fault]) -> Iterator[list[Passage | Fault]]:
    """At least one."""
    batch: list[Passage | Fault] = []
    size = 0
    for item in items:
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += len(item.text) if isinstance(item, Passage) else 1
    yield batch
