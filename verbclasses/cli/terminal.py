"""Notes and progress, which go to standard error."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from verbclasses.core.errors import some_of
from verbclasses.core.printing import inert

if TYPE_CHECKING:
    from verbclasses.core.summary import Progress

_SECONDS_BEFORE_BAR = 2

_log = logging.getLogger("verbclasses")


def is_quiet() -> bool:
    return not _log.isEnabledFor(logging.WARNING)


def keep_quiet() -> None:
    _log.setLevel(logging.ERROR)


def note(message: str) -> None:
    if not is_quiet():
        warn(message)


def warn(message: str) -> None:
    """Even with --quiet."""
    print(inert(message), file=sys.stderr)


def note_verbs(title: str, verbs: list[str]) -> None:
    if verbs:
        note(f"{title} ({len(verbs):,}): {some_of(verbs)}")


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        is_our_error = record.levelno >= logging.ERROR and record.name.startswith(_log.name)
        (warn if is_our_error else note)(self.format(record))


def start_logging(verbose: bool) -> None:
    """Our warnings always show. Beam's log, which starts on import, only shows if asked for."""
    handler = _Notes()
    if not verbose:
        handler.addFilter(logging.Filter("verbclasses"))
    logging.basicConfig(handlers=[handler], format="%(message)s", force=True)
    logging.getLogger().setLevel(logging.INFO if verbose else logging.WARNING)
    _log.setLevel(logging.DEBUG if verbose else logging.WARNING)
    if not verbose:
        # Beam's threads end with a traceback whenever a cluster hangs up, even after a good run.
        threading.excepthook = lambda _: None


@contextmanager
def progress_bar(writes_tables: bool = True) -> Iterator[Callable[[Progress], None] | None]:
    """Bars that appear on a terminal once a run has proved long."""
    if is_quiet() or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bars

    bars = Bars(
        *Bars.get_default_columns(),
        "{task.fields[detail]}",
        console=Console(stderr=True),
        transient=True,
    )
    reading = bars.add_task("Reading", total=1, detail="")
    writing = bars.add_task("Writing tables", total=1, detail="", visible=writes_tables)
    started = time.monotonic()

    def show(progress: Progress) -> None:
        detail = f"{progress.counters.get('verb_tokens', 0):,} verb tokens" * writes_tables
        bars.update(reading, completed=progress.read, detail=detail)
        bars.update(writing, completed=progress.written)
        if time.monotonic() - started > _SECONDS_BEFORE_BAR:
            bars.start()

    try:
        yield show
    finally:
        bars.stop()
