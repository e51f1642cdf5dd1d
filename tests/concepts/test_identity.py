import numpy as np

from conceito.concepts.changes import Snapshot, find_changes, is_rising
from conceito.concepts.identity import assign_ids


def test_an_id_follows_most_of_its_members():
    ids, next_id = assign_ids(
        np.array([7, 7, 7, 9, 9, -1]), {7: 3, 9: 2}, np.array([1, 1, 2, 0, 0, 2]), next_id=12
    )
    assert (ids.tolist(), next_id) == ([9, 7, 12], 13)


def test_an_id_is_not_passed_to_something_else():
    ids, _ = assign_ids(np.array([7, -1, -1]), {7: 9}, np.array([0, 0, 0]), next_id=12)
    assert ids.tolist() == [12]


def test_rising_needs_more_than_chance_and_growth():
    assert [is_rising(2, 4, 1), is_rising(20, 40, 1), is_rising(20, 40, 2)] == [False, True, False]


def snapshot(concepts):
    terms = {
        t: {"term": t, "label": t, "frequency": 5, "document_frequency": 2, "concept_id": c}
        for c, held in concepts.items()
        for t in held
    }
    return Snapshot(terms, {concept: str(concept) for concept in concepts}, tokens=100)


def test_changes():
    before = snapshot({1: "abcde", 2: "fg", 3: "hi", 4: "x"})
    after = snapshot({1: "abc", 5: "de", 2: "fghi", 6: "y"})
    found = {tuple(row.values())[:4] for row in find_changes(before, after).to_pylist()}
    assert found == {
        ("split", None, 5, 1),
        ("merged", None, 3, 2),
        ("gone", None, 4, None),
        ("new", None, 6, None),
        ("gone", "x", 4, None),
        ("new", "y", 6, None),
        *(("moved", term, 5, 1) for term in "de"),
        *(("moved", term, 2, 3) for term in "hi"),
    }
