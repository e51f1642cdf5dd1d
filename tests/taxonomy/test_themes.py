import numpy as np

from conceito.concepts.clustering import cluster
from conceito.taxonomy.themes import find_themes
from tests.concepts.planted import partition, planted

GROUP = np.arange(72) // 3
SUBJECT = GROUP // 6


def test_concepts_on_one_subject_share_a_theme():
    theme, labels = find_themes(*planted(SUBJECT), GROUP, cluster)
    assert partition(theme[GROUP]) == partition(SUBJECT)
    for number, label in enumerate(labels):
        assert [theme[GROUP[int(term[1:])]] for term in label.split(", ")] == [number] * 3


def test_a_label_takes_the_widely_used_terms_and_repeats_no_word():
    labels = ["pista", "piloto de teste", "piloto", "boxe", "carro", "pneu"]
    terms, vectors = planted(np.zeros(6, int), noise=0, label=labels, document_frequency=[4, 8, 9, 2, 7, 99])
    assert find_themes(terms, vectors, np.array([0, 0, 0, 0, 0, -1]), cluster)[1] == ["piloto, carro, pista"]


def test_a_refresh_keeps_the_themes_when_their_number_is_nearly_right():
    subject = np.arange(24) % 5
    theme, _ = find_themes(*planted(subject[GROUP]), GROUP, cluster, start=subject)
    assert np.array_equal(theme, subject)


def test_no_concepts_have_no_themes():
    theme, labels = find_themes(*planted(np.arange(2)), np.array([-1, -1]), cluster)
    assert (len(theme), labels) == (0, [])
