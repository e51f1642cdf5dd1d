"""Stored annotation. A segment is a folder of blocks, written once by one build.

A segment that loses a document is written again without it, so no trace of its text outlives the old runs.
Small segments are folded into the new one, so their number follows the corpus's size, not its age.
"""

from collections.abc import Collection, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.config.settings import Settings
from conceito.pipeline.annotating import map_annotated, spread
from conceito.pipeline.intake import Intake
from conceito.pipeline.plan import Plan
from conceito.spark.frames import map_partitions, read_parquet, rows_of, writer_of_large_rows
from conceito.spark.tallies import positions
from conceito.store.commits import Store
from conceito.terms.repeats import index_sentences
from conceito.text.arrays import to_numpy
from conceito.text.blocks import NO_REPEATS, Block, in_full_blocks
from conceito.text.tokens import Annotation

Sizes = dict[str, dict[str, int]]  # each segment's documents and tokens

# What the build that wrote a block did with its documents. Those that left are only there to be taken off the
# ledger, and are removed before the run is published.
ANNOTATED, STAYED, LEFT = range(3)

_BLOCKS = pa.schema(
    {
        "block": pa.int64(),
        "segment": pa.string(),
        "fate": pa.int32(),
        "ids": pa.list_(pa.string()),
        "labelled": pa.int64(),
        "tokens": pa.int64(),
        "sentences": pa.binary(),
        "data": pa.binary(),
    }
)
_SMALL_SEGMENT_TOKENS = 3_000_000


def untouched(sizes: Sizes, plan: Plan) -> list[str]:
    """The segments that a refresh can use as they are."""
    whole = [name for name, size in sizes.items() if plan.live.get(name) == size["documents"]]
    return [
        name for name in whole if sizes[name]["tokens"] >= _SMALL_SEGMENT_TOKENS or not plan.changes_documents
    ]


def write(
    store: Store, name: str, intake: Intake, plan: Plan, folded: Collection[str], settings: Settings
) -> None:
    """The new segment: the plan's annotation, and the documents of the `folded` segments."""
    spark = intake.records.sparkSession

    def as_block(records: pa.RecordBatch, annotation: Annotation) -> Iterator[pa.Table]:
        yield _row(Block(annotation.tokens, records["id"], records["labels"], NO_REPEATS), name, ANNOTATED)

    records = spread(plan.to_annotate, intake, plan.annotated)
    blocks = map_annotated(records, intake.language, settings, as_block, _BLOCKS)
    if folded:
        blocks = _sorted_out(load(spark, store, folded), plan, name).union(blocks)
        writer = writer_of_large_rows(blocks.withColumn("kept", F.col("fate") != LEFT)).partitionBy("kept")
    else:
        writer = writer_of_large_rows(blocks)
    writer.parquet(store.segment(name).uri)


def remove_what_left(store: Store, name: str) -> None:
    (store.segment(name) / "kept=false").delete()


def load(spark: SparkSession, store: Store, names: Collection[str]) -> DataFrame:
    return read_parquet(spark, _BLOCKS, *(store.segment(name).uri for name in names))


def _row(block: Block, segment: str, fate: int) -> pa.Table:
    values = {
        # No id is in two blocks of one fate at once, so neither is this sum.
        "block": int(block.document_hashes.sum().view(np.int64)) ^ fate,
        "segment": segment,
        "fate": fate,
        "labelled": np.count_nonzero(to_numpy(pc.list_value_length(block.labels))),
        "tokens": len(block.tokens),
        "sentences": index_sentences(block),
        "data": block.to_bytes(),
    }
    ids = pa.ListArray.from_arrays([0, len(block.ids)], block.ids)
    return pa.table({name: [value] for name, value in values.items()} | {"ids": ids})


def _sorted_out(blocks: DataFrame, plan: Plan, segment: str) -> DataFrame:
    """The same documents, in blocks of those that stay and blocks of those that leave."""
    places = blocks.select("block", F.posexplode("ids").alias("at", "id"))
    leaving = (
        places.join(plan.staying, "id", "left_anti")
        .groupBy("block")
        .agg(F.collect_list("at").alias("leaving"))
    )

    def rewrite(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for fate, block in in_full_blocks(chain.from_iterable(map(_split, rows_of(batches)))):
            yield _row(block, segment, fate)

    told = blocks.join(F.broadcast(leaving), "block", "left")
    return map_partitions(told.select("data", "leaving"), rewrite, _BLOCKS)


def _split(row: dict[str, pa.Scalar]) -> list[tuple[int, Block]]:
    block, leaving = Block.from_bytes(row["data"].as_buffer(), NO_REPEATS), positions(row["leaving"])
    staying = np.delete(np.arange(len(block.ids)), leaving)
    return [(STAYED, block.select(staying)), (LEFT, block.select(leaving))]
