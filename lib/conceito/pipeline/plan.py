"""Compares the input with the store's inventory, to find the least work that brings the store up to date."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.errors import UserError
from conceito.pipeline.excuses import with_damage, with_excuses
from conceito.pipeline.intake import Intake
from conceito.pipeline.request import Request
from conceito.spark.caches import Caches
from conceito.spark.frames import distribute, read_parquet
from conceito.store.runs import Run
from conceito.tables.corpus import INVENTORY

_STATUSES = ("added", "changed", "deleted", "unchanged", "absent")
_SHRINK_LIMIT = 1 / 3
BYTES_PER_TOKEN = 5


@dataclass(frozen=True)
class Plan:
    """A document is `absent` if it stays in the store although the input does not show it."""

    statuses: DataFrame  # INVENTORY with `status`, and with `segment` null where it is to be annotated
    counts: dict[str, int]
    to_annotate: DataFrame  # RECORDS
    annotated: int
    live: dict[str, int]  # the documents that stay in each segment
    tokens: int  # a guess at the whole corpus's, to size the work by
    warnings: list[str]

    @property
    def documents(self) -> int:
        return self.annotated + sum(self.live.values())

    @property
    def changes_documents(self) -> bool:
        return bool(self.annotated or self.counts["deleted"])

    @property
    def staying(self) -> DataFrame:
        return self.statuses.where("status != 'deleted' AND segment IS NOT NULL")

    def inventory(self, new_segment: str, untouched: Collection[str]) -> DataFrame:
        segment = F.when(F.col("segment").isin(list(untouched)), F.col("segment")).otherwise(new_segment)
        return (
            self.statuses.where("status != 'deleted'")
            .withColumn("segment", segment)
            .select(INVENTORY.schema.names)
        )


def without_listed(records: DataFrame, ids: Sequence[str]) -> DataFrame:
    """A document that is listed for deletion is set aside, even if the input has it."""
    if not ids:
        return records
    listed = F.broadcast(_listed(records, ids).withColumn("listed", F.lit("listed for deletion")))
    return (
        records.join(listed, "id", "left").withColumn("reason", F.coalesce("reason", "listed")).drop("listed")
    )


def with_stored_ids(records: DataFrame, previous: Run) -> DataFrame:
    """A file's id is its path below the corpus's folder, even if it is appended by another path."""
    named_by_path = "endswith(source, '/' || id)"
    files = inventory_of(records.sparkSession, previous).where(named_by_path)
    folders = files.agg(F.expr("collect_set(left(source, length(source) - length(id))) AS folders"))
    known = records.join(files.groupBy("source").agg(F.min("id").alias("stored_id")), "source", "left")
    nearest = "array_max(filter(folders, folder -> startswith(source, folder)))"
    path = F.expr(
        f"CASE WHEN {named_by_path} THEN coalesce(stored_id, substr(source, length({nearest}) + 1)) END"
    )
    return (
        known.crossJoin(F.broadcast(folders)).withColumn("id", F.coalesce(path, "id")).select(records.columns)
    )


def first_plan(intake: Intake) -> Plan:
    statuses = _shown(intake).selectExpr(
        "id", "digest", "source", "damage", "string(NULL) AS segment", "'added' AS status"
    )
    counts = dict.fromkeys(_STATUSES, 0) | {"added": intake.used}
    return Plan(statuses, counts, intake.usable, intake.used, {}, intake.text_bytes // BYTES_PER_TOKEN, [])


def refresh_plan(intake: Intake, previous: Run, request: Request, redo: bool, caches: Caches) -> Plan:
    """With `redo`, a document that the input shows is annotated again even if it has not changed."""
    spark = intake.records.sparkSession
    given = _shown(intake).selectExpr("id", *(f"{n} AS new_{n}" for n in ("digest", "source", "damage")))
    listed = _listed(intake.records, request.delete_ids) if request.delete_ids else None
    inventory = with_excuses(inventory_of(spark, previous), intake, request.append, listed)
    compared = inventory.join(given, "id", "full").coalesce(intake.partitions)
    status = """CASE
        WHEN digest IS NULL THEN 'added'
        WHEN digest = new_digest THEN 'unchanged'
        WHEN digest != new_digest THEN 'changed'
        WHEN excused THEN 'absent'
        ELSE 'deleted' END"""
    reusable = "status = 'absent'" if redo else "status IN ('absent', 'unchanged')"
    statuses = caches.keep(
        compared.withColumn("status", F.expr(status)).selectExpr(
            "id",
            "coalesce(new_digest, digest) AS digest",
            "coalesce(new_source, source) AS source",
            "if(new_digest IS NULL, damage, new_damage) AS damage",
            f"CASE WHEN {reusable} THEN segment END AS segment",
            "status",
        )
    )

    counts, live = dict.fromkeys(_STATUSES, 0), Counter[str]()
    for found, segment, documents in statuses.groupBy("status", "segment").count().collect():
        counts[found] += documents
        if segment:
            live[segment] += documents
    _refuse_shrinking(counts["deleted"], previous, request)
    pending = statuses.where("status != 'deleted' AND segment IS NULL").select("id")
    annotated = counts["added"] + counts["changed"] + redo * counts["unchanged"]
    warnings = []
    if counts["absent"] and not request.append:
        warnings.append(f"Documents that cannot be read, and were kept as they were: {counts['absent']:,}.")
    if listed and (unknown := _unknown_ids(listed, statuses, intake)):
        warnings.append(f"Ids to delete that name no document: {unknown:,}.")
    held = previous.manifest["counts"]
    tokens = held["tokens"] * counts["absent"] // held["documents"] + intake.text_bytes // BYTES_PER_TOKEN
    to_annotate = intake.usable.join(pending, "id", "left_semi")
    return Plan(statuses, counts, to_annotate, annotated, dict(live), tokens, warnings)


def inventory_of(spark: SparkSession, run: Run) -> DataFrame:
    return read_parquet(spark, INVENTORY.schema, (run.folder / INVENTORY.name).uri)


def _shown(intake: Intake) -> DataFrame:
    return with_damage(intake.usable.select("id", "digest", "source"), intake, "damage")


def _listed(like: DataFrame, ids: Sequence[str]) -> DataFrame:
    return distribute(like.sparkSession, pa.table({"id": pa.array(sorted(set(ids)), pa.string())}))


def _unknown_ids(listed: DataFrame, statuses: DataFrame, intake: Intake) -> int:
    return listed.join(statuses.select("id").union(intake.records.select("id")), "id", "left_anti").count()


def _refuse_shrinking(deleted: int, previous: Run, request: Request) -> None:
    held = previous.manifest["counts"]["documents"]
    if deleted > _SHRINK_LIMIT * held and not request.allow_shrink:
        raise UserError(
            f"This would drop {deleted:,} of the store's {held:,} documents, so nothing was changed. Check the "
            "corpus's path. To add to the store, pass --append; if the loss is meant, pass --allow-shrink."
        )
