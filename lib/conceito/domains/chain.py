"""A hidden Markov chain over sentences: a text keeps its domain until the evidence says otherwise."""

from dataclasses import dataclass

import numpy as np

from conceito.domains.probabilities import softmax
from conceito.text.arrays import owners


@dataclass(frozen=True)
class Chain:
    scale: float  # turns a sentence's evidence into log likelihoods
    switch: float  # the probability that the domain is drawn afresh at a sentence

    def probabilities(self, evidence: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """(sentences, domains) for the runs of sentences that `offsets` mark, none of them empty.

        A run is as likely to hold one domain throughout as to switch, and the two accounts are weighed by
        how well they explain it. So one odd sentence does not split an article, and a digest still splits.
        """
        likelihoods = softmax(self.scale * evidence.astype(np.float64))
        switching, switching_fit = forward_backward(likelihoods, offsets, self.switch)
        totals = np.add.reduceat(np.log(likelihoods), offsets[:-1])
        steady_fit = np.logaddexp.reduce(totals, axis=1) - np.log(evidence.shape[1])
        run = owners(offsets)
        steady_share = np.exp(steady_fit - np.logaddexp(steady_fit, switching_fit))[run, None]
        return steady_share * softmax(totals)[run] + (1 - steady_share) * switching


def forward_backward(
    likelihoods: np.ndarray, offsets: np.ndarray, switch: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's posterior over the domains, and each run's log likelihood."""
    before, surprise = _sweep(likelihoods, offsets[:-1], np.diff(offsets), 1, switch)
    after, _ = _sweep(likelihoods, offsets[1:] - 1, np.diff(offsets), -1, switch)
    joint = before * likelihoods * after
    return joint / joint.sum(axis=1, keepdims=True), np.add.reduceat(np.log(surprise), offsets[:-1])


def _sweep(
    likelihoods: np.ndarray, starts: np.ndarray, lengths: np.ndarray, step: int, switch: float
) -> tuple[np.ndarray, np.ndarray]:
    """What the sentences on one side expect of each, and how likely it then is. All runs step together."""
    domains = likelihoods.shape[1]
    expected, likelihood = np.full_like(likelihoods, 1 / domains), np.empty(len(likelihoods))
    for depth in range(lengths.max(initial=0)):
        at = starts[lengths > depth] + step * depth
        joint = expected[at] * likelihoods[at]
        likelihood[at] = joint.sum(axis=1)
        going_on = lengths[lengths > depth] > depth + 1
        belief = joint[going_on] / likelihood[at[going_on], None]
        expected[at[going_on] + step] = (1 - switch) * belief + switch / domains
    return expected, likelihood
