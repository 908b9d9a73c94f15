"""spaCy's DocBin files. Reading them needs spaCy, but no model."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import run_starts
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import HEAD_BYTES, Batches, Format, Refusal
from verbclasses.transforms.readers.labels.choice import SCHEMES
from verbclasses.transforms.readers.records import Fault, Records
from verbclasses.transforms.readers.rows.conllu import COLUMNS, read_conllu
from verbclasses.transforms.readers.rows.first_rows import examine_rows
from verbclasses.transforms.readers.spacy_rows import ATTRIBUTES, import_spacy, to_conllu

LARGEST_DOCBIN = 2 << 30  # unpacked: some 20 million words
_MAX_STORED_BYTES = 400 << 20  # as spaCy saves it, a DocBin is about a tenth of that size
# A DocBin is a compressed MessagePack map, and these are its first keys.
_FIRST_KEYS = re.compile(rb"[\x80-\x8f].(version|attrs|tokens)", re.DOTALL)
_NOT_A_DOCBIN = "is damaged, or is not a spaCy DocBin"
PURPOSE = "Reading a DocBin"
_BATCH_WORDS = 300_000
_STEP = 64 << 10


@dataclass(frozen=True)
class DocBin(Format):
    longest_record = _MAX_STORED_BYTES
    cost = 16
    stands_alone = is_binary = True

    @property
    def name(self) -> str:
        return "docbin"

    def record_end(self, data: bytes) -> int | None:
        return None

    def read(self, data: bytes, reading: Reading) -> Batches:
        scheme, before = None, 0
        try:
            for conllu in _as_conllu(data):
                if scheme is None:
                    head = conllu[:HEAD_BYTES].decode(errors="replace")
                    scheme = SCHEMES[examine_rows(head, COLUMNS, len(COLUMNS))]
                tokens, records = read_conllu(conllu + b"\n", scheme)
                # The file has no lines to point to.
                faults = [Fault(0, fault.reason) for fault in records.faults]
                offsets = np.zeros_like(records.offsets)
                ids = [f"sentence {before + at + 1}" for at in range(len(offsets))]
                sentences = partial(pa.table, {"id": pa.array(ids, pa.string()), "offset": offsets})
                yield replace(tokens, sentences=sentences), Records(offsets, faults)
                before += len(offsets)
        except (ValueError, KeyError, TypeError, ZeroDivisionError, zlib.error) as error:
            raise Refusal(_NOT_A_DOCBIN) from error


def detect_docbin(file_prefix: bytes) -> DocBin:
    """Raise Refusal unless a file that begins with `file_prefix` may be a DocBin."""
    with suppress(zlib.error):
        if _FIRST_KEYS.match(zlib.decompressobj().decompress(file_prefix, _STEP)):
            return DocBin()
    raise Refusal(_NOT_A_DOCBIN)


def _as_conllu(data: bytes) -> Iterator[bytes]:
    spacy = import_spacy(PURPOSE)
    _check_size(data)
    stored = spacy.tokens.DocBin().from_bytes(data)
    strings = spacy.strings.StringStore(stored.strings)
    wanted = [spacy.attrs.IDS[name] for name in ATTRIBUTES]
    is_stored = np.isin(wanted, stored.attrs)
    columns = [stored.attrs.index(id) if id in stored.attrs else 0 for id in wanted]
    lengths = np.array(list(map(len, stored.tokens)), int)
    firsts = run_starts([(lengths.cumsum() - lengths) // _BATCH_WORDS])
    for first, after in pairwise([0, *firsts[1:], len(lengths)]):
        sizes = lengths[first:after]
        if not sizes.any():
            yield b""
            continue
        words = np.concatenate(stored.tokens[first:after])[:, columns] * is_stored
        words[:, ATTRIBUTES.index("SPACY")] = np.concatenate(stored.spaces[first:after]).ravel()
        document = np.repeat(np.arange(len(sizes)), sizes)
        labels = np.bincount(document, words[:, ATTRIBUTES.index("DEP")] != 0, len(sizes))
        if ((sizes > 1) & (labels == 0)).any():
            raise Refusal("has no dependency parse, in some or all of its documents")
        yield "".join(to_conllu(words, document, strings, None, False)[0]).encode()


def _check_size(data: bytes) -> None:
    """spaCy unpacks the file in one go, however large it turns out."""
    unpacker, size = zlib.decompressobj(), 0
    for start in range(0, len(data), _STEP):
        size += len(unpacker.decompress(data[start : start + _STEP]))
        if size > LARGEST_DOCBIN:
            raise Refusal(f"unpacks to over {LARGEST_DOCBIN >> 30} GB; save it as several files")
