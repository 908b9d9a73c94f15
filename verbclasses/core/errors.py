"""Failures that the user can mend. The command line prints them without a traceback."""

from collections.abc import Sequence


class VerbclassesError(Exception):
    """Bad options or small files, or one of the kinds below."""

    exit_code = 1


class UnknownVerbError(VerbclassesError):
    """The tables lack a verb."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)


class CorpusError(VerbclassesError):
    """The corpus cannot be counted."""

    exit_code = 3


class TablesError(VerbclassesError):
    """A folder of tables cannot be read or written."""

    exit_code = 4


class JobError(VerbclassesError):
    """The runner or a worker failed."""

    exit_code = 5


class BusyError(TablesError):
    """Another run is writing to the folder."""

    exit_code = 75  # EX_TEMPFAIL


def some_of(entries: Sequence[object], separator: str = ", ", most: int = 20) -> str:
    """The start of a list that may be too long for a message."""
    more = [f"and {len(entries) - most:,} more"] * (len(entries) > most)
    return separator.join([*map(str, entries[:most]), *more])
