"""One pass over the stored blocks that counts for several stages at once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame

from conceito.spark.frames import map_partitions, rows_of
from conceito.spark.packets import pack, packet_schema
from conceito.text.arrays import to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_BYTES_HELD = 300_000_000


@dataclass(frozen=True)
class Tally:
    """What a stage wants from each block and the mentions in it.

    With `keys`, rows that agree on them are added up before Spark sees them, so every other column must
    be an integer. That only saves work: the stage still finishes the sum with `groupBy`.
    """

    schema: pa.Schema
    count: Callable[[Block, Mentions], pa.Table]
    keys: tuple[str, ...] = ()


def read_block(row: Mapping[str, pa.Scalar]) -> Block:
    """From a row that has `data` and `repeats`."""
    return Block.from_bytes(row["data"].as_buffer(), positions(row["repeats"]))


def positions(listed: pa.ListScalar) -> np.ndarray:
    """Null, as a left join gives it, is none."""
    return to_numpy(listed.values) if listed.is_valid else np.empty(0, np.int32)


def tally(blocks: DataFrame, locate: Callable[[Block], Mentions], tallies: Mapping[str, Tally]) -> DataFrame:
    """Packets of every tally's rows."""
    packet = packet_schema({name: wanted.schema for name, wanted in tallies.items()})

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        sums = {name: _Sum(wanted.keys) for name, wanted in tallies.items()}
        for block in map(read_block, rows_of(batches)):
            mentions = locate(block)
            for name, wanted in tallies.items():
                counted = wanted.count(block, mentions).select(wanted.schema.names).cast(wanted.schema)
                for rows in sums[name].add(counted):
                    yield from pack(packet, name, rows)
        for name, held in sums.items():
            for rows in held.release():
                yield from pack(packet, name, rows)

    return map_partitions(blocks.select("data", "repeats"), run, packet)


class _Sum:
    def __init__(self, keys: tuple[str, ...]) -> None:
        self._keys = keys
        self._held: list[pa.Table] = []

    def add(self, table: pa.Table) -> Iterator[pa.Table]:
        self._held.append(table)
        if not self._keys or sum(held.nbytes for held in self._held) > _BYTES_HELD:
            yield from self.release()

    def release(self) -> Iterator[pa.Table]:
        held, self._held = self._held, []
        if len(held) < 2:
            yield from held
            return
        rows = pa.concat_tables(held)
        counts = [(name, "sum") for name in rows.column_names if name not in self._keys]
        totals = rows.group_by(list(self._keys), use_threads=False).aggregate(counts)
        columns = [totals[name if name in self._keys else f"{name}_sum"] for name in rows.column_names]
        yield pa.table(columns, rows.column_names).cast(rows.schema)
