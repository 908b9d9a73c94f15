"""What a run reports about itself: its progress, and `run-summary.json` when it has succeeded."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from verbclasses.core.digests import CHECKSUM_PLACEHOLDER, embed_checksum
from verbclasses.core.manifest import Input, Totals
from verbclasses.core.paths import abbreviate_homes

FILE_NAME = "run-summary.json"
_FORMAT = "verbclasses-summary"
SIGNATURE = f'{{"format": "{_FORMAT}"'.encode()
PUBLISHED, UNCHANGED, FAILED = "published", "unchanged", "failed"


@dataclass(frozen=True)
class Progress:
    counters: Mapping[str, int]  # the job's Beam counters so far
    read: float  # fraction of the input
    written: float  # fraction of the table files


type ProgressCallback = Callable[[Progress], None]


@dataclass(frozen=True)
class FileChanges:
    """Numbers of input files, against the run before."""

    total: int
    added: int
    changed: int
    renamed: int
    removed: int
    counted: int  # in this run, in whole or in part

    @classmethod
    def between(cls, old: Sequence[Input], new: Sequence[Input], counted: int) -> FileChanges:
        before, after = ({file.path: file.digest for file in files} for files in (old, new))
        changed = sum(before[path] != after[path] for path in before.keys() & after.keys())
        gone = Counter(before[path] for path in before.keys() - after.keys())
        come = Counter(after[path] for path in after.keys() - before.keys())
        renamed = (gone & come).total()
        added, removed = come.total() - renamed, gone.total() - renamed
        return cls(len(new), added, changed, renamed, removed, counted)


@dataclass(frozen=True)
class ClusterChanges:
    clusters: int
    verbs: int
    kept_ids: int  # clusters that continue one of the last run
    moved_verbs: int


@dataclass(frozen=True)
class Summary:
    status: str
    started: str
    seconds: float
    output: str
    folder: str
    files: FileChanges
    totals: Totals
    repaired: list[str]  # what was wrong with the tables that the run found
    kept_edits: list[str]  # the new paths of edited files that the run would have replaced
    clustering: ClusterChanges | None = None
    scores: dict[str, Any] | None = None
    recipe: str | None = None  # a digest of how `run` clustered and reported

    def to_json(self) -> str:
        line = _line(checksum=CHECKSUM_PLACEHOLDER, exit_code=0, **asdict(self))
        return embed_checksum(f"{line}\n".encode()).decode().rstrip()

    def to_stored_json(self) -> bytes:
        """Return the content of `run-summary.json`, which names no home directory."""
        stored = replace(
            self,
            output=abbreviate_homes(self.output),
            repaired=list(map(abbreviate_homes, self.repaired)),
            kept_edits=list(map(abbreviate_homes, self.kept_edits)),
        )
        return f"{stored.to_json()}\n".encode()


def made_by(stored: bytes | None) -> tuple[str, str] | None:
    """The folder and the recipe of a stored summary."""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        fields = json.loads(stored or b"")
        return fields["folder"], fields.get("recipe")
    return None


def failure_json(exit_code: int, error: str) -> str:
    return _line(exit_code=exit_code, status=FAILED, error=error)


def _line(**fields: object) -> str:
    """On one line, since a scheduler may keep only the last."""
    return json.dumps({"format": _FORMAT, **fields})
