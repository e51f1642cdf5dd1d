"""Settings for learning and finding domains."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting


@dataclass(frozen=True)
class DomainSettings:
    method: Literal["discriminative", "tfc", "vector", "mixture"] = setting("discriminative", "How words count.")
