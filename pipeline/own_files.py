"""The name of every file that a run may write. Nothing else is ever deleted or replaced."""

import re

from verbclasses.core import manifest, schemas
from verbclasses.core.top_files import SIGNATURES
from verbclasses.transforms.saved_counts import COUNTS_FILE
from verbclasses.transforms.saved_parses import PARSES_FILE

# Results reach the driver in a file, since not every runner returns exact metrics.
RESULTS_FILE = "results.json"


def _any_of(*names: str) -> str:
    return f"({'|'.join(map(re.escape, names))})"


_BESIDE_TABLES = (
    *(manifest.FILE_NAME, manifest.WORDNET_FILE, manifest.GOLD_FILE, RESULTS_FILE),
    *(manifest.CLUSTERS_FILE, manifest.METHOD_FILE, manifest.VECTORS_FILE, manifest.REPORT_FILE),
)

# These are regular expressions.
TOP_FILE = _any_of(*SIGNATURES)
_RUN_ID = r"\d{8}T\d{6}Z-[0-9a-f]{8}"
RUN_FOLDER = f"tables-{_RUN_ID}"
EDITED_FILE = rf"[a-z-]+\.edited-{_RUN_ID}\.[a-z]+"  # renamed by a run, and never deleted
RUN_FILE = rf"{_any_of(*schemas.LAYOUTS)}-\d+\.avro|{_any_of(*_BESIDE_TABLES)}"
OWN_FOLDER = f"{RUN_FOLDER}|{re.escape(manifest.WORK_FOLDER)}"
# In the work folder.
PLAN_FILE = rf"({RUN_FOLDER})\.plan"
BATCH_FOLDER = "[0-9a-f]{32}"
BATCH_FILE = f"{COUNTS_FILE}|{PARSES_FILE}"
