"""Plain text and Markdown."""

from collections.abc import Iterable, Iterator

from conceito.corpus.records import TOO_LARGE, Record
from conceito.text.decoding import whole_lines


def whole_file(pieces: Iterable[str], name: str, longest: int) -> Iterator[Record]:
    held = []
    length = 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length > longest:
            yield Record(name, reason=TOO_LARGE)
            return
    yield Record(name, "".join(held))


def by_line(pieces: Iterable[str], longest: int) -> Iterator[Record]:
    for number, line in enumerate(whole_lines(pieces, longest), 1):
        if len(line) > longest:
            yield Record(line=number, reason=TOO_LARGE)
        elif not line.isspace():
            yield Record(text=line.rstrip("\r\n"), line=number)
