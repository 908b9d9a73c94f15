"""Reads a WordNet database through NLTK."""

import re
import tempfile
import warnings
import zipfile
from pathlib import Path

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from verbclasses.core.errors import VerbclassesError
from verbclasses.core.sheets import StrPath
from verbclasses.core.taxonomy import Taxonomy

_NOUN_FILES = ("lexnames", "index.noun", "data.noun")
_MAX_FILE_BYTES = 128 << 20  # WordNet 3.0's data.noun has 15 MB


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would load WordNet 3.0 from `nltk_data` as well, for other languages."""


def read_wordnet(path: StrPath) -> Taxonomy:
    """The nouns of the database at `path`: a folder or zip file that holds `data.noun`."""
    # NLTK reads only private, singly linked files below its data path, so it gets a copy. Other
    # parts of speech are left empty: that is faster, and the verb hierarchy is never seen.
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        nltk.data.path.append(str(root))
        try:
            folder = _find_database(Path(path))
            for name in _Reader._FILES:
                (root / name).touch(0o600)
            for name in _NOUN_FILES:
                with (folder / name).open("rb") as file:
                    data = file.read(_MAX_FILE_BYTES + 1)
                if len(data) > _MAX_FILE_BYTES:
                    raise ValueError(f"{name} is over the limit of {_MAX_FILE_BYTES >> 20} MB")
                (root / name).write_bytes(data)
            return _read_nouns(root)
        except Exception as error:  # NLTK's parser raises whatever a damaged line causes
            raise VerbclassesError(f"cannot read a WordNet from {path}: {error}") from error
        finally:
            nltk.data.path.remove(str(root))


def _find_database(path: Path) -> Path | zipfile.Path:
    root = zipfile.Path(path) if path.is_file() else path
    found = [*root.glob("data.noun")] or [*root.glob("*/data.noun")]
    if len(found) != 1:
        raise ValueError(f"expected one data.noun there, and found {len(found)}")
    return found[0].parent


def _read_nouns(root: Path) -> Taxonomy:
    with warnings.catch_warnings(action="ignore"):  # about the missing multilingual data
        reader = _Reader(str(root), None)
        nouns = list(reader.all_synsets("n"))
        synsets = {
            synset.name(): (
                [parent.name() for parent in synset.hypernyms() + synset.instance_hypernyms()],
                synset.lemma_names(),
            )
            for synset in nouns
        }
    if not synsets:
        raise ValueError("it has no nouns")
    licence = (root / "data.noun").read_text(encoding="utf-8")[:4096]
    version = re.search(r"Word[Nn]et [\d.]+\d", licence)
    files = {synset.name(): synset.lexname() for synset in nouns}
    return Taxonomy.build(version[0] if version else "unnamed wordnet", synsets, files)
