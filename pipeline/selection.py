"""Which files of a folder or glob are the corpus, and which only lie beside it."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

from verbclasses.core.errors import CorpusError
from verbclasses.core.reading import Reading
from verbclasses.transforms.files import open_raw
from verbclasses.transforms.readers.formats import EXTENSIONS, PARSED, OtherMarkup
from verbclasses.transforms.readers.pieces import Part, examine
from verbclasses.transforms.readers.raw.passages import Raw

_ABOUT_THE_CORPUS = re.compile(
    r"(read[ _-]?me|licen[cs]e)([\W_].*)?|(copying|changelog|contributing|notice|citation|authors"
    r"|requirements|robots|manifest|checksums|md5sums|sha\d*sums|thumbs|desktop)(\.\w+)?",
    re.IGNORECASE,
)
_REMOTE_READERS = 16


def select_files(found: list[Part], name: str, reading: Reading) -> list[Part]:
    """Those that may need the parser come with their format, so that the job can be checked."""
    files = _visible(found, name)
    if [os.path.basename(file.path) for file in files] != [os.path.basename(name)]:
        files = [file for file in files if not _is_about_the_corpus(file)]
    files = [file for file in files if file.extension in EXTENSIONS] or files

    def examined(file: Part) -> Part | CorpusError:
        if _is_named_as_parsed(file) and not (reading.format or reading.columns):
            return file
        try:
            return examine(file, reading, open_raw)
        except CorpusError as error:
            if isinstance(error.__cause__, OtherMarkup):
                return error
            raise

    if "://" in name:
        with ThreadPoolExecutor(_REMOTE_READERS) as pool:
            results = list(pool.map(examined, files))
    else:
        results = list(map(examined, files))
    files = [result for result in results if isinstance(result, Part)]
    if results and not files:
        raise next(result for result in results if isinstance(result, CorpusError))
    return _without_twins(files)


def _visible(files: list[Part], name: str) -> list[Part]:
    """Those with no dot at the start of any part of the path that the user did not spell out."""
    named = {*name.split("/"), *os.path.abspath(os.path.expanduser(name)).split("/")}
    return [
        file
        for file in files
        if not any(part.startswith(".") for part in set(file.path.split("/")) - named)
    ]


def _is_about_the_corpus(file: Part) -> bool:
    named_so = _ABOUT_THE_CORPUS.fullmatch(os.path.basename(file.path))
    return bool(named_so) and not _is_named_as_parsed(file)


def _is_named_as_parsed(file: Part) -> bool:
    return EXTENSIONS.get(file.extension) in PARSED


def _without_twins(files: list[Part]) -> list[Part]:
    """`a.txt` is the same text as `a.conllu` or `a.txt.conll`, and must not count twice."""
    parsed = {file.stem for file in files if file.size and not isinstance(file.format, Raw)}
    return [
        file
        for file in files
        if not isinstance(file.format, Raw) or parsed.isdisjoint([file.stem, file.path])
    ]
