"""Grouping for tables of millions of short rows, where the JVM's cost per row would be most of the work.

Rows that must meet are given the same bucket. A *parcel* is some rows of one bucket, as one row to Spark.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import isqrt

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.text.arrays import run_offsets
from conceito.text.streams import from_stream, to_stream

PARCELS = pa.schema({"bucket": pa.int64(), "parcel": pa.binary()})

_LOT_BYTES = 100_000_000


def buckets_for(tokens: int) -> int:
    """A square root, so that neither a bucket nor the number of parcels grows as fast as the corpus."""
    return isqrt(tokens) // 100 + 1


def bucket_of(hashes: np.ndarray, buckets: int) -> np.ndarray:
    """Keeps the order of hashes that are not negative."""
    return (((hashes >> 31) & (2**32 - 1)) * buckets >> 32).astype(np.uint16)


def wrap(rows: pa.Table, bucket: np.ndarray) -> pa.Table:
    """PARCELS, one for each bucket that has rows."""
    if (bucket[1:] < bucket[:-1]).any():
        order = np.argsort(bucket, kind="stable")
        rows, bucket = rows.take(order), bucket[order]
    offsets = run_offsets(bucket)
    parcels = [to_stream(rows[start:end]) for start, end in pairwise(offsets)]
    return pa.table([bucket[offsets[:-1]].astype(np.int64), pa.array(parcels, pa.binary())], schema=PARCELS)


def unwrap(parcels: Iterable[pa.BinaryScalar]) -> pa.Table:
    """The rows of one or more parcels."""
    return pa.concat_tables(from_stream(parcel.as_buffer()) for parcel in parcels)


def gather(parcels: DataFrame, partitions: int) -> DataFrame:
    """One row for each `bucket`, with a list of its `parcels` in no given order."""
    dealt = parcels.repartition(partitions, "bucket")
    return dealt.groupBy("bucket").agg(F.collect_list("parcel").alias("parcels"))


def in_lots(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The same rows in fewer tables, which make fewer and fuller parcels."""
    held: list[pa.Table] = []
    size = 0
    for table in tables:
        held.append(table)
        if (size := size + table.nbytes) > _LOT_BYTES:
            yield pa.concat_tables(held)
            held, size = [], 0
    if held:
        yield pa.concat_tables(held)
