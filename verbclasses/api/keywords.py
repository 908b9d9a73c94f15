"""Keyword arguments that the API's reading functions share. `docs/commands.md` explains them."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from verbclasses.core.sheets import StrPath

type Verbs = StrPath | Iterable[str]  # a verb list's file, or the verbs themselves


class ReadOptions(TypedDict, total=False):
    format: str | None
    encoding: str
    columns: str | Sequence[str] | None
    text_field: str | None
    model: StrPath
    parse_only: Verbs | None


class FrameOptions(ReadOptions, total=False):
    passives: str
    particles: str
    pps: str


class CountOptions(FrameOptions, total=False):
    workers: int | None
    strict: bool
    examples: bool | None
    allow_emptied: bool
    replace_corpus: bool
    wordnet: StrPath | None
    cut: StrPath | None
    block_bytes: int | None
    beam_options: Sequence[str]


class RunOptions(CountOptions, total=False):
    method: str
    features: str | None
    clusters: int | None
    max_size: int | None
    seed: int
    frame_types: int | None
    min_frame_count: int | None
