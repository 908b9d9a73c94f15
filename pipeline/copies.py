"""Keeps `clusters.tsv` and `report.html`, at the top of an output directory, in step with its run.

A stale copy is deleted, and a file that holds a user's edit is renamed, never overwritten.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from apache_beam.io.filesystems import FileSystems

from verbclasses.core import top_files
from verbclasses.core.errors import TablesError
from verbclasses.core.manifest import CLUSTERS_FILE, REPORT_FILE, WORK_FOLDER, Manifest
from verbclasses.core.tables import Tables
from verbclasses.transforms.files import (
    file_exists,
    read_if_present,
    remove_files,
    rename_file,
    write_bytes,
)


class TopFiles:
    """The top-level files of the directory `root`, as the run `run_name` updates them."""

    def __init__(self, root: str, run_name: str, list_runs: Callable[[], list[Manifest]]) -> None:
        """`list_runs` returns the manifests of the runs that the directory holds."""
        self._root, self._run_name, self._list_runs = root, run_name, cache(list_runs)
        self.renamed_paths: list[str] = []  # the new paths of users' edits

    def read(self, name: str) -> bytes | None:
        return read_if_present(FileSystems.join(self._root, name))

    def check_writable(self, names: Iterable[str], current: Manifest | None) -> None:
        """Raise TablesError if one of `names` exists, and is no version of a file that we wrote."""
        for name in names:
            content = self.read(name)
            if content is not None and not _is_derived(name, content, current):
                raise TablesError(
                    f"{FileSystems.join(self._root, name)} was not written by verbclasses; "
                    "move it, or use another --output"
                )

    def write(self, name: str, data: bytes) -> None:
        content = self.read(name)
        if content != data:
            self.rename_if_edited(name, content)
            write_bytes(FileSystems.join(self._root, name), data, durable=True)

    def update_copies(
        self, old: Manifest | None, new: Tables, attachments: Mapping[str, bytes], keep_valid: bool
    ) -> None:
        """Make the copies those of `new`, whose own files are read unless among `attachments`.

        With `keep_valid`, what `report` or `cluster` made of the same tables stays.
        """
        run = new.manifest
        for name in top_files.COPIES:
            content = self.read(name)
            if keep_valid and content and top_files.is_report_of(content, run):
                continue
            if name in run.attachments:
                self.write(name, attachments.get(name) or new.read_file(name))
                self.archive(name, None)
            elif content is not None and _is_derived(name, content, old):
                # The user's own output of `cluster` is valid for as long as the tables are.
                is_valid = keep_valid and old and old.fingerprint == run.fingerprint
                if name == REPORT_FILE or not is_valid or self._is_replaceable(name, content):
                    self._remove_stale_copy(name, content)

    def archive(self, name: str, content: bytes | None) -> None:
        """Keep in the work directory what later runs need of a deleted copy; None deletes that."""
        path = f"{WORK_FOLDER}/{name}"
        if self.read(path) == content:
            return
        if content is None:
            remove_files(self._root, [path])
        else:
            write_bytes(FileSystems.join(self._root, path), content)

    def read_last_clusters(self) -> bytes | None:
        return self.read(f"{WORK_FOLDER}/{CLUSTERS_FILE}") or self.read(CLUSTERS_FILE)

    def _remove_stale_copy(self, name: str, content: bytes) -> None:
        if name == REPORT_FILE:
            is_disabled = top_files.are_report_examples_disabled(self.read)
            self.archive(name, content.partition(b"-->")[0] if is_disabled else None)
        if not self.rename_if_edited(name, content):
            remove_files(self._root, [name])

    def _is_replaceable(self, name: str, content: bytes) -> bool:
        return top_files.is_replaceable(name, content, self._iterate_runs())

    def _iterate_runs(self) -> Iterator[Manifest]:
        """Yield the stored runs' manifests, which are read only if the caller iterates."""
        yield from self._list_runs()

    def rename_if_edited(self, path: str, content: bytes | None) -> bool:
        """Rename the file `path` if its `content` may be a user's, and return whether it was.

        `path` is relative to the root. The new name has the id of this run, or of the run in whose
        directory the file lay.
        """
        run_name, name = os.path.split(path)
        if content is None or self._is_replaceable(name, content):
            return False
        stem, extension = os.path.splitext(name)
        run_id = (run_name or self._run_name).removeprefix("tables-")
        new_path = FileSystems.join(self._root, f"{stem}.edited-{run_id}{extension}")
        while file_exists(new_path):
            new_path += extension
        rename_file(FileSystems.join(self._root, path), new_path)
        self.renamed_paths.append(new_path)
        return True


def _is_derived(name: str, content: bytes, current: Manifest | None) -> bool:
    """Return whether `content` is a file of ours, which may have been edited or damaged since."""
    if current is None:
        # A table of clusters could be anyone's, but ours come after a manifest.
        return name != CLUSTERS_FILE and content.startswith(top_files.SIGNATURES[name])
    was_written = name not in top_files.COPIES or name in current.attachments
    return was_written or content.startswith(top_files.SIGNATURES[name])
