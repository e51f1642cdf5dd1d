"""Short hashes of what a result depends on, so that a stale one is never reused."""

import hashlib
from importlib.resources import files
from importlib.resources.abc import Traversable

from pyspark.sql import SparkSession

from conceito.annotation import builtin
from conceito.config.settings import Settings


def digest(*parts: object) -> str:
    """For values whose repr shows all of them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def of_annotation(spark: SparkSession, language: str, settings: Settings) -> str:
    """The built-in model counts for every annotator, since it always gives the roles."""
    parts = [language, builtin.fingerprint(language), _of_files(files("conceito.annotation"))]
    if settings.annotator == "spark-nlp":
        from conceito.annotation import spark_nlp

        parts.append(spark_nlp.fingerprint(spark, settings.spark_nlp))
    return digest(*parts)


def of_program() -> str:
    """All the code and every language pack."""
    return _of_files(files("conceito"))


def _of_files(node: Traversable) -> str:
    if node.is_file():
        return hashlib.sha256(node.read_bytes()).hexdigest()
    children = sorted(
        (child for child in node.iterdir() if child.name != "__pycache__"), key=lambda c: c.name
    )
    return digest(*((child.name, _of_files(child)) for child in children))
