"""Reads the input once, picks its language, and accounts for every record."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

import pandas as pd
import pyarrow as pa
from pyspark.sql import Column, DataFrame, Row, SparkSession
from pyspark.sql import functions as F

from conceito.annotation.language_id import identify
from conceito.config.corpus import CorpusSettings
from conceito.corpus import reading
from conceito.errors import UserError
from conceito.spark.frames import collect
from conceito.tables.corpus import REJECTED
from conceito.text import packs

Source = DataFrame | Sequence[str | os.PathLike[str]]

_SAMPLED_CHARACTERS = 3000
_REASONS_SHOWN = 20


@dataclass(frozen=True)
class Intake:
    records: DataFrame  # RECORDS, with `foreign` for those set aside for their language
    language: str
    read: int
    used: int
    broken: int
    damaged: bool  # whether any record is broken, or has `damage`
    text_bytes: int
    rejected_digest: int
    partitions: int

    @property
    def counts(self) -> dict[str, int]:
        return {"read": self.read, "used": self.used, "rejected": self.read - self.used}

    @property
    def usable(self) -> DataFrame:
        return self.records.where("reason IS NULL")

    @property
    def rejected(self) -> DataFrame:
        return self.records.where("reason IS NOT NULL").select(REJECTED.schema.names)

    def rejections(self) -> dict[str, int]:
        """The commonest reasons, with their counts."""
        return _commonest_reasons(self.rejected) if self.read > self.used else {}


def read_records(
    spark: SparkSession, source: Source, settings: CorpusSettings, skip: Sequence[str]
) -> DataFrame:
    if isinstance(source, DataFrame):
        return reading.from_frame(source, settings)
    return reading.read(spark, [os.fspath(path) for path in source], settings, skip)


def with_guesses(records: DataFrame, trust: bool = False, known_in: str | None = None) -> DataFrame:
    """Adds `guess`: a record's likeliest `language`, and whether that is `sure`. With `trust`, there is none.

    A usable record with no text is one that the store holds, and so is in the language `known_in`.
    """
    if trust:
        return records.withColumn("guess", F.expr("struct(string(NULL) AS language, false AS sure)"))

    @F.pandas_udf("language string, sure boolean")  # type: ignore[call-overload]
    def guess(texts: pd.Series) -> pd.DataFrame:
        language, sure = identify(pa.array(texts, pa.large_string()))
        return pd.DataFrame({"language": language.to_pandas(), "sure": sure})

    guessed = guess(F.expr(f"coalesce(left(text, {_SAMPLED_CHARACTERS}), '')"))
    if known_in:
        known = F.struct(F.lit(known_in).alias("language"), F.lit(True).alias("sure"))
        guessed = F.when(F.expr("text IS NULL AND reason IS NULL"), known).otherwise(guessed)
    return records.withColumn("guess", guessed)


def take_in(records: DataFrame, language: str, max_broken_share: float) -> Intake:
    """`records` has guesses and is cached. `language` may be `auto`."""
    groups = (
        records.withColumn("partition", F.spark_partition_id())
        .groupBy("guess.language", "guess.sure", "broken", F.col("reason").isNull().alias("usable"))
        .agg(
            F.count("*").alias("records"),
            F.count("damage").alias("damaged"),
            F.sum(F.coalesce("bytes", F.lit(0))).alias("bytes"),
            F.expr("bit_xor(xxhash64(source, line, id, reason)) AS digest"),
            F.max("partition").alias("last_partition"),
        )
        .collect()
    )
    read = sum(group.records for group in groups)
    broken = sum(group.records for group in groups if group.broken)
    if broken > max_broken_share * read:
        raise UserError(
            f"{broken:,} of {read:,} records are broken, which is more than corpus.max_broken_share "
            f"({max_broken_share:g}) allows, so nothing was written. The first are:\n{_first_broken(records)}"
        )
    usable = [group for group in groups if group.usable]
    language = _commonest_language(usable) if language == "auto" else language
    used = [group for group in usable if not group.sure or group.language == language]
    rejected_digest = reduce(xor, (group.digest for group in groups if group not in used), 0)

    foreign = F.col("reason").isNull() & F.col("guess.sure") & (F.col("guess.language") != language)
    reason = F.when(foreign, _in_another_language(language)).otherwise(F.col("reason"))
    return Intake(
        records.withColumns({"foreign": foreign, "reason": reason}),
        language,
        read,
        sum(group.records for group in used),
        broken,
        any(group.broken or group.damaged for group in groups),
        sum(group.bytes for group in used),
        rejected_digest,
        max((group.last_partition for group in groups), default=0) + 1,
    )


def require_documents(intake: Intake) -> None:
    if not intake.used:
        reasons = "".join(f"\n  {count:,}: {reason}" for reason, count in intake.rejections().items())
        raise UserError(f"The corpus has no usable document. Check the path and the text column.{reasons}")


def _commonest_language(usable: list[Row]) -> str:
    """By the documents that leave no doubt; failing those, by the guesses that have a pack."""
    votes: Counter[str] = Counter()
    for group in [g for g in usable if g.sure] or [g for g in usable if g.language in packs.available()]:
        votes[group.language] += group.records
    known = ", ".join(packs.available())
    if not usable:
        return packs.available()[0]
    if not votes:
        raise UserError(f"Cannot tell the corpus's language. Name it with --language. Packs: {known}.")
    language = max(sorted(votes), key=lambda code: (votes[code], code in packs.available()))
    if language not in packs.available():
        raise UserError(
            f"The corpus seems to be in '{language}', which has no language pack. Packs: {known}. To use only "
            "the documents in one of those, name it with --language."
        )
    return language


def _in_another_language(language: str) -> Column:
    return F.concat(F.lit("in another language: "), F.col("guess.language"), F.lit(f", not {language}"))


def _commonest_reasons(rejected: DataFrame) -> dict[str, int]:
    counts = rejected.groupBy("reason").count().orderBy(F.desc("count"), "reason").limit(_REASONS_SHOWN)
    return dict(counts.collect())


def _first_broken(records: DataFrame) -> str:
    first = collect(
        records.where("broken").select("source", "line", "reason").orderBy("source", "line").limit(5)
    )
    places = (
        (f"{r['source']}, line {r['line']}" if r["line"] else r["source"], r["reason"])
        for r in first.to_pylist()
    )
    return "\n".join(f"  {place}: {reason}" for place, reason in places)
