"""Several tables out of one pass. A packet holds some rows of one of them as lists, which Spark caches cheaply."""

from collections.abc import Iterator, Mapping

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

_ROWS_PER_PACKET = 100_000


def packet_schema(schemas: Mapping[str, pa.Schema]) -> pa.Schema:
    return pa.schema(
        (name, pa.struct((f.name, pa.list_(f.type)) for f in schema)) for name, schema in schemas.items()
    )


def pack(packet: pa.Schema, name: str, rows: pa.Table) -> Iterator[pa.Table]:
    for batch in rows.combine_chunks().to_batches(_ROWS_PER_PACKET):
        # Concatenating copies a slice, so that only its own values are sent.
        lists = [pa.ListArray.from_arrays([0, len(batch)], pa.concat_arrays([c])) for c in batch.columns]
        filled = pa.StructArray.from_arrays(lists, batch.schema.names)
        yield pa.table({f.name: filled if f.name == name else pa.nulls(1, f.type) for f in packet})


def unpack(packets: DataFrame, name: str) -> DataFrame:
    """One table's rows, out of the packets."""
    lists = packets.where(F.col(name).isNotNull()).select(f"{name}.*")
    return lists.select(F.inline(F.arrays_zip(*lists.columns)))
