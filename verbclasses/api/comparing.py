"""The Python API's `diff`."""

import logging
import os
import tempfile
from contextlib import ExitStack

import pyarrow as pa

from verbclasses.api.arguments import positive, read_verbs
from verbclasses.api.classes import cluster
from verbclasses.api.counting import count
from verbclasses.api.keywords import Verbs
from verbclasses.api.opening import load_tables, open_tables
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.differences import differences
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import NoTablesError, Tables

_log = logging.getLogger(__name__)


def diff(
    old: Tables | StrPath,
    new: Tables | StrPath | None = None,
    *,
    verbs: Verbs | None = None,
    top: int = 100,
) -> pa.Table:
    """Compares two sets of tables or two corpora; or one folder's last two runs."""
    chosen, top = None if verbs is None else read_verbs(verbs), positive(top)
    with ExitStack() as scratch:
        if new is None:
            after = open_tables(old)
            before = after.previous()
        else:
            before, after = _tables_of(old, scratch), _tables_of(new, scratch)
        if mismatch := before.manifest.mismatch(after.manifest):
            _log.warning("Some changes may not come from the corpus: %s.", mismatch)
        return differences((before, after), _clusterings(before, after), chosen, top)


def has_tables(source: StrPath) -> bool:
    """Return whether `source` has a manifest; `diff` counts anything else as a corpus."""
    try:
        load_tables(source)
    except NoTablesError:
        return False
    return True


def _tables_of(source: Tables | StrPath, scratch: ExitStack) -> Tables:
    try:
        return open_tables(source)
    except NoTablesError:
        assert not isinstance(source, Tables)
        _log.warning("%s holds no tables, so it is counted as a corpus.", os.fspath(source))
        folder = scratch.enter_context(tempfile.TemporaryDirectory())
        return count(source, folder, examples=False)


def _clusterings(old: Tables, new: Tables) -> tuple[Clustering, Clustering]:
    # Clusters that were made with unknown options cannot be set against default ones.
    before, after = Clustering.of_run(old), Clustering.of_run(new)
    if before and after:
        return before, after
    before = cluster(old)
    return before, cluster(new, ids_from=before)
