"""Text through spaCy: in the pipeline, and saved by `parse`."""

import gzip
import json
import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import verbclasses
from tests.folders import counts
from tests.parses import LEAVE, LEAVE_TOKEN, OPEN_TOKEN, frames, read_file
from tests.test_passages import BNC
from verbclasses import VerbclassesError
from verbclasses.transforms.readers.raw import parser

pytestmark = pytest.mark.usefixtures("model")

STORY = "She opened\nthe  door. The birds were singing.\n\nHe ate a hot dog. They sang a song.\n\n"
TOKENS = [OPEN_TOKEN, "sing subj*bird", "eat subj*he obj*hot_dog", "sing subj*they obj*song"]


def checksums(tables):
    return [(file.name, file.crc32) for file in tables.manifest.files]


def test_a_folder_of_every_kind_of_text(write, tmp_path):
    write("a.txt", STORY)
    write("b.jsonl.gz", gzip.compress(json.dumps({"id": "1", "text": STORY}).encode()))
    write("c.xml", BNC.format(doctype="", word="He").replace("R&amp;D", "milk"))
    write("d.vrt", "<s>\nShe\tPP\nopened\tVVD\nthe\tDT\ndoor\tNN\n</s>\n")
    write("e.conllu", LEAVE)
    from_bnc = ["run subj*she pp*out_of*milk", LEAVE_TOKEN]
    assert frames(tmp_path, columns="form,xpos") == [
        *TOKENS * 2,
        *from_bnc,
        OPEN_TOKEN,
        LEAVE_TOKEN,
    ]


def test_the_parses_are_those_of_the_whole_pipeline(model, write, tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "_MOST_REMEMBERED", 0)
    texts = [
        "Let's see, I'm gonna say she's been told that that book is hers.",
        "They saw her saw the logs, and we can't have had to do more.",
        "Her dogs were singing better than he'd thought.",
    ]
    verbclasses.parse(write("a.txt", "\n\n".join(texts * 2)), tmp_path / "a.conllu")
    rows = [line.split("\t") for line in (tmp_path / "a.conllu").read_text().splitlines()]
    assert [(*row[1:6], row[7]) for row in rows if len(row) == 10] == [
        (word.text, word.lemma_, word.pos_, word.tag_, str(word.morph) or "_", word.dep_)
        for document in spacy.load(model).pipe(texts * 2)
        for word in document
    ]


def test_given_sentences_and_words_are_kept(write, tmp_path):
    words = ["She", "left", ".", "He", "didn't", "visit", "New York", "."]
    verbclasses.parse(write("a.vrt", "\n".join(["<s>", *words, "</s>"])), tmp_path / "a.conllu")
    lines = (tmp_path / "a.conllu").read_text().splitlines()
    assert [line.split("\t")[:2] for line in lines[4:-1]] == [
        [str(number), word] for number, word in enumerate(words, 1)
    ]


def test_parsing_first_gives_the_same_tables(cli, write, tmp_path):
    corpus = write("corpus/my story [1].txt", STORY * 30).parent
    write("corpus/sub/b.txt", "He left.")
    direct = verbclasses.count(corpus, tmp_path / "direct")
    assert direct.manifest.versions["parser"].startswith("en_core_web_sm 3.")
    assert (direct.manifest.totals.sentences, direct.manifest.partial) == (121, False)

    cli("count", corpus, "--output", tmp_path / "split", "--workers=2", "--block-bytes=50000")
    assert checksums(verbclasses.open_tables(tmp_path / "split")) == checksums(direct)

    printed = cli("parse", corpus, "--workers=2").stdout
    assert printed.split("\n", 2)[2].startswith(
        "# sent_id = my_story_[1].txt:0\n# text = She opened the door.\n1\tShe"
    )
    verbclasses.parse(corpus, tmp_path / "all.conllu.gz")
    assert gzip.decompress((tmp_path / "all.conllu.gz").read_bytes()).decode() == printed

    # Beside their parses, the texts are not counted a second time.
    verbclasses.parse(corpus / "my story [1].txt", corpus)
    [new] = verbclasses.parse(corpus, corpus)
    assert (new.path, (corpus / "sub/b.conllu").exists()) == (str(corpus / "sub/b.txt"), True)
    assert sorted(path.name for path in corpus.iterdir())[:2] == [
        "my story [1].conllu",
        "my story [1].txt",
    ]
    saved = verbclasses.count(corpus, tmp_path / "saved", strict=True)
    assert counts(saved) == counts(direct)
    quoted = [verbclasses.export(tables, "examples")["text"] for tables in (saved, direct)]
    assert quoted[0] == quoted[1]
    assert ("parser" in saved.manifest.versions, len(saved.manifest.ignored)) == (False, 2)


@settings(max_examples=15)
@given(st.lists(st.text() | st.sampled_from(["\n", "\t", " ", "#", "_", "He left."])).map("".join))
def test_whatever_is_parsed_reads_back(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "a.jsonl").write_text(json.dumps({"text": STORY * 3 + text}))
    [read] = verbclasses.parse(folder / "a.jsonl", folder / "a.conllu")
    tokens, report = read_file(folder / "a.conllu")
    assert (report.skipped, report.input.records) == ([], read.records)
    assert tokens == frames(folder / "a.jsonl")


def test_parse_only(cli, write, tmp_path):
    story, verbs = write("a.txt", STORY), write("verbs.csv", "Verb\nSing\n")
    notes = cli("count", story, "--output", tmp_path / "out", "--parse-only", verbs).stderr
    assert "passed over at least 2 sentences, 50% of all" in notes
    assert "The tables are partial" in notes
    tables = verbclasses.open_tables(tmp_path / "out")
    assert (tables.manifest.partial, tables.manifest.settings.parse_only) == (True, ["sing"])
    assert frames(story, parse_only=["sing"]) == TOKENS[1::2]

    verbclasses.parse(story, tmp_path / "a.conllu", parse_only=verbs)
    later = verbclasses.count(tmp_path / "a.conllu", tmp_path / "later")
    assert (later.manifest.partial, counts(later)) == (True, counts(tables))


def test_parse_only_loses_no_token_of_its_verbs(shared):
    path = shared / "samples/text/ewt-text.jsonl"
    everything = frames(path)
    verbs = sorted({token.split()[0] for token in everything})
    for chosen in verbs[0::3], verbs[1::3], verbs[2::3]:
        found = frames(path, parse_only=chosen)
        assert len(found) < len(everything)
        assert [t for t in found if t.split()[0] in chosen] == [
            t for t in everything if t.split()[0] in chosen
        ]


def test_a_model_in_a_folder(model, write, tmp_path, monkeypatch):
    spacy.load(model, exclude=["ner"]).to_disk(tmp_path / "my model")
    spacy.blank("en").to_disk(tmp_path / "blank")
    monkeypatch.chdir(tmp_path)
    assert frames(write("a.txt", STORY), model="my model") == TOKENS
    for name, message in [
        ("blank", "not a spaCy pipeline that parses English"),
        ("en_core_web_xl", "Install it with: .* -m spacy download en_core_web_xl"),
        ("./absent", "cannot load the model ./absent"),
    ]:
        with pytest.raises(VerbclassesError, match=message):
            verbclasses.count("a.txt", "out", model=name)
    assert not (tmp_path / "out").exists()


def test_a_missing_extra_is_reported_before_the_job(write, tmp_path):
    script = "import sys, verbclasses.cli.commands as c; sys.modules['spacy'] = None; c.main()"
    command = [sys.executable, "-c", script, "count", "--output", tmp_path / "out"]
    failed = subprocess.run([*command, write("a.txt", STORY)], capture_output=True, text=True)
    assert failed.stderr.endswith("-m pip install 'verbclasses[parse]'\n")
    assert not (tmp_path / "out").exists()
    subprocess.run([*command, write("b.txt", LEAVE)], check=True)


def test_a_failed_parse_leaves_everything_as_it_was(write, tmp_path):
    old = write("a.conllu", "old")
    for inputs, output, message in [
        (write("a.jsonl", '{"text": "Hi"}\n{'), tmp_path / "new", "line 2: not one JSON object"),
        (write("a.txt", STORY), tmp_path / "a.txt", "is an input"),
        (tmp_path / "a.txt", tmp_path, "a.conllu was not written by verbclasses"),
        (write("b.conllu", LEAVE), old, "parsed already"),
    ]:
        with pytest.raises(VerbclassesError, match=message):
            verbclasses.parse(inputs, output, strict=True)
    assert old.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 4
