import lzma

import pytest

import verbclasses
from tests.frame_examples import DOCUMENTED, FURTHER
from tests.parses import TORN, conllu
from verbclasses.core import bundled


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A large plain file, an archive and a small file with one malformed sentence."""
    folder = tmp_path_factory.mktemp("corpus")
    ud, spacy = (conllu(*(example[at] for example in DOCUMENTED + FURTHER)) for at in (1, 2))
    (folder / "large.frames").write_bytes(lzma.decompress(bundled.FRAME_TOKENS.read_bytes()))
    (folder / "packed.conllu.xz").write_bytes(lzma.compress(spacy.encode()))
    (folder / "small file.conllu").write_text(ud + TORN)
    return folder


@pytest.fixture(scope="session")
def local_tables(corpus, tmp_path_factory):
    return verbclasses.count(corpus, tmp_path_factory.mktemp("local"))
