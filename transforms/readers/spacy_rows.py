"""spaCy's documents, as its arrays of attributes, written as CoNLL-U that always reads back."""

import re
import shlex
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints
from verbclasses.core.columns import codes_of, join_runs
from verbclasses.core.errors import VerbclassesError
from verbclasses.transforms.readers.rows.dependencies import places

ATTRIBUTES = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "HEAD", "DEP", "SPACY"]
_HEAD, _LABEL, _SPACE = map(ATTRIBUTES.index, ["HEAD", "DEP", "SPACY"])
_WHITE_SPACE = re.compile(r"\s+")


def import_spacy(purpose: str) -> ModuleType:
    try:
        return import_module("spacy")
    except ImportError as error:
        raise VerbclassesError(
            f"{purpose} needs spaCy, the parse extra. Install it with: "
            f"{shlex.quote(sys.executable)} -m pip install 'verbclasses[parse]'"
        ) from error


def to_conllu(
    words: np.ndarray, document: Ints, strings: Any, names: Sequence[str] | None, whole: bool
) -> tuple[list[str], list[int]]:
    """Each sentence with its blank line, and its document. If `whole`, a document is one sentence.

    There is at least one word, and each has its `document`. Given their `names`, each sentence has
    its id and its text as comments.
    """
    step = words[:, _HEAD].astype(np.int64).clip(-len(words), len(words))
    starts = np.diff(document, prepend=-1) > 0
    if not whole:
        starts |= _is_uncrossed(step)
    sentence = np.cumsum(starts) - 1
    place, length = places(sentence)
    head = np.where(step == 0, 0, place + step)

    def text(column: int, missing: str = "_") -> pa.StringArray:
        keys = pa.array(words[:, column]).dictionary_encode()
        # A token of white space would tear its row.
        written = map(strings.__getitem__, keys.dictionary.to_numpy().tolist())
        found = [w if w.isalnum() else _WHITE_SPACE.sub(" ", w) or missing for w in written]
        return pa.array(found, pa.string()).take(codes_of(keys))

    entry = [text(column) for column in range(_HEAD)]
    spaced = (words[:, _SPACE] != 0) | (place == length)
    rows = pc.binary_join_element_wise(
        pa.array(place).cast(pa.string()),
        *entry,
        pa.array(np.where((step != 0) & (head <= 0), -1, head)).cast(pa.string()),
        text(_LABEL, "dep"),
        pc.if_else(spaced, "_\t_\n", "_\tSpaceAfter=No\n"),
        "\t",
    )
    owners = document[starts]
    sentences = join_runs(sentence, len(owners), rows, "").to_pylist()
    if names:
        pieces = pc.binary_join_element_wise(entry[0], pc.if_else(spaced, " ", ""), "")
        texts = join_runs(sentence, len(owners), pieces, "").to_pylist()
        numbers, _ = places(owners)
        for at, (owner, number) in enumerate(zip(owners, numbers, strict=True)):
            id = names[owner] if number == 1 else f"{names[owner]}.{number}"
            sentences[at] = f"# sent_id = {id}\n# text = {texts[at][:-1]}\n{sentences[at]}"
    return [f"{sentence}\n" for sentence in sentences], owners.tolist()


def _is_uncrossed(step: Ints) -> np.ndarray:
    """For each word, whether no arc passes from a word before it to itself or a later one."""
    word = np.arange(len(step))
    head = (word + step).clip(0, len(step) - 1)
    opened = np.bincount(np.minimum(word, head) + 1, minlength=len(step) + 1)
    closed = np.bincount(np.maximum(word, head) + 1, minlength=len(step) + 1)
    return np.cumsum(opened - closed)[:-1] == 0
