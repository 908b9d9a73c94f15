"""What the parser is given of text, JSON Lines, the BNC and verticals. None of this needs spaCy."""

import gzip
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verbclasses import CorpusError
from verbclasses.core.files import open_local
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.pieces import Part, ended, examine, read_pieces, split
from verbclasses.transforms.readers.raw.bnc import Bnc
from verbclasses.transforms.readers.raw.json_lines import JsonLines
from verbclasses.transforms.readers.raw.text import LONGEST_PASSAGE, Text
from verbclasses.transforms.readers.raw.wanted import may_hold
from verbclasses.transforms.readers.records import Fault


def pieces_of(path, piece_bytes=1 << 16, **options):
    reading = Reading(**options)
    file = examine(Part(str(path), path.stat().st_size), reading, open_local)
    settings = piece_bytes * file.format.cost, reading, open_local
    parts = split(file, *settings)
    pieces = [piece for part in parts for piece in read_pieces(part, *settings)]
    return sorted(pieces, key=lambda piece: piece.offset), parts


def passages(path, piece_bytes=1 << 16, **options):
    """Each one's words or text, or the reason why it is set aside."""
    pieces, _ = pieces_of(path, piece_bytes, **options)
    found = [item for piece in pieces for item in piece.format.passages(ended(piece))]
    told = [item.reason if isinstance(item, Fault) else item.words or item.text for item in found]
    return list(filter(None, told))


CLEAN = 'She opened the café door. "It\'s well-known," he said.\n\nCHAPTER 2\n\nThey left!'
PASSAGES = ["She opened the café door.", '"It\'s well-known," he said.', "CHAPTER 2", "They left!"]


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace(" ", "  ").replace("\n\n", "\n \t\n\n\n"),
        lambda text: "\ufeff" + text.replace(" ", " \n   ").replace("\n", "\r\n"),
        lambda text: text.replace('"I', "“I").replace('"', "”").replace("'", "’"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("opened the", "o\xadpened\xa0\x1b[32mthe"),
        lambda text: text.replace("opened", "open-\ned").replace("well-", "well-\n"),
    ],
)
def test_text_as_people_save_it(write, change):
    for piece_bytes in 5, 1000:
        assert passages(write("a.TXT", change(CLEAN)), piece_bytes) == PASSAGES


def test_doubtful_ends_are_left_to_the_parser(write):
    text = 'Mr. Lee and Mrs. Fox, e.g. Ann etc. Then "Stop!" Bob cried . . . Alas! it fell.'
    assert passages(write("a.txt", text)) == [text]


def test_lines_are_joined_unless_the_format_says_otherwise(write):
    path = write("a.txt", "we sat down\nthey left")
    assert passages(path) == ["we sat down they left"]
    assert passages(path, format="lines") == ["we sat down", "they left"]


@given(
    st.lists(
        st.sampled_from([*CLEAN.split(), "Mr.", "go.", "\n", "\n\n", "so .", "?"]), max_size=30
    ),
    st.integers(1, 40),
    st.sampled_from([("a.txt", bytes), ("a.txt.gz", gzip.compress)]),
)
def test_pieces_of_any_size_give_the_same_passages(tmp_path_factory, words, piece_bytes, storage):
    path = tmp_path_factory.mktemp("pieces") / storage[0]
    path.write_bytes(storage[1](" ".join(["The", *words]).encode()))
    whole = passages(path)
    assert passages(path, piece_bytes) == whole
    assert " ".join(whole).split() == " ".join(["The", *words]).split()


@pytest.mark.parametrize("sentence", ["She opened the door. ", "she opened the door "])
@pytest.mark.parametrize(("name", "store"), [("a.txt", bytes), ("a.txt.gz", gzip.compress)])
def test_one_long_line_is_read_in_small_pieces(write, sentence, name, store):
    path = write(name, store(sentence.encode() * 50_000))
    assert max(len(piece.data) for piece in pieces_of(path)[0]) < 140_000
    found = passages(path)
    assert max(map(len, found)) <= LONGEST_PASSAGE
    assert " ".join(found) + " " == sentence * 50_000


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_a_large_file_is_shared_among_workers(write, name):
    text = " ".join(f"She opened {number} doors." for number in range(3000)).encode()
    _, parts = pieces_of(write(name, gzip.compress(text) if "gz" in name else text), 4000)
    assert len(parts) > 3


@pytest.mark.parametrize(
    ("field", "options"), [("text", {}), ("Content", {}), ("post", {"text_field": "POST"})]
)
def test_json_lines(write, field, options):
    records = [{"id": "a", field: CLEAN}, {"id": "b", field: None}, {field: "Hi \ud83d"}, {}]
    lines = ["\ufeff" + json.dumps(records[0]), "", *map(json.dumps, records[1:]), "{oops"]
    for name in "a.jsonl", "a":
        assert passages(write(name, "\r\n".join([*lines, "[" * 100_000])), 30, **options) == [
            *PASSAGES,
            "Hi",
            f"no text in the field {field!r}",
            *["not one JSON object"] * 2,
        ]


def test_a_json_line_longer_than_many_pieces(write):
    text = "She opened the door. " * 20_000
    path = write("a.jsonl", f'{{"id": 1, "text": "{text}"}}\n{{"text": "He left."}}\n')
    assert passages(path, 20_000) == ["She opened the door."] * 20_000 + ["He left."]


BNC = """<?xml version="1.0"?>{doctype}
<bncDoc xml:id="X00"><teiHeader><title>A <s n="0"><w>header</w></s></title></teiHeader>
<wtext type="FICTION"><p><!-- <s><w>no</w></s> -->
<s n="1"><w c5="PNP" hw="she" pos="PRON">She </w><w c5="VDD" hw="do" pos="VERB">did</w><w
 c5="XX0" hw="not" pos="ADV">n’t </w><hi rend="it"><w c5="VVI" hw="run" pos="VERB">run </w></hi>
<mw c5="PRP"><w c5="AVP" hw="out" pos="ADV">out </w><w c5="PRF" hw="of" pos="PREP">of </w></mw>
<gap desc="name"/><w c5="NN1" hw="r&amp;d" pos="SUBST">R&amp;D</w><c c5="PUN">.</c></s><s n="2"/>
<s n="3"><w c5="PNP" hw="he" pos="PRON">{word} </w><w c5="VVD" hw="leave" pos="VERB">left</w></s>
</p></wtext></bncDoc>"""
FIRST = ["She", "did", "n't", "run", "out", "of", "R&D", "."]


def test_the_bnc(write):
    for name in "X00.XML", "X00":
        path = write(name, BNC.format(doctype="", word="He"))
        assert passages(path) == [FIRST, ["He", "left"]]
    assert passages(write("a.xml", BNC.format(doctype="", word="He")[:-30])) == [
        FIRST,
        "bad XML: no element found",
    ]


def test_entities_are_never_resolved(write):
    secret = write("secret.txt", "secret")
    for declaration in f'SYSTEM "{secret.as_uri()}"', '"He"':
        doctype = f'<!DOCTYPE bncDoc SYSTEM "{secret.as_uri()}" [<!ENTITY e {declaration}>]>'
        path = write("a.xml", BNC.format(doctype=doctype, word="&e;"))
        assert passages(path) == [FIRST, "bad XML: undefined entity"]


def test_verticals_with_no_heads(write):
    text = (
        "<doc>\n<s>\nNew York\tNP\n<g/>\n#\tSYM\n&lt;\tSYM\n</s>\n<s n='2'>\nGo\tVV\n</s>\n</doc>"
    )
    expected = [["New York", "#", "<"], ["Go"]]
    assert passages(write("a.vrt", text), 8, columns=["form", "xpos"]) == expected
    words_alone = "\n".join(line.partition("\t")[0] for line in text.split("\n"))
    assert passages(write("a.vert", words_alone)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "He sat.\nThe café shut.".encode("cp1252"), "at line 2: undecodable.*--encoding"),
        ("a.txt", "Der Hund ist nicht in dem Haus, und die Katze auch.", "looks like German"),
        ("a.txt", "Le chat est sur la table et il ne mange pas.", "looks like French"),
        ("a.jsonl", '{"text": "Собака не дома."}', "not in the Latin alphabet"),
        ("a.txt", " ".join(f"talo{a}ss{b}" for a in "aeiouyäö" for b in "aeiouyäö"), "few of its"),
        ("a.txt", "She/PRP opened/VBD the/DT door/NN ./.", "is tagged text"),
        ("a.jsonl", '{"id": "1", "post": "Hi"}', "--text-field.* 'id', 'post'"),
        ("a.html", "<html><p>She left.</p></html>", "is markup"),
        ("a.json", '[\n {"text": "Hi"}\n]', "is one JSON document"),
        ("a.docx", b"PK\x03\x04\x00\x00", "is not text"),
        ("a.txt", "He left. " + "x" * (20 << 20), "a record of over 8 MB"),
    ],
    ids=range(11),
)
def test_refusals(write, name, content, message):
    with pytest.raises(CorpusError, match=f"{name} .*{message}"):
        passages(write(name, content))


def test_a_stray_byte_costs_one_sentence(write):
    path = write("a.txt", "The café shut. Zoë left. Then ".encode() + b"\xff we all sat. He left.")
    undecodable = "undecodable bytes; name the file's encoding with --encoding"
    assert passages(path) == ["The café shut.", "Zoë left.", undecodable, "He left."]


@pytest.mark.parametrize("format", [Text(), JsonLines(), Bnc()], ids=["text", "jsonl", "bnc"])
@given(
    st.lists(
        st.binary(max_size=3)
        | st.sampled_from(
            [b'{"text": "', b'"}\n', b"<s>", b"</s>", b"<w>", b"</w>", b"<!--", b"go. ", b"-\n"]
        )
    ).map(b"".join)
)
def test_any_bytes_give_clean_passages_or_faults(format, data):
    for item in format.passages(data + b"\n"):
        assert 0 <= item.offset <= len(data) + 1
        if not isinstance(item, Fault):
            assert item.text == " ".join(item.text.split())


@pytest.mark.parametrize(
    ("verb", "holding", "lacking"),
    [
        ("go", "went gone GOING goes gonna goin'", "good ago"),
        ("carry", "carried carries carrying", "car"),
        ("stop", "stopped stops", "top"),
        ("make", "made making makin'", "mad"),
        ("die", "dying died", "diet"),
        ("do", "don't didn't does", "dog"),
        ("have", "I've she'd hasn't", "hat"),
        ("pick_up", "picked", "up"),
        ("tweet", "tweeted", "sweet"),
    ],
)
def test_which_passages_may_hold_a_verb(verb, holding, lacking):
    words = holding.split() + lacking.split()
    assert [word for word in words if may_hold((verb,))(f"We {word}.")] == holding.split()
