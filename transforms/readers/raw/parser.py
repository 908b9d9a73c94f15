"""spaCy's pipeline, loaded once in each process."""

import shlex
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby
from operator import itemgetter
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from verbclasses.core.digests import digest, digest_file
from verbclasses.core.errors import VerbclassesError
from verbclasses.transforms.readers.format import Refusal
from verbclasses.transforms.readers.labels.choice import SCHEMES, choose_scheme
from verbclasses.transforms.readers.raw.word_rules import WordRules
from verbclasses.transforms.readers.spacy_rows import import_spacy, to_conllu

_UNUSED = ["ner", "senter", "entity_linker", "entity_ruler", "textcat", "textcat_multilabel"]
_BATCH_WORDS = 3_000  # each takes about 15 kB while it is parsed
# spaCy keeps every word that it has met. Past this many, starting afresh bounds its memory.
_MOST_REMEMBERED = 1_000_000

_loading = threading.Lock()


@dataclass(frozen=True)
class Passage:
    offset: int  # in bytes from the start of the block
    text: str
    words: list[str] | None = None  # if the corpus has fixed them, and that they are one sentence
    name: str = ""  # if the corpus has given one


type Namer = Callable[[Passage], str]
type Parse = Callable[[list[Passage]], list[str]]  # to the CoNLL-U of each


class Parser:
    def __init__(self, model: str) -> None:
        self._spacy: ModuleType = import_spacy("Parsing text")
        self._model = model
        nlp = self._load()
        if nlp.lang != "en" or "parser" not in nlp.pipe_names:
            raise VerbclassesError(f"{model} is not a spaCy pipeline that parses English")
        try:
            self.scheme = SCHEMES[choose_scheme(Counter(nlp.get_pipe("parser").labels))]
        except Refusal as refusal:
            raise VerbclassesError(f"{model} {refusal}") from refusal
        if not any(word.tag or word.pos for word in nlp("She opened the door.")):
            raise VerbclassesError(f"{model} has no tagger")
        self._pipeline = nlp, WordRules(self._spacy, nlp)
        meta = nlp.meta
        self.version = f"en_{meta['name']} {meta['version']}, spaCy {self._spacy.__version__}"
        # A model that is trained again keeps its name and version.
        self.checksum = _checksum(nlp.path)

    def parse(self, passages: list[Passage], namer: Namer | None = None) -> list[str]:
        """The CoNLL-U of each. With a `namer`, sentences get ids."""
        if not passages:
            return []
        nlp, rules = self._pipeline
        if len(nlp.vocab.strings) + len(rules) > _MOST_REMEMBERED:
            nlp = self._load()
            nlp, rules = self._pipeline = nlp, WordRules(self._spacy, nlp)
        documents = [self._document(nlp, passage) for passage in passages]
        parsed = rules.apply(
            [
                done
                for batch in _batches(documents)
                for done in nlp.pipe(batch, batch_size=len(batch))
            ]
        )
        names = namer and list(map(namer, passages))
        whole = any(passage.words for passage in passages)
        texts = [""] * len(passages)
        document = np.repeat(np.arange(len(parsed)), list(map(len, parsed)))
        sentences = to_conllu(np.concatenate(parsed), document, nlp.vocab.strings, names, whole)
        for sentence, at in zip(*sentences, strict=True):
            texts[at] += sentence
        return texts

    def _document(self, nlp: Any, passage: Passage) -> Any:
        if passage.words is None:
            return nlp.make_doc(passage.text)
        starts = [True, *[False] * (len(passage.words) - 1)]
        return self._spacy.tokens.Doc(nlp.vocab, words=passage.words, sent_starts=starts)

    def _load(self) -> Any:
        try:
            return self._spacy.load(self._model, exclude=_UNUSED)
        except (OSError, ValueError, ImportError, AttributeError) as error:
            if self._model.isidentifier() and not self._spacy.util.is_package(self._model):
                raise VerbclassesError(
                    f"spaCy's model {self._model} is not installed. Install it with: "
                    f"{shlex.quote(sys.executable)} -m spacy download {self._model}"
                ) from error
            reason = " ".join(str(error).split())
            raise VerbclassesError(f"cannot load the model {self._model}: {reason}") from error


def _checksum(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return digest([digest_file(str(path)) for path in files])


def _batches(documents: list[Any]) -> Iterator[list[Any]]:
    numbers = (words // _BATCH_WORDS for words in accumulate(map(len, documents)))
    for _, batch in groupby(zip(numbers, documents, strict=True), itemgetter(0)):
        yield [document for _, document in batch]


def load_parser(model: str) -> Parser:
    with _loading:
        return _parser(model)


_parser = cache(Parser)
