"""A few sentences that show each selected term in use."""

from functools import partial

import numpy as np
import pyarrow as pa

from conceito.spark.tallies import Tally
from conceito.tables.terms import EXAMPLES
from conceito.text.arrays import mix, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_SHOWN = 3
# About this many of a term's mentions are drawn, so the rows are bounded whatever the corpus.
_DRAWN = 12
_REACH = 25  # tokens kept on each side
_IDEAL_LENGTH = 20

_DRAWS = pa.schema(
    [
        ("row", pa.int32()),
        ("flaws", pa.int32()),
        *(EXAMPLES.schema.field(c) for c in ("id", "sentence", "form")),
    ]
)


def example_tally(terms: pa.Table) -> Tally:
    return Tally(_DRAWS, partial(_draw, _DRAWN / to_numpy(terms["frequency"])))


def choose_examples(draws: pa.Table, terms: pa.Table) -> pa.Table:
    """The best draws for each term, from different documents."""
    ranked = draws.sort_by([(column, "ascending") for column in _DRAWS.names]).combine_chunks()
    document = to_numpy(ranked["id"].combine_chunks().dictionary_encode().indices)
    row = to_numpy(ranked["row"]).astype(np.int64)
    best = np.sort(np.unique(row << 32 | document, return_index=True)[1])
    place = np.arange(len(best)) - np.searchsorted(row[best], row[best])
    shown = ranked.take(best[place < _SHOWN])
    return EXAMPLES.of(shown.append_column("term", terms["term"].take(shown["row"])))


def _draw(rates: np.ndarray, block: Block, mentions: Mentions) -> pa.Table:
    tokens = block.tokens
    document = tokens.document[mentions.start]
    lots = mix(
        block.document_hashes[document] + (mentions.start - tokens.offsets[document]).astype(np.uint64)
    )
    drawn = mentions[np.flatnonzero((lots / 2.0**64 < rates[mentions.term]) & block.counted[mentions.start])]

    sentence = tokens.sentence[drawn.start]
    first, last = tokens.sentence_offsets[sentence], tokens.sentence_offsets[sentence + 1]
    columns = {
        "row": drawn.term,
        "flaws": np.abs(last - first - _IDEAL_LENGTH) + _IDEAL_LENGTH * ~drawn.whole,
        "id": block.ids.take(tokens.document[drawn.start]),
        "sentence": tokens.spell(
            np.maximum(first, drawn.start - _REACH), np.minimum(last, drawn.end + _REACH)
        ),
        "form": tokens.spell(drawn.start, drawn.end),
    }
    return pa.table(columns)
