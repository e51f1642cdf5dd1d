"""Delimited text as people and spreadsheets save it. A faulty row never takes its neighbours with it."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from conceito.errors import UserError
from conceito.text.decoding import decode, is_text

DELIMITERS = "\t;,|"
ONE_COLUMN = "\x1f"  # a delimiter that no text holds
_UNBOUNDED = 2**31 - 1
_PREAMBLE = re.compile(r'"?(sep=.\W*$|# |```)')
# Quotes inside a quoted cell are doubled by spreadsheets, and follow a backslash in Spark's files.
_QUOTINGS: tuple[dict[str, Any], ...] = ({}, {"escapechar": "\\"})


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end; with a fault, the line as it is
    width: int = 0  # with them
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
    if not is_text(text):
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
    """The one that splits most rows, and over half; or else a tab, which is seldom part of a cell."""
    splits = {}
    for delimiter in DELIMITERS:
        rows = list(split_rows(lines[:200], delimiter))
        splits[delimiter] = sum(row.width > 1 for row in rows) / max(len(rows), 1)
    best = max(splits, key=splits.__getitem__)
    return best if splits[best] > 0.5 else "\t" if splits["\t"] else ONE_COLUMN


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
        return Row(number, [], fault="the row is too long", too_long=True), 1
    fault = "a quote is not closed"
    for cells, length in _readings(ahead, first, delimiter):
        given = len(cells)
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) <= width:
            return Row(number, cells, given), length
        fault = "the row has more cells than the header; quote text that holds the delimiter"
    return Row(number, [first.rstrip()], fault=fault), 1


def _readings(ahead: _Lookahead, first: str, delimiter: str) -> Iterator[tuple[list[str], int]]:
    """The ways to read the next row, the standard one first, each with the lines it takes."""
    split = partial(csv.reader, delimiter=delimiter, strict=True, skipinitialspace=True)
    for quoting in _QUOTINGS:
        reader = split(ahead.lines(), **quoting)
        with suppress(csv.Error):
            yield next(reader), reader.line_num
    if first.count('"') % 2 == 0:
        line = first.rstrip("\r\n")
        try:
            yield next(split([re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', line)])), 1
        except csv.Error:
            yield line.split(delimiter), 1  # the quotes are the text's own
