"""Settings for annotating with Spark NLP."""

from dataclasses import dataclass

from conceito.config.declare import setting


@dataclass(frozen=True)
class SparkNlpSettings:
    pipeline: str | None = setting(
        None, "A saved pipeline's folder. Without one, pretrained models are used."
    )
    tagger: str | None = setting(None, "A pretrained tagger's name, in place of the language pack's.")
    lemmatiser: str | None = setting(None, "A pretrained lemmatiser's name, in place of the language pack's.")
    package: str | None = setting(None, "The JAR's Maven coordinate, in place of the one that fits Spark.")
    all_dependencies: bool = setting(
        False, "Also fetch the libraries that a saved pipeline's neural stages need."
    )
