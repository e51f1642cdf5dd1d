"""Stored annotation. A segment is a folder of blocks, written once by one build.

A segment that loses a document is written again without it, so no trace of its text outlives the old runs.
Small segments are folded into the new one, so their number follows the corpus's size, not its age.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.config.settings import Settings
from conceito.pipeline.annotating import map_annotated, spread, tasks_for
from conceito.pipeline.intake import Intake
from conceito.pipeline.plan import Plan
from conceito.spark.caches import Caches
from conceito.spark.frames import map_partitions, read_parquet
from conceito.store.commits import Store
from conceito.terms.repeats import SENTENCE_COLUMNS, find_repeats, sentence_columns
from conceito.text.arrays import to_numpy
from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.tokens import Annotation

Sizes = dict[str, dict[str, int]]  # each segment's documents and tokens

_BLOCKS = pa.schema(
    [
        ("block", pa.int64()),
        ("segment", pa.string()),
        ("ids", pa.list_(pa.string())),
        ("labelled", pa.int64()),
        ("tokens", pa.int64()),
        *SENTENCE_COLUMNS,
        ("data", pa.binary()),
    ]
)
_SMALL_SEGMENT_TOKENS = 3_000_000
_SMALL_BLOCK_TOKENS = 600_000
BYTES_PER_TOKEN = 5
# A row holds megabytes, and Parquet's defaults would buffer a hundred of them.
_WRITING = {
    "compression": "none",
    "parquet.enable.dictionary": "false",
    "parquet.block.size": str(4 << 20),
    "parquet.page.size.row.check.min": "1",
    "parquet.page.size.row.check.max": "1",
}


@dataclass(frozen=True)
class Annotated:
    """The whole corpus, ready to be counted."""

    blocks: DataFrame  # `data` and `repeats`
    sizes: Sizes
    documents: int
    labelled: int
    tokens: int
    counted_tokens: int
    partitions: int


def untouched(sizes: Sizes, plan: Plan) -> list[str]:
    """The segments that a refresh can use as they are."""
    whole = [name for name, size in sizes.items() if plan.live.get(name) == size["documents"]]
    return [
        name for name in whole if sizes[name]["tokens"] >= _SMALL_SEGMENT_TOKENS or not plan.changes_documents
    ]


def write(
    store: Store, name: str, intake: Intake, plan: Plan, kept: Collection[str], settings: Settings
) -> None:
    """The new segment: the plan's annotation, and what stays of the segments that are not `kept`."""
    spark = intake.records.sparkSession

    def as_block(records: pa.RecordBatch, annotation: Annotation) -> Iterator[pa.Table]:
        yield _row(Block(annotation.tokens, records["id"], records["labels"], NO_REPEATS), name)

    records = spread(plan.to_annotate, intake, plan.annotated)
    blocks = map_annotated(records, intake.language, settings, as_block, _BLOCKS)
    if folded := [segment for segment in plan.live if segment not in kept]:
        blocks = _what_stays(_load(spark, store, folded), plan, name).union(blocks)
    blocks.write.options(**_WRITING).parquet(store.segment(name).uri)


def open_all(
    spark: SparkSession, store: Store, names: list[str], tokens: int, once: bool, caches: Caches
) -> Annotated:
    """`tokens` is a guess that sizes the shuffles. With `once`, a repeated sentence counts only once."""
    blocks, partitions = _load(spark, store, names), tasks_for(spark, tokens * BYTES_PER_TOKEN)
    if once:
        blocks = blocks.join(caches.keep(find_repeats(blocks, partitions)), "block", "left")
    else:
        blocks = blocks.selectExpr("*", "CAST(NULL AS array<int>) AS repeats", "0 AS repeated_tokens")
    sums = ("size(ids)", "labelled", "tokens", "coalesce(repeated_tokens, 0)")
    rows = blocks.groupBy("segment").agg(*(F.sum(F.expr(column)) for column in sums)).collect()
    documents, labelled, tokens, repeated = (sum(row[column] for row in rows) for column in range(1, 5))
    sizes = {row[0]: {"documents": row[1], "tokens": row[3]} for row in sorted(rows)}
    return Annotated(
        blocks.select("data", "repeats"), sizes, documents, labelled, tokens, tokens - repeated, partitions
    )


def _load(spark: SparkSession, store: Store, names: Collection[str]) -> DataFrame:
    return read_parquet(spark, _BLOCKS, *(store.segment(name).uri for name in names))


def _row(block: Block, segment: str) -> pa.Table:
    lists = {
        name: pa.ListArray.from_arrays([0, len(values)], values)
        for name, values in sentence_columns(block).items()
    }
    values = {
        # No id is in two blocks at once, so neither is this sum.
        "block": int(block.document_hashes.sum().view(np.int64)),
        "segment": segment,
        "labelled": np.count_nonzero(to_numpy(pc.list_value_length(block.labels))),
        "tokens": len(block.tokens),
        "data": block.to_bytes(),
    }
    ids = pa.ListArray.from_arrays([0, len(block.ids)], block.ids)
    return pa.table({name: [value] for name, value in values.items()} | lists | {"ids": ids})


def _what_stays(blocks: DataFrame, plan: Plan, segment: str) -> DataFrame:
    places = blocks.select("block", F.posexplode("ids").alias("at", "id"))
    leaving = (
        places.join(plan.staying, "id", "left_anti")
        .groupBy("block")
        .agg(F.collect_list("at").alias("leaving"))
    )

    def rewrite(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        held: list[Block] = []
        for batch in batches:
            for data, gone in zip(batch["data"], batch["leaving"], strict=True):
                block = Block.from_bytes(data.as_buffer(), NO_REPEATS)
                if len(staying := np.delete(np.arange(len(block.ids)), gone.as_py() or [])):
                    held.append(block.select(staying))
                if sum(len(block.tokens) for block in held) >= _SMALL_BLOCK_TOKENS:
                    yield _row(Block.concatenate(held), segment)
                    held = []
        if held:
            yield _row(Block.concatenate(held), segment)

    return map_partitions(blocks.join(leaving, "block", "left").select("data", "leaving"), rewrite, _BLOCKS)
