"""Runs the chosen annotator over records, on the executors."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from conceito.annotation.records import annotate_records
from conceito.config.settings import Settings
from conceito.pipeline.intake import Intake
from conceito.spark.frames import map_partitions
from conceito.spark.hadoop import parallelism
from conceito.text.tokens import Annotation

_TASK_BYTES = 100_000_000
_LEAST_TASK_BYTES = 1_000_000


def tasks_for(spark: SparkSession, text_bytes: int) -> int:
    """Whole waves of tasks, unless there is too little text to be worth starting every core's Python."""
    cores = parallelism(spark)
    waves = ceil(text_bytes / (cores * _TASK_BYTES))
    return max(1, min(cores * waves, ceil(text_bytes / _LEAST_TASK_BYTES)))


def spread(records: DataFrame, intake: Intake, documents: int) -> DataFrame:
    """Some of an intake's records, in partitions of a good size to annotate."""
    tasks = tasks_for(records.sparkSession, intake.text_bytes * documents // max(intake.used, 1))
    return records.coalesce(tasks) if tasks <= intake.partitions else records.repartition(tasks, "id")


def map_annotated(
    records: DataFrame,
    language: str,
    settings: Settings,
    function: Callable[[pa.RecordBatch, Annotation], Iterable[pa.Table]],
    schema: pa.Schema,
) -> DataFrame:
    """What `function` makes of each piece of the records and its annotation."""
    if settings.annotator == "spark-nlp":
        from conceito.annotation import spark_nlp

        records = spark_nlp.parse(records, language, settings.spark_nlp)

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for piece, annotation in annotate_records(batches, language):
            yield from function(piece, annotation)

    return map_partitions(records.select("id", "text", "labels", "parsed", "reason"), run, schema)
