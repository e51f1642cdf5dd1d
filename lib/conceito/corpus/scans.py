"""Brings each file's bytes to the Python parsers on the executors."""

import heapq
import re
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as F

from conceito.config.corpus import CorpusSettings
from conceito.corpus.files import CorpusFile, read_file
from conceito.corpus.listing import LocalFiles
from conceito.corpus.records import batches
from conceito.spark.frames import load_exactly, map_partitions
from conceito.spark.hadoop import parallelism
from conceito.tables.corpus import RECORDS

_TASK_BYTES = 128 << 20
_OPENING_COST = 16 << 10  # in bytes
_DISCOVERY = "spark.sql.sources.parallelPartitionDiscovery"
_REMOTE_PATHS_IN_TURN = 200


def scan_local(spark: SparkSession, files: list[CorpusFile], settings: CorpusSettings) -> DataFrame:
    """Files that every executor can open by their path."""
    shares = share_out(files, parallelism(spark))

    def read(numbers: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        own = (file for batch in numbers for number in batch["id"].to_pylist() for file in shares[number])
        return batches(record for file in own for record in read_file(file, LocalFiles().open, settings))

    return map_partitions(spark.range(len(shares), numPartitions=len(shares)), read, RECORDS.schema)


def share_out(files: list[CorpusFile], cores: int) -> list[list[CorpusFile]]:
    """Shares of about equal work, the largest files first."""
    total = sum(file.size + _OPENING_COST for file in files)
    count = min(len(files), cores * (1 + total // (cores * _TASK_BYTES)), 8 * cores)
    shares: list[list[CorpusFile]] = [[] for _ in range(count)]
    loads = [(0, number) for number in range(count)]
    for file in sorted(files, key=lambda file: -file.size):
        work, number = loads[0]
        shares[number].append(file)
        heapq.heapreplace(loads, (work + file.size + _OPENING_COST, number))
    return shares


def load(spark: SparkSession, reader: DataFrameReader, paths: list[str]) -> DataFrame:
    """Exactly these paths, listed in the quickest way."""
    qualified = [
        f"file://{path}" if path.startswith("/") and not path.startswith("//") else path for path in paths
    ]
    # By default Spark runs a task for each path past 32, which is far slower than looking at them in turn.
    in_turn = len(paths) if all(path.startswith("/") for path in paths) else _REMOTE_PATHS_IN_TURN
    listing = {f"{_DISCOVERY}.threshold": in_turn, f"{_DISCOVERY}.parallelism": 4 * parallelism(spark)}
    with _temporarily(spark, listing):
        return load_exactly(reader, qualified)


@contextmanager
def _temporarily(spark: SparkSession, settings: dict[str, int]) -> Iterator[None]:
    before = {key: str(spark.conf.get(key)) for key in settings}
    try:
        for key, value in settings.items():
            spark.conf.set(key, value)
        yield
    finally:
        for key, original in before.items():
            spark.conf.set(key, original)


def spark_can_open(path: str) -> bool:
    """Spark passes over names that start with `_` or `.`, and fails on a colon."""
    name = path.rpartition("/")[2]
    return not name.startswith(("_", ".")) and not re.search(
        "[:\ud800-\udfff]", re.sub("^[^/]*:/+[^/]*", "", path)
    )


def source_of_row() -> Column:
    """The file that a scanned row came from, spelt as the listing spells it."""
    decoded = F.url_decode(F.replace(F.col("_metadata.file_path"), F.lit("+"), F.lit("%2B")))
    return F.regexp_replace(F.regexp_replace(decoded, "^([^/]+:)///", "$1/"), "^file:", "")
