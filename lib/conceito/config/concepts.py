"""Settings for contexts, concepts and themes."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting


@dataclass(frozen=True)
class ConceptSettings:
    k: int | Literal["auto"] = setting("auto", "The number of concepts.")
    contexts: Literal["close", "sentence"] = setting(
        "close",
        "Syntactic and close neighbours, weighted and reduced; or the paper's counts of sentence words.",
    )
    similarity: Literal["cosine", "correlation"] = setting("cosine", "How alike two terms' vectors are.")
    max_terms: int = setting(50_000, "The most terms whose matrix may come to the driver.", ge=1)
