"""Arrow strings read as bytes, for the work that Arrow's own functions do slowly or not at all."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import to_numpy

LONGEST_ENDING = 7  # bytes, which leaves one byte of an integer free


def bytes_of(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The strings' UTF-8 end to end, and where each starts, then where the last one ends."""
    strings = strings.cast(pa.large_string())
    _, offset_buffer, byte_buffer = strings.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(byte_buffer or b"", np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def cut(octets: np.ndarray, offsets: np.ndarray) -> pa.LargeStringArray:
    """The reverse of `bytes_of`, with no copy."""
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(octets))


def without_last_bytes(strings: pa.Array, counts: np.ndarray) -> pa.StringArray:
    octets, offsets = bytes_of(strings)
    kept_then_dropped = np.repeat(offsets, 2)[:-1]
    kept_then_dropped[1::2] = offsets[1:] - counts
    return cut(octets, kept_then_dropped).take(np.arange(len(strings)) * 2).cast(pa.string())


def endings(strings: pa.Array) -> np.ndarray:
    """(LONGEST_ENDING + 1, strings) uint64: row k holds each string's last k bytes, or all if fewer."""
    octets, offsets = bytes_of(strings)
    padded = np.concatenate([np.zeros(8, np.uint8), octets])
    eight_before = np.ndarray(len(octets) + 1, ">u8", padded, strides=(1,))
    masks = np.array([256**count - 1 for count in range(LONGEST_ENDING + 1)], np.uint64)
    last = eight_before[offsets[1:]].astype(np.uint64) & masks[np.minimum(np.diff(offsets), LONGEST_ENDING)]
    return last & masks[:, None]


def matching(strings: pa.Array, pattern: str) -> np.ndarray:
    return to_numpy(pc.match_substring_regex(strings, pattern))


def find(wanted: pa.Array | np.ndarray, among: pa.Array | np.ndarray) -> np.ndarray:
    """Each wanted value's position, or -1."""
    return to_numpy(pc.index_in(wanted, pa.array(among)).fill_null(-1))
