"""Splits texts into tokens. The rules run once for each distinct stretch between spaces."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.cleaning import clean, plain_punctuation
from conceito.annotation.strings import bytes_of, cut
from conceito.text.arrays import offsets_of, ranges, to_numpy
from conceito.text.tokens import Gap

LINE_BREAK = Gap.SENTENCE  # until `sentences` decides whether the line was only wrapped

_MARKS = "".join(chr(code) for code in range(0x300, 0x2100) if unicodedata.category(chr(code))[0] == "M")
_LETTER = r"[^\W\d_]"
_RUN = rf"[^\W_]++(?:[{_MARKS}]++[^\W_]*+)*+"
_PATH = r"""[^\s\0<>"]*[^\s\0<>".,;:!?)\]']"""
_DOMAINS = "com|org|net|gov|edu|info|io|br|pt|uk|eu"
_ADDRESS = (
    rf"(?i:https?://|ftp://|www\.|mailto:){_PATH}"
    r"|\w[\w.+%-]{0,63}+@\w[\w-]*+(?:\.\w[\w-]*+)*+"
    rf"|(?:\w[\w-]{{0,62}}+\.){{1,5}}(?:{_DOMAINS})\b(?:/{_PATH})?"
)
# Tells addresses from other tokens, in the syntax of Arrow's regular expressions.
IS_ADDRESS = rf"(?i:://.|^www\..|^mailto:.)|.@.|.\.({_DOMAINS})(/|$)"
# Most tokens. Trying this first saves time and changes no result.
_PLAIN_TOKEN = r"""[^\W_]++(?=[\s)"?!;]|[,:]\s)|[,()"]|\.(?=\s)"""
_JOINERS = [r"(?<=\d)[-.,:/](?=\d)", r"(?<=[A-Z])&(?=[A-Z])", "_++"]
_PUNCTUATION = r"[.!?]++|-++|\*++|=++|_++|#++|<++|>++|~++|\+++|''"


@dataclass(frozen=True)
class Split:
    """Tokens that have no tags yet."""

    forms: pa.StringArray  # (forms,) distinct
    form: np.ndarray  # (tokens,)
    gap: np.ndarray  # (tokens,) uint8 Gap, as far as white space shows it
    offsets: np.ndarray  # (documents + 1,)
    start: np.ndarray  # (tokens,) int32 slice positions in the document as it was given
    end: np.ndarray  # (tokens,) int32


def token_pattern(spelling: dict[str, Any]) -> re.Pattern[str]:
    """Matches one token and the white space after it, by the rules in a pack's spelling.toml."""
    abbreviations = "|".join(map(re.escape, spelling["abbreviations"])) or "(?!)"
    alternatives = [
        _PLAIN_TOKEN,
        rf"(?=[\w+%-]{{1,64}}+[.@:]\S)(?:{_ADDRESS})",
        *spelling["tokens"],
        rf"(?={_LETTER}{{1,9}}+\.)(?:(?:{_LETTER}\.){{2,}}+|(?:[A-Z]|(?i:{abbreviations}))\.(?!\.\.))",
        r"[A-Z]{1,3}\$",
        rf"{_RUN}(?:(?:{'|'.join(_JOINERS + spelling['joiners'])}){_RUN})*+",
        _PUNCTUATION,
        rf"\S[{_MARKS}]*+",
    ]
    return re.compile(rf"\0|(?:{'|'.join(alternatives)})\s*+|\s++")


def tokenise(texts: pa.Array, pattern: re.Pattern[str]) -> Split:
    cleaned = clean(texts)
    chunks, chunk_offsets = _chunks(cleaned.texts)
    pieces, piece_offsets = _pieces(chunks.dictionary, pattern)
    chunk = to_numpy(chunks.indices)
    piece_counts = np.diff(piece_offsets)[chunk] - 1
    piece = to_numpy(pieces.indices)[ranges(piece_offsets[chunk], piece_counts)]
    offsets = offsets_of(piece_counts)[chunk_offsets]

    spaced = pieces.dictionary
    trimmed = pc.ascii_rtrim_whitespace(spaced)
    length = to_numpy(pc.utf8_length(trimmed))
    start = offsets_of(to_numpy(pc.utf8_length(spaced))[piece])[:-1]
    blank = np.flatnonzero((length == 0)[piece])  # the white space that opens a document
    if len(blank):
        piece, start = np.delete(piece, blank), np.delete(start, blank)
        offsets -= np.searchsorted(blank, offsets)

    gap = np.roll(_gaps_after(spaced, trimmed)[piece], 1)
    gap[offsets[:-1][np.diff(offsets) > 0]] = Gap.DOCUMENT
    document_start = np.repeat(cleaned.raw_offsets[:-1], np.diff(offsets))
    start, end = (
        (at - document_start).astype(np.int32) for at in cleaned.raw_spans(start, start + length[piece])
    )
    distinct = pc.if_else(length > 0, trimmed, None).dictionary_encode()
    return Split(
        distinct.dictionary, to_numpy(distinct.indices.fill_null(0))[piece], gap, offsets, start, end
    )


def _chunks(texts: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
    """The texts cut after each run of white space, and where each text's chunks start."""
    octets, offsets = bytes_of(texts)
    is_space = octets <= ord(" ")
    is_cut = np.zeros(len(octets) + 1, bool)
    np.greater(is_space[:-1], is_space[1:], out=is_cut[1:-1])
    is_cut[offsets] = True
    cuts = np.flatnonzero(is_cut)
    return cut(octets, cuts).dictionary_encode(), np.searchsorted(cuts, offsets)


def _pieces(chunks: pa.Array, pattern: re.Pattern[str]) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Each chunk's tokens, white space included, then a NUL; and where each chunk's pieces start."""
    octets, offsets = bytes_of(chunks)
    joined = plain_punctuation(np.insert(octets, offsets[1:], 0).tobytes().decode())
    pieces = pa.array(pattern.findall(joined), pa.string())
    ends = np.flatnonzero(to_numpy(pc.equal(pieces, "\0"))) + 1
    return pieces.dictionary_encode(), np.concatenate([[0], ends])


def _gaps_after(spaced: pa.Array, trimmed: pa.Array) -> np.ndarray:
    line_breaks = np.maximum(*(to_numpy(pc.count_substring(spaced, mark)) for mark in "\n\r"))
    choices = [line_breaks > 1, line_breaks == 1, to_numpy(pc.not_equal(spaced, trimmed))]
    return np.select(choices, [Gap.PARAGRAPH, LINE_BREAK, Gap.SPACE], Gap.NONE).astype(np.uint8)
