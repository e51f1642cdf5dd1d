"""Blocks as the rows that counting reads."""

import pyarrow as pa
from pyspark.sql import functions as F

from conceito.spark.frames import distribute
from conceito.terms.repeats import find_repeats, index_sentences


def stored(spark, blocks):
    """From each block, whether the last ledger counted it, and whether it is in the corpus now."""
    rows = [
        {
            "block": number,
            "before": before,
            "now": now,
            "sentences": index_sentences(block),
            "data": block.to_bytes(),
        }
        for number, (block, before, now) in enumerate(blocks)
    ]
    return distribute(spark, pa.Table.from_pylist(rows)).repartition(2)


def with_repeats(blocks):
    return blocks.join(find_repeats(blocks, 3, 2), "block", "left")


def without_repeats(blocks):
    return blocks.withColumns(dict.fromkeys(("repeats", "repeats_before"), F.lit(None).cast("array<int>")))
