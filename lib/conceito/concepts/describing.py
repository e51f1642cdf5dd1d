"""The tables that describe concepts: labels, cohesion, core members, and the sweep over k."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from conceito.concepts.criterion import Statistics, i2, statistics
from conceito.concepts.forming import Grouping, price
from conceito.concepts.layout import lay_out
from conceito.concepts.likeness import doubt
from conceito.concepts.regrouping import resize
from conceito.tables.concepts import CONCEPT_TERMS, CONCEPTS, K_SWEEP, UNPLACED
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, chunks, composites, squared_lengths, unit

_FEWER = (0.8, 0.6, 0.4, 0.2, 0.1)
_MORE = (1.2, 1.4, 1.7, 2)
_READABLE_SIZE = 7
# A core member is no further than this below its concept's mean similarity, in deviations.
_CORE_Z = -0.5


@dataclass(frozen=True)
class Description:
    concepts: pa.Table  # best first, with null for `theme_id` and `domains`
    concept_terms: pa.Table  # in the concepts' order, each one's most typical members first
    unplaced: pa.Table
    k_sweep: pa.Table
    groups: np.ndarray  # (concepts,) the group behind each row of `concepts`


def describe(terms: pa.Table, vectors: Vectors, grouping: Grouping, concept_ids: np.ndarray) -> Description:
    """The tables for these concepts. `concept_ids[g]` is the id of group g."""
    placed = grouping.group >= 0
    members, rows, group = terms.filter(placed), grouping.rows[placed], grouping.group[placed]
    found = statistics(rows, group)
    subject = composites(vectors.topical[placed], group) / found.size[:, None]
    ranking = np.argsort(-_interest(members, group, found, subject), kind="stable")
    order = np.lexsort((-_typicality(members, found), np.argsort(ranking)[group]))
    typical = members["label"].take(order[np.unique(group[order], return_index=True)[1]]).to_pylist()
    place = lay_out(unit(subject))
    concepts = {
        "concept_id": concept_ids,
        "label": [grouping.names.get(number, label) for number, label in enumerate(typical)],
        "theme_id": pa.nulls(len(typical)),
        "size": found.size,
        "cohesion": found.isim,
        "separation": 1 - found.esim,
        "x": place[:, 0],
        "y": place[:, 1],
        "domains": pa.nulls(len(typical)),
    }
    concept_terms = {
        "concept_id": concept_ids[group],
        "term": members["term"],
        "similarity": found.internal,
        "z_internal": found.z_internal,
        "z_external": found.z_external,
        "core": found.z_internal >= _CORE_Z,
    }
    return Description(
        CONCEPTS.of(concepts).take(ranking),
        CONCEPT_TERMS.of(concept_terms).take(order),
        _unplaced(terms.filter(~placed), grouping.rows[~placed], unit(composites(rows, group)), concept_ids),
        k_sweep(rows, grouping.weight[placed], group, price(terms)) if len(group) else K_SWEEP.of_rows([]),
        ranking,
    )


def _typicality(members: pa.Table, found: Statistics) -> np.ndarray:
    """(members,) how well each would name its concept: central in it, common, and short."""
    frequency, words = to_numpy(members["document_frequency"]), to_numpy(members["words"])
    return found.internal * np.log1p(frequency) / words**0.25


def _interest(members: pa.Table, group: np.ndarray, found: Statistics, subject: np.ndarray) -> np.ndarray:
    """(concepts,) high for a tight group, on one subject, of many frequent common nouns that rank well."""
    standing = 1 - np.arange(len(members)) / (2 * max(len(members), 1))
    noun = np.where(to_numpy(members["kind"]) == "noun", 1, 0.5)
    worth = found.internal * standing * noun * (1 - doubt(members)) ** 0.3
    # Variations on one head word tell a reader little.
    heads = np.bincount(np.unique(np.column_stack([group, to_numpy(members["head_id"])]), axis=0)[:, 0])
    breadth = np.log(np.minimum(heads, _READABLE_SIZE) + 0.1)
    return np.bincount(group, worth) / found.size * breadth * np.linalg.norm(subject, axis=1)


def _unplaced(terms: pa.Table, rows: np.ndarray, centres: np.ndarray, concept_ids: np.ndarray) -> pa.Table:
    nearest = np.zeros(len(rows), np.int64)
    for chunk in chunks(len(rows), len(centres)) if len(centres) else ():
        nearest[chunk] = concept_ids[(rows[chunk] @ centres.T).argmax(axis=1)]
    unknown = ~rows.any(axis=1) | (len(centres) == 0)
    return UNPLACED.of({"term": terms["term"], "nearest_concept_id": pa.array(nearest, mask=unknown)})


def k_sweep(rows: np.ndarray, weight: np.ndarray, group: np.ndarray, cost: float) -> pa.Table:
    """The paper's Figure 2: the run's own concepts, merged down to fewer and split up into more."""
    random = np.random.default_rng(0)
    chosen = int(group.max()) + 1
    weighted, groupings = rows * weight[:, None], {chosen: group}
    for ratios in (_FEWER, _MORE):
        resized = group
        for ratio in ratios:
            k = min(max(round(ratio * chosen), 1), len(group))
            resized = groupings[k] = resize(weighted, resized, k, random)
    return K_SWEEP.of_rows(
        [
            {
                "k": k,
                "cohesion": np.mean(squared_lengths(composites(rows, resized)) / np.bincount(resized) ** 2),
                "quality": (i2(weighted, resized) - cost * k) / len(rows),
                "chosen": k == chosen,
            }
            for k, resized in sorted(groupings.items())
        ]
    )
