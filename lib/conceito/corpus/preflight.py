"""Finds mistakes about columns on the driver, before any job runs, from the start of the largest files."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import pyarrow as pa

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.files import FAILURES, FORMATS, CorpusFile, Opener, parse
from conceito.corpus.records import Fields
from conceito.errors import UserError

_FILES_OPENED = 32
_ROWS_READ = 5_000


def check(
    openers: Mapping[CorpusFile, Opener], schemas: Mapping[CorpusFile, pa.Schema], settings: CorpusSettings
) -> None:
    """Raise UserError for what would spoil the run. One odd file among many is left to be rejected."""
    _check_encoding(settings.encoding)
    readable = [file for file in openers if file.format]
    if not readable:
        suffixes = ", ".join(filter(None, FORMATS))
        raise UserError(
            f"{next(iter(openers)).source} is not in a format that is read. Convert it to one of: {suffixes}."
        )
    tables = sorted((f for f in readable if f.format in ("json", "csv")), key=lambda file: -file.size)
    sample = [*schemas, *tables[:_FILES_OPENED]]
    seen = dict.fromkeys([settings.label_column or ""] if any(file.label for file in readable) else [])
    misfits = {}
    for file in sample:
        headers = [schemas[file].names] if file in schemas else _headers(file, openers[file], settings)
        if fault := _look_for_columns(iter(headers), seen, settings):
            misfits[file] = fault

    unopened = sum(file.size for file in tables[_FILES_OPENED:])
    lost = sum(file.size for file in misfits) + unopened * len(misfits) / max(len(sample), 1)
    if lost > settings.max_broken_share * sum(file.size for file in readable):
        file = max(misfits, key=lambda misfit: misfit.size)
        raise columns.ColumnError(f"In {file.source}, {misfits[file]}")
    if settings.label_column == columns.FOLDER and columns.FOLDER in columns.absent(seen, settings):
        raise UserError("The corpus has no subfolders to take labels from. Put each label's files in one.")
    # Where no table could be read at all, the reasons in `rejected` say more than a missing column would.
    if seen or not any(file.format in ("json", "csv", "parquet") for file in readable):
        columns.require_named(seen, settings)


def _check_encoding(encoding: str | None) -> None:
    try:
        "\n".encode(encoding or "utf-8")
    except LookupError:
        raise UserError(
            f"corpus.encoding: '{encoding}' is unknown. Use a Python codec's name, such as cp850."
        ) from None


def _headers(file: CorpusFile, open_source: Opener, settings: CorpusSettings) -> Iterator[list[str]]:
    with suppress(*FAILURES), open_source(file.source) as stream:
        for row in islice(parse(file, stream, settings), _ROWS_READ):
            if isinstance(row, Fields):
                yield list(row.values)


def _look_for_columns(
    headers: Iterator[list[str]], seen: dict[str, None], settings: CorpusSettings
) -> str | None:
    """Add a file's columns to `seen` until all that are needed are there. Says why, if no row has text."""
    fault, has_text = None, False
    try:
        for names in headers:
            seen.update(dict.fromkeys(names))
            try:
                has_text = has_text or bool(columns.choose(names, settings))
            except columns.ColumnError as error:
                fault = fault or str(error)
            if has_text and not columns.absent(seen, settings):
                break
    except columns.ColumnError as error:
        fault = str(error)
    return None if has_text else fault
