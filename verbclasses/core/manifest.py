"""`manifest.json`: which run's tables are current, and how they were made."""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from verbclasses.core.digests import (
    CHECKSUM_PLACEHOLDER,
    digest,
    embed_checksum,
    has_valid_checksum,
)
from verbclasses.core.errors import TablesError
from verbclasses.core.paths import decode_path, encode_path, resolve_directory
from verbclasses.core.reading import CODINGS, Reading
from verbclasses.core.schemas import FORMAT_VERSION, OLDEST_FORMAT

FILE_NAME = "manifest.json"
WORDNET_FILE = "wordnet.arrow"
CLUSTERS_FILE = "clusters.tsv"
METHOD_FILE = "clustering.json"
GOLD_FILE = "gold.json"
VECTORS_FILE = "vectors.arrow"
REPORT_FILE = "report.html"
WORK_FOLDER = ".verbclasses"
OWN_FOLDER = "."  # what the copy of a manifest inside its run's folder names
_FORMAT = "verbclasses-tables"
SIGNATURE = f'{{\n "format": "{_FORMAT}"'.encode()
_FIRST_FORMAT_WITH_EXAMPLES = 3
_FIRST_FORMAT_WITH_CHECKSUM = 4  # and with encoded paths
_FINGERPRINT_DIGITS = 12
# A reason quotes a value only at its start: "ID 'x' is not a number", "'x' is not a slot".
_QUOTED_VALUE = re.compile(r"""(ID|HEAD)? ?(['"]).*\2(?= (?:is|has|leads) )""", re.DOTALL)


class FormatVersionError(TablesError):
    """The tables are sound, but not for this release."""


@dataclass(frozen=True)
class Input:
    path: str
    format: str
    bytes: int  # after decompression
    records: int  # sentences read, or lines of frame tokens
    skipped: int
    unparsed: int = 0  # passages that --parse-only passed over
    partial: bool = False  # some were, here or when it was parsed
    digest: str = ""  # of its content
    key: str = ""  # of all that its counts depend on


@dataclass(frozen=True)
class Skipped:
    path: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.reason}"


def redact_reason(reason: str) -> str:
    """Return the reason for skipping a record, without the corpus text that it may quote.

    >>> redact_reason("ID 'He left.' is not a number"), redact_reason("'said' is not a slot")
    ('ID is not a number', 'a value is not a slot')
    """
    match = _QUOTED_VALUE.match(reason)
    return (match[1] or "a value") + reason[match.end() :] if match else reason


@dataclass(frozen=True)
class TableFile:
    table: str
    shard: int
    name: str
    rows: int
    total: float  # of the counts or weights
    crc32: int


@dataclass(frozen=True)
class Totals:
    sentences: int
    verb_tokens: int
    heads: int  # of nominal slots
    classed_heads: int  # those that reach a class of the cut
    skipped: int

    @property
    def coverage(self) -> float:
        return self.classed_heads / self.heads if self.heads else 0.0


@dataclass(frozen=True)
class Settings(Reading):
    cut: dict[str, list[str]]
    wordnet_file: str | None  # the run's copy of a wordnet other than the bundled one
    strict: bool
    shards: int  # the most files that a table has


@dataclass(frozen=True)
class Manifest:
    folder: str  # relative to the manifest
    previous_folder: str | None  # kept for readers that opened the last manifest
    created: str
    versions: dict[str, str]
    settings: Settings
    totals: Totals
    inputs: list[Input]
    ignored: list[str]
    skipped: list[Skipped]
    files: list[TableFile]
    partial: bool = False  # some input is
    attachments: dict[str, int] = field(default_factory=dict)  # the run's other files' CRC-32s
    merged: bool = False  # `merge` wrote it, so no one `count` is known to cover its inputs
    format_version: int = FORMAT_VERSION

    @property
    def fingerprint(self) -> str:
        """A digest of the Avro files, which changes whenever a count or an example does."""
        return digest([file.crc32 for file in self.files])[:_FINGERPRINT_DIGITS]

    @property
    def has_checksum(self) -> bool:
        """Whether the manifest and the run's summary are stored with checksums of their own."""
        return self.format_version >= _FIRST_FORMAT_WITH_CHECKSUM

    @property
    def examples_disabled(self) -> bool:
        """Whether the run had `--no-examples`, as opposed to a format that has no examples."""
        return not self.settings.examples and self.format_version >= _FIRST_FORMAT_WITH_EXAMPLES

    @property
    def checksums(self) -> dict[str, int]:
        return {file.name: file.crc32 for file in self.files} | self.attachments

    def mismatch(self, other: Manifest) -> str | None:
        """The first setting by which two runs' counts are not of one kind."""
        theirs = other._kind()
        for name, own in self._kind().items():
            if theirs.get(name, own) != own:
                values = f" ({own} and {theirs[name]})" * isinstance(own, str)
                return f"they differ in {name}{values}"
        return None

    def _kind(self) -> dict[str, object]:
        """How a file was decoded does not matter, nor the parser of a run that parsed nothing."""
        settings, versions = self.settings, self.versions
        kind: dict[str, object] = {
            "the version of the frame rules": versions["frame_rules"],
            **{f"--{name}": getattr(settings, name) for name in CODINGS},
            "--wordnet": versions["wordnet"],
            "the content of --wordnet": self.attachments.get(WORDNET_FILE),
            "--cut": settings.cut,
        }
        if "parser" in versions:
            kind["--model"] = versions["parser"]
            kind["the files of --model"] = versions.get("parser_checksum")
            kind["--parse-only"] = list(settings.parse_only)
        return kind

    def map_paths(self, convert: Callable[[str], str]) -> Manifest:
        """Return a copy with `convert` applied to the path of every corpus file."""
        return replace(
            self,
            inputs=[replace(file, path=convert(file.path)) for file in self.inputs],
            ignored=list(map(convert, self.ignored)),
            skipped=[replace(entry, path=convert(entry.path)) for entry in self.skipped],
        )

    def to_json(self, output_directory: str) -> bytes:
        """Return the content to store, with a checksum and with paths that name no home."""
        stored = self.map_paths(partial(encode_path, directory=resolve_directory(output_directory)))
        header = {"format": _FORMAT, "format_version": None, "checksum": CHECKSUM_PLACEHOLDER}
        text = json.dumps(header | vars(stored), indent=1, default=vars)
        return embed_checksum(f"{text}\n".encode())

    @classmethod
    def from_json(cls, data: bytes, path: str, output_directory: str | None = None) -> Manifest:
        """Parse the content of `path`. Raise TablesError if it is damaged or of another format.

        Stored paths are resolved against `output_directory`; by default, the one that holds `path`.
        """
        try:
            fields = json.loads(data)
            if fields.pop("format") != _FORMAT:
                raise ValueError("another program's format")
            if not OLDEST_FORMAT <= (version := fields["format_version"]) <= FORMAT_VERSION:
                raise FormatVersionError(
                    f"{path} has format version {version}, which is "
                    f"{'newer' if version > FORMAT_VERSION else 'older'} than the versions "
                    f"{OLDEST_FORMAT} to {FORMAT_VERSION} that this release of verbclasses reads; "
                    "use the release that wrote it, or count the corpus into a new folder"
                )
            if version >= _FIRST_FORMAT_WITH_CHECKSUM:
                if not has_valid_checksum(data):
                    raise TablesError(f"{path} is damaged: its content does not match its checksum")
                del fields["checksum"]
            nested = {
                "settings": Settings(**{"examples": False} | fields["settings"]),
                "totals": Totals(**fields["totals"]),
                "inputs": [Input(**entry) for entry in fields["inputs"]],
                "skipped": [Skipped(**entry) for entry in fields["skipped"]],
                "files": [TableFile(**entry) for entry in fields["files"]],
            }
            stored = cls(**fields | nested)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise TablesError(f"{path} is damaged, or was not written by verbclasses") from error
        if not stored.has_checksum:
            return stored
        directory = resolve_directory(output_directory or posixpath.dirname(path))
        if stored.folder == OWN_FOLDER and not output_directory:
            directory = posixpath.dirname(directory)
        return stored.map_paths(partial(decode_path, directory=directory))
