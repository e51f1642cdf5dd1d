"""Short hashes of what a result depends on, so that a stale one is never reused."""

import hashlib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import pyarrow as pa
from pyspark.sql import SparkSession

from conceito.annotation import builtin
from conceito.config.settings import Settings
from conceito.pipeline.deriving import Inputs

_WRITE_SEGMENTS = (
    "annotation",
    "text/arrays.py",
    "text/blocks.py",
    "text/streams.py",
    "text/tokens.py",
    "terms/repeats.py",
    "pipeline/segments.py",
)


def digest(*parts: object) -> str:
    """For values whose repr shows all of them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def of_annotation(spark: SparkSession, language: str, settings: Settings) -> str:
    """The built-in model counts for every annotator, since it always gives the roles."""
    parts = [
        language,
        builtin.fingerprint(language),
        *(_of_files(files("conceito") / name) for name in _WRITE_SEGMENTS),
    ]
    if settings.annotator == "spark-nlp":
        from conceito.annotation import spark_nlp

        parts.append(spark_nlp.fingerprint(spark, settings.spark_nlp))
    return digest(*parts)


def of_inputs(inputs: Inputs, senses: pa.Table | None, annotation: str) -> dict[str, Any]:
    """`method` covers all that shapes the tables but the documents, and `counting` the ledger.

    `grouping` and `bonds` cover the clustering.
    """
    settings = inputs.settings
    supplied = [table.to_pydict() for table in (senses, inputs.reference) if table is not None]
    clustering = settings.concepts.k, settings.concepts.contexts, settings.concepts.similarity
    bonds = [each for each in inputs.decisions if each.action in ("merge", "synonym", "separate")]
    decisions = [(each.action, each.spellings, each.name) for each in inputs.decisions]
    code = _of_files(files("conceito"))
    return {
        "annotation": annotation,
        # Arrow decides what a letter is, and what its lower case.
        "counting": digest(
            annotation, code, pa.__version__, settings.terms.candidates, settings.terms.repeats
        ),
        "method": digest(code, settings, supplied, decisions),
        "grouping": digest(inputs.language, settings.terms.candidates, clustering),
        "bonds": sorted(digest(each.action, each.spellings) for each in bonds),
    }


def may_resume(before: dict[str, Any], now: dict[str, Any]) -> bool:
    """Whether the last concepts are a fair start. Those that a withdrawn curation entry shaped are not."""
    return before.get("grouping") == now["grouping"] and set(before["bonds"]) <= set(now["bonds"])


def _of_files(node: Traversable) -> str:
    if node.is_file():
        return hashlib.sha256(node.read_bytes()).hexdigest()
    children = sorted(
        (child for child in node.iterdir() if child.name != "__pycache__"), key=lambda c: c.name
    )
    return digest(*((child.name, _of_files(child)) for child in children))
