"""A few short texts with their curves, for the report. Each joins the openings of two documents."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.domains.curves import whole_curves
from conceito.domains.model import Rule
from conceito.domains.samples import Sample, join
from conceito.domains.weights import Weights
from conceito.tables.domains import DOMAIN_CURVES
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Gap

_EXAMPLES, _DOMAINS_SHOWN = 3, 6


def choose_examples(sample: Sample) -> pa.Table:
    """Pieces from the largest domains, one each; or any pieces if they have no domains."""
    sizes = sample.members.sum(axis=0)
    largest = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes), 2 * _EXAMPLES)]
    if not len(largest):
        return sample.pieces.slice(0, 2 * _EXAMPLES)
    return sample.pieces.take(np.unique(sample.members[:, largest].toarray().argmax(axis=0)))


def example_curves(pieces: pa.Table, weights: Weights, rule: Rule, domains: list[str]) -> pa.Table:
    if not len(pieces) or not domains:
        return DOMAIN_CURVES.of_rows([])
    sample = Sample.unpack(pieces, len(domains))
    openings = sample.pieces["opening"]
    shown = sample.reading.stretches(sample.reading.offsets[:-1], to_numpy(pc.list_value_length(openings)))
    reading = join(shown, 2, (Gap.PARAGRAPH,))
    probabilities = rule.of_curve(whole_curves(weights.weigh(reading), rule.window))
    peaks = np.maximum.reduceat(probabilities, reading.offsets[:-1])
    highest = np.argsort(-peaks, axis=1, kind="stable")[:, :_DOMAINS_SHOWN]
    word, domain = np.repeat(np.arange(len(reading)), highest.shape[1]), highest[reading.text].ravel()
    return DOMAIN_CURVES.of(
        {
            "example": reading.text[word],
            "position": reading.position[word],
            "word": pc.list_flatten(openings).take(word),
            "domain": pa.array(domains).take(domain),
            "probability": probabilities[word, domain],
        }
    )
