"""One file's bytes to its records. Whatever goes wrong becomes a record too."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.formats import conllu, json_objects, plain, spreadsheet
from conceito.corpus.records import NO_BYTES, Fields, Record, UnreadableError, broken
from conceito.text.decoding import decode, decode_stream, is_text

PARAGRAPH_BREAK = "\n\n"
FORMATS = {
    **dict.fromkeys(["", ".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".conllu", ".conll"], "conllu"),
    **dict.fromkeys([".parquet", ".parq", ".pq"], "parquet"),
}
FAILURES = (OSError, EOFError, zlib.error, lzma.LZMAError, pa.ArrowException, UnreadableError)
_HOLE = "\0" * 256  # a lost disk block, which may have joined two records into one
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


class CorpusFile(NamedTuple):
    source: str  # its absolute path
    name: str  # its path within the corpus, which is its id if it is one document
    size: int
    label: str | None = None  # from the folders above it

    @property
    def packing(self) -> str:
        return suffix if (suffix := _suffix(self.source)) in _UNPACKERS else ""

    @property
    def format(self) -> str | None:
        """A value of FORMATS, or None for a format that is not read."""
        return FORMATS.get(_suffix(self.source[: -len(self.packing) or None]))


Opener = Callable[[str], IO[bytes]]


def read_file(file: CorpusFile, open_source: Opener, settings: CorpusSettings) -> Iterator[Record]:
    """At least one record. If the file or the rest of it is unreadable, the last has no id and no line."""
    labels = [file.label] if file.label else None
    record = None
    try:
        if not file.format:
            raise UnreadableError("the format is not one that is read; convert the file to text")
        with open_source(file.source) as stream:
            _refuse_bomb(file, stream, settings)
            for record in _documents(parse(file, stream, settings), settings):
                yield record._replace(source=file.source, labels=record.labels or labels)
        if record is None:
            yield Record(source=file.source, reason="the file holds no records" if file.size else NO_BYTES)
    except (*FAILURES, columns.ColumnError) as error:
        yield broken(None, _explain(error, started=record is not None))._replace(source=file.source)


def parse(file: CorpusFile, stream: IO[bytes], settings: CorpusSettings) -> Iterator[Fields | Record]:
    """The rows of a seekable stream, in the format that the file's name gives."""
    if file.packing:
        stream = _UNPACKERS[file.packing](stream)
    if file.format == "parquet":
        return _parquet_rows(stream, settings)
    pieces = _text_pieces(stream, settings.encoding)
    longest = settings.max_document_bytes
    if file.format == "json":
        return json_objects.objects(pieces, settings)
    if file.format == "csv":
        return spreadsheet.rows(pieces, settings)
    if file.format == "conllu":
        return conllu.documents(pieces, longest)
    if settings.document_per == "line":
        return plain.by_line(pieces, longest)
    return plain.whole_file(pieces, file.name, longest)


def _suffix(path: str) -> str:
    """In lower case. A date or a number after a dot is part of the name."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    is_suffix = dot and ending.isalnum() and not ending.isdigit()
    return f".{ending.lower()}" if is_suffix else ""


def _refuse_bomb(file: CorpusFile, stream: IO[bytes], settings: CorpusSettings) -> None:
    """Unpack ahead without parsing, which is quick. Damage is left for the parser to meet."""
    if not file.packing:
        return
    limit = max(settings.max_expansion * file.size, settings.max_document_bytes)
    with suppress(OSError, EOFError, zlib.error, lzma.LZMAError):
        if _UNPACKERS[file.packing](stream).seek(limit + 1) > limit:
            raise UnreadableError("the archive unpacks to more than the limit (corpus.max_expansion)")
    stream.seek(0)


def _text_pieces(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    pieces = decode_stream(stream, encoding)
    top = list(islice(pieces, 4))
    if not is_text("".join(top)):
        raise UnreadableError("the file is not text; for UTF-16 with no byte-order mark, set corpus.encoding")
    return chain(top, pieces)


def _parquet_rows(stream: IO[bytes], settings: CorpusSettings) -> Iterator[Fields]:
    table = pq.ParquetFile(stream)
    chosen = columns.choose(table.schema_arrow.names, settings)
    wanted = [name for name in dict.fromkeys([*chosen.text, chosen.id, chosen.label]) if name is not None]
    batches = table.iter_batches(256, columns=wanted, use_threads=False)
    rows = chain.from_iterable(map(_python_rows, batches))
    return (Fields(number, row) for number, row in enumerate(rows, 1))


def _python_rows(batch: pa.RecordBatch) -> list[dict[str, Any]]:
    # As bytes, because writers do not check that their strings are UTF-8.
    kinds = [
        pa.large_binary() if kind in (pa.string(), pa.large_string()) else kind for kind in batch.schema.types
    ]
    return pa.table(batch).cast(pa.schema(zip(batch.schema.names, kinds, strict=True))).to_pylist()


def _documents(rows: Iterable[Fields | Record], settings: CorpusSettings) -> Iterator[Record]:
    known: set[str] = set()
    chosen = None
    for row in rows:
        if isinstance(row, Record):
            yield row
            continue
        try:
            # Writers leave null fields out, so an object with fewer keys has the same columns.
            if chosen is None or not row.values.keys() <= known:
                chosen, known = columns.choose(row.values, settings), set(row.values)
            yield _document(row, chosen, settings.encoding)
        except (columns.ColumnError, UnreadableError) as error:
            yield broken(row.line, str(error), str(row.values))


def _document(row: Fields, chosen: columns.Columns, encoding: str | None) -> Record:
    def strings(column: str | None) -> list[str]:
        value = None if column is None else row.values.get(column)
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, dict | list) for item in items):
            raise UnreadableError(f"the column '{column}' holds an object, not text")
        return [text for item in items if (text := _as_text(item, encoding))]

    paragraphs = [text for column in chosen.text for text in strings(column)]
    if any(_HOLE in text.rstrip("\0") for text in paragraphs):
        raise UnreadableError("the record has a stretch of zero bytes, where its file was damaged")
    name = row.values.get(chosen.id) if chosen.id else None
    if isinstance(name, dict) and len(name) == 1:  # MongoDB's {"$oid": ...}
        (name,) = name.values()
    return Record(
        _as_text(name, encoding), PARAGRAPH_BREAK.join(paragraphs), strings(chosen.label), line=row.line
    )


def _as_text(value: Any, encoding: str | None) -> str | None:
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes NaN for a missing value
        return None
    if isinstance(value, bytes):
        return decode(value, encoding)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _explain(error: Exception, started: bool) -> str:
    if isinstance(error, UnreadableError | columns.ColumnError):
        return str(error)
    cause = (
        "the archive is cut short"
        if isinstance(error, EOFError)
        else getattr(error, "strerror", None) or error
    )
    return f"{'the rest of the file' if started else 'the file'} cannot be read: {cause}"
