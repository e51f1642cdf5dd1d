from collections import Counter

import pyarrow as pa
import pytest

from conceito import UserError
from conceito.evaluation.groups import entropy, purity, score_groups
from conceito.evaluation.terms import score_terms

TERMS = pa.table(
    {
        "term": ["gol", "bola", "vice-campeão", "rede"],
        "forms": [["gol", "Gols"], ["bola"], ["vice-campeão"], ["rede"]],
        "selected": [True, True, False, False],
    }
)


def test_terms_worked_by_hand(tmp_path):
    (tmp_path / "gold").write_bytes("Termo\r\ngol\r\nGOLS\r\nvice campeão\r\ntrave\r\n".encode("cp1252"))
    scores = score_terms(TERMS, str(tmp_path / "gold"))
    assert (scores["gold_terms"], scores["precision"], scores["recall"]) == (3, 1 / 2, 1 / 3)
    assert scores["average_precision"] == pytest.approx((1 / 1 + 2 / 3) / 3)


def test_purity_and_entropy_worked_by_hand():
    clusters = [Counter(a=2), Counter(a=1, b=1)]
    assert (purity(clusters), entropy(clusters)) == (0.75, 0.5)


def test_groups_are_matched_by_any_spelling(tmp_path):
    members = pa.table({"term": ["gol", "bola", "rede"], "concept_id": [1, 1, 2]})
    (tmp_path / "gold").write_text("gols;lance\nbola;coisa\nrede;coisa\ntrave;coisa\n")
    scores = score_groups(TERMS, members, str(tmp_path / "gold"))
    assert (scores["judged_terms"], scores["purity"]) == (3, 2 / 3)
    (tmp_path / "gold").write_text("gol\nbola\n")
    with pytest.raises(UserError, match="a term and its group"):
        score_groups(TERMS, members, str(tmp_path / "gold"))
