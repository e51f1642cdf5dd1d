from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, RDF, SKOS, Graph, Literal, URIRef
from rdflib.paths import OneOrMore

from conceito.errors import UserError
from conceito.exports.formats import export
from conceito.lookup.spelling import printable
from tests.lookup.made_up import FIRST_ID, HOSTILE, football, hostile, made_up


def parsed(run, base_uri=None):
    return Graph().parse(data=export("skos", *run, base_uri), format="turtle")


def concept(graph, label):
    (found,) = set(graph.subjects(SKOS.prefLabel, Literal(label, lang="pt"))) & set(
        graph[: RDF.type : SKOS.Concept]
    )
    return found


def labels(graph, subject, predicate):
    """The labels that are the objects, or that the objects have."""
    return {
        str(each if isinstance(each, Literal) else graph.value(each, SKOS.prefLabel))
        for each in graph[subject:predicate]
    }


def check_integrity(graph):
    """The SKOS reference's conditions, by their numbers there, and no cycles."""
    concepts = set(graph[: RDF.type : SKOS.Concept])
    for subject in set(graph.subjects(RDF.type)):
        assert len(list(graph[subject : RDF.type])) == 1  # S9, S37
        (preferred,) = graph[subject : SKOS.prefLabel]  # S14
        alternatives = set(graph[subject : SKOS.altLabel])
        assert preferred not in alternatives  # S13
        assert all(label.language for label in {preferred, *alternatives})
    hierarchy = set(graph.subject_objects(SKOS.broader * OneOrMore))
    related = set(graph[: SKOS.related])
    assert all(narrower != broader for narrower, broader in hierarchy)
    assert related == {(other, one) for one, other in related if one != other}
    assert related.isdisjoint(hierarchy)  # S27
    assert {end for pair in related | hierarchy for end in pair} <= concepts  # S19, S20
    assert set(graph[: SKOS.narrower]) == {(broader, narrower) for narrower, broader in graph[: SKOS.broader]}
    assert set(graph.subjects(SKOS.topConceptOf)) == concepts - set(graph.subjects(SKOS.broader))


def test_only_synonyms_and_variants_are_alternative_labels():
    graph = parsed(football())
    check_integrity(graph)
    keeper = concept(graph, "goleiro")
    assert labels(graph, keeper, SKOS.altLabel) == {"goleiros", "guarda-redes", "guarda redes"}
    assert labels(graph, keeper, SKOS.broader) == {"jogador"}
    assert labels(graph, concept(graph, "falta"), SKOS.related) == {"cartão"}


def test_concepts_and_themes_are_collections():
    graph = parsed(football())
    group, theme = (URIRef(f"urn:conceito:pt:{kind}-{FIRST_ID}") for kind in ("concept", "theme"))
    assert labels(graph, group, SKOS.member) == {"goleiro", "zagueiro", "jogador"}
    assert labels(graph, theme, SKOS.member) == {"goleiro", "cartão"}


@pytest.mark.parametrize("base", ["https://example.org/t", "https://example.org/t/"])
def test_a_uri_is_the_base_and_the_terms_id(base):
    graph = parsed(football(), base)
    keeper = concept(graph, "goleiro")
    assert keeper == URIRef(f"https://example.org/t/term-{FIRST_ID + 1}")
    assert graph.value(URIRef(f"https://example.org/t/term-{FIRST_ID + 5}"), OWL.sameAs) == keeper


@pytest.mark.parametrize("base", ["example.org/t", "https://example.org/a b", "https://example.org/>"])
def test_a_base_that_is_no_uri_is_refused(base):
    with pytest.raises(UserError, match="not an absolute URI"):
        parsed(football(), base)


def test_two_long_forms_of_one_acronym_stay_apart():
    graph = parsed(
        made_up(["pp", "partido", "ponto"], links=[("pp", "synonym", "partido"), ("pp", "synonym", "ponto")])
    )
    assert labels(graph, concept(graph, "ponto"), SKOS.altLabel) == {"pp"}
    assert labels(graph, concept(graph, "pp"), SKOS.altLabel) == {"partido"}


def test_a_cycle_through_synonyms_loses_its_least_sure_link():
    graph = parsed(
        made_up("abc", links=[("a", "synonym", "c"), ("a", "broader", "b"), ("b", "broader", "c")])
    )
    assert list(graph[: SKOS.broader]) == [(concept(graph, "a"), concept(graph, "b"))]


LINKS = [(a, kind, b) for a, b in permutations("abcde", 2) for kind in ("broader", "related", "synonym")]


@given(st.lists(st.sampled_from(LINKS), min_size=4, max_size=14))
def test_any_links_keep_the_integrity_rules(links):
    check_integrity(parsed(made_up("abcde", {"theme": ["abc", "de"]}, links)))


def test_hostile_text_comes_back_as_text():
    graph = parsed(hostile())
    check_integrity(graph)
    assert set(map(printable, HOSTILE)) <= set(map(str, graph.objects(None, SKOS.prefLabel)))
