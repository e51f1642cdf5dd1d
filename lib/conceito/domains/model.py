"""The few numbers, beside the weights, that turn evidence into probabilities. The manifest holds them."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from conceito.domains.chain import Chain
from conceito.domains.curves import Window
from conceito.domains.earlier import Mixture, Threshold
from conceito.domains.probabilities import softmax

UNKNOWN = "unknown"
# About what is fitted on news. It serves where there are no labels to fit on.
USUAL_WINDOW = Window("damped", 32, 16, 64)
EARLIER_WIDTH = 50  # c, in the vector method and the Gaussian mixture


@dataclass(frozen=True)
class Calibration:
    """For weights that were learnt from texts."""

    window: Window
    curve_scale: float
    chain: Chain
    text_scale: float
    length_power: float

    def of_curve(self, relevance: np.ndarray) -> np.ndarray:
        return softmax(self.curve_scale * relevance)

    def of_texts(self, evidence: np.ndarray, words: np.ndarray) -> np.ndarray:
        return softmax(evidence * (self.text_scale / np.maximum(words, 1) ** self.length_power)[:, None])


UNFITTED = Calibration(USUAL_WINDOW, 1, Chain(1, 0.5, 0), 1, 0.5)

Rule = Calibration | Threshold | Mixture
_RULES = {"calibration": Calibration, "threshold": Threshold, "mixture": Mixture}


def rule_to_json(rule: Rule) -> dict[str, Any]:
    return {"kind": type(rule).__name__.lower(), **asdict(rule)}


def rule_from_json(stored: dict[str, Any]) -> Rule:
    parts = {"window": Window, "chain": Chain}
    fields = {name: parts[name](**value) if name in parts else value for name, value in stored.items()}
    return _RULES[fields.pop("kind")](**fields)
