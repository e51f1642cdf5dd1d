"""Counts each term's contexts, on a sample of mentions that does not grow with the corpus."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame

from conceito.config.concepts import ConceptSettings
from conceito.contexts.close import close_contexts
from conceito.contexts.wide import nearby_terms, sentence_contexts
from conceito.errors import UserError
from conceito.spark.frames import collect, map_partitions, rows_of
from conceito.spark.parcels import PARCELS, gather, unwrap, wrap
from conceito.spark.tallies import Tally
from conceito.text.arrays import mix, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

COUNTS = pa.schema([("term", pa.int32()), ("context", pa.int64()), ("count", pa.int64())])

# What all the terms together may use. A corpus of the paper's size is counted whole by its recipe.
_CLOSE_MENTIONS = 450_000
_SENTENCE_MENTIONS = 1_000_000
_NEARBY_PAIRS = 300_000
_LEAST_QUOTA = 40
_MOST_DRAWS = 50
_BUCKETS = 32


def context_tally(terms: pa.Table, settings: ConceptSettings) -> Tally:
    """What to count in each block, for these selected terms."""
    _check_size(terms, settings)
    frequency = np.maximum(to_numpy(terms["frequency"]), 1)
    if settings.contexts == "sentence":
        count = partial(_count_sentences, sampling_rates(frequency, _SENTENCE_MENTIONS))
    else:
        draws = _MOST_DRAWS * sampling_rates(_MOST_DRAWS * frequency, _NEARBY_PAIRS)
        count = partial(_count_close, sampling_rates(frequency, _CLOSE_MENTIONS), draws)
    return Tally(PARCELS, count)


def sum_contexts(parcels: DataFrame, partitions: int) -> pa.Table:
    """COUNTS, from the rows of `context_tally`."""

    def add_up(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for row in rows_of(batches):
            pairs = unwrap(row["parcels"]).group_by(["term", "context"], use_threads=False)
            counts = pairs.aggregate([([], "count_all")])
            yield _by_term(counts.select(["term", "context", "count_all"]).rename_columns(COUNTS.names))

    summed = collect(map_partitions(gather(parcels, partitions), add_up, PARCELS))
    return unwrap(summed["parcel"]) if len(summed) else COUNTS.empty_table()


def _check_size(terms: pa.Table, settings: ConceptSettings) -> None:
    """Each term has a quota of contexts, so the number of terms bounds what reaches the driver."""
    if len(terms) > settings.max_terms:
        raise UserError(
            f"{len(terms):,} terms are selected, and the driver takes {settings.max_terms:,} at most. "
            f"Lower terms.top (--set terms.top={settings.max_terms}), or raise concepts.max_terms if the "
            "driver has the memory."
        )


def sampling_rates(frequency: np.ndarray, budget: int) -> np.ndarray:
    """The share of each term's mentions to use: all of a rare term's, and an equal quota of the others'."""
    ascending = np.sort(frequency)
    spent_on_rarer = np.cumsum(ascending) - ascending
    quota = ((budget - spent_on_rarer) / np.arange(len(frequency), 0, -1)).max(initial=_LEAST_QUOTA)
    return np.minimum(quota / frequency, 1)


def _count_sentences(rates: np.ndarray, block: Block, mentions: Mentions) -> pa.Table:
    mentions, seeds = _in_order(block, mentions)
    return _pairs([sentence_contexts(block.tokens, mentions[_uniform(seeds) < rates[mentions.term]])])


def _count_close(rates: np.ndarray, draws: np.ndarray, block: Block, mentions: Mentions) -> pa.Table:
    mentions, seeds = _in_order(block, mentions)
    chance = _uniform(seeds)
    close = close_contexts(block.tokens, mentions, np.flatnonzero(chance < rates[mentions.term]))
    nearby = nearby_terms(block.tokens, mentions, np.ceil(draws[mentions.term] - chance).astype(int), seeds)
    return _pairs([*close, nearby])


def _in_order(block: Block, mentions: Mentions) -> tuple[Mentions, np.ndarray]:
    """The mentions that count, in reading order, and for each a hash of its document and place there."""
    mentions = mentions[block.counted[mentions.head]]
    mentions = mentions[np.argsort((mentions.head.astype(np.int64) << 32) | mentions.term, kind="stable")]
    document = block.tokens.document[mentions.head]
    place = (mentions.head - block.tokens.offsets[document]).astype(np.uint64)
    return mentions, mix(block.document_hashes[document] + place)


def _uniform(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> np.uint64(11)) / 2**53


def _pairs(found: list[tuple[np.ndarray, np.ndarray]]) -> pa.Table:
    """Parcels with a row for each time that a term was seen in a context."""
    terms, contexts = map(np.concatenate, zip(*found, strict=True))
    return _by_term(pa.table({"term": terms.astype(np.int32), "context": contexts}))


def _by_term(rows: pa.Table) -> pa.Table:
    return wrap(rows, (to_numpy(rows["term"]) % _BUCKETS).astype(np.uint8))
