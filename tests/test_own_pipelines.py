import apache_beam as beam
import pytest
from apache_beam.testing.util import assert_that, equal_to

import verbclasses
from tests.parses import LEAVE, LEAVE_TOKEN, OPEN, OPEN_TOKEN, TORN
from verbclasses import VerbclassesError
from verbclasses.beam import AscendWordNet, CountFrames, MapFrames, ReadCorpus, ToRows, ToTokens


def test_they_give_the_rows_that_count_stores(lexicon_tables):
    with beam.Pipeline("FnApiRunner") as pipeline:
        files = [file.path for file in lexicon_tables.manifest.inputs]
        counts = pipeline | ReadCorpus(files) | CountFrames(shards=3)
        shards = dict.fromkeys(["verb-frames", "slot-nouns", "verb-features"], counts)
        for name, source in {**shards, "slot-classes": counts | AscendWordNet()}.items():
            expected = verbclasses.export(lexicon_tables, name).to_pylist()
            assert expected
            assert_that(source | ToRows(name), equal_to(expected), label=name)


def test_documents_from_elsewhere_are_read_like_files():
    tree = "(ROOT (S (NP (NN tea)) (VP (VBD was) (VP (VBN poured)))))"
    documents = [("a", OPEN), ("a", LEAVE + OPEN), ("empty", ""), ("b.mrg", tree)]
    with beam.Pipeline("FnApiRunner") as pipeline:
        tokens = pipeline | beam.Create(documents) | MapFrames(passives="keep") | ToTokens()
        opened = "open", "subj:obj", "active", OPEN_TOKEN
        poured = "pour", "subj", "passive", "pour subj*tea +passive"
        assert_that(
            tokens, equal_to([opened, opened, poured, ("leave", "subj", "active", LEAVE_TOKEN)])
        )


def test_text_is_parsed_and_nothing_is_saved(write, tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    with beam.Pipeline("FnApiRunner") as pipeline:
        files = pipeline | ReadCorpus(write("a.txt", "She opened the door."))
        texts = pipeline | beam.Create([("b.txt", "She opened the door.")]) | MapFrames()
        tokens = (files, texts) | beam.Flatten() | ToTokens() | beam.Map(lambda found: found.token)
        assert_that(tokens, equal_to([OPEN_TOKEN] * 2))
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_mistakes_are_refused(tmp_path):
    with pytest.raises(VerbclassesError, match="matches no files"):
        ReadCorpus(tmp_path / "none")
    with pytest.raises(VerbclassesError, match="one of verb-frames"):
        ToRows("norms")
    pipeline = beam.Pipeline("FnApiRunner")
    pipeline | beam.Create([("mine", OPEN + TORN)]) | MapFrames(strict=True)
    with pytest.raises(Exception, match="mine, line 8: 9 columns"):
        pipeline.run()
