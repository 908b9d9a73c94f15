"""Opening a folder of tables, on this machine or elsewhere."""

import logging
import os

from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables

_log = logging.getLogger(__name__)


def open_tables(folder: Tables | StrPath) -> Tables:
    if isinstance(folder, Tables):
        return folder
    tables = load_tables(folder)
    warn_if_partial(tables)
    return tables


def load_tables(directory: StrPath) -> Tables:
    if "://" not in os.fspath(directory):
        return Tables(directory)
    from verbclasses.transforms.files import open_raw

    return Tables(directory, open_raw)


def warn_if_partial(tables: Tables) -> None:
    if tables.manifest.partial:
        _log.warning("The tables are partial: only the verbs of --parse-only are fully counted.")
