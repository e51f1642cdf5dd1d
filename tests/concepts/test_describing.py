import numpy as np
import pytest

from conceito.concepts.describing import describe
from conceito.concepts.forming import Grouping, form_concepts
from conceito.concepts.layout import lay_out
from conceito.config.concepts import ConceptSettings
from conceito.text.vectors import Vectors
from tests.concepts.planted import planted
from tests.contexts.tagged import terms_of


def test_tables_by_hand():
    rows = np.array([[0, 1], [1, 0], [0.6, 0.8], [0.8, 0.6], [0.28, 0.96], [0, 0]], np.float32)
    terms = terms_of(["só", "a", "b", "c", "perto", "vazio"])
    grouping = Grouping(np.array([0, 1, 1, 1, -1, -1]), rows, np.ones(6), {0: "Mine"})
    found = describe(terms, Vectors(rows, rows), grouping, np.array([70, 30]))
    assert found.groups.tolist() == [1, 0]
    assert found.concepts.select(["concept_id", "label", "size", "cohesion", "separation"]).to_pydict() == {
        "concept_id": [30, 70],
        "label": ["c", "Mine"],
        "size": [3, 1],
        "cohesion": pytest.approx([7.72 / 9, 1]),
        "separation": pytest.approx([1 - 1.4 / 3] * 2),
    }
    assert found.concept_terms.select(["concept_id", "term", "similarity", "core"]).to_pydict() == {
        "concept_id": [30, 30, 30, 70],
        "term": ["c", "b", "a", "só"],
        "similarity": pytest.approx([0.88, 0.78, 0.7, 1]),
        "core": [True, True, False, True],
    }
    assert found.unplaced.to_pydict() == {"term": ["perto", "vazio"], "nearest_concept_id": [70, None]}


def test_common_nouns_come_before_names():
    truth = np.arange(12) // 6
    terms, vectors = planted(truth, kind=["name"] * 6 + ["noun"] * 6)
    assert describe(
        terms, vectors, Grouping(truth, vectors.close, np.ones(12), {}), np.arange(2)
    ).groups.tolist() == [
        1,
        0,
    ]


def test_the_sweep_peaks_at_the_automatic_k():
    terms, vectors = planted(np.arange(60) // 6)
    sweep = describe(terms, vectors, form_concepts(terms, vectors, ConceptSettings()), np.arange(10)).k_sweep
    best = max(sweep.to_pylist(), key=lambda row: row["quality"])
    assert (best["k"], best["chosen"]) == (10, True)
    assert sweep["cohesion"].to_pylist() == sorted(sweep["cohesion"].to_pylist())


@pytest.mark.parametrize("count", [0, 1])
def test_no_concepts_give_empty_tables(count):
    terms, vectors = planted(np.arange(count))
    found = describe(terms, vectors, form_concepts(terms, vectors, ConceptSettings()), np.arange(0))
    assert len(found.concepts) == len(found.concept_terms) == len(found.k_sweep) == 0
    assert found.unplaced["nearest_concept_id"].to_pylist() == [None] * count


def test_the_map_keeps_a_subject_together():
    truth = np.arange(80) % 8
    place = lay_out(planted(truth)[1].topical)
    distance = np.linalg.norm(place[:, None] - place, axis=2) + 9 * np.eye(80)
    assert np.array_equal(truth[distance.argmin(axis=1)], truth)
    assert (place.min(), place.max()) == (0, 1)
