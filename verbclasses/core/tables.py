"""A folder of tables, opened for reading."""

import copy
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import fspath

import pyarrow as pa

from verbclasses.core import schemas, summary, top_files
from verbclasses.core.ascent import Classes, ascend
from verbclasses.core.avro_decoding import decode_records
from verbclasses.core.columns import (
    coded,
    codes_of,
    column_of,
    in_order,
    map_words,
    select,
    sort_by_key,
    sum_by_key,
)
from verbclasses.core.cut import Cut
from verbclasses.core.errors import TablesError
from verbclasses.core.examples import FILE_DIGITS, is_passive, printable_path
from verbclasses.core.files import Opener, open_local
from verbclasses.core.manifest import CLUSTERS_FILE, FILE_NAME, OWN_FOLDER, Manifest
from verbclasses.core.notation import VOICES
from verbclasses.core.shards import read_blocks, shard_of
from verbclasses.core.sheets import StrPath
from verbclasses.core.taxonomy import Taxonomy, bundled_taxonomy

_PUBLISH_TIMEOUT_SECONDS = 2


class NoTablesError(TablesError):
    """There is no manifest to read."""


class Tables:
    """The tables of one run. Rows come as Arrow tables with dictionary-coded keys."""

    def __init__(
        self, folder: StrPath, opener: Opener = open_local, manifest: Manifest | None = None
    ) -> None:
        """With a `manifest`, its run, whether or not that is the folder's current one."""
        self.folder = fspath(folder).rstrip("/")
        self._opener = opener
        path = f"{self.folder}/{FILE_NAME}"
        self.manifest = manifest or Manifest.from_json(
            _read(path, f"{folder} holds no tables", opener, NoTablesError), path
        )
        self.run_folder = f"{self.folder}/{self.manifest.folder}".removesuffix(f"/{OWN_FOLDER}")
        self._checksums = self.manifest.checksums
        self.cut = self.manifest.settings.cut

    def __repr__(self) -> str:
        return f"<Tables {self.folder!r}: {self.manifest.totals.verb_tokens:,} verb tokens>"

    def on_cut(self, cut: Cut) -> Tables:
        """The same tables, but with classes derived from the nouns on another cut."""
        other = copy.copy(self)
        other.cut = cut
        vars(other).pop("classes", None)
        return other

    @cached_property
    def classes(self) -> Classes:
        return Classes.on_cut(self.taxonomy, self.cut)

    def read(self, name: str, keys: Collection[str] | None = None) -> pa.Table:
        """A stored table, sorted; or only its rows for some verbs (frames, in `frame-*` tables)."""
        for nouns, classes in schemas.ASCENDED.items():
            if name == classes and self.cut != self.manifest.settings.cut:
                return ascend(self.read(nouns, keys), self.classes)
        return sort_by_key(self.read_unsorted(name, keys))

    def read_unsorted(self, name: str, keys: Collection[str] | None = None) -> pa.Table:
        """Shard by shard, and so with each verb's rows together and in their stored order."""
        if name == schemas.SLOT_TOTALS.name and not self._has(name):  # as in format 2
            nouns = select(self.read(schemas.FRAME_NOUNS.name), "slot", keys)
            return sum_by_key(nouns, schemas.SLOT_TOTALS.columns[:-1])
        by_shard: dict[int, set[str]] = {}
        for key in keys or ():
            by_shard.setdefault(shard_of(key, self.manifest.settings.shards), set()).add(key)
        blocks = [
            block
            for file in self.manifest.files
            if file.table == name and (keys is None or file.shard in by_shard)
            for block in read_blocks(self.read_file(file.name), by_shard.get(file.shard))
        ]
        return decode_records(schemas.LAYOUTS[name], blocks, keys)

    def examples(self, verbs: Collection[str] | None = None) -> pa.Table:
        """`verb frame voice text file sentence`, with each frame's best first."""
        table = self.read_unsorted(schemas.EXAMPLES.name, verbs)
        order = codes_of(in_order(column_of(table, "verb"))).argsort(kind="stable")
        # Of files with the same content, the first stands for all.
        paths = {file.digest[:FILE_DIGITS]: file.path for file in reversed(self.manifest.inputs)}
        files = map_words(column_of(table, "file"), lambda file: printable_path(paths[file]))
        voices = coded(is_passive(table["rank"].to_numpy()).astype(int), VOICES)
        shown = table.select(["verb", "frame", "text", "sentence"])
        return shown.add_column(2, "voice", voices).add_column(4, "file", files).take(order)

    def _has(self, name: str) -> bool:
        return any(file.table == name for file in self.manifest.files)

    @cached_property
    def verb_frames(self) -> pa.Table:
        return self.read(schemas.VERB_FRAMES.name)

    def slot_synsets(self, verbs: Collection[str]) -> pa.Table:
        """Like `slot-classes`, for every synset. This is too large to store, so it is derived."""
        return ascend(self.read(schemas.SLOT_NOUNS.name, verbs), self.hierarchy)

    def frame_synsets(self, frames: Collection[str] | None) -> pa.Table:
        """Like `frame-classes`, for every synset. Stored, it would outweigh all the others."""
        return ascend(self.read(schemas.FRAME_NOUNS.name, frames), self.hierarchy)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        """The wordnet that the run used."""
        if name := self.manifest.settings.wordnet_file:
            return Taxonomy.from_bytes(self.read_file(name))
        return bundled_taxonomy()

    @cached_property
    def hierarchy(self) -> Classes:
        return Classes.whole_hierarchy(self.taxonomy)

    def read_file(self, name: str) -> bytes:
        """One of the files that the manifest lists, checked."""
        return read_checked(f"{self.run_folder}/{name}", self._checksums.get(name), self._opener)

    def beside(self, name: str) -> bytes | None:
        """A file at the top of the folder, if it can be read."""
        with suppress(OSError), self._opener(f"{self.folder}/{name}") as file:
            return file.read()
        return None

    def faults(self) -> list[str]:
        """Read every file that the run published, and name those that are not as it left them."""
        deadline = time.monotonic() + _PUBLISH_TIMEOUT_SECONDS
        # A run replaces the manifest first and the summary last, so this one may still be at work.
        while (top_faults := self.find_top_faults()) and time.monotonic() < deadline:
            named_run = summary.made_by(self.beside(summary.FILE_NAME))
            if named_run and named_run[0] == self.manifest.folder:
                top_faults = self.find_top_faults()
                break
            time.sleep(_PUBLISH_TIMEOUT_SECONDS / 20)
        return self.find_run_faults() + top_faults

    def find_run_faults(self) -> list[str]:
        """Return a message for each file in the run's own directory that is missing or damaged."""
        found = []
        for name in *self._checksums, FILE_NAME:
            try:
                if name == FILE_NAME:
                    self._check_manifest_copy()
                else:
                    self.read_file(name)
            except TablesError as error:
                found.append(str(error))
        return found

    def find_top_faults(self) -> list[str]:
        """Return the same for the files beside the manifest, unless a later run has replaced it."""
        try:
            current = Tables(self.folder, self._opener).manifest
        except TablesError as error:
            return [str(error)]
        if current.folder == OWN_FOLDER or current.folder != self.manifest.folder:
            return []
        found = []
        for name in *top_files.COPIES, summary.FILE_NAME:
            content = self.beside(name)
            problem = top_files.check_top_file(name, content, current)
            if content and not problem and name == CLUSTERS_FILE and name not in self._checksums:
                with suppress(TablesError):
                    if zlib.crc32(content) == self.previous().manifest.attachments.get(name):
                        problem = "is out of date: it belongs to the previous run"
            if problem:
                found.append(f"{self.folder}/{name} {problem}")
        # Files that a later run has just written are no damage to this one.
        is_superseded = found and Tables(self.folder, self._opener).manifest != current
        return [] if is_superseded else found

    def _check_manifest_copy(self) -> None:
        path = f"{self.run_folder}/{FILE_NAME}"
        data = _read(path, "the run's own manifest is missing or unreadable", self._opener)
        output_directory = None if self.run_folder == self.folder else self.folder
        expected = replace(self.manifest, folder=OWN_FOLDER, previous_folder=None)
        if Manifest.from_json(data, path, output_directory) != expected:
            raise TablesError(f"{path} is damaged, or {self.folder}/{FILE_NAME} is: they differ")

    def previous(self) -> Tables:
        """The run before this one."""
        if not self.manifest.previous_folder:
            raise TablesError(f"{self.folder} holds only one run")
        return Tables(f"{self.folder}/{self.manifest.previous_folder}", self._opener)


def read_checked(path: str, crc32: int | None, opener: Opener) -> bytes:
    data = _read(path, "a table file is missing or unreadable", opener)
    if zlib.crc32(data) != crc32:
        raise TablesError(f"{path} is damaged: its checksum is not the manifest's")
    return data


def _read(path: str, trouble: str, opener: Opener, kind: type[TablesError] = TablesError) -> bytes:
    try:
        with opener(path) as file:
            return file.read()
    except OSError as error:
        raise kind(f"{trouble}: cannot read {path} ({error.strerror or error})") from error
