"""JSON Lines, JSON arrays and objects end to end, by one streaming parser that recovers from a bad record."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.records import TOO_LARGE, Fields, Record, broken

_DECODER = json.JSONDecoder(strict=False)
_NEXT_VALUE = re.compile(r"[^\s,\ufeff]")
_REMAINS = 1000  # characters
_LONGEST_TOKEN = 12  # an escaped surrogate pair


def objects(pieces: Iterable[str], settings: CorpusSettings) -> Iterator[Fields | Record]:
    window = _Window(pieces)
    in_array = False
    while window.skip_to(_NEXT_VALUE):
        first, line = window.text[window.at], window.line
        if first == ("]" if in_array else "["):
            in_array = not in_array
            window.move(window.at + 1)
            continue
        value = _decode(window, settings.max_document_bytes) if first in ('{"' if in_array else "{") else None
        if isinstance(value, dict):
            yield from (Fields(line, each) for each in _unwrapped(value, settings))
        elif isinstance(value, str):
            yield Record(text=value, line=line)
        else:
            remains = _skip_record(window, in_array)
            yield (value or broken(line, "the record is not a JSON object"))._replace(remains=remains)
    if in_array:
        yield broken(None, "the file ends in the middle of a JSON array")


class _Window:
    """The unread part of a text, of which only the start is in memory."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self.text = ""
        self.at = 0
        self.line = 1
        self.column = 0

    def move(self, to: int) -> None:
        last_break = self.text.rfind("\n", self.at, to)
        self.line += self.text.count("\n", self.at, to)
        self.column = self.column + to - self.at if last_break < 0 else to - last_break - 1
        self.at = to

    def grow(self) -> bool:
        """Double what is in memory, so that parsing it anew each time stays linear. False at the end."""
        held = [self.text[self.at :]]
        wanted = len(held[0])
        for piece in self._pieces:
            held.append(piece[:-1] + "\n" if piece.endswith("\r") else piece)
            if (wanted := wanted - len(piece)) <= 0:
                break
        self.text, self.at = "".join(held), 0
        return len(held) > 1

    def skip_to(self, pattern: re.Pattern[str], overlap: int = 0) -> bool:
        """Move to the next match, which is no longer than `overlap` + 1. False at the end."""
        while not (found := pattern.search(self.text, self.at)):
            self.move(max(self.at, len(self.text) - overlap))
            if not self.grow():
                self.move(len(self.text))
                return False
        self.move(found.start())
        return True


def _decode(window: _Window, longest: int) -> Any:
    """The value at the window's start, which moves past it; or a Record that says why there is none."""
    while True:
        try:
            value, end = _DECODER.raw_decode(window.text, window.at)
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos >= len(window.text) - _LONGEST_TOKEN
            if cut_short and len(window.text) - window.at > longest:
                return Record(line=window.line, reason=TOO_LARGE)
            if not (cut_short and window.grow()):
                return broken(window.line, "the record is not valid JSON")
        except (ValueError, RecursionError):
            return broken(window.line, "the record is not valid JSON")
        else:
            window.move(end)
            return value


def _skip_record(window: _Window, in_array: bool) -> str:
    """Move to the next line that is indented no more than this record, or to the array's next object.

    Returns the start of what it passed over.
    """
    indent = min(window.column, 40)
    boundary = rf"\n[ \t]{{0,{indent}}}[^\s}}]"
    if in_array:
        boundary += r"|(?<=\}), ?\{|\]\s*\Z" if window.column else ""
    start = re.split(boundary, window.text[window.at : window.at + _REMAINS], maxsplit=1)[0]
    window.move(window.at + 1)
    window.skip_to(re.compile(boundary), overlap=indent + 3)
    return start.rstrip()


def _unwrapped(value: dict[str, Any], settings: CorpusSettings) -> list[dict[str, Any]]:
    """The records in {"articles": [...]} or in pandas' {"text": {"0": ...}}; else the object itself."""
    parts = value.values()
    if parts and all(isinstance(part, dict) for part in parts) and columns.recognised(value, settings):
        keys = dict.fromkeys(key for part in parts for key in part)
        return [{name: part.get(key) for name, part in value.items()} for key in keys]
    lists = [
        part for part in parts if part and isinstance(part, list) and all(isinstance(i, dict) for i in part)
    ]
    if len(lists) == 1 and not _has_text(value, settings) and _has_text(lists[0][0], settings):
        return lists[0]
    return [value]


def _has_text(value: dict[str, Any], settings: CorpusSettings) -> bool:
    try:
        return any(isinstance(value[name], str) for name in columns.choose(value, settings).text)
    except columns.ColumnError:
        return False
