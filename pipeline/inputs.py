"""From the files, folders and globs that the user names to batches of files to read."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.errors import CorpusError, VerbclassesError, some_of
from verbclasses.core.reading import Reading
from verbclasses.pipeline.exclusion import Exclusion
from verbclasses.pipeline.own_files import OWN_FOLDER
from verbclasses.pipeline.selection import select_files
from verbclasses.transforms.files import as_os_errors, open_raw
from verbclasses.transforms.readers.docbin import PURPOSE, DocBin
from verbclasses.transforms.readers.formats import EXTENSIONS
from verbclasses.transforms.readers.pieces import Part, examine
from verbclasses.transforms.readers.raw.parser import load_parser
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.spacy_rows import import_spacy

_COMPRESSION_RATIO = 10  # typical of CoNLL-U
FEWEST_SHARDS = 16
_SHARD_BYTES = 4 << 30  # of corpus; one worker holds a shard's counts in memory
_SMALL_BLOCK_BYTES = 1 << 20  # below this, the fixed cost of a block outweighs its content
_MAX_SMALL_BLOCKS = 20_000
_MERGING_SHARE = 4  # merging and writing take about a quarter of a fresh run


@dataclass(frozen=True)
class Corpus:
    files: list[Part]  # in the order named; a folder's or a glob's are sorted
    ignored: list[str]
    counted_bytes: int = 0  # of further files, whose tables need only be merged

    def narrowed(self, files: list[Part]) -> Corpus:
        """With all but these counted already."""
        return Corpus(files, self.ignored, self.estimated_bytes - sum(map(_estimated_bytes, files)))

    def list_named_paths(self) -> list[str]:
        """Return the files to read, and the ignored ones that are named as corpus files are."""
        ignored = (path for path in self.ignored if Part(path, 0).extension in EXTENSIONS)
        return [*(file.path for file in self.files), *ignored]

    @property
    def estimated_bytes(self) -> int:
        return sum(map(_estimated_bytes, self.files)) + self.counted_bytes

    @property
    def work(self) -> int:
        """In bytes of CoNLL-U that would take as many blocks."""
        return work_of(self.files) + self.counted_bytes // _MERGING_SHARE

    @property
    def needs_parser(self) -> bool:
        return any(isinstance(file.format, Raw) for file in self.files)

    @property
    def shards(self) -> int:
        """A power of two, so that it seldom changes as a corpus grows."""
        return max(FEWEST_SHARDS, 1 << (self.estimated_bytes // _SHARD_BYTES).bit_length())


def batched(files: list[Part], block_bytes: int) -> list[list[Part]]:
    """Small files together, up to a block. Largest first, as runners deal work in turn."""
    batches: list[list[Part]] = []
    size = block_bytes
    for file in sorted(files, key=lambda file: file.path):
        size += _work(file)
        if size > block_bytes or not batches:
            batches.append([])
            size = _work(file)
        batches[-1].append(file)
    return sorted(batches, key=work_of, reverse=True)


def check_block_count(files: list[Part], block_bytes: int, reading: Reading) -> None:
    """Raise VerbclassesError if `block_bytes` is so small that the job would hardly ever end."""
    if block_bytes >= _SMALL_BLOCK_BYTES:
        return
    work = work_of([examine(file, reading, open_raw) for file in files if file.size])
    if (block_count := work // block_bytes) > _MAX_SMALL_BLOCKS:
        minimum = min(work // _MAX_SMALL_BLOCKS + 1, _SMALL_BLOCK_BYTES)
        raise VerbclassesError(
            f"--block-bytes {block_bytes} would split this corpus into {block_count:,} blocks, "
            f"over the limit of {_MAX_SMALL_BLOCKS:,}; use at least {minimum}, or leave it out"
        )


def work_of(files: list[Part]) -> int:
    return sum(map(_work, files))


def find_corpus(
    inputs: Sequence[str], reading: Reading, output: str | None = None, offline: bool = False
) -> Corpus:
    """Also checks that spaCy and its model are there, if any file needs them.

    Nothing is taken from an `output` folder that lies inside an input. When `offline`, a remote
    name is not looked up, and stands for one empty file.
    """
    files: dict[str, Part] = {}
    ignored: list[str] = []
    exclusion = Exclusion(output)
    for name in inputs:
        is_remote = FileSystems.get_scheme(name) is not None
        try:
            if is_remote:
                found = [Part(name, 0)] if offline else _list_remote(name)
            else:
                found = _list_local(name)
        except (OSError, ValueError) as error:
            raise CorpusError(f"cannot list {name}: {error}") from error
        found = sorted((f for f in found if not exclusion.is_own(f.path)), key=lambda f: f.path)
        # A shell's `corpus/*` takes in an output that lies there.
        if len(inputs) > 1 and (exclusion.is_own(name) or exclusion.is_output(name)):
            if found:
                raise CorpusError(
                    f"{name} is both an input and the output, so is {found[0].path} part of the "
                    "corpus? Name the folder that holds all the inputs, or use another --output"
                )
            continue
        outside = [file for file in found if not exclusion.hides(file.path, name)]
        chosen = found if is_remote and offline else select_files(outside, name, reading)
        if not chosen:
            others = f", other than {some_of([file.path for file in found])}" * bool(found)
            raise CorpusError(f"{name} matches no files{others}")
        ignored += {file.path for file in found} - {file.path for file in chosen}
        for file in chosen:
            # A file that is named twice, or linked, is counted once.
            files.setdefault(file.path if is_remote else os.path.realpath(file.path), file)
    if not files:
        raise CorpusError(f"there are no corpus files in {some_of(inputs)}")
    read = {file.path for file in files.values()}
    corpus = Corpus(list(files.values()), sorted(set(ignored) - read))
    if corpus.needs_parser:
        load_parser(reading.model)
    if any(isinstance(file.format, DocBin) for file in corpus.files):
        import_spacy(PURPOSE)
    return corpus


def _list_local(name: str) -> list[Part]:
    # Beam's listing passes over linked and unreadable folders, and broken links, in silence.
    name = os.path.expanduser(name)
    matches = [name] if os.path.lexists(name) else glob.glob(name, recursive=True)
    paths = {path for match in matches for path in _walk(os.path.abspath(match))}
    return [Part(path, _size(path)) for path in paths]


def _walk(path: str, above: frozenset[str] = frozenset()) -> Iterable[str]:
    if not os.path.isdir(path):
        yield path
    elif (real := os.path.realpath(path)) not in above:
        for entry in os.listdir(path):
            if not re.fullmatch(OWN_FOLDER, entry):
                yield from _walk(os.path.join(path, entry), above | {real})


def _size(path: str) -> int:
    """A broken link has none; if it is part of the corpus, reading it fails."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise ValueError(f"{path} is a pipe or a device; save its content to a file")
    return os.path.getsize(path) if os.path.exists(path) else 0


@as_os_errors()
def _list_remote(name: str) -> list[Part]:
    for pattern in name, f"{name.rstrip('/')}/**":
        [result] = FileSystems.match([pattern])
        found = [file for file in result.metadata_list if not file.path.endswith("/")]
        if found and not name.endswith("/"):
            break
    return [Part(file.path, file.size_in_bytes) for file in found]


def _estimated_bytes(file: Part) -> int:
    return file.size * (_COMPRESSION_RATIO if file.compression else 1)


def _work(file: Part) -> int:
    return _estimated_bytes(file) * (file.format.cost if file.format else 1)
