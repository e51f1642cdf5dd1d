"""What a look-up answers."""

from dataclasses import dataclass
from typing import Literal

LinkKind = Literal["synonym", "broader", "narrower", "related"]


@dataclass(frozen=True)
class Scores:
    rank: int  # among the selected terms, from 1
    score: float
    frequency: int
    document_frequency: int
    tfidf: float
    cvalue: float


@dataclass(frozen=True)
class Link:
    """Another term, and what it is to this one: `broader` means that the other is the broader."""

    kind: LinkKind
    term: str
    label: str
    confidence: float
    evidence: str


@dataclass(frozen=True)
class Example:
    id: str  # the document's
    sentence: str
    form: str  # the term as the sentence spells it


@dataclass(frozen=True)
class Entry:
    """All that a run knows of one term. A term that fits no concept has no theme and no neighbours."""

    term: str  # its key in the tables
    label: str
    forms: tuple[str, ...]  # every spelling that occurs, commonest first
    scores: Scores
    concept: str | None
    concept_id: int | None
    theme: str | None
    neighbours: tuple[str, ...]  # the labels of the concept's other members, core ones first
    links: tuple[Link, ...]  # by kind, then surest first
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Expansion:
    """A term found at `query[start:end]`, and what else to search for."""

    text: str
    start: int
    end: int
    variants: tuple[str, ...]  # the term's own spellings, its label first
    synonyms: tuple[str, ...]
    narrower: tuple[str, ...]  # its kinds, then their kinds

    @property
    def alternatives(self) -> tuple[str, ...]:
        """All of these once each, ready to be joined by OR."""
        return tuple(dict.fromkeys(self.variants + self.synonyms + self.narrower))
