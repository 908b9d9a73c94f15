"""CoNLL-X, CoNLL-U Plus, CoreNLP's output, verticals with a parse, and DocBins."""

import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import verbclasses
from tests.frame_examples import DOCUMENTED
from tests.parses import LEAVE, LEAVE_TOKEN, OPEN, OPEN_TOKEN, conllu, frames, read_file, tokens_of
from verbclasses import CorpusError, VerbclassesError
from verbclasses.transforms.readers import docbin

UD = conllu(*(parse for _, parse, _ in DOCUMENTED))
SPACY = conllu(*(parse for _, _, parse in DOCUMENTED))
EXPECTED = [token for tokens, _, _ in DOCUMENTED for token in tokens.split(" | ") if token]
NAMES = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel"]
VERTICAL = "form,xpos,lemma,id,head,deprel"


def sentences(text):
    return [[line.split("\t") for line in part.split("\n")] for part in text.strip().split("\n\n")]


def rearranged(text, columns, opening="", closing=""):
    def row(cells):
        named = dict(zip(NAMES, cells, strict=False))
        return "\t".join(named.get(name, "O") for name in columns.split(",")) + "\n"

    return "".join(f"{opening}{''.join(map(row, rows))}{closing}\n" for rows in sentences(text))


def vertical(text, columns=VERTICAL):
    rows = rearranged(text, columns, '<s id="1">\n<name>\n', "<g/>\n</name>\n</s>")
    return f'<?xml version="1.0"?>\n<doc id="a">\n{rows}</doc>\n'


@pytest.mark.parametrize("block_bytes", [100, 1 << 20])
@pytest.mark.parametrize(("parses", "scheme"), [(UD, "ud"), (SPACY, "spacy")], ids=["ud", "spacy"])
def test_every_layout_gives_the_same_tokens(write, parses, scheme, block_bytes):
    plus = "# global.columns = DEPREL HEAD FORM PARSEME:MWE XPOS ID\n"
    files = [
        ("conllu", "a.conll", rearranged(parses, "id,form,lemma,xpos,xpos,feats,head,deprel,_,_")),
        ("corenlp", "a.txt.conll", rearranged(parses, "id,form,lemma,xpos,ner,head,deprel")),
        ("conllup", "a.conllup", plus + rearranged(parses, "deprel,head,form,_,xpos,id")),
        ("vertical", "a.vrt", vertical(parses)),
        ("vertical", "a.xml", vertical(parses)),
        ("vertical", "a.tsv", rearranged(parses, VERTICAL)),
    ]
    for format, name, text in files:
        options = {"columns": VERTICAL.split(",")} if format == "vertical" else {}
        tokens, report = read_file(write(name, text), block_bytes, **options)
        assert tokens == EXPECTED
        assert (report.input.format, report.input.records) == (f"{format}-{scheme}", 29)


@pytest.mark.parametrize(
    ("expected", "parse"),
    [
        (
            "break subj*boy obj*window +passive",
            "Bank/NN/2/nn windows/NNS/4/nsubjpass were/VBD/4/auxpass broken/VBN/0/root by/IN/4/prep"
            " boys/NNS/5/pobj",
        ),
        (
            "expect subj*she obj*he to*leave | leave subj*he adv*today",
            "She/PRP/2/nsubj expected/VBD/0/root him/PRP/5/nsubj to/TO/5/aux leave/VB/2/xcomp"
            " today/NN/5/tmod",
        ),
        (
            "bite subj*dog obj*i | run subj*dog pp*because_of*it",
            "Dogs/NNS/5/nsubj that/WDT/3/nsubj bit/VBD/1/rcmod me/PRP/3/dobj ran/VBD/0/root"
            " because/IN/7/mwe of/IN/5/prep it/PRP/7/pobj",
        ),
        (
            "say subj*he sent*be | give subj*i obj*she obj*it",
            "He/PRP/2/nsubj said/VBD/0/root it/PRP/5/nsubj was/VBD/5/cop red/JJ/2/ccomp"
            " I/PRP/7/nsubj gave/VBD/0/root her/PRP/7/iobj it/PRP/7/dobj to/TO/9/prep",
        ),
    ],
)
def test_stanford_dependencies(write, expected, parse):
    text = rearranged(conllu(parse), "id,form,lemma,xpos,xpos,feats,head,deprel,_,_")
    no_lemmas = "\n".join("\t".join([*row[:2], "_", *row[3:]]) for row in sentences(text)[0])
    tokens, report = read_file(write("a.conllx", no_lemmas))
    assert (" | ".join(tokens), report.input.format) == (expected, "conllu-stanford")


def test_a_vertical_as_corpus_managers_write_it(write):
    rows = [
        "<s>",
        "Her\tPP$\tshe-d\ttok1\ttok2\tnmod:poss\textra",
        "#\tNN\t#-n\ttok2\ttok3\tnsubj\textra",
        "broke\tVVD\tbreak-v\ttok3\t-\troot\textra",
        "<\tSYM\t<-x\ttok4\ttok3\tobj\textra",
        "at\tIN\tat-i\ttok5\ttok6\tcase\textra",
        "AT&amp;T\tNP\tAT&amp;T-n\ttok6\ttok3\tobl\textra",
        "</s>",
    ]
    path = write("a.vert", "\r\n".join(rows))
    expected = ["break subj*# obj*< pp*at*pn*at&t"]
    assert frames(path, columns="Word, tag, lempos, id, head, deprel", strict=True) == expected


def test_a_vertical_needs_no_ids_or_lemmas(write):
    path = write("a.vrt", vertical(OPEN + LEAVE, "form,xpos,head,deprel").replace("\n", "  \n"))
    assert frames(path, columns=["form", "xpos", "head", "deprel"]) == [OPEN_TOKEN, LEAVE_TOKEN]


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("the\tDT", "the DT", "5 columns, expected 6"),
        ("3\t4\tdet", "x\t4\tdet", "ID 'x' is not a number"),
        ("4\tdet", "9\tdet", "HEAD '9' is not a word of the sentence"),
    ],
)
def test_a_malformed_row_of_a_vertical(write, good, bad, reason):
    path = write("a.vrt", vertical(LEAVE * 9 + OPEN + LEAVE).replace(good, bad))
    tokens, report = read_file(path, columns=VERTICAL.split(","))
    assert tokens == [LEAVE_TOKEN] * 10
    assert [(entry.line, entry.reason) for entry in report.skipped] == [(2 + 9 * 7 + 5, reason)]


def relabelled(**labels):
    text = vertical(OPEN)
    for old, new in labels.items():
        text = text.replace(f"\t{old}", f"\t{new}")
    return text


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (vertical(OPEN), None, r"a vertical with 6 columns; name them with --columns.*She \| PRP"),
        (vertical(OPEN), VERTICAL + ",_", "6 columns, expected 7"),
        (vertical(OPEN), "form,lema", "not 'lema'"),
        (vertical(OPEN), "form,form", "names form twice"),
        (vertical(OPEN), "lemma", "which column is the form"),
        (relabelled(nsubj="SBJ", det="NMOD"), VERTICAL, "PukWaC, which cannot be mapped.*no head"),
        (relabelled(nsubj="subj", obj="comp:obj"), VERTICAL, "Surface UD"),
        (relabelled(obj="prep_in"), VERTICAL, "collapsed Stanford"),
        (relabelled(PRP="PNP", DT="AT0", NN="NN1"), VERTICAL, "neither universal nor Penn's.*PNP"),
        ("She\tPRP\nleft\tVBD\n.\t.\nHe\tPRP\n", "form,xpos", "no <s> tags or blank lines"),
        ("# global.columns = ID FORM\n1\tShe\n", None, "no HEAD or DEPREL among"),
    ],
    ids=range(11),
)
def test_refusals(write, content, columns, message):
    with pytest.raises(VerbclassesError, match=message):
        frames(write("a.vrt", content), columns=columns)


@given(st.lists(st.tuples(st.integers(0, 120), st.integers(0, 9), st.binary(max_size=4))))
def test_damage_stays_within_its_sentence(tmp_path_factory, edits):
    damaged = rearranged(OPEN, VERTICAL).encode()
    for at, length, replacement in edits:
        damaged = damaged[:at] + replacement + damaged[at + length :]
    path = tmp_path_factory.mktemp("damage") / "a.vrt"
    path.write_bytes(vertical(LEAVE * 600).encode() + damaged + b"\n" + vertical(LEAVE).encode())
    tokens, _ = read_file(path, columns=VERTICAL.split(","))
    assert tokens[:600] + tokens[-1:] == [LEAVE_TOKEN] * 601


def document(text):
    rows, heads = [], []
    for sentence in sentences(text):
        heads += [len(rows) + int(row[6] if row[6] != "0" else row[0]) - 1 for row in sentence]
        rows += sentence
    _, words, lemmas, pos, tags, _, _, deps, *_ = map(list, zip(*rows, strict=True))
    return Doc(Vocab(), words, lemmas=lemmas, pos=pos, tags=tags, heads=heads, deps=deps)


def test_docbins(write, tmp_path, monkeypatch):
    monkeypatch.setattr(docbin, "_BATCH_WORDS", 10)
    spaced = conllu("He/PRP/3/nsubj X/NN/1/dep left:leave/VBD/0/ROOT").replace("X", "\x0b")
    documents = [document(SPACY), Doc(Vocab()), document(spaced)]
    write("a.SPACY", DocBin(docs=documents).to_bytes())
    write("b.spacy", DocBin(["TAG", "HEAD", "DEP"], docs=documents[2:]).to_bytes())
    assert frames(tmp_path, encoding="latin-1") == [*EXPECTED, LEAVE_TOKEN, LEAVE_TOKEN]
    assert read_file(tmp_path / "a.SPACY", 100)[1].input.records == 30
    rows = [row for table in verbclasses.tokens(tmp_path / "a.SPACY") for row in table.to_pylist()]
    assert (rows[-1]["sentence"], rows[-1]["text"].split()) == ("sentence 30", ["He", "left"])


def test_docbins_that_are_refused(write, monkeypatch):
    whole = DocBin(docs=[document(SPACY)]).to_bytes()
    monkeypatch.setattr(docbin, "LARGEST_DOCBIN", 1 << 20)
    for content, message in [
        (DocBin(docs=[Doc(Vocab(), ["He", "left"])]).to_bytes(), "has no dependency parse"),
        (whole[:-9], "is damaged"),
        (zlib.compress(b"\x01"), "is damaged"),
        (zlib.compress(zlib.decompress(whole) + bytes(2 << 20)), "unpacks to over"),
    ]:
        with pytest.raises(CorpusError, match=rf"a\.spacy {message}"):
            frames(write("a.spacy", content))


def test_several_roots():
    text = conllu("He/PRP/2/nsubj left:leave/VBD/0/ROOT We/PRP/4/nsubj sat:sit/VBD/0/ROOT")
    assert tokens_of(text) == [LEAVE_TOKEN, "sit subj*we"]


def test_the_shared_samples(shared):
    samples = shared / "samples"
    parlamint = "form,_,lemma,upos,feats,id,deprel,_,_,_,head"
    assert frames(samples / "other/parlamint-gb-excerpt.vert", columns=parlamint) == [
        "leave subj*pn*coman obj*pn*service pp*in*pn*september"
    ]
    saved = frames(samples / "spacy/spacy_conll-ewt-text.conllu")
    assert frames(samples / "spacy/ewt-text.spacy") == saved
    tokens, report = read_file(samples / "spacy/spacy_conll-whitespace-broken.conllu")
    assert (tokens, report.input.skipped) == (["stay subj*they"], 2)
