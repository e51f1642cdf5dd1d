"""Bytes to text: UTF-8, UTF-16 and Windows-1252 with no setting, and any other encoding by name."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import IO

from bs4.dammit import EncodingDetector, UnicodeDammit

_USUAL = ["utf-8", "windows-1252"]
_PIECE = 1 << 20
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1e]")
_NOT_ASCII = "".join(map(chr, range(128, 256)))


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in these bytes. A byte-order mark outranks `encoding`, and is dropped."""
    encodings = [encoding, *_USUAL] if encoding else _USUAL
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""


def decode_stream(stream: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    """A seekable stream's lines with their endings, a very long one in several pieces."""
    head = stream.read(4)
    unmarked, marked = EncodingDetector.strip_byte_order_mark(head)
    stream.seek(len(head) - len(unmarked))
    encoding = marked or encoding
    if encoding and "\n".encode(encoding) != b"\n":
        # In UTF-16 the lines cannot be told apart before decoding.
        wide = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
        yield from iter(lambda: wide.readline(_PIECE), "")
    else:
        yield from (decode(piece, encoding) for piece in _byte_lines(stream))


def is_text(start: str) -> bool:
    """Whether a file that starts like this is plain text. A stray control character does not count."""
    sample = start[:4096]
    controls = len(_CONTROL.findall(sample))
    return controls <= 2 + len(sample) / 25 and not sample.startswith(("%PDF-", "{\\rtf", "PK\3\4"))


def whole_lines(pieces: Iterable[str], longest: int) -> Iterator[str]:
    """Pieces joined into lines. One that passes `longest` is cut short soon after that length."""
    held: list[str] = []
    length = 0
    for piece in pieces:
        if length <= longest:
            held.append(piece)
            length += len(piece)
        if piece.endswith(("\n", "\r")):
            yield "".join(held)
            held, length = [], 0
    if held:
        yield "".join(held)


def _byte_lines(stream: IO[bytes]) -> Iterator[bytes]:
    # Latin-1 maps each byte to itself, and the wrapper knows all three line endings.
    lines = io.TextIOWrapper(stream, "latin-1", newline="")
    carried = ""
    while piece := carried + lines.readline(_PIECE):
        # A long line is cut after an ASCII byte, which is never the middle of a character.
        whole = (len(piece) >= _PIECE and piece.rstrip(_NOT_ASCII)) or piece
        carried = piece[len(whole) :]
        yield whole.encode("latin-1")
