"""Sentences that must not count: copies of another document's, and boilerplate.

A sentence that several documents share counts in just one of them. One that is widespread is boilerplate and
counts nowhere, unless such sentences make up half of that document: then it was reprinted.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from conceito.spark.frames import map_partitions, rows_of
from conceito.spark.parcels import PARCELS, bucket_of, gather, in_lots, unwrap, wrap
from conceito.text.arrays import owners, run_offsets, run_sums, to_numpy
from conceito.text.blocks import Block
from conceito.text.streams import from_stream, to_stream

_BOILERPLATE_FROM = 4  # different documents
# The corpus as the last run counted it, and as it is now. A block is in either or both.
_TIMES = ("before", "now")

REPEATS = pa.schema(
    {
        "block": pa.int64(),
        "repeats_before": pa.list_(pa.int32()),
        "repeats": pa.list_(pa.int32()),
        "repeated_tokens": pa.int64(),
    }
)


def index_sentences(block: Block) -> bytes:
    """A block's `sentences`: each one's hash, the key of its document, and its length."""
    tokens, hashes = block.tokens, block.sentence_hashes()
    document = tokens.document[tokens.sentence_offsets[:-1]]
    content = run_sums(hashes, np.searchsorted(tokens.sentence_offsets[:-1], tokens.offsets))
    # The content comes first, so that ids only decide between exact copies, where it makes no difference.
    keys = content << np.uint64(32) | block.document_hashes >> np.uint64(32)
    columns = {
        "hash": hashes.view(np.int64),
        "document": keys[document].view(np.int64),
        "tokens": np.diff(tokens.sentence_offsets).astype(np.int32),
    }
    return to_stream(pa.table(columns))


def find_repeats(blocks: DataFrame, buckets: int, partitions: int) -> DataFrame:
    """REPEATS, for the blocks that may have any. `blocks` has `block`, `sentences`, `before` and `now`."""

    def report(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for lot in in_lots(map(_sightings, rows_of(batches))):
            yield wrap(lot, bucket_of(to_numpy(lot["hash"]), buckets))

    def compare(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        gathered = (unwrap(row["parcels"]) for row in rows_of(batches))
        for lot in in_lots(_shared(sightings, time) for sightings in gathered for time in _TIMES):
            yield wrap(lot, to_numpy(lot["block"]))

    def decide(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for row in rows_of(batches):
            sentences, shared = from_stream(row["sentences"].as_buffer()), unwrap(row["parcels"])
            before, now = (_uncounted(sentences, shared.filter(pc.equal(shared["time"], t))) for t in _TIMES)
            tokens = to_numpy(sentences["tokens"])[now].sum()
            yield pa.table([[row["block"]], [before], [now], [tokens]], schema=REPEATS)

    sightings = map_partitions(blocks.select("block", "sentences", *_TIMES), report, PARCELS)
    shared = gather(map_partitions(gather(sightings, partitions), compare, PARCELS), partitions)
    indexed = blocks.select("block", "sentences").repartition(partitions, "block")
    told = indexed.join(shared.toDF("block", "parcels").hint("shuffle_hash"), "block", "inner")
    return map_partitions(told, decide, REPEATS)


def _sightings(row: dict[str, pa.Scalar]) -> pa.Table:
    """One row for each distinct sentence of a block, so that a footer on every page cannot swamp its bucket."""
    sentences = from_stream(row["sentences"].as_buffer())
    hashes, document = to_numpy(sentences["hash"]), to_numpy(sentences["document"])
    # One of 64 bits for each content: a count of distinct documents that needs no memory.
    contents = 1 << (document >> 32 & 63)
    seen, _ = _pooled(pa.table({"hash": hashes, "first": document, "last": document, "contents": contents}))
    return pa.table(seen | {name: pa.repeat(row[name], len(seen["hash"])) for name in ("block", *_TIMES)})


def _shared(sightings: pa.Table, time: str) -> pa.Table:
    """The sightings of sentences that are in several documents at that time, with the document that owns each."""
    sightings = sightings.filter(sightings[time])
    seen, pool = _pooled(sightings)
    shared = np.flatnonzero((seen["first"] != seen["last"])[pool])
    contents = np.unpackbits(seen["contents"][pool[shared]].view(np.uint8)).reshape(-1, 64)
    columns = {
        "block": sightings["block"].take(shared),
        "hash": sightings["hash"].take(shared),
        "time": pa.repeat(time, len(shared)),
        "owner": seen["first"][pool[shared]],
        "widespread": contents.sum(axis=1) >= _BOILERPLATE_FROM,
    }
    return pa.table(columns)


def _pooled(sightings: pa.Table) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The sightings of each hash as one, and where each sighting went."""
    order = np.argsort(to_numpy(sightings["hash"]))
    offsets = run_offsets(to_numpy(sightings["hash"])[order])
    merges = {"hash": np.minimum, "first": np.minimum, "last": np.maximum, "contents": np.bitwise_or}
    pool = np.empty(len(order), np.int32)
    pool[order] = owners(offsets)
    pooled = {name: f.reduceat(to_numpy(sightings[name])[order], offsets[:-1]) for name, f in merges.items()}
    return pooled, pool


def _uncounted(sentences: pa.Table, shared: pa.Table) -> np.ndarray:
    """The positions of a block's sentences that do not count."""
    found = shared.take(pc.index_in(sentences["hash"], shared["hash"].combine_chunks()))
    copy = to_numpy(pc.not_equal(found["owner"], sentences["document"]).fill_null(False))
    widespread = to_numpy(found["widespread"].fill_null(False))
    tokens, offsets = to_numpy(sentences["tokens"]), run_offsets(to_numpy(sentences["document"]))
    reprinted = 2 * run_sums(tokens * widespread, offsets) >= run_sums(tokens, offsets)
    return np.flatnonzero(copy | (widespread & ~reprinted[owners(offsets)])).astype(np.int32)
