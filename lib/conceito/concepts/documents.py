"""Describes each document by the concepts that hold most of its TF-IDF."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.tables.concepts import DOCUMENT_CONCEPTS
from conceito.text.arrays import offsets_of, owners, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_PER_DOCUMENT = 10
# Weights are summed as whole numbers, so that the order of the mentions cannot change a digit.
_FIXED_POINT = 2**16

# A document's mentions are the bytes of their terms' rows as int32, so that Spark copies them in one go.
MENTIONED = pa.schema([("id", pa.string()), ("terms", pa.binary())])


def mentioned_terms(block: Block, mentions: Mentions) -> pa.Table:
    """What `document_concepts` needs, noted before the concepts are known to save a pass over the corpus."""
    document = block.tokens.document[mentions.head]
    rows = mentions.term[np.argsort(document, kind="stable")].astype(np.int32)
    offsets = offsets_of(np.bincount(document, minlength=len(block.ids)) * rows.itemsize).astype(np.int32)
    terms = pa.Array.from_buffers(
        pa.binary(), len(block.ids), [None, pa.py_buffer(offsets), pa.py_buffer(rows)]
    )
    return pa.table([block.ids, terms], schema=MENTIONED)


def document_concepts(
    mentioned: pa.Table | pa.RecordBatch, group_of_term: np.ndarray, concept_ids: np.ndarray, terms: pa.Table
) -> pa.Table:
    """Each document's best concepts, the best first. `terms` needs only `tfidf` and `frequency`."""
    term = np.frombuffer(b"".join(mentioned["terms"].to_pylist()), np.int32)
    holder = owners(offsets_of(to_numpy(pc.binary_length(mentioned["terms"])) // term.itemsize))
    idf = to_numpy(terms["tfidf"]) / np.maximum(to_numpy(terms["frequency"]), 1)
    # A term that is in every document still counts for a little, or a lone document would have no concept.
    term_weight = np.maximum(np.round(idf * _FIXED_POINT), 1)
    placed = group_of_term[term] >= 0
    term, concepts = term[placed], max(len(concept_ids), 1)
    pair = holder[placed].astype(np.int64) * concepts + group_of_term[term]
    pairs, pair_of_mention = np.unique(pair, return_inverse=True)
    document, group = np.divmod(pairs, concepts)
    weight = np.bincount(pair_of_mention, term_weight[term])
    share = weight / np.bincount(document, weight)[document]
    # `document` is sorted, so this orders each document's concepts in place.
    order = np.argsort((document << 40) - weight.astype(np.int64), kind="stable")
    best = order[np.arange(len(order)) - np.searchsorted(document, document) < _PER_DOCUMENT]
    return DOCUMENT_CONCEPTS.of(
        {
            "id": mentioned["id"].take(document[best]),
            "concept_id": concept_ids[group[best]],
            "weight": share[best],
        }
    )
