"""NumPy idioms for ragged data, and string hashes that are the same on every machine."""

import numpy as np
import pyarrow as pa

_BASE = np.uint64(0x9E3779B97F4A7C15)


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    """Where each run starts, then where the last one ends: [2, 3] gives [0, 2, 5]."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners(offsets: np.ndarray) -> np.ndarray:
    """The run that each item belongs to: [0, 2, 5] gives [0, 0, 1, 1, 1]."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def run_offsets(values: np.ndarray) -> np.ndarray:
    """The offsets of the runs of equal values: [7, 7, 1, 1, 1] gives [0, 2, 5]."""
    edges = np.ones(len(values) + 1, bool)
    edges[1:-1] = values[1:] != values[:-1]
    return np.flatnonzero(edges)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Several aranges end to end: starts [7, 1] and lengths [2, 3] give [7, 8, 1, 2, 3]."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def run_sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The sum of each run of integers, which wraps as their type does. An empty run gives 0."""
    running = np.zeros(len(values) + 1, values.dtype)
    np.cumsum(values, out=running[1:])
    return np.diff(running[offsets])


def to_numpy(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """Any Arrow column as NumPy, copied only if it has to be."""
    return column.to_numpy(zero_copy_only=False)


def mix(values: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser: spreads integers evenly over 64 bits, one to one."""
    mixed = values.astype(np.uint64)
    mixed ^= mixed >> np.uint64(30)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(27)
    mixed *= np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def polynomial_hashes(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Each string's hash and shift, such that hash(a + b) = hash(a) * shift(b) + hash(b)."""
    strings = strings.cast(pa.large_binary())
    _, offset_buffer, byte_buffer = strings.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[strings.offset : strings.offset + len(strings) + 1]
    octets = np.frombuffer(byte_buffer or b"", np.uint8)[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    lengths = np.diff(offsets)
    powers = np.ones(lengths.max(initial=0) + 1, np.uint64)
    np.cumprod(np.full(len(powers) - 1, _BASE), out=powers[1:])
    bytes_after = np.repeat(offsets[1:] - 1, lengths) - np.arange(len(octets))
    return run_sums((octets + np.uint64(1)) * powers[bytes_after], offsets), powers[lengths]


def hash_strings(strings: pa.Array) -> np.ndarray:
    """A uint64 for each string."""
    return mix(polynomial_hashes(strings)[0])
