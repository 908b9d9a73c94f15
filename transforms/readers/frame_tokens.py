"""Frame tokens in the paper's notation, one a line: what `verbclasses frames` writes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import notation
from verbclasses.core.arrays import Ints, Mask, run_starts
from verbclasses.core.columns import codes_of, column_of, compact, map_words, positions
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import LINE_END, Batches, Format
from verbclasses.transforms.readers.frame_table import FrameTable
from verbclasses.transforms.readers.lines import Lines
from verbclasses.transforms.readers.records import (
    MAX_BLOCK_ERRORS,
    UNDECODABLE,
    Fault,
    Records,
    check_error_count,
)

FRAME_TOKENS = "frames"


@dataclass(frozen=True)
class FrameTokens(Format):
    boundary = LINE_END
    cost = 4  # an item takes about 100 bytes of memory, and as few as 2 in the file

    @property
    def name(self) -> str:
        return FRAME_TOKENS

    def read(self, data: bytes, reading: Reading) -> Batches:
        yield read_frame_tokens(data)


def read_frame_tokens(data: bytes) -> tuple[FrameTable, Records]:
    """`data` holds whole lines."""
    lines = Lines(data)
    records = np.flatnonzero(~lines.blank())
    faults = dict.fromkeys(lines.undecodable, UNDECODABLE)
    sound = records[~np.isin(records, list(faults))]
    frames, token_faults = _parse(lines, sound)
    if token_faults:
        faults |= {int(sound[token]): reason for token, reason in token_faults.items()}
        frames, _ = _parse(lines, np.delete(sound, list(token_faults)))
    set_aside = [Fault(int(lines.start[line]), reason) for line, reason in sorted(faults.items())]
    return frames, Records(lines.start[records], set_aside, lines.newlines)


def _parse(lines: Lines, rows: Ints) -> tuple[FrameTable, dict[int, str]]:
    text = lines.strings(lines.start[rows], lines.stop[rows])
    split = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(text))
    token = pc.list_parent_indices(split).to_numpy()
    items = split.flatten().dictionary_encode()
    is_verb = np.diff(token, prepend=-1) > 0
    is_mark = np.asarray(pc.starts_with(items.dictionary, "+"))[codes_of(items)]
    faults: dict[int, str] = {}

    def reject(tokens: Ints, reason: str) -> None:
        for index in map(int, tokens):
            faults.setdefault(index, reason)
            check_error_count(len(faults), lines.start[rows[index]], reason)

    def parse(chosen: Mask, parser: Callable[[str], tuple[str, str]], *names: str) -> pa.Table:
        written, owner = compact(items.filter(chosen)), token[chosen]
        pairs, errors, codes = [], {}, codes_of(written)
        for code, item in enumerate(written.dictionary.to_pylist()):
            try:
                pairs.append(parser(item))
            except ValueError as error:
                pairs.append(("adv", ""))  # a placeholder: the line is dropped
                errors[code] = str(error)
                if len(errors) > MAX_BLOCK_ERRORS:
                    line = rows[owner[np.argmax(codes == code)]]
                    check_error_count(len(errors), lines.start[line], errors[code])
        invalid = np.flatnonzero(np.isin(codes, list(errors)))
        for index in invalid.take(run_starts([owner.take(invalid)])):
            reject(owner[[index]], errors[codes[index]])
        sides = [pa.array([pair[side] for pair in pairs], pa.string()) for side in (0, 1)]
        columns = [side.dictionary_encode().take(codes) for side in sides]
        return pa.table([owner, *columns], names=["token", *names])

    verbs = items.filter(is_verb)
    starred = np.asarray(pc.match_substring(verbs.dictionary, "*"))[codes_of(verbs)]
    reject(np.flatnonzero(starred | is_mark[is_verb]), "the line does not begin with a verb")
    slots = parse(~is_verb & ~is_mark, notation.parse_slot, "label", "head")
    marks = parse(~is_verb & is_mark, notation.parse_mark, "feature", "value")

    owner = slots["token"].to_numpy()
    reject(np.flatnonzero(np.bincount(owner, minlength=len(rows)) == 0), "a verb with no slots")
    for label, most in ("subj", 1), ("obj", 2):
        filled = np.bincount(owner[positions(column_of(slots, "label"), [label]) == 0])
        reject(np.flatnonzero(filled > most), f"more than {most} {label} slots")
    return FrameTable.ordered(map_words(verbs, notation.normalise), slots, marks), faults
