"""The Penn format: from brackets, by way of heads and relations, to the token table."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.columns import coded, codes_of, compact
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.assemble import assemble
from verbclasses.transforms.readers.format import Batches, Format, Refusal
from verbclasses.transforms.readers.language import require_english
from verbclasses.transforms.readers.penn.brackets import COMMENT, Nodes, read_brackets
from verbclasses.transforms.readers.penn.categories import PHRASES, TOP_LABELS
from verbclasses.transforms.readers.penn.heads import Phrases
from verbclasses.transforms.readers.penn.relations import label_phrases
from verbclasses.transforms.readers.penn.scheme import PENN
from verbclasses.transforms.readers.tags import is_known_tag
from verbclasses.transforms.readers.token_table import TokenTable

_TOP = rf"\(\s{{0,99}}(?:{'|'.join(TOP_LABELS)})\s{{0,99}}\("
_TREE = re.compile(r"\s*(\(\s*)?\([A-Z][A-Z0-9=-]*\s*\([A-Z`'\",.:$-]")
_WORD = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)")
_PHRASE = re.compile(r"\(([^\s()=-]+)[^\s()]{0,99}\s*(?=\()")
_SAMPLE = 20_000  # characters
_FEWEST_KNOWN = 0.8
# The treebank's spellings of what would break its brackets.
_SPELLINGS = [("-LRB-", "("), ("-RRB-", ")"), ("\\/", "/"), ("\\*", "*")]


@dataclass(frozen=True)
class BareTrees(Format):
    boundary = re.compile(rb"\n(?=\()")
    cost = 8

    @property
    def name(self) -> str:
        return "penn"

    def read(self, data: bytes, reading: Reading) -> Batches:
        nodes, records = read_brackets(data, isinstance(self, WrappedTrees))
        yield _to_tokens(nodes), records


@dataclass(frozen=True)
class WrappedTrees(BareTrees):
    """Each has a top node, so they can be told apart however they are laid out."""

    boundary = re.compile(rf"[)\n](?=[^\S\n]{{0,99}}{_TOP})".encode())


def opens_with_tree(head: str) -> bool:
    return bool(_TREE.match(_sample(head)))


def _sample(head: str) -> str:
    return COMMENT.sub(b"", b"\n" + head.encode()).decode()[:_SAMPLE]


def examine_penn(head: str) -> Format:
    sample = _sample(head)
    words = [(tag, word) for tag, word in _WORD.findall(sample) if tag != "-NONE-"]
    if not words:
        raise Refusal("has no tagged words in brackets, such as (NN door)")
    require_english(found[2] for found in _WORD.finditer(head))
    tags = Counter(tag for tag, _ in words)
    phrases = Counter(label for label in _PHRASE.findall(sample) if label not in TOP_LABELS)
    if 2 * sum(tags[label] for label in PHRASES) > len(words):
        raise Refusal("has trees with no tags on their words")
    for found, unknown in [
        (tags, [tag for tag in tags if not is_known_tag(f"{tag}\t_\t_")]),
        (phrases, [label for label in phrases if label not in PHRASES]),
    ]:
        if sum(found[label] for label in unknown) > max((1 - _FEWEST_KNOWN) * found.total(), 1):
            examples = ", ".join(repr(label[:20]) for label in unknown[:5])
            raise Refusal(f"has an unknown label scheme, not the Penn Treebank's: {examples}")
    return WrappedTrees() if re.match(rf"[^(]*{_TOP}", sample) else BareTrees()


def _to_tokens(nodes: Nodes) -> TokenTable:
    phrases = Phrases(nodes)
    labels = label_phrases(phrases, nodes.tree)
    words = np.flatnonzero(nodes.is_word)
    row = np.cumsum(nodes.is_word.astype(np.intp))
    # A word has the relation of the largest phrase that it heads.
    largest = np.flatnonzero(phrases.head_child.take(nodes.parent) != phrases.node)
    phrase = np.zeros(len(row), np.intp)
    phrase[phrases.head_word.take(largest)] = largest
    phrase = phrase.take(words)
    head = row.take(phrases.head_word.take(nodes.parent.take(phrase)))

    texts = compact(nodes.text.take(words))
    fields = pc.split_pattern(texts.dictionary, " ", max_splits=1)
    forms = pc.list_element(fields, 1)
    for written, meant in _SPELLINGS:
        forms = pc.replace_substring(forms, written, meant)
    entries = pc.binary_join_element_wise(forms, "_", "_", pc.list_element(fields, 0), "_", "\t")
    return assemble(
        lambda: pa.table({"id": pa.nulls(len(nodes.offsets), "string"), "offset": nodes.offsets}),
        nodes.tree.take(words),
        coded(codes_of(texts), entries),
        head,
        labels.take(phrase),
        PENN,
    )
