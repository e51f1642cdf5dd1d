"""Settings for finding, weighing and selecting terms."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting


@dataclass(frozen=True)
class TermSettings:
    candidates: Literal["phrases", "arguments"] = setting(
        "phrases", "All noun phrases and adjectives; or, as in the paper, only subjects and objects."
    )
    repeats: Literal["once", "always"] = setting(
        "once", "How often a sentence counts when several documents hold it."
    )
    min_frequency: int | None = setting(
        None, "The fewest occurrences of a candidate. By default it grows with the corpus, from 1.", ge=1
    )
    min_documents: int = setting(1, "The fewest documents that a candidate occurs in.", ge=1)
    cvalue: Literal["frantzi", "printed"] = setting(
        "frantzi", "C-Value as Frantzi has it, or as the paper prints it, with no bracket."
    )
    reference: str | None = setting(None, "A corpus of your own that stands for the general language.")
    selection: Literal["score", "union"] = setting(
        "score", "Put the threshold on `score`; or on TF-IDF and on C-Value, and take the union."
    )
    factor: float | None = setting(
        None,
        "The threshold is the mean plus this many standard deviations. By default it is 0.5, with a limit on the "
        "number of terms.",
        ge=-100,
        le=100,
    )
    top: int | None = setting(None, "Select this many best terms, instead of using the threshold.", ge=1)
