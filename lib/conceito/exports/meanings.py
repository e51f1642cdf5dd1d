"""What SKOS and TBX call a concept: a term with its synonyms, in a hierarchy that keeps their rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from conceito.lookup.spelling import printable
from conceito.lookup.vocabulary import Vocabulary


@dataclass(eq=False)
class Meaning:
    id: int  # the first term's
    terms: list[str]  # each a synonym of all the others, the preferred one first
    broader: list[Meaning] = field(default_factory=list, repr=False)
    related: list[Meaning] = field(default_factory=list, repr=False)

    def ancestry(self) -> set[Meaning]:
        """Itself, and all that is broader than it at any distance."""
        reached, waiting = {self}, [self]
        while waiting:
            new = set(waiting.pop().broader) - reached
            reached |= new
            waiting += new
        return reached


def find_meanings(vocabulary: Vocabulary) -> dict[str, Meaning]:
    """Each term's meaning, the best terms first.

    Synonymy is not passed along a chain: two long forms of one acronym remain two meanings.
    """
    meanings: dict[str, Meaning] = {}
    for term, row in vocabulary.terms.items():
        synonyms = vocabulary.linked(term, "synonym")
        earlier = (meanings[synonym] for synonym in synonyms if synonym in meanings)
        fitting = (meaning for meaning in earlier if set(meaning.terms) <= set(synonyms))
        meanings[term] = next(fitting, None) or Meaning(row["term_id"], [])
        meanings[term].terms.append(term)
    return meanings


def linked_meanings(vocabulary: Vocabulary) -> list[Meaning]:
    """Each meaning once, with its links.

    Joining synonyms can close a cycle, which loses its least sure link; or put two related terms on one
    line of the hierarchy, which then stands for their link.
    """
    meanings = find_meanings(vocabulary)

    def pairs(kind: str) -> Iterable[tuple[Meaning, Meaning]]:
        rows = (row for row in vocabulary.relations if row["kind"] == kind)
        return dict.fromkeys((meanings[row["source"]], meanings[row["target"]]) for row in rows)

    for narrower, broader in pairs("broader"):
        if narrower not in broader.ancestry():
            narrower.broader.append(broader)
    for one, other in pairs("related"):
        if other not in one.related and one not in other.ancestry() and other not in one.ancestry():
            one.related.append(other)
            other.related.append(one)
    return list(dict.fromkeys(meanings.values()))


def spellings(vocabulary: Vocabulary, terms: Iterable[str]) -> list[str]:
    """These terms' labels and variants, once each and fit for any file. The first term's label leads."""
    return list(dict.fromkeys(printable(each) for term in terms for each in vocabulary.spellings(term)))


def names(vocabulary: Vocabulary, meaning: Meaning) -> list[str]:
    """A meaning's terms, then the synonyms of them all that belong to another meaning too."""
    first, *others = (vocabulary.linked(term, "synonym") for term in meaning.terms)
    return meaning.terms + [synonym for synonym in first if all(synonym in each for each in others)]
