"""The unit of reading, and of the work that one run keeps for the next."""

from collections.abc import Iterable
from dataclasses import dataclass

from verbclasses.core.errors import CorpusError
from verbclasses.transforms.files import stamp_of
from verbclasses.transforms.readers.pieces import Part


@dataclass(frozen=True)
class Batch:
    """Small files together, or one large file; after `SpreadParts`, one share of that."""

    parts: list[Part]
    folder: str = ""  # of its saved counts and parses, named after its files' keys


def check_unchanged(parts: Iterable[Part]) -> None:
    """Or the counts of one content would be kept under the name of another."""
    for part in parts:
        try:
            stamp = stamp_of(part.path)
        except OSError as error:
            raise CorpusError(f"cannot read {part.path}: {error.strerror or error}") from error
        if stamp != part.stamp:
            raise changed(part)


def changed(part: Part) -> CorpusError:
    return CorpusError(f"{part.path} changed during the run; run again")
