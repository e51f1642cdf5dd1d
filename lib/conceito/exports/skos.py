"""SKOS in Turtle. A term with its synonyms is a `skos:Concept`; concepts and themes are collections."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from conceito.errors import UserError
from conceito.exports.meanings import Meaning, linked_meanings, names, spellings
from conceito.lookup.spelling import printable
from conceito.lookup.vocabulary import Vocabulary

Triple = tuple[URIRef, URIRef, URIRef | Literal]

_ABSOLUTE_URI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|\\^`]+')


def skos(vocabulary: Vocabulary, manifest: dict[str, Any], base_uri: str | None) -> bytes:
    language = manifest["language"].replace("_", "-")
    base = _namespace(base_uri or f"urn:conceito:{language}:")
    meanings = linked_meanings(vocabulary)
    writer = _Writer(vocabulary, base, language)
    # The default store also keeps named graphs, which takes longer.
    graph = Graph(store="SimpleMemory")
    graph.bind("", base)
    for triple in (*writer.scheme(manifest), *writer.collections(meanings)):
        graph.add(triple)
    for meaning in meanings:
        for triple in writer.concept(meaning):
            graph.add(triple)
    return graph.serialize(format="turtle", encoding="utf-8")


def _namespace(base_uri: str) -> Namespace:
    if not _ABSOLUTE_URI.fullmatch(base_uri):
        raise UserError(
            f"The base URI {base_uri!r} is not an absolute URI. Give one like https://example.org/thesaurus/."
        )
    return Namespace(base_uri if base_uri.endswith(("/", "#", ":")) else f"{base_uri}/")


class _Writer:
    def __init__(self, vocabulary: Vocabulary, base: Namespace, language: str) -> None:
        self._vocabulary, self._base, self._language = vocabulary, base, language
        self._scheme = base["scheme"]

    def scheme(self, manifest: dict[str, Any]) -> Iterator[Triple]:
        yield self._scheme, RDF.type, SKOS.ConceptScheme
        yield self._scheme, SKOS.prefLabel, Literal("conceito thesaurus", lang="en")
        yield self._scheme, DCTERMS.language, Literal(self._language)
        yield self._scheme, DCTERMS.modified, Literal(datetime.fromisoformat(manifest["created"]))
        yield self._scheme, OWL.versionInfo, Literal(manifest["run"])

    def concept(self, meaning: Meaning) -> Iterator[Triple]:
        vocabulary, subject = self._vocabulary, self._uri("term", meaning.id)
        preferred, *alternatives = spellings(vocabulary, names(vocabulary, meaning))
        yield subject, RDF.type, SKOS.Concept
        yield subject, SKOS.inScheme, self._scheme
        yield subject, SKOS.prefLabel, self._text(preferred)
        for alternative in alternatives:
            yield subject, SKOS.altLabel, self._text(alternative)
        for example in vocabulary.examples.get(meaning.terms[0], [])[:1]:
            yield subject, SKOS.example, self._text(example["sentence"])
        # Every term keeps its URI, whichever of the synonyms ranks best in this run.
        for synonym in meaning.terms[1:]:
            yield self._uri("term", vocabulary.terms[synonym]["term_id"]), OWL.sameAs, subject
        for broader in meaning.broader:
            yield subject, SKOS.broader, self._uri("term", broader.id)
            yield self._uri("term", broader.id), SKOS.narrower, subject
        for related in meaning.related:
            yield subject, SKOS.related, self._uri("term", related.id)
        if not meaning.broader:
            yield subject, SKOS.topConceptOf, self._scheme
            yield self._scheme, SKOS.hasTopConcept, subject

    def collections(self, meanings: list[Meaning]) -> Iterator[Triple]:
        """Members are alike, but are neither synonyms nor kinds of their label, so they form no hierarchy."""
        vocabulary = self._vocabulary
        for kind, rows in (("theme", vocabulary.themes), ("concept", vocabulary.concepts)):
            for number, row in rows.items():
                yield self._uri(kind, number), RDF.type, SKOS.Collection
                yield self._uri(kind, number), SKOS.inScheme, self._scheme
                yield self._uri(kind, number), SKOS.prefLabel, self._text(row["label"])
        for number, row in vocabulary.concepts.items():
            if row["theme_id"] in vocabulary.themes:
                yield self._uri("theme", row["theme_id"]), SKOS.member, self._uri("concept", number)
        for meaning in meanings:
            for concept in filter(None, map(vocabulary.concept_of, meaning.terms)):
                yield self._uri("concept", concept["concept_id"]), SKOS.member, self._uri("term", meaning.id)
        # SKOS forbids broader and related between collections.
        for link in vocabulary.concept_relations:
            yield self._uri("concept", link["source"]), RDFS.seeAlso, self._uri("concept", link["target"])

    def _uri(self, kind: str, number: int) -> URIRef:
        return self._base[f"{kind}-{number}"]

    def _text(self, text: str) -> Literal:
        return Literal(printable(text), lang=self._language)
