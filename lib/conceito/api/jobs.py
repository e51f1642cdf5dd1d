"""Jobs in the caller's SparkSession, whose settings and cache they leave as they found them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from conceito.api.thesaurus import Path, Thesaurus
from conceito.config.resolving import flatten, resolve
from conceito.errors import UserError, user_errors_from_executors
from conceito.pipeline.progress import Progress
from conceito.pipeline.request import Request
from conceito.store.places import place

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


def build(
    corpus: DataFrame | Path | Sequence[Path] | None,
    store: Path,
    settings: Mapping[str, Any] | None = None,
    *,
    append: bool = False,
    delete_ids: Iterable[object] = (),
    full: bool = False,
    allow_shrink: bool = False,
    spark: SparkSession | None = None,
) -> Thesaurus:
    """Create a store, or bring it up to date, as `conceito build` does.

    `corpus` is a DataFrame or paths. `settings` has dotted keys, such as `{"concepts.k": 50}`.
    """
    from pyspark.sql import DataFrame, SparkSession

    from conceito.pipeline import build as pipeline

    spark = corpus.sparkSession if isinstance(corpus, DataFrame) else spark or SparkSession.getActiveSession()
    if spark is None:
        raise UserError(
            "There is no SparkSession. Start one, or use the `conceito build` command, which does."
        )
    source = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
    ids = [delete_ids] if isinstance(delete_ids, str) else [str(each) for each in delete_ids]
    request = Request(flatten(settings or {}), append, ids, full, allow_shrink)
    with user_errors_from_executors():
        return Thesaurus(pipeline.build(spark, source, place(store, spark), request, Progress()).run, spark)


def annotate(corpus: DataFrame, settings: Mapping[str, Any] | None = None) -> DataFrame:
    """The `tokens` table of a DataFrame's texts. Naming the `language` saves a pass over them."""
    from conceito.pipeline.answering import survey, tokens_of
    from conceito.pipeline.intake import read_records
    from conceito.spark.caches import Caches

    chosen = resolve(flatten(settings or {}))
    if chosen.language != "auto":
        return tokens_of(
            read_records(corpus.sparkSession, corpus, chosen.corpus, []), chosen.language, chosen
        )
    with Caches() as caches:
        intake = survey(corpus.sparkSession, corpus, chosen, chosen.language, [], caches)
    return tokens_of(intake.records, intake.language, chosen)
