"""Picks each ambiguous word's sense from the domains' probabilities at that word."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.domains.lexicon import sense_domains, usage
from conceito.text.arrays import offsets_of, owners, ranges, to_numpy
from conceito.text.tokens import Tag, Tokens

_ANY_TAG = -1
_FLOOR = 0.005  # a sense is also used outside its domains


@dataclass(frozen=True)
class Candidates:
    """The senses that each of some tokens' distinct words may have."""

    senses: np.ndarray  # rows of the lexicon
    offsets: np.ndarray  # (words + 1,)


@dataclass(frozen=True)
class SensePicker:
    names: pa.StringArray  # (senses,)
    tags: np.ndarray  # (senses,)
    usage: np.ndarray  # (senses,)
    members: sparse.csr_array  # (senses, domains)
    lemmas: pa.StringArray  # (lemmas,)
    offsets: np.ndarray  # (lemmas + 1,) in senses

    @staticmethod
    def of(senses: pa.Table, domains: list[str]) -> SensePicker:
        lemmas = senses["lemma"].combine_chunks().dictionary_encode()
        tags = pc.index_in(senses["upos"], pa.array([tag.name for tag in Tag])).fill_null(_ANY_TAG)
        return SensePicker(
            senses["sense"].combine_chunks(),
            to_numpy(tags),
            usage(senses),
            sense_domains(senses, domains),
            lemmas.dictionary,
            offsets_of(np.bincount(to_numpy(lemmas.indices))),
        )

    def candidates(self, tokens: Tokens) -> Candidates:
        lemma = to_numpy(pc.index_in(tokens.lemmas, self.lemmas).fill_null(len(self.lemmas)))
        counts = np.append(np.diff(self.offsets), 0)[lemma]
        sense, word = ranges(self.offsets[lemma], counts), owners(offsets_of(counts))
        # A capital letter, as in a headline, makes a tagger see a name in a common noun.
        as_noun = np.where(tokens.tags == Tag.PROPN, Tag.NOUN, tokens.tags)
        tag = self.tags[sense]
        fits = (tag == _ANY_TAG) | (tag == tokens.tags[word]) | (tag == as_noun[word])
        return Candidates(sense[fits], offsets_of(np.bincount(word[fits], minlength=len(lemma))))

    def pick(
        self, candidates: Candidates, word: np.ndarray, probabilities: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Which of these occurrences of words are ambiguous, their best senses, and those senses' shares.

        A sense scores its use times the root of its domains' mean probability. A general sense, or one
        whose domains have no curve, takes the probability that any domain has when nothing is known.
        """
        counts = np.diff(candidates.offsets)[word]
        ambiguous = np.flatnonzero(counts > 1)
        offsets = offsets_of(counts[ambiguous])
        occurrence = owners(offsets)
        sense = candidates.senses[ranges(candidates.offsets[word[ambiguous]], counts[ambiguous])]
        members = self.members[sense]
        domains, owner = np.diff(members.indptr), owners(members.indptr)
        totals = np.bincount(owner, probabilities[ambiguous[occurrence[owner]], members.indices], len(sense))
        fit = np.where(domains > 0, totals / np.maximum(domains, 1), 1 / probabilities.shape[1])
        scores = self.usage[sense] * np.sqrt(fit + _FLOOR)
        best = np.lexsort((-scores, occurrence))[offsets[:-1]]
        return ambiguous, sense[best], scores[best] / np.bincount(occurrence, scores)
