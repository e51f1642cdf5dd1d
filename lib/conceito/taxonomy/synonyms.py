"""Terms that can replace each other in a search. Like contexts are not enough: opposites have them."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.taxonomy.contrasts import Contrasts
from conceito.taxonomy.evidence import Evidence, cells, in_documents
from conceito.taxonomy.heads import nested_pairs
from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import Neighbours, cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors

# Of the lists that the less listed of two terms is in, the share that may hold the other too.
_MOST_LISTED_TOGETHER = 0.05
# Below these, it means little that two terms were never listed together.
_LEAST_FREQUENCY = 60
_LEAST_LISTS = 3
# Twins are this much nearer to each other than to their other neighbours. Members of a series are not.
_TWIN_DISTANCE_RATIO = 0.46
_WORD = re.compile(r"[^\W\d]+(-[^\W\d]+)*")
_LEAST_SHARED_NAMES = 5
_SHARE_OF_NAMES = 0.4


def synonym_links(
    terms: pa.Table, vectors: Vectors, neighbours: Neighbours, evidence: Evidence
) -> list[Link]:
    """The synonyms that no acronym's definition gives."""
    finder = _Finder(terms, vectors, neighbours, evidence)
    words = finder.plausible([*finder.twins(), *finder.titles(), *finder.aliases()])
    return words + finder.plausible([*finder.substitutions(words), *finder.short_names(), *finder.initials()])


class _Finder:
    def __init__(self, terms: pa.Table, vectors: Vectors, neighbours: Neighbours, evidence: Evidence) -> None:
        self._terms, self._vectors, self._neighbours, self._evidence = terms, vectors, neighbours, evidence
        self._keys: list[str] = terms["term"].to_pylist()
        self._kind, self._frequency = to_numpy(terms["kind"]), to_numpy(terms["frequency"])
        self._listed = evidence.coordinated.sum(axis=1)
        self._contrasts = Contrasts(evidence.grammar)

    def plausible(self, links: list[Link]) -> list[Link]:
        """Those whose terms neither contrast nor are listed together, as *vitórias e derrotas* are."""
        one, other = np.array([link[:2] for link in links], int).reshape(-1, 2).T
        together = cells(self._evidence.coordinated, one, other)
        seldom = together <= _MOST_LISTED_TOGETHER * np.minimum(self._listed[one], self._listed[other])
        return [
            link
            for link, unlisted in zip(links, seldom, strict=True)
            if unlisted and not self._contrasts.oppose(self._keys[link.source], self._keys[link.target])
        ]

    def twins(self) -> list[Link]:
        """Common nouns that are each other's nearest, and stand out from their other neighbours."""
        near, similarity = self._neighbours
        if near.shape[1] < 2:
            return []
        one = np.flatnonzero(near[near[:, 0], 0] == np.arange(len(near)))
        one = one[one > near[one, 0]]
        other, close = near[one, 0], similarity[one, 0]
        crowd = np.median(similarity[:, 1:], axis=1)
        known = (
            (self._kind == "noun")
            & np.array([_WORD.fullmatch(key) is not None for key in self._keys])
            & (self._frequency >= _LEAST_FREQUENCY)
            & (self._listed >= _LEAST_LISTS)
        )
        kept = (
            known[one]
            & known[other]
            & (1 - close <= _TWIN_DISTANCE_RATIO * (1 - (crowd[one] + crowd[other]) / 2))
            & self._alike(one, other, close=0.8, topical=0.25)
        )
        return _links(one[kept], other[kept], 0.8, "same contexts, and hardly ever listed together")

    def titles(self) -> list[Link]:
        """Nouns that describe the same names: *o técnico Tite*, *o treinador Tite*."""
        names = (self._evidence.is_a[np.flatnonzero(self._kind == "name")] > 0).astype(int)
        shared = sparse.tril(names.T @ names, -1).tocoo()
        one, other, described = shared.row, shared.col, names.sum(axis=0)
        kept = (
            (shared.data >= _LEAST_SHARED_NAMES)
            & (shared.data >= _SHARE_OF_NAMES * np.maximum(described[one], described[other]))
            & self._alike(one, other, close=0.75, topical=0.3)
        )
        reasons = [f"both describe the same {count} names" for count in shared.data[kept]]
        return links_of(one[kept], other[kept], np.full(kept.sum(), 0.75), reasons)

    def aliases(self) -> list[Link]:
        """Terms of which the text says that one is also called the other."""
        said = sparse.tril(self._evidence.also_called, -1).tocoo()
        kept = self._alike(said.row, said.col, close=np.where(said.data > 1, 0.6, 0.8), topical=0.6)
        reasons = [f"one is called the other {in_documents(count)}" for count in said.data[kept]]
        return links_of(said.row[kept], said.col[kept], np.full(kept.sum(), 0.85), reasons)

    def substitutions(self, words: list[Link]) -> list[Link]:
        """Phrases that differ only by a pair of these synonyms: *jogo de ida*, *partida de ida*."""
        replacements = defaultdict(list)
        for link in words:
            replacements[self._keys[link.source]].append(self._keys[link.target])
        row_of = {key: row for row, key in enumerate(self._keys)}
        pairs = [
            (row, row_of[swapped])
            for row, parts in enumerate(map(str.split, self._keys))
            for at, word in enumerate(parts)
            for replacement in replacements.get(word, ())
            if len(parts) > 1
            and (swapped := " ".join([*parts[:at], replacement, *parts[at + 1 :]])) in row_of
        ]
        one, other = np.array(pairs, int).reshape(-1, 2).T
        kept = self._alike(one, other, close=0.7, topical=0.3)
        return _links(one[kept], other[kept], 0.75, "differ only by a synonym")

    def short_names(self) -> list[Link]:
        """A name that is part of just one longer name, and is used like it: *Tiquinho*, *Tiquinho Soares*."""
        full, short = nested_pairs(self._terms)
        names = (self._kind[full] == "name") & (self._kind[short] == "name")
        full, short = full[names], short[names]
        kept = (np.bincount(short)[short] == 1) & self._alike(full, short, close=0.7, topical=0.85)
        return _links(short[kept], full[kept], 0.8, "short form of the name")

    def initials(self) -> list[Link]:
        """Acronyms that the text never defines, but uses like a term with those initials."""
        labels = self._terms["label"].to_pylist()
        acronyms = {label.lower(): row for row, label in enumerate(labels) if label.isupper()}
        of = self._evidence.grammar.of.split("|")
        spelt = ("".join(word[0] for word in key.split() if word not in of) for key in self._keys)
        pairs = [
            (acronyms[short], row) for row, short in enumerate(spelt) if len(short) > 1 and short in acronyms
        ]
        acronym, long_form = np.array(pairs, int).reshape(-1, 2).T
        kept = self._alike(acronym, long_form, close=0.6, topical=0.7)
        return _links(acronym[kept], long_form[kept], 0.85, "initials, and the same contexts")

    def _alike(
        self, one: np.ndarray, other: np.ndarray, close: float | np.ndarray, topical: float
    ) -> np.ndarray:
        """Whether each pair reaches both cosines."""
        vectors = self._vectors
        return (cosines(vectors.close, one, other) >= close) & (
            cosines(vectors.topical, one, other) >= topical
        )


def _links(one: np.ndarray, other: np.ndarray, confidence: float, reason: str) -> list[Link]:
    return links_of(one, other, np.full(len(one), confidence), [reason] * len(one))
