"""Annotates records in pieces of a good size, whichever annotator their tokens come from."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.builtin import annotate
from conceito.annotation.given import annotate_parsed
from conceito.errors import UserError
from conceito.tables.tokens import TOKENS
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Annotation, Role, Tag

# About a million tokens: work on each distinct word is then a small part of the whole.
_PIECE_BYTES = 6_000_000


def annotate_records(
    batches: Iterable[pa.RecordBatch], language: str
) -> Iterator[tuple[pa.RecordBatch, Annotation]]:
    """Records with `id`, `text`, `parsed` and `reason`, beside their annotation."""
    for piece in _pieces(batches):
        if failed := piece.filter(piece["reason"].is_valid()).slice(0, 1).to_pylist():
            raise UserError(f"The document {failed[0]['id']} could not be annotated: {failed[0]['reason']}.")
        if plain := piece.filter(piece["parsed"].is_null()):
            yield plain, annotate(plain["text"], language)
        if parsed := piece.filter(piece["parsed"].is_valid()):
            yield parsed, annotate_parsed(parsed["text"], parsed["parsed"], language)


def token_rows(ids: pa.Array, annotation: Annotation) -> pa.Table:
    tokens = annotation.tokens
    roles = pa.array([None if role == Role.NONE else role.name.lower() for role in Role])
    columns = {
        "id": ids.take(tokens.document),
        "sentence": tokens.sentence - tokens.sentence[tokens.offsets[tokens.document]],
        "start": annotation.start,
        "end": annotation.end,
        "form": tokens.forms.take(tokens.word),
        "lemma": tokens.lemmas.take(tokens.word),
        "upos": pa.array([tag.name for tag in Tag]).take(tokens.tag),
        "role": roles.take(tokens.role),
    }
    return TOKENS.of(columns)


def _pieces(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    held: list[pa.RecordBatch] = []
    room = _PIECE_BYTES
    for batch in batches:
        while len(batch):
            ends = np.cumsum(to_numpy(pc.binary_length(batch["text"]).fill_null(0)))
            taken = min(int(np.searchsorted(ends, room)) + 1, len(batch))
            held.append(batch.slice(0, taken))
            batch, room = batch.slice(taken), room - int(ends[taken - 1])
            if room <= 0:
                yield _joined(held)
                held, room = [], _PIECE_BYTES
    if held:
        yield _joined(held)


def _joined(batches: list[pa.RecordBatch]) -> pa.RecordBatch:
    return pa.Table.from_batches(batches).combine_chunks().to_batches()[0]
