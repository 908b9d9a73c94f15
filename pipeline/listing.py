"""A corpus's frame tokens in order, which a Beam collection does not keep."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import pyarrow as pa

from verbclasses.core.reading import Reading
from verbclasses.pipeline.inputs import find_corpus
from verbclasses.transforms.files import open_raw
from verbclasses.transforms.frames.blocks import Block, blocks_of
from verbclasses.transforms.frames.sources import lines_before, with_ids
from verbclasses.transforms.readers.pieces import BLOCK_BYTES, Piece, gather_pieces
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.reports import PieceReport, report_file
from verbclasses.transforms.readers.verdicts import ErrorLimit, check_file, log_left_out, no_verbs

TOKEN_COLUMNS = ["file", "sentence", "word", "verb", "frame", "voice", "token", "text"]
_THREADS = 2  # NumPy and Arrow let others run for most of the work
_SENTENCE_COPIES = 4  # with its text in every row, a block is about so many times as large


def list_frames(
    inputs: Sequence[str], reading: Reading, all_marks: bool, strict: bool
) -> Iterator[str]:
    for block, _ in _blocks(inputs, reading, strict, all_sources=False):
        yield from block.frames.lines(all_marks)


def list_tokens(
    inputs: Sequence[str], reading: Reading, all_marks: bool, strict: bool
) -> Iterator[pa.Table]:
    """Tables of `TOKEN_COLUMNS`, with a row for each verb token."""
    for block, earlier in _blocks(inputs, reading, strict, all_sources=True):
        table = with_ids(block.sources, lines_before(earlier))
        for name, column in block.frames.columns(all_marks).items():
            table = table.append_column(name, column)
        yield table.select(TOKEN_COLUMNS)


def _blocks(
    inputs: Sequence[str], reading: Reading, strict: bool, all_sources: bool
) -> Iterator[tuple[Block, list[PieceReport]]]:
    """Each with the pieces so far of the files that are unfinished.

    Fails where counting would. A file is judged when its last block has been given.
    """
    corpus = find_corpus(inputs, reading)
    pieces: dict[str, list[PieceReport]] = {}
    reports = []
    tokens = 0
    error_limit = ErrorLimit()

    def judge(paths: list[str]) -> None:
        for path in paths:
            reports.append(report_file(pieces.pop(path)))
            check_file(reports[-1], strict)

    reading = replace(reading, examples=False)
    size = BLOCK_BYTES // (_SENTENCE_COPIES if all_sources else _THREADS)
    for block in _read_ahead(
        gather_pieces(corpus.files, size, reading, open_raw), reading, all_sources
    ):
        earlier = [piece for file in pieces.values() for piece in file]
        error_limit.add_reports(block.reports)
        for piece in block.reports:
            pieces.setdefault(piece.path, []).append(piece)
        judge(list(pieces)[:-1])
        tokens += len(block.frames)
        yield block, earlier
    judge(list(pieces))
    if not tokens:
        raise no_verbs(reports)
    log_left_out(corpus.ignored, [entry for report in reports for entry in report.skipped])


def _read_ahead(
    groups: Iterator[list[Piece]], reading: Reading, all_sources: bool
) -> Iterator[Block]:
    waiting: deque[Future[list[Block]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for pieces in groups:
            blocks = blocks_of(pieces, reading, all_sources=all_sources)
            # The parser serves one thread. It and DocBins give many blocks, which must not pile up.
            if isinstance(pieces[0].format, Raw) or pieces[0].format.is_binary:
                while waiting:
                    yield from waiting.popleft().result()
                yield from blocks
            else:
                waiting.append(pool.submit(list, blocks))
                if len(waiting) > _THREADS:
                    yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()
