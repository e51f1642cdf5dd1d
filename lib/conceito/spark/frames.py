"""Arrow in and out of DataFrames, in the same way on Spark 3.5 and 4."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import pyarrow as pa
from pyspark.sql import DataFrame, DataFrameReader, DataFrameWriter, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

Rows: TypeAlias = pa.Table | pa.RecordBatch


def map_partitions(
    frame: DataFrame, function: Callable[[Iterator[pa.RecordBatch]], Iterator[Rows]], schema: pa.Schema
) -> DataFrame:
    """`mapInArrow`, but binding the output's columns by name and casting them to `schema`."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for rows in function(batches):
            yield from pa.table(rows).select(schema.names).cast(schema).to_batches()

    return frame.mapInArrow(run, from_arrow_schema(schema))  # type: ignore[arg-type]


def map_batches(frame: DataFrame, function: Callable[[pa.RecordBatch], Rows], schema: pa.Schema) -> DataFrame:
    """`map_partitions` for a function that needs one batch at a time."""
    return map_partitions(frame, lambda batches: map(function, batches), schema)


def rows_of(batches: Iterable[pa.RecordBatch]) -> Iterator[dict[str, pa.Scalar]]:
    """For frames whose few rows hold a lot each. No value is copied."""
    for batch in batches:
        for values in zip(*batch.columns, strict=True):
            yield dict(zip(batch.schema.names, values, strict=True))


def collect(frame: DataFrame) -> pa.Table:
    """Bring a small result to the driver."""
    # Spark 3.5 has no public `toArrow`; this is what 4's calls.
    batches = frame._collect_as_arrow()  # type: ignore[operator]
    if not batches:
        return to_arrow_schema(frame.schema).empty_table()
    return pa.Table.from_batches(batches).combine_chunks()


def read_parquet(spark: SparkSession, schema: pa.Schema, *folders: str) -> DataFrame:
    """A store's own files. A missing or damaged one is an error, whatever the session allows."""
    reader = spark.read.format("parquet").options(ignoreCorruptFiles=False, ignoreMissingFiles=False)
    return load_exactly(reader.schema(from_arrow_schema(schema)), list(folders))


def load_exactly(reader: DataFrameReader, paths: list[str]) -> DataFrame:
    """Brackets and stars in the paths are not a glob, and no folder's name becomes a column."""
    return reader.options(__globPaths__=False, recursiveFileLookup=True).load(paths)


def writer_of_large_rows(frame: DataFrame) -> DataFrameWriter:
    """For rows of megabytes that are already compressed. Parquet's defaults would buffer a hundred of them."""
    options = {
        "compression": "none",
        "parquet.enable.dictionary": "false",
        "parquet.block.size": str(4 << 20),
        "parquet.page.size.row.check.min": "1",
        "parquet.page.size.row.check.max": "1",
    }
    return frame.write.options(**options)


def distribute(spark: SparkSession, table: pa.Table) -> DataFrame:
    """A small table of the driver's as a DataFrame of one partition."""
    return map_partitions(spark.range(1, numPartitions=1), lambda _: iter([table]), table.schema)
