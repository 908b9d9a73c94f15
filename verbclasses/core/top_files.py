"""The files at the top of an output directory, and whether each is still as a run wrote it.

`manifest.json` is the authority. `clusters.tsv` and `report.html` are copies from its run, which
users open and may edit, and `verbclasses report` may replace the second with another valid page.
"""

import re
import zlib
from collections.abc import Callable, Iterable

from verbclasses.core import manifest, summary
from verbclasses.core.digests import CHECKSUM_PLACEHOLDER, embed_checksum, has_valid_checksum
from verbclasses.core.manifest import CLUSTERS_FILE, REPORT_FILE, Manifest

COPIES = CLUSTERS_FILE, REPORT_FILE

_REPORT_PREFIX = b"<!doctype html>\n<!-- verbclasses report"
_WITH_EXAMPLES, _EXAMPLES_DISABLED = b", with examples", b", examples disabled"
_FINGERPRINT = re.compile(rb"<!-- tables (\w+),")

# The prefixes with which our version of each file starts.
SIGNATURES = {
    manifest.FILE_NAME: (manifest.SIGNATURE,),
    summary.FILE_NAME: (summary.SIGNATURE,),
    CLUSTERS_FILE: (b"verb\tcluster\tweight\n", b"verb\tcluster\tweight\tconfidence\tevidence\n"),
    REPORT_FILE: (_REPORT_PREFIX,),
}


def add_report_header(page: bytes, run: Manifest, has_examples: bool, examples: bool) -> bytes:
    """Prefix `page` with the signature, the fingerprint of `run`'s tables and a checksum.

    `examples` is the option that the page was rendered with.
    """
    is_disabled = run.settings.examples and not examples
    mode = _WITH_EXAMPLES if has_examples else _EXAMPLES_DISABLED * is_disabled
    identity = f" -->\n<!-- tables {run.fingerprint}, checksum {CHECKSUM_PLACEHOLDER} -->\n"
    return embed_checksum(_REPORT_PREFIX + mode + identity.encode() + page)


def are_report_examples_disabled(read_file: Callable[[str], bytes | None]) -> bool:
    """Return whether the directory's last report left out examples that its tables had."""
    page = read_file(REPORT_FILE) or read_file(f"{manifest.WORK_FOLDER}/{REPORT_FILE}") or b""
    return page.startswith(_REPORT_PREFIX + _EXAMPLES_DISABLED)


def is_report_of(page: bytes, run: Manifest) -> bool:
    """Return whether `page` is an unmodified report on the tables of `run`."""
    match = _FINGERPRINT.search(page, 0, 200)
    return bool(match and match[1].decode() == run.fingerprint and has_valid_checksum(page))


def is_replaceable(name: str, content: bytes, runs: Iterable[Manifest]) -> bool:
    """Return whether `content`, of the top-level file `name`, holds nothing that a user wrote."""
    if any(signature.startswith(content) for signature in SIGNATURES[name]):
        return True
    has_signature = content.startswith(SIGNATURES[name])
    if name not in COPIES or not has_signature:
        return has_signature
    if name == REPORT_FILE and (has_valid_checksum(content) or b"</html>" not in content):
        return True  # unmodified, or truncated
    crc32 = zlib.crc32(content)
    return any(run.attachments.get(name) == crc32 for run in runs)


def check_top_file(name: str, content: bytes | None, run: Manifest) -> str | None:
    """Return what is wrong with the summary or a copy while `run` is current, or None."""
    if name == summary.FILE_NAME:
        if content is None:
            return "is missing" if run.has_checksum else None
        named_run = summary.made_by(content)
        if not named_run or (run.has_checksum and not has_valid_checksum(content)):
            return "is damaged"
        return None if named_run[0] == run.folder else "is not that of the current run"
    if content is None:
        return "is missing" if name in run.attachments else None
    if zlib.crc32(content) == run.attachments.get(name) or is_report_of(content, run):
        return None
    if name in run.attachments:
        return "is damaged, edited or out of date: it differs from the current run's"
    # With no clusters in the run, a table of them is the user's own output of `cluster`.
    is_ours = name == REPORT_FILE and is_replaceable(name, content, [])
    return "is damaged or out of date" if is_ours or content.startswith(_REPORT_PREFIX) else None
