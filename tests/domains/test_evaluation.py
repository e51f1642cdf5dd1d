import pytest

from conceito.domains.evaluation import DomainScore, score_domains
from conceito.errors import UserError


def test_by_hand():
    gold = ["Sport", " sport", "Sport", ["law", "Sport"], ["law"], None, [" "]]
    scores = score_domains(gold, ["sport", "law", "unknown", "sport", "law", "law", "law"])
    assert scores.confusion == {
        "law": {"law": 1, "Sport": 0, "unknown": 0},
        "Sport": {"law": 1, "Sport": 2, "unknown": 1},
    }
    assert scores.domains == [DomainScore("law", 1, 0.5, 1, 2 / 3), DomainScore("Sport", 4, 1, 0.5, 2 / 3)]
    assert (scores.documents, scores.accuracy, scores.macro_f1) == (5, 0.6, 2 / 3)


def test_grouped_pairs_count_as_many():
    assert score_domains(["a", "b"], ["a", "a"], [3, 1]) == score_domains([*"aaab"], [*"aaaa"])


def test_there_must_be_labels():
    with pytest.raises(UserError, match="label-column"):
        score_domains([None], ["a"])
