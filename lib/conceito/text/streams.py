"""A table as bytes, which Spark can move and store without looking inside."""

import pyarrow as pa

_WRITE_OPTIONS = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
_READ_OPTIONS = pa.ipc.IpcReadOptions(use_threads=False)


def to_stream(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=_WRITE_OPTIONS) as stream:
        stream.write_table(table)
    return sink.getvalue().to_pybytes()


def from_stream(data: bytes | pa.Buffer) -> pa.Table:
    return pa.ipc.open_stream(data, options=_READ_OPTIONS).read_all()
