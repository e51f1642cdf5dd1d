"""Settings for learning and finding domains."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting


@dataclass(frozen=True)
class DomainSettings:
    method: Literal["discriminative", "tfc", "vector", "mixture"] = setting(
        "discriminative",
        "How words count: by a linear classifier, by their tfc·nfx affinities, or by the senses in `lexicon` "
        "with the vector method or the Gaussian mixture.",
    )
    lexicon: str | None = setting(None, "A TSV file of word senses and their domains.")
    width: float | None = setting(
        None, "The window's width in words: 1 is equation 4 as printed. Fitted if not given.", gt=0, le=1000
    )
    sentence_break: int | None = setting(
        None, "The words of distance that a sentence break adds. Fitted if not given.", ge=0, le=1000
    )
    paragraph_break: int | None = setting(
        None, "The words of distance that a paragraph break adds to that. Fitted if not given.", ge=0, le=1000
    )
    passages: Literal["chain", "curve"] = setting(
        "chain", "What gives a sentence its domain: a Markov chain over the sentences, or the curve."
    )
    likely: float = setting(
        0.1, "The probability from which a domain is listed in a document's `domains`.", ge=0, le=1
    )
