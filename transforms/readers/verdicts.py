"""When so much of a corpus was set aside that the run must fail, and what the user is told."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence

from verbclasses.core.errors import CorpusError, some_of
from verbclasses.core.manifest import Skipped
from verbclasses.transforms.readers.frame_tokens import FRAME_TOKENS
from verbclasses.transforms.readers.records import MAX_BLOCK_ERRORS
from verbclasses.transforms.readers.reports import HANDFUL, FileReport, PieceReport, count_sentences

MOST_SKIPPED = 0.01
MAX_MALFORMED_BYTES = 16 << 20
_log = logging.getLogger(__name__)


class ErrorLimit:
    """Stops the reading of a long stream as soon as it is plainly malformed."""

    def __init__(self) -> None:
        self._error_counts: Counter[str] = Counter()
        self._record_counts: Counter[str] = Counter()
        self._malformed_bytes: Counter[str] = Counter()  # of pieces with mostly malformed records

    def add_reports(self, reports: Iterable[PieceReport]) -> None:
        """Raise CorpusError if a file has too many malformed records, or bytes of them, so far."""
        for report in reports:
            path, record_count = report.path, report.records + report.unparsed
            self._error_counts[path] += len(report.faults)
            self._record_counts[path] += record_count
            self._malformed_bytes[path] += report.size * (2 * len(report.faults) > record_count)
            errors, records = self._error_counts[path], self._record_counts[path]
            if errors > max(MAX_BLOCK_ERRORS, MOST_SKIPPED * records):
                limit = f"{MOST_SKIPPED:.0%}"
            elif errors > HANDFUL and self._malformed_bytes[path] > MAX_MALFORMED_BYTES:
                limit = f"{MAX_MALFORMED_BYTES >> 20} MB"
            else:
                continue
            _, _, fault = report.faults[0]
            raise CorpusError(
                f"{errors:,} of the {records:,} records read so far from {path} are malformed, "
                f"which is over {limit} ({fault.reason})"
            )


def check_file(report: FileReport, strict: bool) -> None:
    """Raises if more was set aside than a sound file would explain."""
    bad = len(report.skipped)
    total = bad + report.input.records + report.input.unparsed
    record = "line" if report.input.format == FRAME_TOKENS else "sentence"
    if bad and strict:
        raise CorpusError(f"{report.skipped[0]} (--strict allows no malformed {record})")
    if bad > HANDFUL and bad > MOST_SKIPPED * total:
        raise CorpusError(
            f"{bad:,} of the {total:,} {record}s in {report.input.path} are malformed, which is "
            f"over {MOST_SKIPPED:.0%}. The first is {report.skipped[0]}"
        )


def no_verbs(reports: Sequence[FileReport]) -> CorpusError:
    sentences = count_sentences(report.input for report in reports)
    message = f"the corpus has no main verbs in its {sentences:,} sentences"
    if unparsed := sum(report.input.unparsed for report in reports):
        message += f"; --parse-only passed over {unparsed:,} more"
    if skipped := [entry for report in reports for entry in report.skipped]:
        message += f"; {len(skipped):,} more were set aside, such as {skipped[0]}"
    return CorpusError(message)


def log_left_out(ignored: Sequence[str], skipped: Sequence[Skipped]) -> None:
    for what, entries in ("Files ignored", ignored), ("Malformed, and set aside", skipped):
        if entries:
            _log.warning("%s: %s\n  %s", what, f"{len(entries):,}", some_of(entries, "\n  "))
