import numpy as np
import pytest

from conceito.concepts.forming import form_concepts
from conceito.concepts.likeness import likeness, say
from conceito.concepts.misfits import fit, without_misfits
from conceito.config.concepts import ConceptSettings
from conceito.text.vectors import Vectors
from tests.concepts.planted import partition, planted
from tests.contexts.tagged import terms_of


def test_spelling_alone_makes_no_concept():
    keys = ["vice-campeão", "líder", "finalista", "vencedor", "vice-capitão", "diretor", "chefe", "técnico"]
    truth = np.arange(8) // 4
    _, vectors = planted(truth)
    assert partition(form_concepts(terms_of(keys), vectors, ConceptSettings()).group) == partition(truth)


def test_only_a_rare_phrase_leans_on_its_head():
    terms = terms_of(["pneu", "pneu duro", "pneu macio"], [99, 2, 999], words=[1, 2, 2], head_id=[0, 0, 0])
    rows = likeness(terms, Vectors(np.eye(3), np.zeros((3, 1))))
    assert rows[1] @ rows[0] > 0.35
    assert rows[2] @ rows[0] < 0.15


def test_frequent_terms_have_more_say_and_names_half():
    terms = terms_of(["a", "b", "c"], [2, 8, 8], kind=["noun", "noun", "name"])
    assert say(terms) == pytest.approx([0.75, 1.5, 0.75])


def test_fit_by_hand():
    rows = np.array([[1, 0], [0.8, 0.6], [0, 1]])
    assert fit(rows, np.array([0, 0, 1]), np.array([1, 15, 5]), np.ones(3, bool)) == pytest.approx(
        [0.47, 0.61, -1]
    )


def test_a_term_at_the_bar_stays_as_it_was():
    group, fits = np.zeros(6, int), np.array([0.9, 0.9, 0.9, 0.9, 0.3, 0.3])
    settled = np.array([1, 1, 1, 1, 1, 0], bool)
    assert without_misfits(group, fits, settled, np.zeros(6, bool), keep_k=True).tolist() == [0] * 5 + [-1]
