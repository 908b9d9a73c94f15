"""Each run writes a new folder. Replacing `manifest.json` makes it current, all at once."""

import logging
import os
import re
import secrets
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from apache_beam.io.filesystems import FileSystems

from verbclasses.core import manifest, summary
from verbclasses.core.errors import TablesError, VerbclassesError, some_of
from verbclasses.core.manifest import WORK_FOLDER, FormatVersionError, Manifest, redact_reason
from verbclasses.core.paths import decode_path, encode_path, resolve_directory
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables
from verbclasses.core.top_files import COPIES, SIGNATURES
from verbclasses.pipeline.copies import TopFiles
from verbclasses.pipeline.exclusion import Exclusion
from verbclasses.pipeline.lock import Confirm, locked
from verbclasses.pipeline.own_files import RUN_FILE, RUN_FOLDER, TOP_FILE
from verbclasses.pipeline.plans import Plans
from verbclasses.pipeline.sweep import sweep_files, sweep_folders
from verbclasses.transforms.files import (
    absolute,
    flush_to_disk,
    is_local,
    list_files,
    open_raw,
    read_if_present,
    remove_if_empty,
    write_bytes,
)

_log = logging.getLogger(__name__)


class Run:
    """One run's hold on an output folder."""

    def __init__(self, output: str) -> None:
        if not output:
            raise TablesError("the name of the output folder is empty")
        self.output = output
        self._root = absolute(output).rstrip("/") or "/"  # workers have another working folder
        self.started = datetime.now(UTC)
        self.name = f"tables-{self.started:%Y%m%dT%H%M%SZ}-{secrets.token_hex(4)}"
        self.path, self.work_folder = self._at(self.name), self._at(WORK_FOLDER)
        self.current: Tables | None = None  # as the run found them
        self.faults: list[str] = []  # of those tables, which must then be made again
        self.top_faults: list[str] = []  # of the files beside their manifest
        self.top_files = TopFiles(self._root, self.name, self._list_stored_runs)
        self.confirm: Confirm = lambda: None
        self._resolved_root = resolve_directory(self._root)

    @cached_property
    def plans(self) -> Plans:
        return Plans(self.work_folder, self._published())

    def open(self, attachments: Collection[str]) -> None:
        """Raise TablesError if a file that the run will replace is someone else's."""
        self.current = self._open_current()
        current = self.current.manifest if self.current else None
        names = manifest.FILE_NAME, summary.FILE_NAME, *attachments
        self.top_files.check_writable(names, current)
        if self.current:
            if self.current.manifest.folder == manifest.OWN_FOLDER:
                raise TablesError(f"{self.output} is the folder of one run; use another --output")
            if not self.faults:
                self.top_faults = self.current.find_top_faults()
            self.faults += self.current.find_run_faults()
        if self.faults:
            _log.warning("The tables will be made again:\n  %s", some_of(self.faults, "\n  "))
        self.tidy()

    def check_not_replaced(self, inputs: Iterable[StrPath]) -> None:
        """Raise VerbclassesError if one of `inputs` is a file that runs replace or delete."""
        exclusion = Exclusion(self.output)
        for path in inputs:
            real_path = os.path.realpath(path)
            is_below = real_path.startswith(os.path.join(self._resolved_root, ""))
            if is_below and exclusion.is_replaced(real_path):
                raise VerbclassesError(
                    f"{os.fspath(path)} is an input, but runs in {self.output} replace it; "
                    "copy it elsewhere, and name the copy"
                )

    def tables(self, manifest: Manifest) -> Tables:
        return Tables(self.output, open_raw, manifest)

    def normalize_path(self, path: str) -> str:
        """Return `path` as it will be after it has been stored in the manifest and read back."""
        return decode_path(encode_path(path, self._resolved_root), self._resolved_root)

    def resolve_examples(self, requested: bool | None) -> bool:
        """Return `requested` or, for None, True unless the current run has examples disabled."""
        if requested is None and self.current and self.current.manifest.examples_disabled:
            _log.warning("--no-examples still applies to %s; --examples reverses it.", self.output)
            return False
        return requested is not False

    def read_last_clusters(self) -> bytes | None:
        """Return the current run's `clusters.tsv` or, if it has none, the last one published."""
        with suppress(TablesError):
            if self.current and manifest.CLUSTERS_FILE in self.current.manifest.attachments:
                return self.current.read_file(manifest.CLUSTERS_FILE)
        return self.top_files.read_last_clusters()

    def repeats(self, new: Manifest, recipe: str) -> bool:
        """Whether the last run left these very tables, and all that `recipe` makes of them."""
        last = summary.made_by(self.top_files.read(summary.FILE_NAME))
        return self._is_current(new) and last == (new.folder, recipe)

    def publish(self, new: Manifest, attachments: Mapping[str, bytes]) -> Tables:
        """`new` names this run's folder, or the current one if the counts are the same."""
        source = self.tables(new)
        checksums = {name: zlib.crc32(data) for name, data in attachments.items()}
        # New attachments replace all but the WordNet that the counts were made with.
        if attachments and (wordnet := new.settings.wordnet_file):
            checksums[wordnet] = new.attachments[wordnet]
        new = replace(new, attachments=checksums or new.attachments)
        old = self.current.manifest if self.current else None
        stored_summary = self.top_files.read(summary.FILE_NAME)
        last_summary = summary.made_by(stored_summary)
        was_complete = bool(
            old and old.has_checksum and last_summary and last_summary[0] == old.folder
        )
        if manifest.CLUSTERS_FILE not in new.attachments:
            self.top_files.archive(manifest.CLUSTERS_FILE, self.read_last_clusters())
        if old and self._is_current(new):
            new = old
        else:
            if new.folder != self.name:
                for name in new.checksums.keys() - attachments.keys():
                    write_bytes(FileSystems.join(self.path, name), source.read_file(name))
            created = self.started.isoformat(timespec="seconds")
            previous = old.folder if old and not _holds_barred_text(old, new) else None
            new = replace(new, folder=self.name, previous_folder=previous, created=created)
            self._switch_to(new, attachments)
        # For readers who do not follow the manifest. After a kill, the next run catches up.
        self.confirm()
        keep_valid = was_complete and not attachments
        self.top_files.update_copies(old, self.tables(new), attachments, keep_valid)
        self.top_files.rename_if_edited(summary.FILE_NAME, stored_summary)
        if old and self.faults:
            self._keep_edits_in(old)
        self.tidy()
        self.plans.keep(self._published())
        return self.tables(new)

    def write(self, name: str, data: bytes) -> None:
        """A file at the top of the folder."""
        self.confirm()
        self.top_files.write(name, data)

    def tidy(self) -> None:
        """Removes the runs that the manifest does not name, this one included."""
        self.confirm()
        sweep_folders(self._root, "tables-*", RUN_FOLDER, RUN_FILE, self._published())
        sweep_files(self._root, "*.part", TOP_FILE, kept=SIGNATURES)

    def abandon(self) -> None:
        self.tidy()
        if self.name not in self._published():
            self.plans.drop_if_fruitless(self.name)

    def _keep_edits_in(self, old: Manifest) -> None:
        """Move edited copies out of the directory of `old`, which a later run will delete."""
        for name in old.attachments.keys() & COPIES:
            path = f"{old.folder}/{name}"
            content = self.top_files.read(path)
            if content and zlib.crc32(content) != old.attachments[name]:
                self.top_files.rename_if_edited(path, content)

    def _is_current(self, new: Manifest) -> bool:
        return self.current is not None and _undated(new) == _undated(self.current.manifest)

    def _switch_to(self, new: Manifest, attachments: Mapping[str, bytes]) -> None:
        own = replace(new, folder=manifest.OWN_FOLDER, previous_folder=None)
        for name, data in {**attachments, manifest.FILE_NAME: own.to_json(self._root)}.items():
            write_bytes(FileSystems.join(self.path, name), data)
        names = *new.checksums, manifest.FILE_NAME
        flush_to_disk(*(FileSystems.join(self.path, name) for name in names), self.path)
        self.write(manifest.FILE_NAME, new.to_json(self._root))

    def _open_current(self) -> Tables | None:
        """Return the manifest's run or, if that file is lost or damaged, the newest stored one."""
        path = self._at(manifest.FILE_NAME)
        try:
            if (data := read_if_present(path)) is not None:
                return self.tables(Manifest.from_json(data, path))
            fault = f"{path} is missing"
        except FormatVersionError:
            raise
        except TablesError:
            fault = f"{path} is damaged"
        runs = self._list_stored_runs()
        self.faults = [fault] if runs or data is not None else []
        return self.tables(runs[-1]) if runs else None

    def _list_stored_runs(self) -> list[Manifest]:
        """Return the valid manifests in the runs' own directories, oldest first."""
        runs = []
        for directory in self._list_complete_runs():
            path = FileSystems.join(self._root, directory, manifest.FILE_NAME)
            with suppress(TablesError):
                stored = Manifest.from_json(read_if_present(path) or b"", path, self._root)
                runs.append(replace(stored, folder=directory))
        return runs

    def _list_complete_runs(self) -> list[str]:
        """Return the other runs' directories that have a manifest, oldest first."""
        paths = list_files(self._root, f"tables-*/{manifest.FILE_NAME}")
        names = set(map(os.path.dirname, paths)) - {self.name}
        return sorted(name for name in names if re.fullmatch(RUN_FOLDER, name))

    def _published(self) -> list[str]:
        """Read anew, since a write that seemed to fail may have gone through."""
        path = self._at(manifest.FILE_NAME)
        with suppress(TablesError):
            named = Manifest.from_json(read_if_present(path) or b"", path)
            return [name for name in (named.folder, named.previous_folder) if name]
        # With no manifest to go by, any run that was complete may be the last good one.
        return self._list_complete_runs()

    def _at(self, name: str) -> str:
        return FileSystems.join(self._root, name)


def _holds_barred_text(old: Manifest, new: Manifest) -> bool:
    """After `--no-examples`, the folder must be fit to share."""
    has_quotes = any(redact_reason(entry.reason) != entry.reason for entry in old.skipped)
    return (old.settings.examples or has_quotes) and not new.settings.examples


def _undated(run: Manifest) -> Manifest:
    return replace(run, previous_folder=None, created="")


@contextmanager
def new_run(output: str, attachments: Collection[str] = ()) -> Iterator[Run]:
    """A run whose tables are removed again unless it publishes them. Its saved work stays."""
    with ExitStack() as stack:
        try:
            run = Run(output)
            if is_local(output):
                work = Path(run.work_folder)
                made = [str(path) for path in (work, *work.parents) if not path.exists()]
                stack.callback(remove_if_empty, "/", made)
            run.confirm = stack.enter_context(locked(run.work_folder, run.name))
            run.open(attachments)
        except (OSError, ValueError) as error:
            raise TablesError(f"cannot write tables to {output}: {error}") from error
        try:
            yield run
        except BaseException as error:
            with suppress(OSError, TablesError):
                run.abandon()
            if isinstance(error, OSError):
                raise TablesError(f"cannot write tables to {output}: {error}") from error
            raise
