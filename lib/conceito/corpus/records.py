"""What the parsers produce, before ids are derived and labels tidied."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pyarrow as pa

from conceito.tables.corpus import RECORDS

TOO_LARGE = "the document is over the size limit (corpus.max_document_mb)"
NO_BYTES = "the file is empty"
_BATCH_CHARACTERS = 8_000_000
_BATCH_ROWS = 20_000
_SURROGATE = re.compile("[\ud800-\udfff]")


class Record(NamedTuple):
    id: str | None = None
    text: str | None = None
    labels: list[str] | None = None
    parsed: list[tuple[Any, ...]] | None = None
    source: str | None = None
    line: int | None = None
    reason: str | None = None
    broken: bool = False
    remains: str | None = (
        None  # of a broken record; only hashed, so that a refresh can tell old damage from new
    )


class Fields(NamedTuple):
    """A row of a table or a JSON object, whose columns have yet to be chosen."""

    line: int
    values: dict[str, Any]


class UnreadableError(Exception):
    """A file cannot be read any further. The message is the reason given in `rejected`."""


def broken(line: int | None, reason: str, remains: str | None = None) -> Record:
    return Record(line=line, reason=reason, broken=True, remains=remains)


def batches(records: Iterable[Record]) -> Iterator[pa.Table]:
    """The records in Arrow tables of bounded size."""
    held: list[Record] = []
    size = 0
    for record in records:
        held.append(record)
        size += len(record.text or record.remains or "") + 100 * len(record.parsed or ())
        if size > _BATCH_CHARACTERS or len(held) == _BATCH_ROWS:
            yield _table(held)
            held, size = [], 0
    if held:
        yield _table(held)


def _table(records: list[Record]) -> pa.Table:
    columns = dict(zip(Record._fields, zip(*records, strict=True), strict=True))
    columns["text"] = tuple(record.remains or record.text for record in records)
    return pa.table({field.name: _array(columns[field.name], field.type) for field in RECORDS.schema})


def _array(values: tuple[Any, ...], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        return pa.array(map(_without_surrogates, values), kind)


def _without_surrogates(value: Any) -> Any:
    """Half an emoji, which JSON can spell and UTF-8 cannot, becomes one replacement character."""
    if isinstance(value, list):
        return [_without_surrogates(item) for item in value]
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value
