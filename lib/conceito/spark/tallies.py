"""One pass over the stored blocks that counts for several stages at once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.spark.frames import map_partitions
from conceito.text.arrays import to_numpy
from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.mentions import Mentions

_ROWS_PER_PACKET = 100_000
_ROWS_HELD = 8_000_000


@dataclass(frozen=True)
class Tally:
    """What a stage wants from each block and the mentions in it.

    With `keys`, rows that agree on them are added up before Spark sees them, so every other column must
    be an integer. That only saves work: the stage still finishes the sum with `groupBy`.
    """

    schema: pa.Schema
    count: Callable[[Block, Mentions], pa.Table]
    keys: tuple[str, ...] = ()


def read_blocks(batches: Iterator[pa.RecordBatch]) -> Iterator[Block]:
    """The blocks in rows that have `data` and `repeats`."""
    for batch in batches:
        for data, repeats in zip(batch["data"], batch["repeats"], strict=True):
            yield Block.from_bytes(data.as_buffer(), to_numpy(repeats.values) if repeats.is_valid else NO_REPEATS)


def tally(blocks: DataFrame, locate: Callable[[Block], Mentions], tallies: Mapping[str, Tally]) -> DataFrame:
    """Packets of every tally's rows. A packet holds its rows as lists, which Spark caches cheaply."""
    packet = pa.schema(
        (name, pa.struct((field.name, pa.list_(field.type)) for field in wanted.schema))
        for name, wanted in tallies.items()
    )

    def pack(name: str, rows: pa.Table) -> Iterator[pa.Table]:
        for batch in rows.combine_chunks().to_batches(_ROWS_PER_PACKET):
            # Concatenating copies a slice, so that only its own values are sent.
            lists = [pa.ListArray.from_arrays([0, len(batch)], pa.concat_arrays([c])) for c in batch.columns]
            filled = pa.StructArray.from_arrays(lists, batch.schema.names)
            yield pa.table({f.name: filled if f.name == name else pa.nulls(1, f.type) for f in packet})

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        held: dict[str, list[pa.Table]] = {name: [] for name in tallies}
        for block in read_blocks(batches):
            mentions = locate(block)
            for name, wanted in tallies.items():
                held[name].append(wanted.count(block, mentions).select(wanted.schema.names).cast(wanted.schema))
                if not wanted.keys or sum(map(len, held[name])) > _ROWS_HELD:
                    yield from pack(name, _add_up(held[name], wanted))
                    held[name] = []
        for name, tables in held.items():
            if tables:
                yield from pack(name, _add_up(tables, tallies[name]))

    return map_partitions(blocks.select("data", "repeats"), run, packet)


def unpack(packets: DataFrame, name: str) -> DataFrame:
    """One tally's rows, out of the packets."""
    lists = packets.where(F.col(name).isNotNull()).select(f"{name}.*")
    first, *others = lists.columns
    rows = lists.select(F.posexplode(first).alias("_at", "_first"), *others)
    return rows.select(F.col("_first").alias(first), *(F.col(c)[F.col("_at")].alias(c) for c in others))


def _add_up(tables: list[pa.Table], wanted: Tally) -> pa.Table:
    rows = pa.concat_tables(tables)
    if not wanted.keys or len(tables) == 1:
        return rows
    summed = [name for name in rows.column_names if name not in wanted.keys]
    totals = rows.group_by(list(wanted.keys), use_threads=False).aggregate([(name, "sum") for name in summed])
    columns = [totals[name if name in wanted.keys else f"{name}_sum"] for name in rows.column_names]
    return pa.table(columns, rows.column_names).cast(wanted.schema)
