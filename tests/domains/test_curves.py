import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.domains.curves import REACH, Window, whole_curves
from conceito.domains.reading import CLUES, Reading
from conceito.domains.weights import Weights
from conceito.text.tokens import Gap


def curves(values, gaps, window):
    """Of words that each have a clue of their own, with these (words, domains) values."""
    gap = np.array([Gap.DOCUMENT, *gaps], np.uint8)
    clues = np.zeros((len(gap), CLUES), np.int32)
    clues[:, 0] = np.arange(1, len(gap) + 1)
    keys = np.arange(len(gap) + 1)
    reading = Reading(keys, clues, gap, np.append(np.flatnonzero(gap == Gap.DOCUMENT), len(gap)))
    return whole_curves(Weights.of(keys[1:], np.array(values)).weigh(reading), window)


def slow_curves(values, gaps, window):
    gap = np.array([Gap.DOCUMENT, *gaps])
    text, place = np.cumsum(gap == Gap.DOCUMENT), window.places(gap)
    distances = (np.where(text == text[j], abs(place - place[j]), REACH + 1) for j in range(len(gap)))
    return np.array([window.weight(distance) * (distance <= REACH) @ values for distance in distances])


@pytest.mark.parametrize(
    ("window", "expected"),
    [
        (Window("damped", 1), [1 + 2 / 5, 1 / 2 + 2 / 2, 1 / 5 + 2]),
        (Window("damped", 2), [1 + 2 / 2, 3 / 1.25, 1 / 2 + 2]),
        (Window("damped", 1, 1, 2), [1 + 2 / 37, 1 / 5 + 2 / 17, 1 / 37 + 2]),
        (Window("fixed", 1), [1, 3, 2]),
        (Window("gaussian", 2), [0.398942 + 2 * 0.053991, 3 * 0.241971, 0.053991 + 2 * 0.398942]),
    ],
)
def test_by_hand(window, expected):
    found = curves([[1], [0], [2]], [Gap.SENTENCE, Gap.PARAGRAPH], window)
    assert found.ravel() == pytest.approx(expected, abs=1e-5)


@given(
    st.lists(st.sampled_from(Gap), max_size=80),
    st.builds(
        Window,
        st.sampled_from(["damped", "fixed", "gaussian"]),
        st.integers(1, 40),
        *[st.integers(0, 99)] * 2,
    ),
)
def test_the_transform_gives_the_plain_sum(gaps, window):
    values = np.random.default_rng(0).integers(-3, 4, (len(gaps) + 1, 2))
    assert curves(values, gaps, window) == pytest.approx(slow_curves(values, gaps, window), abs=1e-8)


def test_a_long_text_has_no_seams():
    gaps, window = [Gap.SPACE, Gap.SENTENCE] * 1500, Window("damped", 30, 2)
    values = np.random.default_rng(0).integers(0, 4, (len(gaps) + 1, 1))
    assert curves(values, gaps, window) == pytest.approx(slow_curves(values, gaps, window), abs=1e-8)
