"""The links between concepts: broader ones lifted from their terms', and related ones by subject."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.tables.relations import CONCEPT_RELATIONS
from conceito.taxonomy.hierarchy import Hierarchy
from conceito.taxonomy.links import CURATED, pair_of
from conceito.taxonomy.neighbours import nearest
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, composites, unit

# The share of a concept's members that must have a parent in the broader concept.
_LEAST_SHARE = 0.4
_LEAST_MEMBERS = 2
_NEIGHBOURS = 3
_LEAST_SIMILARITY = 0.6
_MOST_CONFIDENCE = 0.95

ConceptLink = tuple[int, int, float]


def link_concepts(
    relations: pa.Table, terms: pa.Table, vectors: Vectors, group: np.ndarray, concept_ids: np.ndarray
) -> pa.Table:
    """The `concept_relations` table. `concept_ids` gives each group its id."""
    hierarchy = Hierarchy()
    links: dict[tuple[int, int], tuple[str, ConceptLink]] = {}
    for child, parent, confidence in _lifted(relations, terms, group):
        if child not in hierarchy.above(parent):
            hierarchy.add(child, parent)
            links[pair_of(child, parent)] = "broader", (child, parent, confidence)
    for one, other, confidence in _on_one_subject(vectors, group):
        if not hierarchy.in_line(one, other):
            links.setdefault(pair_of(one, other), ("related", (one, other, confidence)))

    ids = concept_ids.tolist()
    rows = [
        {"source": ids[source], "target": ids[target], "kind": kind, "confidence": round(confidence, 3)}
        for kind, (source, target, confidence) in links.values()
    ]
    return CONCEPT_RELATIONS.of_rows(rows).sort_by(
        [(name, "ascending") for name in ("kind", "source", "target")]
    )


def _lifted(relations: pa.Table, terms: pa.Table, group: np.ndarray) -> list[ConceptLink]:
    """From a concept to one that holds its members' parents, surest first."""
    broader = relations.filter(pc.equal(relations["kind"], "broader"))
    child, parent = (
        to_numpy(pc.index_in(broader[end], terms["term"].combine_chunks())) for end in ("source", "target")
    )
    curated = to_numpy(pc.equal(broader["evidence"], CURATED))
    crossing = (group[child] >= 0) & (group[parent] >= 0) & (group[child] != group[parent])
    votes = pa.table({"below": group[child], "above": group[parent], "child": child, "curated": curated})
    tallied = votes.filter(crossing).group_by(["below", "above"], use_threads=False)
    totals = tallied.aggregate([("child", "count_distinct"), ("curated", "any")])
    below, above, members, fixed = (
        to_numpy(totals[name]) for name in ("below", "above", "child_count_distinct", "curated_any")
    )
    size = np.bincount(group[group >= 0])[below]
    confidence = np.where(fixed, 1, members / (size + 1))
    order = np.lexsort((above, below, -confidence))
    kept = order[(fixed | ((members >= _LEAST_SHARE * size) & (members >= _LEAST_MEMBERS)))[order]]
    return list(zip(below[kept].tolist(), above[kept].tolist(), confidence[kept].tolist(), strict=True))


def _on_one_subject(vectors: Vectors, group: np.ndarray) -> list[ConceptLink]:
    """From each concept to the few whose members occur in the same passages."""
    found, similarity = nearest(np.asarray(unit(composites(vectors.topical, group))), _NEIGHBOURS)
    one, rank = np.nonzero(similarity >= _LEAST_SIMILARITY)
    confidence = _MOST_CONFIDENCE * similarity[one, rank]
    return list(zip(one.tolist(), found[one, rank].tolist(), confidence.tolist(), strict=True))
