import numpy as np
import pytest

from conceito.concepts.documents import document_concepts, mentioned_terms
from tests.contexts.tagged import block_of, mentions_of, terms_of


def described(documents, keys, group, idf, repeats=()):
    block, terms = block_of(documents, repeats), terms_of(keys, tfidf=10.0 * np.array(idf))
    ids = 100 + np.arange(max(group) + 1)
    rows = document_concepts(mentioned_terms(block, mentions_of(block, keys)), np.array(group), ids, terms)
    return [tuple(row.values()) for row in rows.to_pylist()]


def test_a_weight_is_the_concepts_share_of_the_tfidf():
    documents = {"a": "gol/NOUN tento/NOUN juiz/NOUN vez/NOUN", "empty": "", "copy": "gol/NOUN"}
    rows = described(documents, ["gol", "tento", "juiz", "vez"], [0, 0, 1, -1], [1, 2, 5, 9], repeats=[1])
    assert rows == [("a", 101, pytest.approx(5 / 8)), ("a", 100, pytest.approx(3 / 8)), ("copy", 100, 1)]


def test_only_the_best_ten_are_kept():
    keys = [f"t{number}" for number in range(12)]
    rows = described({"a": " ".join(f"{key}/NOUN" for key in keys)}, keys, range(12), range(1, 13))
    assert [concept for _, concept, _ in rows] == list(range(111, 101, -1))


def test_a_lone_document_has_concepts_and_no_concepts_give_no_rows():
    assert described({"a": "gol/NOUN"}, ["gol"], [0], [0]) == [("a", 100, 1)]
    assert described({"a": "gol/NOUN"}, ["gol"], [-1], [0]) == []
