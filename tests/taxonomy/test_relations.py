from collections import Counter
from graphlib import TopologicalSorter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.errors import UserError
from conceito.tables.relations import RELATIONS
from conceito.taxonomy.links import CuratedLinks, Link
from conceito.taxonomy.neighbours import nearest
from conceito.taxonomy.settling import Thesaurus
from conceito.text.vectors import unit
from tests.taxonomy.linked import pairs, relations_of

CARDS = ["cartão", "cartão amarelo", "aviso", "sinal"]
NODES = 7
LINKS = st.lists(
    st.builds(
        Link, st.integers(0, NODES - 1), st.integers(0, NODES - 1), st.floats(0, 0.9), st.just("found")
    ),
    max_size=14,
)


@pytest.mark.parametrize("labels", [[], ["bola"], ["bola", "rede"]])
def test_few_terms_and_no_links(labels):
    assert relations_of(labels).equals(RELATIONS.schema.empty_table())


def test_related_terms_are_few_and_say_why():
    labels = [*"abcdefghijkl", "z"]
    relations = relations_of(labels, labels[:-1], seen=[(None, "k", "l", 10)], cosine=0.8)
    ends = Counter(term for pair in pairs(relations, "related") for term in pair)
    assert max(ends.values()) == 5
    assert "z" not in ends
    best = relations.sort_by([("confidence", "descending")]).to_pylist()[0]
    assert (best["source"], best["target"], best["evidence"]) == ("k", "l", "listed together in 10 documents")
    assert best["confidence"] == pytest.approx(0.95 * (1 - 0.2 * 0.75), abs=1e-3)


def test_a_curated_parent_outranks_a_found_one():
    relations = relations_of(CARDS, curated={"parents": [("cartão", "cartão amarelo")]})
    assert [tuple(row.values()) for row in relations.to_pylist()] == [
        ("cartão", "cartão amarelo", "broader", 1, "curation")
    ]


def test_a_curated_link_to_a_grandparent_stays():
    parents = [("cartão", "sinal"), ("cartão amarelo", "sinal")]
    relations = relations_of(CARDS, curated={"parents": parents})
    assert pairs(relations, "broader") == {*parents, ("cartão amarelo", "cartão")}


def test_curated_synonyms_are_not_above_each_other():
    relations = relations_of(CARDS, curated={"synonyms": [("cartão amarelo", "cartão")]})
    assert relations["kind"].to_pylist() == ["synonym"]


def test_terms_kept_apart_can_only_be_related():
    labels = [*CARDS, "CA"]
    apart = [("cartão", "cartão amarelo"), ("cartão amarelo", "CA")]
    relations = relations_of(labels, CARDS[:2], acronyms={"cartão amarelo": "CA"}, curated={"apart": apart})
    assert relations["kind"].to_pylist() == ["related"]


@pytest.mark.parametrize(
    "curated",
    [
        {"parents": [("aviso", "aviso")]},
        {"parents": [("aviso", "sinal"), ("sinal", "cartão"), ("cartão", "aviso")]},
        {"parents": [("aviso", "sinal")], "synonyms": [("aviso", "sinal")]},
    ],
)
def test_a_curated_cycle_is_the_users_to_fix(curated):
    with pytest.raises(UserError, match=r"'aviso'.*cycle"):
        relations_of(CARDS, curated=curated)


@given(LINKS, LINKS, LINKS, LINKS)
def test_any_proposals_settle_into_a_valid_thesaurus(acronyms, broader, synonyms, related):
    thesaurus = Thesaurus([""] * NODES, CuratedLinks(apart=[(0, 1)]))
    thesaurus.add_synonyms(acronyms)
    thesaurus.add_broader(broader)
    thesaurus.add_synonyms(synonyms)
    thesaurus.add_related(related, most=3)
    links = [(kind, link.source, link.target) for kind, link in thesaurus.links()]
    assert len({frozenset(ends) for _, *ends in links if len(set(ends)) == 2}) == len(links)

    step = np.zeros((NODES, NODES), int)
    order = TopologicalSorter()
    for kind, source, target in links:
        if kind == "broader":
            step[source, target] = 1
            order.add(source, target)
    order.prepare()
    far = sum(np.linalg.matrix_power(step, steps) for steps in range(2, NODES))
    in_line = step + far + (step + far).T
    assert not (step * far).any()
    assert not in_line[0, 1]
    assert not any(in_line[source, target] for kind, source, target in links if kind != "broader")


@given(st.integers(0, 700), st.integers(1, 5))
def test_nearest_agrees_with_sorting_every_cosine(size, count):
    rows = unit(np.random.default_rng(size).normal(size=(size, 6)))
    everything = rows @ rows.T - 9 * np.eye(size)
    found, similarity = nearest(rows, count)
    assert np.allclose(similarity, -np.sort(-everything)[:, : min(count, max(size - 1, 0))], atol=1e-6)
    assert np.allclose(similarity, np.take_along_axis(everything, found, axis=1), atol=1e-6)
