"""Delimited text as people and spreadsheets save it. A faulty row never takes its neighbours with it."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from conceito.errors import UserError
from conceito.text.decoding import decode

DELIMITERS = "\t;,|"
ONE_COLUMN = "\x1f"  # a delimiter that no text holds
_UNBOUNDED = 2**31 - 1
_PREAMBLE = re.compile(r'"?(sep=.\W*$|# )')
# Quotes inside a quoted cell are doubled by spreadsheets, and follow a backslash in Spark's files.
_QUOTINGS: tuple[dict[str, Any], ...] = ({}, {"escapechar": "\\", "doublequote": False})


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end
    fault: str | None = None
    too_long: bool = False


def split_rows(
    lines: Iterable[str], delimiter: str, width: int = _UNBOUNDED, longest: int = _UNBOUNDED
) -> Iterator[Row]:
    """The rows that are not blank. One with over `width` cells or `longest` characters is faulty."""
    csv.field_size_limit(_UNBOUNDED)
    ahead = _Lookahead(lines, longest)
    number = 1
    while (first := next(ahead.lines(), None)) is not None:
        row, length = _next_row(ahead, first, number, delimiter, width)
        if row.cells or row.fault:
            yield row
        ahead.drop(length)
        number += length


def read_rows(path: str, what: str) -> list[list[str]]:
    """The trimmed cells of a small local file, header included. `what` names the file in messages.

    Blank rows, comments that start with `# `, and a title above a table are left out.
    """
    try:
        text = decode(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read the {what} {path}: {error.strerror}. Check the path.") from None
    if "\0" in text:
        raise UserError(f"The {what} {path} is not plain text. Save it as CSV or text, in UTF-8.")
    lines = ["\n" if _PREAMBLE.match(line) else line for line in io.StringIO(text, newline="")]
    rows = []
    for row in split_rows(lines, likeliest_delimiter(lines)):
        if row.fault:
            raise UserError(f"Line {row.line} of the {what} {path} cannot be read: {row.fault}. Correct it.")
        rows.append([cell.strip() for cell in row.cells])
    title = len(list(takewhile(lambda cells: len(cells) == 1, rows)))
    table = rows[title:]
    return table if len(table) > title and all(len(cells) > 1 for cells in table) else rows


def likeliest_delimiter(lines: list[str]) -> str:
    """The delimiter that splits most rows. A tab need only split one, since it is never part of a cell."""
    splits: Counter[str] = Counter()
    for delimiter in DELIMITERS:
        rows = list(split_rows(lines[:200], delimiter))
        split = sum(len(row.cells) > 1 or lines[row.line - 1].rstrip().endswith(delimiter) for row in rows)
        if delimiter == "\t" and any(len(row.cells) > 1 for row in rows):
            return delimiter
        if 2 * split > len(rows):
            splits[delimiter] = split
    return splits.most_common(1)[0][0] if splits else ONE_COLUMN


class _Lookahead:
    """Lines that can be read again until they are dropped."""

    def __init__(self, lines: Iterable[str], longest: int) -> None:
        self._source = iter(lines)
        self._held: deque[str] = deque()
        self.longest = longest

    def lines(self) -> Iterator[str]:
        yield from self._held
        length = sum(map(len, self._held))
        while length <= self.longest and (line := next(self._source, None)) is not None:
            self._held.append(line)
            length += len(line)
            yield line

    def drop(self, count: int) -> None:
        for _ in range(count):
            self._held.popleft()


def _next_row(ahead: _Lookahead, first: str, number: int, delimiter: str, width: int) -> tuple[Row, int]:
    """The row that starts at the line `first`, and how many lines it takes."""
    if len(first) > ahead.longest:
        return Row(number, [], "the row is too long", too_long=True), 1
    cells, length = None, 1
    for quoting in _QUOTINGS:
        reader = csv.reader(ahead.lines(), delimiter=delimiter, strict=True, skipinitialspace=True, **quoting)
        try:
            attempt = _trimmed(next(reader))
        except csv.Error:
            continue
        if len(attempt) <= width:
            return Row(number, attempt), reader.line_num
        cells = attempt
    if first.count('"') % 2 == 0:
        # Quotes that pair up within the line are the text's own, or are followed by spaces.
        padded = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', first.rstrip("\r\n"))
        try:
            cells = _trimmed(
                next(csv.reader([padded], delimiter=delimiter, strict=True, skipinitialspace=True))
            )
        except csv.Error:
            cells = _trimmed(first.rstrip("\r\n").split(delimiter))
    if cells is None:
        return Row(number, [], "a quote is not closed"), length
    if len(cells) > width:
        return Row(
            number, [], "the row has more cells than the header; quote text that holds the delimiter"
        ), 1
    return Row(number, cells), length


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells
