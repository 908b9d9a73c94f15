"""Refuses a run that would replace a directory's corpus with a much smaller or different one.

An unmounted volume, a truncated export or a mistyped `--output` all look like a valid corpus. So
each input of the last run is matched with its successor, and the lost sentences are summed.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import bundled, schemas
from verbclasses.core.columns import sum_by_key, total
from verbclasses.core.compression import split_suffixes
from verbclasses.core.errors import CorpusError, TablesError, some_of
from verbclasses.core.manifest import Input, Manifest
from verbclasses.core.tables import Tables

MAX_LOSS = 0.5
MAX_SUSPICIOUS_LOSS = 0.25  # with one of the signs of an accident that `_find_symptom` looks for
MAX_DELETED_FILES = 3
MIN_RETAINED_COUNTS = 0.9  # from this fraction up, the text was only split, joined or moved

_OVERRIDE = "use another --output, or add --replace-corpus"
# In order of preference. The last pairs a file with its archive, and a text with its parse.
_MATCH_KEYS: list[Callable[[Input], object]] = [
    lambda file: (file.path, file.digest),
    lambda file: file.digest or file.path,
    lambda file: file.path,
    lambda file: split_suffixes(file.path)[0],
]

type Match = tuple[Input, Input | None]  # an old input and its successor


def check_inputs(old: Tables, files: Sequence[tuple[str, str]]) -> None:
    """Raise CorpusError if `old` would lose its corpus to the bundled sample, or a merged input.

    `files` has only the path and digest of each new input, so this can run before counting.
    """
    new_inputs = [Input(path, "", 0, 0, 0, digest=digest) for path, digest in files]
    if _is_sample(old.manifest.inputs):
        return
    if _is_sample(new_inputs):
        raise CorpusError(
            f"the bundled sample would replace the tables in {old.folder}; "
            f"name an INPUT, {_OVERRIDE}"
        )
    if old.manifest.merged and (deleted := _list_deleted(_match_inputs(old.manifest, new_inputs))):
        raise CorpusError(
            f"{old.folder} holds merged tables, and this run would drop the counts of "
            f"{some_of(deleted, most=3)}; name those files as INPUT too, {_OVERRIDE}"
        )


def check_not_emptied(old_inputs: Sequence[Input], new_inputs: Sequence[Input]) -> None:
    """Raise CorpusError if a file that had records has none, as after a failed export."""
    old_by_path = {file.path: file for file in old_inputs}
    for file in new_inputs:
        old = old_by_path.get(file.path, file)
        if old.records and old.digest != file.digest and not _count_records(file):
            raise CorpusError(
                f"{file.path} has become empty; it had {old.records:,} records in the last run. "
                "Restore it, delete it, or add --allow-emptied"
            )


def check_loss(old: Tables, new: Tables, allow_emptied: bool = False) -> None:
    """Raise CorpusError if `new` lacks too large a fraction of the sentences of `old`."""
    if _is_sample(old.manifest.inputs):
        return
    matches = _match_inputs(old.manifest, new.manifest.inputs)
    if allow_emptied:
        matches = [(file, later) for file, later in matches if not later or _count_records(later)]
    old_count = sum(_count_records(file) for file, _ in matches)
    lost_count = sum(map(_count_lost, matches))
    symptom = _find_symptom(matches, new.manifest.inputs)
    max_loss = MAX_SUSPICIOUS_LOSS if symptom else MAX_LOSS
    if lost_count <= max_loss * old_count or _retains_counts(old, new):
        return
    worst, _ = max(matches, key=_count_lost)
    raise CorpusError(
        f"this run would drop {lost_count:,} of the {old_count:,} records counted in {old.folder} "
        f"({lost_count / old_count:.0%}, limit {max_loss:.0%}): "
        f"{symptom or f'the largest loss is {worst.path}'}. Restore the corpus, {_OVERRIDE}"
    )


def _is_sample(inputs: Sequence[Input]) -> bool:
    """Return whether `inputs` is the bundled sample of this installation or any other."""
    suffix = "/".join(bundled.FRAME_TOKENS.parts[-3:])
    return len(inputs) == 1 and inputs[0].path.endswith(f"/{suffix}")


def _match_inputs(old: Manifest, new_inputs: Sequence[Input]) -> list[Match]:
    """Pair each input of `old` that had records with one of `new_inputs`, or with None."""
    matches: list[Match] = []
    unmatched, unused = list(filter(_count_records, old.inputs)), list(new_inputs)
    for get_key in _MATCH_KEYS:
        candidates = defaultdict(list)
        for file in unused:
            candidates[get_key(file)].append(file)
        remaining = []
        for file in unmatched:
            if successors := candidates.get(get_key(file)):
                matches.append((file, successors.pop()))
            else:
                remaining.append(file)
        unmatched, unused = remaining, [file for files in candidates.values() for file in files]
    return matches + [(file, None) for file in unmatched]


def _count_records(file: Input) -> int:
    return file.records + file.unparsed


def _count_lost(match: Match) -> int:
    old, new = match
    return max(_count_records(old) - (_count_records(new) if new else 0), 0)


def _list_deleted(matches: list[Match]) -> list[str]:
    return [old.path for old, new in matches if new is None]


def _find_symptom(matches: list[Match], new_inputs: Sequence[Input]) -> str | None:
    """Return a description of a change that ordinary edits and deletions seldom make, or None."""
    deleted = _list_deleted(matches)
    new_directories = {os.path.dirname(file.path) for file in new_inputs}
    if emptied := set(map(os.path.dirname, deleted)) - new_directories:
        return f"no file in {min(emptied)} is counted any more"
    for old, new in sorted(matches, key=_count_lost, reverse=True):
        if new and 2 * _count_records(new) < _count_records(old):
            return (
                f"{new.path} has shrunk from {_count_records(old):,} to "
                f"{_count_records(new):,} records"
            )
    if len(deleted) > MAX_DELETED_FILES:
        return f"{len(deleted):,} files are no longer counted, such as {deleted[0]}"
    return None


def _retains_counts(old: Tables, new: Tables) -> bool:
    """Return whether `new` has nearly all the counts of `old`, whatever files they came from."""
    with suppress(TablesError):
        for layout in schemas.VERB_FRAMES, schemas.SLOT_NOUNS:
            old_rows, new_rows = (tables.read_unsorted(layout.name) for tables in (old, new))
            negated = new_rows.set_column(
                new_rows.num_columns - 1, "count", pc.negate(new_rows["count"])
            )
            differences = sum_by_key(pa.concat_tables([old_rows, negated]))["count"].to_numpy()
            if np.maximum(differences, 0).sum() > (1 - MIN_RETAINED_COUNTS) * total(old_rows):
                return False
        return True
    return False
