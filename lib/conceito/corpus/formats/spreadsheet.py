"""CSV and TSV. The delimiter is whichever one makes a header appear near the top."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import NamedTuple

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
    delimiter, header = found
    names = [cell.strip() for cell in header.cells]
    first_text = min(map(names.index, columns.choose(names, settings).text))
    for row in split_rows(chain(top[header.line - 1 :], lines), delimiter, header.width, longest):
        line = row.line + header.line - 1
        if row.too_long:
            yield Record(line=line, reason=TOO_LARGE)
        elif row.fault:
            yield broken(line, row.fault, str(row.cells))
        elif row.width <= first_text:
            yield broken(
                line, "the row ends before its text; quote text that holds line breaks", str(row.cells)
            )
        elif row.cells != header.cells:  # files that were joined end to end repeat it
            yield Fields(line, dict(zip(names, chain(row.cells, repeat(None)), strict=False)))


class _Candidate(NamedTuple):
    delimiter: str
    row: Row
    known: int  # names of columns among its cells


def _find_header(top: list[str], settings: CorpusSettings) -> tuple[str, Row] | None:
    """The delimiter, and the first row with known names of columns, unless that is only a title."""
    candidates = [
        each for delimiter in (ONE_COLUMN, *DELIMITERS) for each in _candidates(top, delimiter, settings)
    ]
    if not candidates:
        return _plausible_header(top)
    best, *later = sorted(candidates, key=lambda each: (each.row.line, -each.known, -each.row.width))
    for other in later:
        if other.known > best.known and len(other.row.cells) > len(best.row.cells):
            best = other
    return best.delimiter, best.row


def _candidates(top: list[str], delimiter: str, settings: CorpusSettings) -> Iterator[_Candidate]:
    above = Row(0, [])
    for row in split_rows(top, delimiter):
        known = columns.recognised(row.cells, settings)
        # A value such as `review` in the middle of a table does not make a header.
        inside_table = above.line == row.line - 1 and len(above.cells) == len(row.cells) > 1
        if known > 1 or (known and not inside_table):
            yield _Candidate(delimiter, row, known)
        above = row


def _plausible_header(top: list[str]) -> tuple[str, Row] | None:
    """A row with no known name, so that the message can list the columns."""
    delimiter = likeliest_delimiter(top)
    found = list(split_rows(top, delimiter))
    return (delimiter, next((row for row in found if len(row.cells) > 1), found[0])) if found else None
