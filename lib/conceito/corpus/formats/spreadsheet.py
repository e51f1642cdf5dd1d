"""CSV and TSV. The delimiter is whichever one makes a header appear near the top."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.records import TOO_LARGE, Fields, Record, broken
from conceito.text.decoding import whole_lines
from conceito.text.delimited import DELIMITERS, ONE_COLUMN, Row, likeliest_delimiter, split_rows

_LINES_SEARCHED = 30
_LONGEST_HEADER = 100_000


def rows(pieces: Iterable[str], settings: CorpusSettings) -> Iterator[Fields | Record]:
    longest = settings.max_document_bytes
    lines = whole_lines(pieces, longest)
    top = list(islice(lines, _LINES_SEARCHED))
    if not (found := _find_header([line[:_LONGEST_HEADER] for line in top], settings)):
        return
    delimiter, header, width = found
    names = [cell.strip() for cell in header.cells]
    columns.choose(names, settings)
    for row in split_rows(chain(top[header.line - 1 :], lines), delimiter, width, longest):
        line = row.line + header.line - 1
        if row.too_long:
            yield Record(line=line, reason=TOO_LARGE)
        elif row.fault:
            yield broken(line, row.fault)
        elif row.cells != header.cells:  # files that were joined end to end repeat it
            yield Fields(line, dict(zip(names, chain(row.cells, [None] * width), strict=False)))


def _find_header(top: list[str], settings: CorpusSettings) -> tuple[str, Row, int] | None:
    """The delimiter, the row with the most known names of columns, and how many cells a row may have."""
    candidates = [
        (columns.recognised(row.cells, settings), delimiter, row)
        for delimiter in (ONE_COLUMN, *DELIMITERS)
        for row in split_rows(top, delimiter)
        if row.cells
    ]
    if not candidates:
        return None

    def merit(candidate: tuple[int, str, Row]) -> tuple[int, int, int]:
        known, delimiter, row = candidate
        return known, -row.line, top[row.line - 1].count(delimiter)

    known, delimiter, header = max(candidates, key=merit)
    if not known:
        # Only so that the message can list the columns.
        delimiter = likeliest_delimiter(top)
        split = [row for _, used, row in candidates if used == delimiter] or [header]
        header = next((row for row in split if len(row.cells) > 1), split[0])
    # Columns at the end may have no name.
    return delimiter, header, max(len(header.cells), top[header.line - 1].count(delimiter) + 1)
