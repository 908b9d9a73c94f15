"""Rebuilds the files of `verbclasses/core/data/` that are derived from other people's data.

    python tools/build_data.py wordnet NLTK_DATA/corpora/wordnet
    python tools/build_data.py words NLTK_DATA/corpora/wordnet
    python tools/build_data.py verbnet NLTK_DATA/corpora/verbnet3
    python tools/build_data.py transitive-verbs CORPUS
    python tools/build_data.py selected-prepositions CORPUS
    python tools/build_data.py sample CORPUS

The frame rules use the transitive verbs, so rebuild the sample last.
"""

import lzma
import random
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import click
import numpy as np
import pyarrow as pa

import verbclasses
from verbclasses.core import bundled
from verbclasses.core.files import open_local
from verbclasses.core.reading import Reading
from verbclasses.core.wordnet import read_wordnet
from verbclasses.pipeline.inputs import find_corpus
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.readers.pieces import BLOCK_BYTES, read_pieces
from verbclasses.transforms.readers.token_table import Relation
from verbclasses.transforms.words.word_lists import WORD_CLASSES

SAMPLE_SHARE = 0.14
FEWEST_USES = 10
TRANSITIVE_SHARE = 2 / 3
FEWEST_PAIRS = 5
SELECTED_SHARE = 0.03  # of the verb's tokens
SELECTED_LIFT = 1.5  # over the preposition's share of all tokens
SELECTABLE = """
    across after along among around as at behind between down for in like on out over past round
    through under up upon with
""".split()  # noqa: SIM905
SENSE_KEY_CLASSES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


@click.group(help=__doc__)
def build() -> None:
    pass


@build.command()
@click.argument("folder")
def wordnet(folder: str) -> None:
    """The noun hierarchy, without glosses."""
    bundled.WORDNET.write_bytes(read_wordnet(folder).to_bytes())


@build.command()
@click.argument("folder", type=Path)
def words(folder: Path) -> None:
    """What lemmatising needs: each word, how often it was sense-tagged, and its irregular forms."""

    def rows(name: str) -> list[list[str]]:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
        return [line.split() for line in lines if not line.startswith(" ")]

    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in rows("cntlist.rev"):
        word, _, sense = key.partition("%")
        uses[SENSE_KEY_CLASSES[sense[0]], word] += int(count)
    batches = []
    for kind in WORD_CLASSES:
        irregular = defaultdict(list)
        for form, *lemmas in rows(f"{kind}.exc"):
            for lemma in lemmas if "'" not in form else ():
                irregular[lemma].append(form)
        entries = [
            {"word": word, "uses": uses[kind, word], "irregular": irregular[word]}
            for word, *_ in rows(f"index.{kind}")
            if kind == "noun" or "_" not in word
        ]
        batches.append(pa.RecordBatch.from_pylist(entries))
    options = pa.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 19))
    with pa.ipc.new_file(bundled.WORD_LISTS, batches[0].schema, options=options) as writer:
        for batch in batches:
            writer.write_batch(batch)


@build.command()
@click.argument("folder", type=Path)
def verbnet(folder: Path) -> None:
    """Each verb's top-level classes."""
    classes = [ElementTree.parse(path).getroot() for path in folder.glob("*.xml")]
    rows = {
        f"{member.attrib['name'].lower()}\t{root.attrib['ID']}\n"
        for root in classes
        for member in root.iter("MEMBER")
    }
    bundled.VERBNET.write_text("verb\tclass\n" + "".join(sorted(rows)), encoding="utf-8")


@build.command()
@click.argument("corpus")
def transitive_verbs(corpus: str) -> None:
    """The verbs whose active uses mostly have an object of their own."""
    uses: Counter[str] = Counter()
    transitive: Counter[str] = Counter()
    for file in find_corpus([corpus], Reading()).files:
        for piece in read_pieces(file, BLOCK_BYTES, Reading(), open_local):
            [(tokens, _)] = piece.format.read(piece.data + b"\n", Reading())
            clauses = Clauses(tokens)
            verbs = clauses.verbs[~clauses.passive[clauses.verbs]]
            # These may have a gap for their object, or share another verb's.
            verbs = verbs[~tokens.has_relation(verbs, Relation.RELATIVE_CLAUSE)]
            verbs = verbs[tokens.child(Relation.CONJUNCT)[verbs] != verbs + 2]
            lemmas = np.asarray(tokens.words.take(tokens.lemma[verbs]))
            uses.update(lemmas)
            transitive.update(lemmas[clauses.own_object[verbs] > 0])
    chosen = [
        verb
        for verb, n in sorted(uses.items())
        if verb.isalpha() and n >= FEWEST_USES and transitive[verb] >= TRANSITIVE_SHARE * n
    ]
    bundled.TRANSITIVE_VERBS.write_text("\n".join(chosen) + "\n", encoding="utf-8")


@build.command()
@click.argument("corpus")
def selected_prepositions(corpus: str) -> None:
    """The verbs and prepositions that go together far more often than chance would have it."""
    uses: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for token in verbclasses.frames(corpus):
        verb, *slots = token.split()
        uses[verb] += 1
        pairs.update({(verb, slot.split("*")[1]) for slot in slots if slot.startswith("pp*")})
    overall: Counter[str] = Counter()
    for (_, preposition), n in pairs.items():
        overall[preposition] += n
    tokens = uses.total()
    chosen = [
        f"{verb} {preposition}\n"
        for (verb, preposition), n in sorted(pairs.items())
        if verb.isalpha()
        and preposition in SELECTABLE
        and n >= max(FEWEST_PAIRS, SELECTED_SHARE * uses[verb])
        and n / uses[verb] >= SELECTED_LIFT * overall[preposition] / tokens
    ]
    bundled.SELECTED_PREPOSITIONS.write_text("".join(chosen), encoding="utf-8")


@build.command()
@click.argument("corpus")
def sample(corpus: str) -> None:
    """A uniform sample of frame tokens. Sorting it leaves no running text, and packs it better."""
    draw = random.Random(0).random
    tokens = sorted(t for t in verbclasses.frames(corpus, all_marks=True) if draw() < SAMPLE_SHARE)
    text = "".join(f"{token}\n" for token in tokens)
    bundled.FRAME_TOKENS.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


if __name__ == "__main__":
    build()
