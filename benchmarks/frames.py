"""Checks frames against people's annotation of one treebank, given three ways and with roles.

TREEBANK holds `ewt.ud.conllu`, `ewt.ptb`, `ewt.spacy.conllu` and `ewt.roles.tsv`, each perhaps
compressed. Documents go to the working half and the reporting half in turn. `--show` prints
disagreements, and only from the working half.
"""

import argparse
import csv
import io
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from verbclasses.core.files import open_local
from verbclasses.core.reading import Reading
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.frames.complements import find_complements
from verbclasses.transforms.frames.rules import extract_frames
from verbclasses.transforms.frames.slots import find_slots
from verbclasses.transforms.readers.pieces import Part, read_pieces
from verbclasses.transforms.readers.streams import compression_of, open_stream

HALVES = WORKING, REPORTING = "working", "reporting"
WHOLE_FILE = 1 << 30

type Place = tuple[int, int]  # a sentence from 0, and a word from 1
type Roles = dict[str, set[int]]  # each role's words


@dataclass
class Verb:
    frame: str  # the type, adverbs aside
    token: str
    heads: list[tuple[str, int]] = field(default_factory=list)  # each slot's label and word


@dataclass
class Annotation:
    verbs: dict[Place, Verb]
    sentences: list[list[str]]
    ids: list[str]


def read_annotation(path: Path, coding: Reading) -> Annotation:
    file = Part(str(path), path.stat().st_size)
    [piece] = read_pieces(file, WHOLE_FILE, coding, open_local)
    [(tokens, records)] = piece.format.read(piece.data + b"\n", coding)
    if records.faults:
        raise SystemExit(f"{path} has malformed sentences, so they cannot be lined up")
    starts = np.searchsorted(tokens.sentence[1:], np.arange(len(records.offsets)))
    word = np.arange(len(tokens)) - starts[tokens.sentence]
    frames, clauses = extract_frames(tokens, coding)[0], Clauses(tokens)
    types = [frame.removesuffix(":adv") for frame in frames.types.to_pylist()]
    verbs = list(map(Verb, types, frames.lines(), strict=True))
    slots = find_slots(clauses, find_complements(clauses), coding)
    for verb, label, head in zip(slots.verb, slots.label.to_pylist(), slots.head, strict=True):
        if head:
            verbs[verb].heads.append((label, int(word[head])))
    places = zip(tokens.sentence[clauses.verbs].tolist(), word[clauses.verbs].tolist(), strict=True)
    forms = np.split(np.array(tokens.form.to_pylist()[1:], object), starts[1:])
    ids = tokens.sentences()["id"].to_pylist()
    return Annotation(dict(zip(places, verbs, strict=True)), list(map(list, forms)), ids)


def read_roles(path: Path, ids: list[str]) -> dict[Place, Roles]:
    """A role's continuations and relative pronouns count as part of it."""
    with open_stream(str(path), compression_of(str(path)), None, open_local) as stream:
        text = stream.read(WHOLE_FILE).decode()
    number = {id: at for at, id in enumerate(ids)}
    roles: dict[Place, Roles] = defaultdict(lambda: defaultdict(set))
    for row in csv.DictReader(io.StringIO(text), delimiter="\t"):
        role = row["role"].removeprefix("C-").removeprefix("R-")
        words = range(int(row["first_token"]), int(row["last_token"]) + 1)
        roles[number[row["sent_id"]], int(row["verb_token"])][role].update(words)
    return roles


def halves_of(ids: list[str]) -> list[str]:
    documents: dict[str, int] = {}
    return [HALVES[documents.setdefault(id.rpartition("-")[0], len(documents)) % 2] for id in ids]


def is_numbered(role: str) -> bool:
    return role[3:4].isdigit()


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} of {whole:,}"


def agreement(gold: dict[Place, Verb], other: dict[Place, Verb]) -> dict[str, str]:
    common = gold.keys() & other.keys()
    same = sum(gold[place].frame == other[place].frame for place in common)

    def core(verb: Verb) -> list[str]:
        return [label for label in verb.frame.split(":") if not label.startswith("pp.")]

    same_core = sum(core(gold[place]) == core(other[place]) for place in common)
    return {
        "same frame type, of UD's verbs": share(same, len(gold)),
        "  of the verbs that both find": share(same, len(common)),
        "  of those that either finds": share(same, len(gold.keys() | other.keys())),
        "  of UD's verbs, PPs aside too": share(same_core, len(gold)),
    }


def against_roles(verbs: dict[Place, Verb], roles: dict[Place, Roles]) -> dict[str, str]:
    tally: Counter[str] = Counter()
    for place in verbs.keys() & roles.keys():
        heads = verbs[place].heads
        core = [word for label, word in heads if label in ("subj", "obj")]
        tally["heads"] += len(core)
        tally["right"] += len(core) - len(stray_heads(verbs[place], roles[place]))
        for role, words in roles[place].items():
            if is_numbered(role):
                tally["roles"] += 1
                tally["by core"] += not words.isdisjoint(core)
                tally["by any"] += not words.isdisjoint(word for _, word in heads)
    return {
        "subject and object heads in a numbered role": share(tally["right"], tally["heads"]),
        "numbered roles with such a head (recall)": share(tally["by core"], tally["roles"]),
        "  with the head of any slot": share(tally["by any"], tally["roles"]),
    }


def stray_heads(verb: Verb, roles: Roles) -> list[int]:
    allowed = [words for role, words in roles.items() if is_numbered(role) or role == "ARGM-PRR"]
    core = (word for label, word in verb.heads if label in ("subj", "obj"))
    return [word for word in core if not any(word in words for words in allowed)]


def argument_pps(
    every: dict[Place, Verb], chosen: dict[Place, Verb], roles: dict[Place, Roles]
) -> dict[str, str]:
    tally: Counter[tuple[bool, bool]] = Counter()
    for place in every.keys() & roles.keys():
        numbered = [words for role, words in roles[place].items() if is_numbered(role)]
        for slot in every[place].heads:
            if slot[0].startswith("pp."):
                tally[slot in chosen[place].heads, any(slot[1] in words for words in numbered)] += 1
    both, arguments = tally[True, True], tally[True, True] + tally[False, True]
    return {
        "PPs in a numbered role": share(arguments, tally.total()),
        "  of those that --pps arguments keeps": share(both, both + tally[True, False]),
        "  and how many of them it keeps (recall)": share(both, arguments),
    }


def show(gold: Annotation, other: Annotation, places: list[Place], examples: int) -> None:
    kinds = defaultdict(list)
    for place in places:
        ours, theirs = gold.verbs[place], other.verbs.get(place, Verb("none", "none"))
        if ours.frame != theirs.frame:
            first, second = (Counter(verb.frame.split(":")) for verb in (ours, theirs))
            sides = (first - second, second - first)
            kind = " for ".join(
                " ".join(x.partition(".")[0] for x in side) or "-" for side in sides
            )
            kinds["none" if theirs.frame == "none" else kind].append((place, ours, theirs))
    for kind, found in sorted(kinds.items(), key=lambda item: -len(item[1]))[:20]:
        print(f"\n{kind}: {len(found)}")
        for (sentence, word), ours, theirs in random.sample(found, min(examples, len(found))):
            text = " ".join(gold.sentences[sentence][max(word - 8, 0) : word + 9])
            print(f"  {text}  => {ours.token} // {theirs.token}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--show", choices=["Penn", "spaCy"])
    parser.add_argument("--examples", type=int, default=5, help="of each kind, for --show")
    arguments = parser.parse_args()

    def path(name: str) -> Path:
        return next(arguments.treebank.glob(f"ewt.{name}*"))

    ud = read_annotation(path("ud.conllu"), Reading())
    arguments_only = read_annotation(path("ud.conllu"), Reading(pps="arguments"))
    others = {
        "Penn": read_annotation(path("ptb"), Reading()),
        "spaCy": read_annotation(path("spacy.conllu"), Reading()),
    }
    for name, other in others.items():
        if list(map(len, other.sentences)) != list(map(len, ud.sentences)):
            raise SystemExit(f"{name}'s words do not line up with UD's")
    roles, halves = read_roles(path("roles.tsv"), ud.ids), halves_of(ud.ids)

    def within(half: str, annotation: Annotation) -> dict[Place, Verb]:
        return {place: verb for place, verb in annotation.verbs.items() if halves[place[0]] == half}

    for half in [WORKING] if arguments.show else HALVES:
        gold = within(half, ud)
        sections = {name: agreement(gold, within(half, other)) for name, other in others.items()}
        sections["PropBank"] = against_roles(gold, roles)
        sections["PropBank"] |= argument_pps(gold, within(half, arguments_only), roles)
        for name, figures in sections.items():
            print(f"{half} half, gold UD against {name}")
            for label, figure in figures.items():
                print(f"  {label:46}{figure}")
    if arguments.show:
        random.seed(0)
        show(ud, others[arguments.show], list(within(WORKING, ud)), arguments.examples)


if __name__ == "__main__":
    main()
