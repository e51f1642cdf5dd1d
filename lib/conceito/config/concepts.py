"""Settings for contexts, concepts and themes."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting
from conceito.errors import UserError


@dataclass(frozen=True)
class ConceptSettings:
    k: int | Literal["auto"] = setting("auto", "The number of concepts, or `auto` to choose it.")
    contexts: Literal["close", "sentence"] = setting(
        "close",
        "Syntactic and close neighbours, weighted and reduced; or the paper's counts of sentence words.",
    )
    similarity: Literal["cosine", "correlation"] = setting("cosine", "How alike two terms' vectors are.")
    max_terms: int = setting(50_000, "The most terms whose matrix may come to the driver.", ge=1)

    def __post_init__(self) -> None:
        # A declared bound would be applied to "auto" as well.
        if self.k != "auto" and self.k < 1:
            raise UserError(f"concepts.k must be 'auto' or at least 1, not {self.k}.")
