"""A hidden Markov chain over sentences: a text keeps its domain until the evidence says otherwise."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from conceito.domains.probabilities import softmax
from conceito.domains.reading import LEMMA, Reading
from conceito.domains.weights import Evidence
from conceito.text.arrays import owners

# A sentence's words are not independent, so its evidence grows more slowly than its length.
_LENGTH_POWER = 0.25


@dataclass(frozen=True)
class Sentences:
    """Some whole runs of sentences, as the chain sees them."""

    evidence: np.ndarray  # (sentences, domains)
    cohesion: np.ndarray  # (sentences,)
    offsets: np.ndarray  # (runs + 1,)

    @staticmethod
    def of(evidence: Evidence, runs: np.ndarray) -> Sentences:
        """`runs` is a slice of the reading's `run_offsets`."""
        bounds, offsets = evidence.reading.sentence_offsets[runs[0] : runs[-1] + 1], runs - runs[0]
        sums = evidence.of_stretches(bounds) / np.diff(bounds)[:, None] ** _LENGTH_POWER
        return Sentences(sums, cohesion(evidence.reading, bounds, owners(offsets)), offsets)


@dataclass(frozen=True)
class Chain:
    scale: float  # turns a sentence's evidence into log likelihoods
    switch: float  # the odds that the domain is drawn afresh at a sentence
    binding: float  # how much cohesion lowers the log of those odds

    def probabilities(self, sentences: Sentences) -> np.ndarray:
        """(sentences, domains)

        A run is as likely to hold one domain throughout as to switch, and the two accounts are weighed by
        how well they explain it. So one odd sentence does not split an article, and a digest still splits.
        """
        likelihoods, offsets = softmax(self.scale * sentences.evidence), sentences.offsets
        odds = self.switch * np.exp(-self.binding * sentences.cohesion)
        switching, switching_fit = forward_backward(likelihoods, offsets, odds / (1 + odds))
        totals = np.add.reduceat(np.log(likelihoods), offsets[:-1])
        steady_fit = np.logaddexp.reduce(totals, axis=1) - np.log(likelihoods.shape[1])
        run = owners(offsets)
        steady_share = np.exp(steady_fit - np.logaddexp(steady_fit, switching_fit))[run, None]
        return steady_share * softmax(totals)[run] + (1 - steady_share) * switching


def cohesion(reading: Reading, bounds: np.ndarray, run: np.ndarray) -> np.ndarray:
    """(sentences,) the cosine between the lemmas of the two sentences on each side of a sentence's start."""
    lemma = reading.clues[bounds[0] : bounds[-1], LEMMA]
    content = reading.is_term[lemma]
    cells = (owners(bounds)[content], lemma[content])
    lemmas = sparse.csr_array((np.ones(len(cells[0]), bool), cells), (len(run), len(reading.keys)))
    previous = sparse.diags_array(run[1:] == run[:-1], offsets=-1, shape=(len(run),) * 2, dtype=bool).tocsr()
    before, after = previous @ (lemmas + previous @ lemmas), lemmas + previous.T @ lemmas
    sizes = np.diff(before.indptr) * np.diff(after.indptr)
    return np.diff((before * after).indptr) / np.sqrt(np.maximum(sizes, 1))


def forward_backward(
    likelihoods: np.ndarray, offsets: np.ndarray, switch: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's posterior over the domains, and each run's log likelihood.

    `switch` is the probability, at each sentence's start, that the domain is drawn afresh.
    """
    before, fit = _sweep(likelihoods, offsets[:-1], np.diff(offsets), 1, switch)
    after, _ = _sweep(likelihoods, offsets[1:] - 1, np.diff(offsets), -1, switch)
    joint = before * likelihoods * after
    return joint / joint.sum(axis=1, keepdims=True), np.add.reduceat(np.log(fit), offsets[:-1])


def _sweep(
    likelihoods: np.ndarray, starts: np.ndarray, lengths: np.ndarray, step: int, switch: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What the sentences on one side expect of each, and how likely it then is. All runs step together."""
    domains = likelihoods.shape[1]
    expected = np.full_like(likelihoods, 1 / domains)
    for depth in range(1, lengths.max(initial=0)):
        at = starts[lengths > depth] + step * depth
        belief = expected[at - step] * likelihoods[at - step]
        afresh = switch[np.maximum(at, at - step), None]
        expected[at] = (1 - afresh) * belief / belief.sum(axis=1, keepdims=True) + afresh / domains
    return expected, (expected * likelihoods).sum(axis=1)
