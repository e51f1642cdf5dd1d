from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.domains.chain import Chain, Sentences, cohesion, forward_backward
from conceito.text.arrays import offsets_of, owners


def by_every_path(likelihoods, switch):
    sentences, domains = likelihoods.shape
    joint = np.zeros_like(likelihoods)
    for path in product(range(domains), repeat=sentences):
        moves = [
            (1 - switch[t]) * (path[t] == path[t - 1]) + switch[t] / domains for t in range(1, sentences)
        ]
        joint[range(sentences), path] += np.prod(moves) * likelihoods[range(sentences), path].prod() / domains
    return joint / joint[0].sum(), np.log(joint[0].sum())


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(0, 99))
def test_forward_backward_sums_over_every_path(lengths, seed):
    random, offsets = np.random.default_rng(seed), offsets_of(np.array(lengths))
    likelihoods, switch = random.random((offsets[-1], 3)), random.random(offsets[-1])
    posteriors, fits = forward_backward(likelihoods, offsets, switch)
    for run, fit in enumerate(fits):
        own = slice(*offsets[run : run + 2])
        expected, expected_fit = by_every_path(likelihoods[own], switch[own])
        assert posteriors[own] == pytest.approx(expected)
        assert fit == pytest.approx(expected_fit)


def test_one_odd_sentence_does_not_split_a_text_but_several_do():
    def domains(pattern):
        sentences = Sentences(3 * np.eye(2)[pattern], np.zeros(len(pattern)), np.array([0, len(pattern)]))
        return Chain(1, 1, 0).probabilities(sentences).argmax(axis=1).tolist()

    assert domains([0] * 6 + [1] + [0] * 6) == [0] * 13
    assert domains([0] * 6 + [1] * 4) == [0] * 6 + [1] * 4


def test_cohesion_by_hand(read_texts):
    reading = read_texts("O gol e a bola. O gol. A chuva.", "A chuva.")
    found = cohesion(reading, reading.sentence_offsets, owners(reading.run_offsets))
    # Only the second sentence shares a lemma: {gol, bola} before it, {gol, chuva} from it on.
    assert found == pytest.approx([0, 1 / 2, 0, 0])
