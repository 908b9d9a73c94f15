"""The one writer of a command's `--output`: checked before the work starts, and then atomic.

Imports Beam only for a remote path.
"""

import errno
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from typing import IO

import pyarrow as pa

from verbclasses.core import manifest, summary, top_files
from verbclasses.core.compression import split_suffixes, wrap_codec
from verbclasses.core.errors import TablesError, VerbclassesError
from verbclasses.core.files import replace_file
from verbclasses.core.manifest import Manifest
from verbclasses.core.sheets import StrPath
from verbclasses.core.tsv import as_csv, as_tsv

STANDARD_OUTPUT = "-"

# A format is named by its extension. Of a command's formats, the first is its default.
TSV, CSV, PARQUET, JSON = ".tsv", ".csv", ".parquet", ".json"
TEXT, HTML, CONLLU, FRAMES = ".txt", ".html", ".conllu", ".frames"
TABLE_FORMATS = TSV, CSV, PARQUET

_SYNONYMS = {".tab": TSV, ".pq": PARQUET, ".htm": HTML, ".conll": CONLLU}
# Any other extension, such as .txt, .out or a date, promises nothing about the content.
_FORMAT_EXTENSIONS = frozenset(
    """
    .tsv .csv .parquet .json .html .conllu .frames
    .jsonl .ndjson .xml .yaml .yml .toml .avro .arrow .feather .orc .h5 .hdf5 .npy .npz .pkl .pickle
    .xls .xlsx .xlsm .xlsb .ods .numbers .doc .docx .odt .rtf .pdf .epub .tex .png .jpg .svg
    .db .sqlite .duckdb .rds .rda .rdata .sav .dta .mat
    .zip .tar .tgz .7z .rar .lz4 .lzma .br .z .zstd .gzip
    .conllx .conllup .cupt .ptb .mrg .penn .vrt .vert .spacy
    """.split()  # noqa: SIM905
)
_COPY_BYTES = 1 << 20


class OutputFile:
    """A local file, a remote one or standard output, with the `format` that its name asks for."""

    def __init__(self, path: str | None, formats: Sequence[str]) -> None:
        """Raise VerbclassesError if `path` names none of `formats`, or a file of some tables."""
        if path == "":
            raise VerbclassesError("the name of the output is empty")
        self.path = path or STANDARD_OUTPUT
        self._is_remote = "://" in self.path
        self._target = self.path if self._is_remote else os.path.realpath(self.path)
        self.format = _choose_format(self.path, formats)
        if self.path != STANDARD_OUTPUT:
            with self._convert_errors():
                self._check_not_published()

    def exists(self) -> bool:
        """Return whether writing would replace a regular file."""
        if not self._is_remote:
            return self.path != STANDARD_OUTPUT and os.path.isfile(self.path)
        from verbclasses.transforms.files import file_exists

        with self._convert_errors():
            return file_exists(self.path)

    def check_not_input(self, inputs: Iterable[StrPath]) -> None:
        """Raise VerbclassesError if this is one of `inputs`, by any link, or lies in one."""
        if not self.exists():
            return
        for path in [os.fspath(path) for path in inputs]:
            is_inside = self._target.startswith(os.path.join(os.path.realpath(path), ""))
            if path == self.path or is_inside or _is_same_file(path, self.path):
                alias = "" if path == self.path else f" ({path})"
                raise VerbclassesError(f"{self.path} is an input{alias}; choose another --output")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Yield a stream that compresses if the name says so. Raise TablesError if a write fails.

        A regular file keeps its old content until the block has succeeded.
        """
        with self._convert_errors(), self._open_destination() as file, ExitStack() as stack:
            stream = wrap_codec(file, self.path, "wb")
            yield file if stream is file else stack.enter_context(stream)
            stack.close()
            file.flush()

    def write(self, data: bytes) -> None:
        with self.open() as file:
            file.write(data)

    def write_tables(self, tables: Iterable[pa.Table]) -> None:
        """Write `tables`, which have the same columns, as one table."""
        with self.open() as file:
            if self.format == PARQUET:
                _write_parquet(tables, file)
            else:
                encode = as_csv if self.format == CSV else as_tsv
                for index, table in enumerate(tables):
                    file.writelines(encode(table, header=index == 0))

    def _open_destination(self) -> AbstractContextManager[IO[bytes]]:
        if self.path == STANDARD_OUTPUT:
            if sys.stdout is None:
                raise OSError("it is closed")
            return nullcontext(sys.stdout.buffer)
        if self._is_remote:
            return _upload_on_success(self.path)
        # Renaming would replace a device or a pipe, or detach a file from the shell's redirection.
        is_descriptor = os.path.abspath(self.path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
        if is_descriptor or (os.path.exists(self.path) and not self.exists()):
            return open(self.path, "ab")
        if self.path.endswith("/"):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if self.exists() and not os.access(self.path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return replace_file(self._target, durable=True, hidden=True)

    @contextmanager
    def _convert_errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise  # the reader, such as `head`, needs no more
        except OSError as error:
            name = "standard output" if self.path == STANDARD_OUTPUT else self.path
            raise TablesError(f"cannot write {name}: {error.strerror or error}") from error

    def _check_not_published(self) -> None:
        directory, is_work_file, _ = self._target.rpartition(f"/{manifest.WORK_FOLDER}/")
        directory, name = (directory, "") if is_work_file else os.path.split(self._target)
        manifest_path = f"{directory}/{manifest.FILE_NAME}"
        try:
            if self._read_bytes(manifest_path, len(manifest.SIGNATURE)) != manifest.SIGNATURE:
                return
            run = Manifest.from_json(self._read_bytes(manifest_path), manifest_path)
        except OSError, TablesError:
            return
        is_report = (name, self.format) == (manifest.REPORT_FILE, HTML)
        if is_report and run.folder != manifest.OWN_FOLDER:
            page = self._read_bytes(self._target) if self.exists() else b""
            if not top_files.is_replaceable(name, page, [run]):
                raise TablesError(
                    f"{self.path} was edited, or was not written by verbclasses; "
                    "move it, or choose another --output"
                )
        elif is_work_file or name in (manifest.FILE_NAME, summary.FILE_NAME, *run.checksums):
            raise TablesError(
                f"{self.path} belongs to the tables in {directory}; choose another --output"
            )

    def _read_bytes(self, path: str, size: int | None = None) -> bytes:
        if self._is_remote:
            from verbclasses.transforms.files import read_if_present

            return (read_if_present(path) or b"")[:size]
        with open(path, "rb") as file:
            return file.read(size)


def _is_same_file(path: str, other_path: str) -> bool:
    """Return whether two local paths exist and lead to the same file."""
    with suppress(OSError):
        return os.path.samefile(path, other_path)
    return False


def _choose_format(path: str, formats: Sequence[str]) -> str:
    _, written, _ = split_suffixes(path)
    extension = _SYNONYMS.get(written, written)
    if extension in formats:
        return extension
    if extension in _FORMAT_EXTENSIONS:
        raise VerbclassesError(
            f"cannot write {path}: this output is available as {' or '.join(formats)}, "
            f"not as {written}"
        )
    return formats[0]


@contextmanager
def _upload_on_success(path: str) -> Iterator[IO[bytes]]:
    from verbclasses.transforms.files import write_stream

    with tempfile.TemporaryFile() as file:
        yield file
        file.seek(0)
        write_stream(path, iter(partial(file.read, _COPY_BYTES), b""), durable=True)


def _write_parquet(tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    from pyarrow.parquet import ParquetWriter

    with ExitStack() as stack:
        writer = None
        for table in tables:
            if writer is None:
                # Dictionary encoding is internal; data frames would show it as categories.
                schema = pa.schema(
                    field.with_type(getattr(field.type, "value_type", field.type))
                    for field in table.schema
                )
                writer = stack.enter_context(ParquetWriter(file, schema, compression="zstd"))
            writer.write_table(table.cast(writer.schema))
