"""All the settings of a build, and the paper's preset."""

from dataclasses import dataclass
from typing import Any, Literal

from conceito.config.concepts import ConceptSettings
from conceito.config.corpus import CorpusSettings
from conceito.config.declare import setting
from conceito.config.domains import DomainSettings
from conceito.config.spark_nlp import SparkNlpSettings
from conceito.config.terms import TermSettings


@dataclass(frozen=True)
class StoreSettings:
    keep: int = setting(7, "How many runs to keep. Older ones are pruned after each publication.", ge=1)


@dataclass(frozen=True)
class Settings:
    preset: Literal["default", "paper"] = setting("default", "The defaults that the other settings change.")
    language: str = setting("auto", "A language pack's code, or `auto` for the commonest in the corpus.")
    annotator: Literal["builtin", "spark-nlp"] = setting("builtin", "What splits, tags and lemmatises.")
    curation: str | None = setting(None, "A curation file, in place of `curation.txt` in the store.")
    corpus: CorpusSettings = CorpusSettings()
    spark_nlp: SparkNlpSettings = SparkNlpSettings()
    terms: TermSettings = TermSettings()
    concepts: ConceptSettings = ConceptSettings()
    domains: DomainSettings = DomainSettings()
    store: StoreSettings = StoreSettings()


PAPER: dict[str, Any] = {
    "terms.candidates": "arguments",
    "terms.repeats": "always",
    "terms.min_frequency": 1,
    "terms.min_documents": 2,
    "terms.cvalue": "printed",
    "terms.selection": "union",
    "terms.factor": 2.0,
    "concepts.k": 50,
    "concepts.contexts": "sentence",
    "concepts.similarity": "correlation",
    "domains.method": "tfc",
    "domains.width": 1.0,
    "domains.sentence_break": 0,
    "domains.paragraph_break": 0,
    "domains.passages": "curve",
}

# Settings that name files. A store keeps them absolute, since the next build may start anywhere.
PATHS = ("curation", "terms.reference", "domains.lexicon", "spark_nlp.pipeline")
