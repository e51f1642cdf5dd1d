"""How a table is declared."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

TEXT, INT, LONG, REAL, FLAG = pa.string(), pa.int32(), pa.int64(), pa.float64(), pa.bool_()


class Table:
    """A name, what makes a row unique, and each column's type and meaning."""

    def __init__(self, name: str, row: str, /, **columns: tuple[pa.DataType, str]) -> None:
        self.name = name
        self.row = row
        self.meanings = {column: meaning for column, (_, meaning) in columns.items()}
        self.schema = pa.schema((column, kind) for column, (kind, _) in columns.items())

    def of(self, columns: Mapping[str, Any] | pa.Table) -> pa.Table:
        """These columns in the declared order and types. A missing one is an error."""
        return pa.table({name: columns[name] for name in self.schema.names}).cast(self.schema)

    def of_rows(self, rows: list[dict[str, Any]]) -> pa.Table:
        """These rows, with null for what they leave out."""
        return pa.Table.from_pylist(rows, self.schema)
