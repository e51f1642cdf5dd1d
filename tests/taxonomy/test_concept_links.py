import numpy as np

from conceito.tables.relations import RELATIONS
from conceito.taxonomy.concept_links import link_concepts
from tests.taxonomy.linked import terms_of, vectors_of

LABELS = list("abcdefghij")
GROUP = [0, 0, 0, 1, 1, 1, 2, 2, 2, -1]


def linked(broader, *alike, evidence="found", group=GROUP):
    """`broader` holds pairs of letters, child then parent. Concepts' ids start at 10."""
    rows = [{"source": a, "target": b, "kind": "broader", "evidence": evidence} for a, b in broader.split()]
    ids = np.arange(max(group) + 1) + 10
    found = link_concepts(
        RELATIONS.of_rows(rows), terms_of(LABELS), vectors_of(LABELS, *alike), np.array(group), ids
    )
    return [tuple(row.values()) for row in found.to_pylist()]


def test_a_concept_goes_under_the_one_that_holds_its_members_parents():
    assert linked("ad ae be gd ij ab") == [(10, 11, "broader", 2 / (3 + 1))]


def test_the_weakest_link_of_a_cycle_is_dropped():
    assert linked("ad bd cd dg eg fg ga ha") == [(10, 11, "broader", 0.75), (11, 12, "broader", 0.75)]


def test_one_curated_parent_is_enough():
    assert linked("ad", evidence="curation") == [(10, 11, "broader", 1)]


def test_concepts_on_one_subject_are_related_unless_one_is_above_the_other():
    assert [link[:3] for link in linked("", "abcdef")] == [(10, 11, "related")]
    assert [link[2] for link in linked("ad bd dg eg", LABELS)] == ["broader", "broader"]


def test_no_concepts():
    assert linked("ad bd", group=[-1] * len(LABELS)) == []
