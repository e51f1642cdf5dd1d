"""Describes each document by the concepts that hold most of its TF-IDF."""

import numpy as np
import pyarrow as pa

from conceito.tables.concepts import DOCUMENT_CONCEPTS
from conceito.text.arrays import to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_PER_DOCUMENT = 10
# Weights are summed as whole numbers, so that the order of the mentions cannot change a digit.
_FIXED_POINT = 2**16


def document_concepts(
    block: Block, mentions: Mentions, group_of_term: np.ndarray, concept_ids: np.ndarray, terms: pa.Table
) -> pa.Table:
    """Each document's best concepts, the best first. `terms` needs only `tfidf` and `frequency`."""
    idf = to_numpy(terms["tfidf"]) / np.maximum(to_numpy(terms["frequency"]), 1)
    # A term that is in every document still counts for a little, or a lone document would have no concept.
    term_weight = np.maximum(np.round(idf * _FIXED_POINT), 1)
    placed = group_of_term[mentions.term] >= 0
    term, concepts = mentions.term[placed], max(len(concept_ids), 1)
    pair = block.tokens.document[mentions.head[placed]].astype(np.int64) * concepts + group_of_term[term]
    pairs, pair_of_mention = np.unique(pair, return_inverse=True)
    document, group = np.divmod(pairs, concepts)
    weight = np.bincount(pair_of_mention, term_weight[term])
    share = weight / np.bincount(document, weight)[document]
    # `document` is sorted, so this orders each document's concepts in place.
    order = np.argsort((document << 40) - weight.astype(np.int64), kind="stable")
    best = order[np.arange(len(order)) - np.searchsorted(document, document) < _PER_DOCUMENT]
    return DOCUMENT_CONCEPTS.of(
        {"id": block.ids.take(document[best]), "concept_id": concept_ids[group[best]], "weight": share[best]}
    )
