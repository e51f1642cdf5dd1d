import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.concepts.constraints import Constraints
from conceito.concepts.forming import form_concepts
from conceito.config.concepts import ConceptSettings
from conceito.errors import UserError
from tests.concepts.planted import partition, planted

AUTO = ConceptSettings()
TRUTH = np.arange(60) // 6
either_k = pytest.mark.parametrize("settings", [AUTO, ConceptSettings(k=10)])


@either_k
def test_the_planted_concepts_are_found(settings):
    assert partition(form_concepts(*planted(TRUTH), settings).group) == partition(TRUTH)


@either_k
def test_a_stray_and_a_term_without_contexts_are_left_out(settings):
    terms, vectors = planted(np.append(TRUTH, [50, 51]))
    vectors.close[-1] = 0
    group = form_concepts(terms, vectors, settings).group
    assert group[-2:].tolist() == [-1, -1]
    assert partition(group) == partition(TRUTH)


def test_the_papers_recipe_places_every_term():
    settings = ConceptSettings(k=10, contexts="sentence", similarity="correlation")
    assert set(form_concepts(*planted(np.append(TRUTH, 50)), settings).group) == set(range(10))


@given(st.integers(1, 30), st.booleans())
def test_an_explicit_k_is_met_exactly(k, refresh):
    terms, vectors = planted(TRUTH[:30], noise=2)
    group = form_concepts(terms, vectors, ConceptSettings(k=k), TRUTH[:30] if refresh else None).group
    assert set(group) - {-1} == set(range(k))


@pytest.mark.parametrize(("truth", "concepts"), [([], 0), ([0], 0), ([0, 0], 1), ([0, 0, 1, 1, 1], 2)])
def test_a_handful_of_terms(truth, concepts):
    assert len(partition(form_concepts(*planted(np.array(truth, int)), AUTO).group)) == concepts


def test_k_must_be_positive():
    with pytest.raises(UserError, match="at least 1"):
        ConceptSettings(k=0)


def test_terms_without_contexts_are_used_when_k_needs_them():
    terms, vectors = planted(TRUTH[:6])
    vectors.close[2:] = 0
    assert set(form_concepts(terms, vectors, ConceptSettings(k=6)).group) == set(range(6))


def test_fewer_terms_than_k_names_the_fix():
    with pytest.raises(UserError, match=r"only 60 .* concepts\.k=auto"):
        form_concepts(*planted(TRUTH), ConceptSettings(k=61))


@pytest.mark.parametrize("settings", [AUTO, ConceptSettings(k=80)])
def test_a_small_change_keeps_terms_together(settings):
    terms, vectors = planted(np.arange(600) % 60, noise=1)
    before = form_concepts(terms, vectors, settings).group
    vectors.close[:] += 0.005 * np.random.default_rng(1).normal(size=vectors.close.shape)
    after = form_concepts(terms, vectors, settings, before).group
    kept = sum(max(len(old & new) for new in partition(after)) for old in partition(before))
    assert kept >= 0.95 * np.count_nonzero(before >= 0)


@either_k
def test_a_refresh_follows_the_corpus(settings):
    start = TRUTH.copy()
    start[TRUTH == 1] = 0  # one concept has become two
    start[12:15] = 1  # and two have become one
    start[20] = 9  # a term has changed its use
    start[30] = -1  # and another is new
    assert partition(form_concepts(*planted(TRUTH), settings, start).group) == partition(TRUTH)


def test_new_terms_on_a_new_subject_get_a_concept():
    start = np.where(TRUTH == 9, -1, TRUTH)
    assert partition(form_concepts(*planted(TRUTH), AUTO, start).group) == partition(TRUTH)


@either_k
@pytest.mark.parametrize("start", [None, TRUTH])
def test_curation_is_obeyed(settings, start):
    terms, vectors = planted(TRUTH)
    vectors.close[[40, 50]] = 0
    asked = Constraints(
        together=[[0, 10], [10, 40]], apart=[(20, 21), (20, 22), (21, 22)], names=[(50, "Mine")]
    )
    grouping = form_concepts(terms, vectors, settings, start, asked)
    group = grouping.group
    assert group[0] == group[10] == group[40] >= 0
    placed = [number for number in group[20:23] if number >= 0]
    assert len(set(placed)) == len(placed) > 0
    assert group[50] >= 0
    assert grouping.names == {group[50]: "Mine"}


@pytest.mark.parametrize(
    ("settings", "asked", "message"),
    [
        (AUTO, Constraints(together=[[0, 1], [1, 2]], apart=[(0, 2)]), "merges and separates 't0' and 't2'"),
        (ConceptSettings(k=1), Constraints(apart=[(0, 1)]), r"Raise concepts\.k"),
    ],
)
def test_curation_that_cannot_be_obeyed_is_reported(settings, asked, message):
    with pytest.raises(UserError, match=message):
        form_concepts(*planted(TRUTH), settings, None, asked)
