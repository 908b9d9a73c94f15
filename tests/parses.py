"""Sentences for tests, written compactly, with model-labelled parses.

A token is `form[:lemma]/Penn tag/head/relation`; the universal tag follows from the Penn tag.
"""

import re

import verbclasses
from verbclasses.core.files import open_local
from verbclasses.core.reading import Reading
from verbclasses.transforms.frames.blocks import read_blocks
from verbclasses.transforms.frames.rules import extract_frames
from verbclasses.transforms.readers.formats import detect_format
from verbclasses.transforms.readers.frame_table import FrameTable
from verbclasses.transforms.readers.pieces import Part, examine, split
from verbclasses.transforms.readers.reports import report_file

UNIVERSAL = {
    "NNP": "PROPN",
    "NN": "NOUN",
    "PRP": "PRON",
    "WP": "PRON",
    "WDT": "PRON",
    "EX": "PRON",
    "VB": "VERB",
    "MD": "AUX",
    "JJ": "ADJ",
    "RB": "ADV",
    "WRB": "ADV",
    "IN": "ADP",
    "RP": "ADP",
    "TO": "PART",
    "DT": "DET",
    "CC": "CCONJ",
    "CD": "NUM",
    "UH": "INTJ",
}


def conllu(*sentences):
    return "".join("".join(rows(sentence)) + "\n" for sentence in sentences)


def rows(sentence):
    for number, token in enumerate(sentence.split(), 1):
        word, penn, head, relation = token.split("/")
        form, _, lemma = word.partition(":")
        universal = next((tag for key, tag in UNIVERSAL.items() if penn.startswith(key)), "PUNCT")
        if lemma == "be" or (universal == "VERB" and re.match("aux|cop", relation)):
            universal = "AUX"
        fields = str(number), form, lemma or form, universal, penn, "_", head, relation, "_", "_"
        yield "\t".join(fields) + "\n"


def read(text, format=None, **options):
    """The frame table and the records of a file's content."""
    data = text if isinstance(text, bytes) else text.encode()
    reading = Reading(**options)
    [(table, records)] = (format or detect_format("", data, reading)).read(data + b"\n", reading)
    return table if isinstance(table, FrameTable) else extract_frames(table, reading)[0], records


def frames(*inputs, **options):
    return list(verbclasses.frames(inputs, **options))


def read_file(path, block_bytes=1 << 20, **options):
    """The tokens and the report, by way of shares of the file that are read one by one."""
    settings = block_bytes, Reading(**options), open_local
    file = examine(Part(str(path), path.stat().st_size), *settings[1:])
    parts = split(file, *settings)
    found = [block for part in parts for block in read_blocks([part], *settings)]
    report = report_file(piece for block in found for piece in block.reports)
    return [line for block in found for line in block.frames.lines()], report


def tokens_of(text, all_marks=False, **options):
    frames, records = read(text, **options)
    assert not records.faults
    return frames.lines(all_marks)


def transitive(subject, verb, noun):
    return f"{subject}/NN/2/nsubj {verb}/VBD/0/root {noun}/NN/2/obj"


OPEN = conllu("She/PRP/2/nsubj opened:open/VBD/0/root the/DT/4/det door/NN/2/obj")
OPEN_TOKEN = "open subj*she obj*door"
LEAVE = conllu("He/PRP/2/nsubj left:leave/VBD/0/root")
LEAVE_TOKEN = "leave subj*he"
TORN = OPEN.replace("the\tDET", "the DET")
