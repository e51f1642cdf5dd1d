"""What is clustered: a term's close contexts, helped by what else is known where they say little."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, random_rows, unit

# Each is a length beside the close contexts' 1. An ending adds 0.1 to a cosine, too little to make a group.
_KIND = 0.4
_ENDING = 0.35
_HEAD = 1.0
_SUBJECT = 1.2

_FEW_MENTIONS = 15
_ENDING_LETTERS = 3
_ENDING_DIMENSIONS = 24
_NAME_SAY = 0.5


def likeness(terms: pa.Table, vectors: Vectors) -> np.ndarray:
    """(terms, d) unit rows, or zeros for a term that has no context."""
    kind = to_numpy(terms["kind"])
    lean = doubt(terms)[:, None]
    head = to_numpy(pc.index_in(terms["head_id"], terms["term_id"].combine_chunks()).fill_null(-1))
    single = to_numpy(terms["words"]) == 1
    has_head = (head >= 0) & ~single & (kind != "name")
    # An ending often tells a noun's class: -ção, -ista, -ity.
    endings = pc.utf8_slice_codeunits(terms["term"].combine_chunks(), -_ENDING_LETTERS)
    parts = [
        unit(vectors.close + _HEAD * lean * has_head[:, None] * vectors.close[head]),
        _SUBJECT * lean * vectors.topical,
        _KIND * (kind[:, None] == np.array(["noun", "name", "adjective"])),
        _ENDING * (single & (kind == "noun"))[:, None] * random_rows(endings, _ENDING_DIMENSIONS),
    ]
    return unit(np.hstack(parts) * vectors.close.any(axis=1, keepdims=True))


def doubt(terms: pa.Table) -> np.ndarray:
    """(terms,) near 1 for a term too rare for its contexts to be trusted, and near 0 for a frequent one."""
    return _FEW_MENTIONS / (_FEW_MENTIONS + to_numpy(terms["frequency"]))


def say(terms: pa.Table) -> np.ndarray:
    """(terms,) how much each counts in I2, 1 on average.

    Fine distinctions are worth drawing between well-attested common terms. Names are better in long lists.
    """
    weight = np.log1p(to_numpy(terms["frequency"])) * np.where(
        to_numpy(terms["kind"]) == "name", _NAME_SAY, 1
    )
    return (weight * len(weight) / weight.sum()).astype(np.float32)
