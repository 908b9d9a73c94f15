"""The functions of the Python API that read a corpus and write no tables."""

import os
from collections.abc import Iterator, Sequence
from typing import Unpack

import pyarrow as pa

from verbclasses.api.arguments import Inputs, list_small_inputs, paths_of, reading_of
from verbclasses.api.keywords import FrameOptions, ReadOptions
from verbclasses.core.manifest import Input
from verbclasses.core.sheets import StrPath
from verbclasses.core.summary import ProgressCallback


def frames(
    inputs: Inputs,
    *,
    all_marks: bool = False,
    strict: bool = False,
    **options: Unpack[FrameOptions],
) -> Iterator[str]:
    """The corpus's frame tokens, in its order and in the paper's notation."""
    from verbclasses.pipeline.listing import list_frames

    return list_frames(paths_of(inputs), reading_of(**options), all_marks, strict)


def tokens(
    inputs: Inputs,
    *,
    all_marks: bool = False,
    strict: bool = False,
    **options: Unpack[FrameOptions],
) -> Iterator[pa.Table]:
    """A row for each verb token, with its source: one table for each stretch of the corpus."""
    from verbclasses.pipeline.listing import list_tokens

    return list_tokens(paths_of(inputs), reading_of(**options), all_marks, strict)


def parse(
    inputs: Inputs,
    output: StrPath,
    *,
    workers: int | None = None,
    strict: bool = False,
    beam_options: Sequence[str] = (),
    progress: ProgressCallback | None = None,
    fork: bool = False,
    **options: Unpack[ReadOptions],
) -> list[Input]:
    """Saves CoNLL-U in one file, or in a folder with one for each input. Gives what was read."""
    from verbclasses.pipeline.launch import Launcher
    from verbclasses.pipeline.parsing import parse_corpus

    reading, launcher = reading_of(**options), Launcher(workers, beam_options)
    small_inputs = list_small_inputs(options)
    return parse_corpus(
        paths_of(inputs), os.fspath(output), small_inputs, reading, launcher, strict, progress, fork
    )
