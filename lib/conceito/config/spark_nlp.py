"""Settings for annotating with Spark NLP."""

from dataclasses import dataclass

from conceito.config.declare import setting


@dataclass(frozen=True)
class SparkNlpSettings:
    pipeline: str | None = setting(None, "A saved pipeline's folder.")
