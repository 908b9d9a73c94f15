"""Deletes what no run needs any more. Only the holder of the folder's lock may.

What cannot be deleted wastes space until the next run, but nothing points to it.
"""

import re
from collections.abc import Collection
from contextlib import suppress

from verbclasses.core.files import TEMPORARY_SUFFIX
from verbclasses.transforms.files import is_local, list_files, remove_files, remove_if_empty


def sweep_files(folder: str, glob: str, ours: str, kept: Collection[str] = ()) -> None:
    """Files that match `ours` go, unless its first group is `kept`. Drafts of them always do."""
    pattern, kept = re.compile(f"{ours}(?P<draft>{TEMPORARY_SUFFIX})?"), set(kept)
    with suppress(OSError):
        found = filter(None, map(pattern.fullmatch, list_files(folder, glob)))
        remove_files(folder, [name[0] for name in found if name["draft"] or name[1] not in kept])


def sweep_folders(parent: str, glob: str, ours: str, files: str, kept: Collection[str]) -> None:
    """A folder that holds anything but our `files` stays, with that in it."""
    sweep_files(parent, f"{glob}/*", f"({ours})/(?:{files})", kept)
    if is_local(parent):
        gone = list_files(parent, glob).difference(kept)
        remove_if_empty(parent, filter(re.compile(ours).fullmatch, gone))
