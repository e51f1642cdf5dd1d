"""Pieces of text as rows, so that they can travel to where a model is trained."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.domains.reading import CLUES, LEMMA, Reading, TokenReading
from conceito.text.arrays import mix, offsets_of, ranges, run_sums, to_numpy
from conceito.text.tokens import Gap, Tokens

PIECES = pa.schema(
    [
        ("digest", pa.int64()),  # of the words alone, so that copies go to the same shard and fold
        ("domains", pa.list_(pa.int32())),
        ("words", pa.binary()),  # _WORD records, which the JVM passes on without looking at them
        ("opening", pa.list_(pa.string())),  # the first words as written, for the report
    ]
)
_WORD = np.dtype([("keys", "<i8", CLUES), ("gap", "u1")])
_OPENING_WORDS = 24


def pack(
    tokens: Tokens, reading: TokenReading, starts: np.ndarray, lengths: np.ndarray, members: sparse.csr_array
) -> pa.Table:
    """These stretches of words as PIECES. `members` is (stretches, domains)."""
    pieces = reading.stretches(starts, lengths)
    records = np.empty(len(pieces), _WORD)
    records["keys"], records["gap"] = pieces.keys[pieces.clues], pieces.gap
    buffers = [None, pa.py_buffer(pieces.offsets * _WORD.itemsize), pa.py_buffer(records.view(np.uint8))]
    placed = mix(records["keys"][:, LEMMA] + pieces.position)
    shown = np.minimum(lengths, _OPENING_WORDS)
    forms = tokens.forms.take(tokens.word[reading.token[ranges(starts, shown)]])
    columns = [
        (mix(run_sums(placed, pieces.offsets)) >> np.uint64(1)).view(np.int64),
        pa.LargeListArray.from_arrays(members.indptr, members.indices),
        pa.Array.from_buffers(pa.large_binary(), len(starts), buffers),
        pa.LargeListArray.from_arrays(offsets_of(shown), forms),
    ]
    return pa.table(columns, PIECES.names).cast(PIECES)


@dataclass(frozen=True)
class Sample:
    """Pieces in an order that does not depend on how they arrived, and is as good as random."""

    reading: Reading  # with no key repeated
    members: sparse.csr_array  # (pieces, domains) 1 where a piece has a label
    digests: np.ndarray  # (pieces,)
    pieces: pa.Table  # PIECES

    @staticmethod
    def unpack(pieces: pa.Table, domains: int) -> Sample:
        labels = pc.binary_join(pieces["domains"].cast(pa.list_(pa.string())), " ")
        spelling = pc.binary_join(pieces["opening"], " ")
        order = [(name, "ascending") for name in ("digest", "labels", "spelling", "words")]
        pieces = pieces.append_column("labels", labels).append_column("spelling", spelling).sort_by(order)
        records = np.frombuffer(b"".join(pieces["words"].to_pylist()), _WORD)
        clues = pa.array(records["keys"].ravel()).dictionary_encode()
        reading = Reading(
            to_numpy(clues.dictionary),
            to_numpy(clues.indices).reshape(-1, CLUES),
            records["gap"].copy(),
            offsets_of(to_numpy(pc.binary_length(pieces["words"])) // _WORD.itemsize),
        )
        members = membership(pieces["domains"].combine_chunks(), domains)
        return Sample(reading, members, to_numpy(pieces["digest"]), pieces.select(PIECES.names))


def membership(lists: pa.ListArray, domains: int) -> sparse.csr_array:
    """(texts, domains) from each text's list of domains, which may repeat one."""
    cells = (to_numpy(pc.list_parent_indices(lists)), to_numpy(lists.flatten()))
    return sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), (len(lists), domains)).sign()


def join(reading: Reading, each: int, gaps: tuple[Gap, ...]) -> Reading:
    """Every so many texts as one, with these gaps between them in turn."""
    starts = reading.offsets[:-1]
    gap = reading.gap.copy()
    gap[starts] = np.resize(gaps, len(starts))
    gap[starts[::each]] = Gap.DOCUMENT
    return Reading(reading.keys, reading.clues, gap, np.append(starts[::each], len(reading)))
