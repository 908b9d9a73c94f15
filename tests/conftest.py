import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import verbclasses
from tests import lexicon_corpus, planted, toy
from verbclasses.core.reading import DEFAULT_MODEL

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


@pytest.fixture
def write(tmp_path):
    """Writes a file below the test's own folder, and gives its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def cli():
    """Runs the command line in a process of its own."""

    def run(*arguments, check=True):
        command = [sys.executable, "-m", "verbclasses", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
        assert "Traceback" not in result.stderr
        assert (result.returncode == 0) == check, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def toy_tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    (folder / "toy.frames").write_text(toy.FRAME_TOKENS)
    (folder / "cut.tsv").write_text(toy.CUT)
    wordnet = toy.write_wordnet(folder / "wordnet")
    return verbclasses.count(
        folder / "toy.frames", folder / "out", wordnet=wordnet, cut=folder / "cut.tsv"
    )


@pytest.fixture(scope="session")
def planted_tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    (folder / "planted.frames").write_text(planted.frame_tokens())
    return verbclasses.count(folder / "planted.frames", folder / "out")


@pytest.fixture(scope="session")
def lexicon_tables(tmp_path_factory):
    corpus = tmp_path_factory.mktemp("lexicon")
    (corpus / "plain.conllu").write_text(lexicon_corpus.text(), "utf-8")
    (corpus / "<i>x.conllu").write_text(lexicon_corpus.hostile_text(), "utf-8")
    return verbclasses.count(corpus, tmp_path_factory.mktemp("lexicon-tables"))


@pytest.fixture(scope="session")
def sample_tables(tmp_path_factory):
    return verbclasses.count(None, tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def model():
    """CI has the model, so there its absence is a failure."""
    if not importlib.util.find_spec(DEFAULT_MODEL) and not os.environ.get("CI"):
        pytest.skip(f"needs spaCy's model: python -m spacy download {DEFAULT_MODEL}")
    return DEFAULT_MODEL


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("the reference data in ../shared is not here")
    return folder
