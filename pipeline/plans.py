"""Which files are counted together, so that a run finds the work that earlier runs have saved.

Each run leaves its plan in the work folder before it starts. A batch of an earlier plan is formed
again if all its files are still there, under whatever names. Saved work lasts as long as a plan
that names its batch.
"""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.digests import digest
from verbclasses.pipeline.inputs import batched, work_of
from verbclasses.pipeline.own_files import BATCH_FILE, BATCH_FOLDER, PLAN_FILE
from verbclasses.pipeline.sweep import sweep_files, sweep_folders
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.files import list_files, read_bytes, write_bytes
from verbclasses.transforms.readers.pieces import Part

_UNFINISHED_PLANS = 3  # of failed runs, whose work is kept for the next


@dataclass(frozen=True)
class _Planned:
    block_bytes: int
    keys: list[str]
    digests: list[str]
    parts: list[Part] = field(default_factory=list)  # only in this run's plan

    @classmethod
    def of(cls, parts: list[Part], block_bytes: int) -> _Planned:
        return cls(block_bytes, [p.key for p in parts], [p.digest for p in parts], parts)

    @cached_property
    def name(self) -> str:
        return digest([self.block_bytes, self.keys])

    def fields(self) -> list[object]:
        return [self.block_bytes, self.keys, self.digests]


class Plans:
    def __init__(self, folder: str, published: Collection[str]) -> None:
        """Clears out all but the plans of the `published` runs and of the last failed ones."""
        self._folder = folder
        self._plans: dict[str, list[_Planned]] = {}  # by run, newest first
        found = (re.fullmatch(PLAN_FILE, name) for name in list_files(folder, "*.plan"))
        runs = sorted((match[1] for match in found if match), reverse=True)
        unfinished = [run for run in runs if run not in published][:_UNFINISHED_PLANS]
        for run in runs:
            # A damaged plan only costs its saved work.
            with suppress(ValueError, TypeError):
                if run in published or run in unfinished:
                    stored = json.loads(read_bytes(self._path(run)))
                    self._plans[run] = [_Planned(*fields) for fields in stored]
        self.keep(self._plans)

    def add(
        self, run: str, counted: list[Part], files: list[Part], block_bytes: int
    ) -> list[Batch]:
        """Saves a plan, and gives the batches of `files`. Those `counted` already keep theirs."""
        new = self._group(files, block_bytes, any_size=False)
        plan = new + self._group(counted, block_bytes, any_size=True)
        new.sort(key=lambda planned: -work_of(planned.parts))
        write_bytes(self._path(run), json.dumps([planned.fields() for planned in plan]).encode())
        self._plans = {run: plan, **self._plans}
        return [Batch(planned.parts, self._folder_of(planned)) for planned in new]

    def earlier_folders(self, run: str, batches: list[Batch]) -> list[str]:
        """Where the text of `batches` may have been: in those that are gone, or have its copies."""
        planned = set(map(self._folder_of, self._plans[run]))
        homes = defaultdict(set)
        for batch in batches:
            for part in batch.parts:
                homes[part.digest].add(batch.folder)
        earlier = {self._folder_of(old): old.digests for old in self._batches()}
        return [
            folder
            for folder, digests in earlier.items()
            if folder not in planned or any(homes[content] - {folder} for content in digests)
        ]

    def keep(self, runs: Iterable[str]) -> None:
        self._plans = {run: self._plans[run] for run in runs if run in self._plans}
        names = [planned.name for planned in self._batches()]
        sweep_folders(self._folder, "*", BATCH_FOLDER, BATCH_FILE, names)
        sweep_files(self._folder, "*.plan*", PLAN_FILE, self._plans)

    def drop_if_fruitless(self, run: str) -> None:
        """A failed run that saved nothing new must not push out one that did."""
        others = {other: plan for other, plan in self._plans.items() if other != run}
        own = {planned.name for planned in self._plans.get(run, ())}
        own -= {planned.name for plan in others.values() for planned in plan}
        if own.isdisjoint(map(os.path.dirname, list_files(self._folder, "*/*"))):
            self.keep(others)

    def _path(self, run: str) -> str:
        return FileSystems.join(self._folder, f"{run}.plan")

    def _folder_of(self, planned: _Planned) -> str:
        return FileSystems.join(self._folder, planned.name)

    def _batches(self) -> list[_Planned]:
        return [planned for plan in self._plans.values() for planned in plan]

    def _group(self, files: list[Part], block_bytes: int, any_size: bool) -> list[_Planned]:
        left = by_key(files)
        plan = []
        for old in self._batches():
            if (any_size or old.block_bytes == block_bytes) and (parts := take(left, old.keys)):
                plan.append(_Planned.of(parts, old.block_bytes))
        rest = [file for same in left.values() for file in same]
        return plan + [_Planned.of(parts, block_bytes) for parts in batched(rest, block_bytes)]


def by_key(files: list[Part]) -> dict[str, list[Part]]:
    found = defaultdict(list)
    for file in files:
        found[file.key].append(file)
    return found


def take(files: dict[str, list[Part]], keys: list[str]) -> list[Part]:
    """Removes a file for each key, and gives them; or none, unless all are there."""
    if any(len(files.get(key, ())) < needed for key, needed in Counter(keys).items()):
        return []
    return [files[key].pop() for key in keys]
