"""Fits the window, the chain and the probabilities on training text that the weights have not seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product, starmap

import numpy as np
from scipy import sparse

from conceito.config.domains import DomainSettings
from conceito.domains.chain import Chain, Sentences
from conceito.domains.curves import Window, whole_curves
from conceito.domains.model import Calibration
from conceito.domains.probabilities import fit_scale, log_loss, smoothed_targets, softmax
from conceito.domains.reading import Reading
from conceito.domains.samples import Sample, join
from conceito.domains.weights import Evidence, Weights
from conceito.text.tokens import Gap

Trainer = Callable[[Reading, sparse.csr_array], Weights]

_FOLDS = 5
_ENOUGH_TEXTS, _MOST_TEXTS = 600, 2000
_SHORT_TEXTS = (4, 16)  # words; so that a headline's probability is as honest as an article's
_PASSAGE_WORDS, _PASSAGES_JOINED = 64, 5
_JOINED_CELLS = 120_000  # words × domains
_CHOICES = {
    "width": (1, 2, 4, 8, 16, 32, 64),
    "sentence_break": (0, 4, 16, 64),
    "paragraph_break": (0, 16, 64),
}


@dataclass(frozen=True)
class HeldOut:
    """Labelled texts, and weights that were trained without them."""

    reading: Reading
    targets: np.ndarray  # (texts, domains)
    weights: Weights


@dataclass(frozen=True)
class Joined:
    """The openings of held-out texts, joined so that the domain changes at known places."""

    evidence: Evidence
    targets: np.ndarray  # (words, domains)


def hold_out(sample: Sample, train: Trainer, most_folds: int = _FOLDS) -> list[HeldOut]:
    """Folds of a cross-validation, as many as it takes to have enough texts."""
    fold = sample.digests // 2**32 % _FOLDS
    folds: list[HeldOut] = []
    for number in np.unique(fold)[:most_folds]:
        held, rest = np.flatnonzero(fold == number)[:_MOST_TEXTS], np.flatnonzero(fold != number)
        weights = train(sample.reading.select(rest), sample.members[rest])
        texts = min(len(fold) * most_folds // _FOLDS, _MOST_TEXTS)
        targets = smoothed_targets(sample.members[held].toarray(), texts)
        folds.append(HeldOut(sample.reading.select(held), targets, weights))
        if sum(len(each.targets) for each in folds) >= _ENOUGH_TEXTS:
            break
    return folds


def starting_window(settings: DomainSettings, usual: Window) -> Window:
    """The usual window, with whatever the user has set."""
    return replace(
        usual, **{name: value for name in _CHOICES if (value := getattr(settings, name)) is not None}
    )


def open_choices(settings: DomainSettings) -> list[str]:
    return [name for name in _CHOICES if getattr(settings, name) is None]


def calibrate(folds: list[HeldOut], window: Window, choices: list[str]) -> Calibration:
    """`choices` names the parts of the window to fit."""
    joined = join_openings(folds)
    window = fit_window(joined, window, choices)
    curve_scale, _ = _curve_fit(joined, window)
    return Calibration(window, curve_scale, fit_chain(joined), *fit_texts(folds))


def accuracy(folds: list[HeldOut]) -> float:
    """The share of held-out texts whose likeliest domain is one of their labels."""
    scores = np.vstack([fold.weights.weigh(fold.reading).of_texts() for fold in folds])
    targets = np.vstack([fold.targets for fold in folds])
    return float(np.mean(targets[np.arange(len(scores)), scores.argmax(axis=1)] == targets.max(axis=1)))


def fit_texts(folds: list[HeldOut]) -> tuple[float, float]:
    """The scale and the power in softmax(scale · evidence / words^power)."""
    scores, lengths = [], []
    for fold, longest in product(folds, (*_SHORT_TEXTS, np.iinfo(np.int32).max)):
        lengths.append(np.minimum(np.diff(fold.reading.offsets), longest))
        scores.append(
            fold.weights.weigh(fold.reading.stretches(fold.reading.offsets[:-1], lengths[-1])).of_texts()
        )
    targets = np.vstack([fold.targets for fold in folds for _ in range(len(_SHORT_TEXTS) + 1)])
    fits = []
    for power in (0.2, 0.35, 0.5, 0.65, 0.8):
        scaled = np.vstack(scores) / np.concatenate(lengths)[:, None] ** power
        scale = fit_scale(scaled, targets)
        fits.append((log_loss(softmax(scale * scaled), targets), scale, power))
    return min(fits)[1:]


def join_openings(folds: list[HeldOut]) -> Joined:
    """Texts mark a change of subject with a paragraph or only with a sentence, so the joins alternate."""
    words_each = max(_JOINED_CELLS // folds[0].targets.shape[1], 2000) // len(folds)
    parts, targets = [], []
    for fold in folds:
        starts, lengths = fold.reading.first_pieces(_PASSAGE_WORDS, 1)
        within = np.cumsum(lengths) - lengths < words_each
        openings = fold.reading.stretches(starts[within], lengths[within])
        parts.append(fold.weights.weigh(join(openings, _PASSAGES_JOINED, (Gap.SENTENCE, Gap.PARAGRAPH))))
        targets.append(fold.targets[openings.text])
    return Joined(_end_to_end(parts), np.vstack(targets))


def fit_window(joined: Joined, window: Window, choices: list[str]) -> Window:
    """The window with the least log loss on the words, found one part at a time."""
    losses: dict[Window, float] = {}
    for name in choices * 2:
        for tried in (replace(window, **{name: value}) for value in _CHOICES[name]):  # type: ignore[arg-type]
            if tried not in losses:
                losses[tried] = _curve_fit(joined, tried)[1]
        window = min(losses, key=losses.__getitem__)
    return window


def fit_chain(joined: Joined) -> Chain:
    reading = joined.evidence.reading
    sentences = Sentences.of(joined.evidence, reading.run_offsets)
    targets = joined.targets[reading.sentence_offsets[:-1]]
    alone = fit_scale(sentences.evidence, targets)
    chains = starmap(Chain, product((0.6 * alone, 0.8 * alone, alone), (0.25, 0.5, 1, 2), (0, 15)))
    return min(chains, key=lambda chain: log_loss(chain.probabilities(sentences), targets))


def _end_to_end(parts: list[Evidence]) -> Evidence:
    """Readings of one sample as one, although each has weights of its own."""
    gap = np.concatenate([part.reading.gap for part in parts])
    clues = np.vstack([part.reading.clues for part in parts])
    offsets = np.append(np.flatnonzero(gap == Gap.DOCUMENT), len(gap))
    values = np.vstack([part.values[part.rows.ravel()] for part in parts])
    rows = np.arange(clues.size, dtype=np.int32).reshape(clues.shape)
    return Evidence(Reading(parts[0].reading.keys, clues, gap, offsets), rows, values)


def _curve_fit(joined: Joined, window: Window) -> tuple[float, float]:
    """The scale of the curve's probabilities, and their loss. Neighbours are alike, so few words will do."""
    curves, targets = whole_curves(joined.evidence, window)[::3], joined.targets[::3]
    scale = fit_scale(curves, targets)
    return scale, log_loss(softmax(scale * curves), targets)
