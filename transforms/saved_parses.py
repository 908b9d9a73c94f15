"""Parses that one run keeps for the next, so that no passage is parsed again.

A parse is known by its passage's text and the parser. So it survives a change of the frame rules
or of any option, an edit around it, and a move to another file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

import apache_beam as beam
import numpy as np
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.digests import digest
from verbclasses.transforms.archives import read_archive, write_archive
from verbclasses.transforms.files import list_files
from verbclasses.transforms.readers.raw.parser import Passage, load_parser

PARSES_FILE = r"[0-9a-f]{32}\.parses"
_MEMBER = "parses.json"

type Listing = tuple[str, bytes]  # a file of parses, and the `_beginnings` of their keys


class ListParses(beam.PTransform):
    """Folders of batches to a `Listing` of each sound file of parses in them."""

    def expand(self, folders: beam.PCollection) -> beam.PCollection:
        files = folders | "Files" >> beam.FlatMap(_files) | beam.Reshuffle()
        return files | "Keys" >> beam.FlatMap(_listing)


class SavedParses:
    def __init__(self, model: str, may_keep_text: bool) -> None:
        self._model, self._may_keep_text = model, may_keep_text
        self._index: _Index | None = None

    def parse(self, folder: str, earlier: Iterable[Listing], passages: list[Passage]) -> list[str]:
        """The CoNLL-U of each, which is saved in `folder`. A job has one set of `earlier` files."""
        if not passages:
            return []
        parser = load_parser(self._model)
        keys = [digest([parser.version, parser.checksum, p.text, p.words]) for p in passages]
        path = FileSystems.join(folder, f"{digest(keys)}.parses")
        if not (found := _load(path)):
            self._index = self._index or _Index(earlier)
            found = self._index.find(set(keys))
            missing = {key: p for key, p in zip(keys, passages, strict=True) if key not in found}
            found.update(zip(missing, parser.parse(list(missing.values())), strict=True))
            if self._may_keep_text:
                write_archive(path, {_MEMBER: json.dumps(found).encode()}, compress=True)
        return [found[key] for key in keys]


class _Index:
    """Which file to look in, at 12 bytes a passage."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        listed = dict(listings)
        self._paths = list(listed)
        keys = np.frombuffer(b"".join(listed.values()), np.int64)
        sizes = [len(beginnings) // keys.itemsize for beginnings in listed.values()]
        self._keys, first = np.unique(keys, return_index=True)
        self._files = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[first]

    def find(self, keys: set[str]) -> dict[str, str]:
        sought = np.frombuffer(_beginnings(keys), np.int64)
        starts, stops = (self._keys.searchsorted(sought, side) for side in ("left", "right"))
        by_path = defaultdict(set)
        for key, start, stop in zip(keys, starts, stops, strict=True):
            if start < stop:
                by_path[self._paths[self._files[start]]].add(key)
        found: dict[str, str] = {}
        # A stock phrase is in many files, so the best ones may make the others needless.
        for path in sorted(by_path, key=lambda path: -len(by_path[path])):
            if by_path[path].difference(found):
                found |= {key: parse for key, parse in _load(path).items() if key in keys}
        return found


def _beginnings(keys: Collection[str]) -> bytes:
    return bytes.fromhex("".join(key[:16] for key in keys))


def _load(path: str) -> dict[str, str]:
    members = read_archive(path, _MEMBER)
    return json.loads(members[0]) if members else {}


def _files(folder: str) -> list[str]:
    names = filter(re.compile(PARSES_FILE).fullmatch, list_files(folder))
    return [FileSystems.join(folder, name) for name in names]


def _listing(path: str) -> Iterator[Listing]:
    if parses := _load(path):
        yield path, _beginnings(parses)
