"""`verbclasses parse`: a job that parses in the workers, and joins their CoNLL-U in order."""

import hashlib
import logging
import os
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import apache_beam as beam
import xxhash
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.compression import READ_ERRORS, wrap_codec
from verbclasses.core.errors import CorpusError, TablesError, VerbclassesError, some_of
from verbclasses.core.manifest import Input
from verbclasses.core.reading import Reading
from verbclasses.core.sheets import StrPath
from verbclasses.core.summary import ProgressCallback
from verbclasses.pipeline.inputs import Corpus, batched, find_corpus
from verbclasses.pipeline.launch import Launcher
from verbclasses.pipeline.outputs import CONLLU, STANDARD_OUTPUT, OutputFile
from verbclasses.pipeline.results import SaveResults, take_saved
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.files import absolute, is_local, open_raw, remove_folder
from verbclasses.transforms.parse import SaveParses, read_chunk
from verbclasses.transforms.read import ReportFiles
from verbclasses.transforms.readers.pieces import BLOCK_BYTES, Part
from verbclasses.transforms.readers.raw.parser import load_parser
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.rows.conllu import PARTIAL_MARK
from verbclasses.transforms.readers.verdicts import check_file, log_left_out

_SIGNATURE = b"# generator = verbclasses parse, with "
_CHECKSUM_PREFIX = b"# generator_checksum = "  # of all the lines that follow
_MAX_HEADER_LINE = 1000

_log = logging.getLogger(__name__)


def parse_corpus(
    inputs: Sequence[str],
    output: str,
    small_inputs: Sequence[StrPath],
    reading: Reading,
    launcher: Launcher,
    strict: bool,
    progress: ProgressCallback | None,
    fork: bool,
) -> list[Input]:
    launcher.check_reach(*inputs, output)
    found = find_corpus(inputs, reading)
    corpus = _unparsed(found)
    targets = _targets(corpus.files, inputs, output)
    if absolute(output) in targets:
        OutputFile(output, [CONLLU]).check_not_input([*found.list_named_paths(), *small_inputs])
    for target in targets:
        _check_replaceable(OutputFile(target, [CONLLU]))
    # The chunks lie where the output will, since the workers can write there.
    beside = (
        tempfile.gettempdir() if output == STANDARD_OUTPUT else os.path.dirname(next(iter(targets)))
    )
    folder = FileSystems.join(beside, f".parsing-{secrets.token_hex(4)}")
    try:
        FileSystems.mkdirs(folder)
    except OSError as error:
        raise TablesError(f"cannot write {output}: {error}") from error
    try:
        launcher.run(
            partial(_build, corpus=corpus, folder=folder, reading=reading), corpus, progress, fork
        )
        reports, chunks = take_saved(folder)
        for report in reports:
            check_file(report, strict)
        log_left_out(corpus.ignored, [entry for report in reports for entry in report.skipped])
        names: dict[str, list[str]] = defaultdict(list)
        for (path, *_), name in sorted((chunk["place"], chunk["name"]) for chunk in chunks):
            names[path] += [name] * bool(name)
        for target, files in targets.items():
            chosen = [name for file in files for name in names[file.path]]
            _write_parse(OutputFile(target, [CONLLU]), folder, chosen, reading)
    finally:
        with suppress(OSError):
            remove_folder(folder)
    return [report.input for report in reports]


def _unparsed(corpus: Corpus) -> Corpus:
    files = [file for file in corpus.files if isinstance(file.format, Raw)]
    others = [file.path for file in corpus.files if not isinstance(file.format, Raw)]
    if not files:
        raise CorpusError(f"there is no text to parse; parsed already, or empty: {some_of(others)}")
    if others:
        _log.warning(
            "Parsed already, and not copied: %s\n  %s", len(others), some_of(others, "\n  ")
        )
    return replace(corpus, files=files)


def _targets(files: list[Part], inputs: Sequence[str], output: str) -> dict[str, list[Part]]:
    """Each file to write, and the inputs that go into it."""
    if not output:
        raise VerbclassesError("the name of the output is empty")
    if output == STANDARD_OUTPUT:
        return {output: files}
    if output.endswith("/") or os.path.isdir(output):
        return _one_for_each(files, inputs, absolute(output))
    if os.path.exists(output) and not os.path.isfile(output):
        raise VerbclassesError(f"{output} is a pipe or a device; leave out --output instead")
    return {absolute(output): files}


def _one_for_each(files: list[Part], inputs: Sequence[str], folder: str) -> dict[str, list[Part]]:
    """Each lies below `folder` as its text lies below the folder that holds all the inputs."""

    def rooted(path: str) -> str:
        return os.path.join("/", absolute(path).rpartition("://")[2])

    stems = [rooted(file.stem) for file in files]
    named = [
        name
        for name in map(rooted, [*inputs, folder])
        if any(stem.startswith(os.path.join(name, "")) for stem in stems)
    ]
    shared = os.path.commonpath([*named, *map(os.path.dirname, stems)])
    targets = defaultdict(list)
    for file, stem in zip(files, stems, strict=True):
        targets[FileSystems.join(folder, f"{os.path.relpath(stem, shared)}.conllu")].append(file)
    return targets


def _check_replaceable(output: OutputFile) -> None:
    """Raise unless `output` is new, empty, or exactly as an earlier `parse` wrote it."""
    if not output.exists():
        return
    problem = "was not written by verbclasses"
    with suppress(*READ_ERRORS), open_raw(output.path) as raw, wrap_codec(raw, output.path) as file:
        if not (first_line := file.readline(_MAX_HEADER_LINE)):
            return
        if first_line.startswith(_SIGNATURE):
            problem = "may have been edited: its checksum is missing or does not match"
            checksum_line = file.readline(_MAX_HEADER_LINE)
            content = hashlib.file_digest(file, xxhash.xxh3_128)  # type: ignore[call-overload]
            if checksum_line == _format_checksum(content.hexdigest()):
                return
    raise TablesError(f"{output.path} {problem}; move it, or use another --output")


def _build(pipeline: beam.Pipeline, corpus: Corpus, folder: str, reading: Reading) -> None:
    planned = [Batch(parts) for parts in batched(corpus.files, BLOCK_BYTES)]
    batches = pipeline | beam.Create(planned, reshuffle=False)
    chunks = batches | SaveParses(folder, reading)
    places = chunks | "Places" >> beam.Map(lambda chunk: replace(chunk, reports=[]))
    (chunks | ReportFiles(), places) | SaveResults(folder)


def _write_parse(output: OutputFile, directory: str, names: list[str], reading: Reading) -> None:
    _check_replaceable(output)  # again, since parsing may have taken hours
    checksum = xxhash.xxh3_128()
    for chunk in _read_content(directory, names, reading):
        checksum.update(chunk)
    if output.path != STANDARD_OUTPUT and is_local(output.path):
        with suppress(OSError):  # `output` reports a directory that is still missing
            os.makedirs(os.path.dirname(output.path), exist_ok=True)
    with output.open() as file:
        file.write(_SIGNATURE + f"{load_parser(reading.model).version}\n".encode())
        file.write(_format_checksum(checksum.hexdigest()))
        file.writelines(_read_content(directory, names, reading))


def _format_checksum(hex_digest: str) -> bytes:
    return _CHECKSUM_PREFIX + f"{hex_digest}\n".encode()


def _read_content(directory: str, names: list[str], reading: Reading) -> Iterator[bytes]:
    if reading.parse_only:
        yield PARTIAL_MARK + " ".join(reading.parse_only).encode() + b"\n"
    for name in names:
        yield read_chunk(directory, name)
