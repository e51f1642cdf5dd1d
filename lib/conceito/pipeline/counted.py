"""The stored corpus, counted: which of its sentences are repeats, and the ledger of its spellings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.config.terms import TermSettings
from conceito.pipeline.annotating import tasks_for
from conceito.pipeline.plan import BYTES_PER_TOKEN
from conceito.pipeline.segments import ANNOTATED, LEFT, Sizes
from conceito.spark.caches import Caches
from conceito.spark.frames import collect, distribute, read_parquet, writer_of_large_rows
from conceito.spark.parcels import PARCELS, buckets_for
from conceito.store.commits import Store
from conceito.store.places import Place
from conceito.store.runs import Run
from conceito.terms.ledger import update_ledger
from conceito.terms.repeats import REPEATS, find_repeats

_BROADCAST_TOKENS = 200_000_000  # in repeated sentences, whose positions then take about 100 MB


@dataclass(frozen=True)
class Ledger:
    folder: Place
    buckets: int

    @staticmethod
    def of(store: Store, run: Run, tokens: int) -> Ledger | None:
        """The run's ledger, if it is all there and a corpus of this size has not outgrown its buckets."""
        stated = run.manifest["ledger"]
        ledger = Ledger(store.ledger(run.name), stated["buckets"])
        return ledger if ledger.describe() == stated and 2 * ledger.buckets >= buckets_for(tokens) else None

    def describe(self) -> dict[str, Any]:
        """For the manifest."""
        return {"buckets": self.buckets, "files": sum(n.endswith(".parquet") for n in self.folder.children())}


@dataclass(frozen=True)
class Annotated:
    """The whole corpus, ready to be counted."""

    history: DataFrame  # the blocks that are in it `now`, and those that the last ledger counted `before`
    sizes: Sizes
    documents: int
    labelled: int
    tokens: int
    counted_tokens: int
    partitions: int

    @property
    def blocks(self) -> DataFrame:
        return self.history.where("now").select("data", "repeats")


def in_time(blocks: DataFrame, run: str, last: Ledger | None) -> DataFrame:
    """Marks the blocks that the `last` ledger counted, and those that this run holds."""
    stored_before = (F.col("segment") != run) | (F.col("fate") != ANNOTATED)
    return blocks.withColumns(
        {"before": stored_before & F.lit(last is not None), "now": F.col("fate") != LEFT}
    )


def measure(blocks: DataFrame, about: int, settings: TermSettings, caches: Caches) -> Annotated:
    """Finds the repeats among `about` so many tokens, and the sizes."""
    spark = blocks.sparkSession
    partitions = tasks_for(spark, about * BYTES_PER_TOKEN)
    if settings.repeats == "once":
        repeats = caches.keep(find_repeats(blocks, buckets_for(about), partitions))
    else:
        repeats = distribute(spark, REPEATS.empty_table())
    measures = ("segment", "size(ids) AS documents", "labelled", "tokens", "repeated_tokens")
    each = collect(blocks.join(repeats, "block", "left").where("now").selectExpr(*measures))
    documents, labelled, tokens, repeated = (
        pc.sum(column, min_count=0).as_py() for column in each.columns[1:]
    )
    by_segment = (
        each.group_by("segment").aggregate([("documents", "sum"), ("tokens", "sum")]).sort_by("segment")
    )
    sizes = {
        row["segment"]: {"documents": row["documents_sum"], "tokens": row["tokens_sum"]}
        for row in by_segment.to_pylist()
    }
    # Otherwise Spark would shuffle the blocks to their repeats, in every pass.
    told = blocks.join(F.broadcast(repeats) if repeated < _BROADCAST_TOKENS else repeats, "block", "left")
    history = told.select("data", "repeats", "repeats_before", "before", "now")
    return Annotated(history, sizes, documents, labelled, tokens, tokens - repeated, partitions)


def count_spellings(
    annotated: Annotated, last: Ledger | None, ledger: Ledger, language: str, settings: TermSettings
) -> DataFrame:
    """Writes the new ledger, and returns it."""
    spark = annotated.history.sparkSession
    counted = read_parquet(spark, PARCELS, last.folder.uri) if last else None
    updated = update_ledger(
        counted, annotated.history, language, settings, ledger.buckets, annotated.partitions
    )
    writer_of_large_rows(updated).parquet(ledger.folder.uri)
    return read_parquet(spark, PARCELS, ledger.folder.uri)
