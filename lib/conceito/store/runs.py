"""A run: a folder of Parquet tables, a report, and the manifest that is written last."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from conceito.errors import UserError
from conceito.store.places import Place
from conceito.tables.concepts import CHANGES

FORMAT = 1
MANIFEST = "manifest.json"
REPORT = "report.html"
FLEETING = "until-the-previous-run-is-pruned"  # the name of a part of a table


class Run:
    def __init__(self, folder: Place) -> None:
        self.folder = folder
        self.name = folder.path.rpartition("/")[2]

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return read_versioned(self.folder / MANIFEST)

    def table(
        self,
        name: str,
        columns: Sequence[str] | None = None,
        where: str | None = None,
        first: int | None = None,
    ) -> pa.Table:
        """A table; or only the rows where the boolean column `where` is true, or only the `first` rows."""
        wanted = None if columns is None else list(dict.fromkeys([*columns, *filter(None, [where])]))
        tables: list[pa.Table] = []
        for rows in self._pieces(name, wanted):
            tables.append(rows.filter(rows[where]) if where else rows)
            if first and sum(map(len, tables)) >= first:
                break
        whole = pa.concat_tables(tables).slice(0, first).combine_chunks().replace_schema_metadata()
        return whole.select(columns) if columns else whole

    def _pieces(self, name: str, columns: list[str] | None) -> Iterator[pa.Table]:
        parts = [part for part in (self.folder / name).children() if part.endswith(".parquet")]
        if not parts:
            raise UserError(f"The run {self.folder} has no table '{name}'. It may have been pruned.")
        for part in parts:
            # ParquetFile, unlike read_table, does not import pandas.
            file = pq.ParquetFile(pa.BufferReader((self.folder / name / part).read()))
            yield file.read_row_groups([], columns)
            yield from (pa.Table.from_batches([batch]) for batch in file.iter_batches(columns=columns))

    def write_table(self, name: str, table: pa.Table, part: str = "part-00000") -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(table, sink, store_schema=False)
        (self.folder / name / f"{part}.parquet").write(sink.getvalue().to_pybytes())

    def forget_previous(self) -> None:
        """Remove the changes that quote documents which only the previous run held."""
        (self.folder / CHANGES.name / f"{FLEETING}.parquet").delete()


def to_json(record: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **record}, indent=2, ensure_ascii=False).encode() + b"\n"


def read_versioned(file: Place) -> dict[str, Any]:
    record = json.loads(file.read())
    if record["format"] > FORMAT:
        raise UserError(
            f"{file} has format version {record['format']}, and this conceito reads up to {FORMAT}. "
            "Upgrade conceito."
        )
    return record
