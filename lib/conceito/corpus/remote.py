"""Files on HDFS, S3 and the like. Only the JVM has the credentials, so it fetches the bytes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import groupby
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.config.corpus import CorpusSettings
from conceito.corpus.files import CorpusFile, read_file
from conceito.corpus.records import Record, UnreadableError, batches
from conceito.corpus.scans import load, share_out, source_of_row, spark_can_open
from conceito.spark.frames import distribute, map_partitions
from conceito.spark.hadoop import HadoopFiles, parallelism
from conceito.tables.corpus import RECORDS

_WHOLE_BYTES = 64 << 20  # a larger file travels line by line
_DRIVER_BYTES = 256 << 20
_FILES_NAMED_ONE_BY_ONE = 64
_LISTED = -1  # the `block` of the row that announces a file
_CHUNKS = pa.schema([("source", pa.string()), ("block", pa.int64()), ("data", pa.binary())])


def scan_remote(spark: SparkSession, files: list[CorpusFile], settings: CorpusSettings) -> DataFrame:
    """Each file is announced by a row from the listing, so one that Spark cannot read is reported."""
    by_source = {file.source: file for file in files}
    wanted = [file for file in files if file.format and file.size]
    visible = [file for file in wanted if spark_can_open(file.source)]
    small = [file for file in visible if file.size <= _WHOLE_BYTES]
    large = [file for file in visible if file.size > _WHOLE_BYTES]
    by_line = set(large)
    parts = [_announce(spark, files, [file for file in wanted if not spark_can_open(file.source)])]
    parts += [_whole_files(spark, small)] if small else []
    parts += [_lines(spark, large)] if large else []

    def read(chunks: Iterator[pa.RecordBatch]) -> Iterator[Record]:
        rows = (row for batch in chunks for row in zip(*batch.to_pydict().values(), strict=True))
        for source, own in groupby(rows, key=lambda row: row[0]):
            if file := by_source.get(source):
                data = (data for _, block, data in own if block != _LISTED)
                yield from _read_chunks(file, data, file in by_line, settings)

    ordered = (
        reduce(lambda union, part: union.unionByName(part), parts)
        .repartition(len(share_out(files, parallelism(spark))), "source")
        .sortWithinPartitions("source", "block", "position")
        .select(*_CHUNKS.names)
    )
    return map_partitions(ordered, lambda chunks: batches(read(chunks)), RECORDS.schema)


def _announce(spark: SparkSession, files: list[CorpusFile], hidden: list[CorpusFile]) -> DataFrame:
    """A row for each file, and the bytes of those whose names hide them from Spark, up to a budget."""
    rows: list[dict[str, Any]] = [{"source": file.source, "block": _LISTED} for file in files]
    store, budget = HadoopFiles(spark), _DRIVER_BYTES
    for file in hidden:
        if file.size <= budget:
            budget -= file.size
            with suppress(OSError):
                rows.append({"source": file.source, "block": 0, "data": store.read(file.source)})
    return distribute(spark, pa.Table.from_pylist(rows, _CHUNKS)).withColumn("position", F.lit(0))


def _whole_files(spark: SparkSession, files: list[CorpusFile]) -> DataFrame:
    by_folder = defaultdict(list)
    for file in files:
        by_folder[posixpath.dirname(file.source)].append(file.source)
    # Spark lists a folder in one request, but looks each named file up by itself.
    paths = [
        path
        for folder, sources in by_folder.items()
        for path in (sources if len(sources) <= _FILES_NAMED_ONE_BY_ONE else [folder])
    ]
    reader = spark.read.format("binaryFile").options(ignoreCorruptFiles=True, ignoreMissingFiles=True)
    scanned = load(spark, reader, paths).where(F.col("length") <= _WHOLE_BYTES)
    return scanned.select(
        source_of_row().alias("source"),
        F.lit(0).alias("block"),
        F.col("content").alias("data"),
        F.lit(0).alias("position"),
    )


def _lines(spark: SparkSession, files: list[CorpusFile]) -> DataFrame:
    """Cut at each byte 10 and not decoded, so that they can be joined again. Spark unpacks archives."""
    reader = spark.read.format("text").options(lineSep="\n", ignoreCorruptFiles=False)
    return load(spark, reader, [file.source for file in files]).select(
        source_of_row().alias("source"),
        F.col("_metadata.file_block_start").alias("block"),
        F.col("value").cast("binary").alias("data"),
        F.monotonically_increasing_id().alias("position"),
    )


def _read_chunks(
    file: CorpusFile, chunks: Iterator[bytes], by_line: bool, settings: CorpusSettings
) -> Iterator[Record]:
    unpacked = file._replace(source=re.sub(r"\.(gz|bz2)$", "", file.source)) if by_line else file
    records = read_file(unpacked, lambda _: _spool(file, chunks, by_line), settings)
    return (record._replace(source=file.source) for record in records)


def _spool(file: CorpusFile, chunks: Iterator[bytes], by_line: bool) -> IO[bytes]:
    """The file again, on the executor's disk if it is large."""
    spool = SpooledTemporaryFile(_WHOLE_BYTES)  # noqa: SIM115  (the caller closes it)
    if (first := next(chunks, None)) is not None:
        spool.write(first)
        if by_line:
            spool.writelines(b"\n" + line for line in chunks)
            if spool.tell() == file.size - 1:
                spool.write(b"\n")
    elif file.size:
        hint = "" if spark_can_open(file.source) else "; Spark needs a name with no colon and no leading _"
        raise UnreadableError(f"the file cannot be read{hint}")
    spool.seek(0)
    return spool
