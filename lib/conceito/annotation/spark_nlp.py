"""Spark NLP as the annotator. It fills `parsed`, which is then used like any other tool's tokens."""

import hashlib

from pyspark.errors import AnalysisException
from pyspark.ml import PipelineModel, Transformer
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.annotation.spark_nlp_jars import installed_version, local_jars, submit_options
from conceito.config.spark_nlp import SparkNlpSettings
from conceito.errors import UserError
from conceito.spark.hadoop import usual_files
from conceito.spark.launcher import submitted
from conceito.spark.nlp_columns import has_annotations, parsed_tokens
from conceito.text import packs

MISPLACED = "Spark NLP's tokens do not match the text"


def session_settings(settings: SparkNlpSettings) -> dict[str, str]:
    """What a new session needs to run Spark NLP. Under spark-submit the JAR is the caller's to give."""
    return {} if submitted() else {"spark.jars": ",".join(map(str, local_jars(settings)))}


def parse(records: DataFrame, language: str, settings: SparkNlpSettings) -> DataFrame:
    """The same records with `parsed` filled. Those that came with another tool's tokens keep them."""
    annotated = _annotate(records, language, settings)
    if not has_annotations(annotated.schema):
        raise UserError(
            f"The Spark NLP pipeline in {settings.pipeline} needs a tokeniser and a part-of-speech tagger."
        )
    tokens = F.coalesce(F.col("_record.parsed"), parsed_tokens(annotated, F.col("_record.text")))
    # A later filter on `reason` cannot be pushed through `explode`, where it would annotate all over again.
    filled = annotated.select("_record", F.explode(F.array(tokens)).alias("_parsed")).select(
        "_record.*", "_parsed"
    )
    misplaced = F.col("_parsed").isNull() & F.col("reason").isNull()
    changed = {
        "parsed": F.col("_parsed"),
        "reason": F.when(misplaced, MISPLACED).otherwise(F.col("reason")),
        "broken": F.when(misplaced, True).otherwise(F.col("broken")),
    }
    return filled.withColumns(changed).select(records.columns)


def fingerprint(spark: SparkSession, settings: SparkNlpSettings) -> str:
    """Changes when the pipeline or the version of Spark NLP does, but not when the pipeline is moved."""
    if settings.pipeline:
        models = _saved_descriptions(spark, settings.pipeline)
    else:
        defaults = [packs.read_toml(language, "spark_nlp.toml") for language in packs.available()]
        models = [repr((settings.tagger, settings.lemmatiser, defaults))]
    return hashlib.sha256(repr((installed_version(), settings.package, models)).encode()).hexdigest()


def _saved_descriptions(spark: SparkSession, folder: str) -> list[str]:
    """What Spark wrote about each stage when it saved it: a unique id, the time and the parameters."""
    try:
        return sorted(row.value for row in spark.read.text(f"{folder}/stages/*/metadata").collect())
    except AnalysisException:
        raise UserError(
            f"There is no saved Spark NLP pipeline in {folder}. Set `spark_nlp.pipeline` to a folder that "
            "PipelineModel.save or scripts/train_spark_nlp.py wrote."
        ) from None


def _annotate(records: DataFrame, language: str, settings: SparkNlpSettings) -> DataFrame:
    """Spark NLP's columns beside `_record`, which keeps the record's own out of their way."""
    options = " ".join(submit_options(settings))
    # Imported here because the package is optional; `submit_options` has checked that it is installed.
    from conceito.annotation import spark_nlp_stages

    if not spark_nlp_stages.has_jar():
        raise UserError(
            f"This Spark session has no Spark NLP JAR. Start spark-submit or pyspark with `{options}`."
        )
    stages: list[Transformer]
    with usual_files(records.sparkSession):
        if settings.pipeline:
            stages = spark_nlp_stages.saved(settings.pipeline)
        else:
            stages = spark_nlp_stages.pretrained(language, settings)
    text = F.when(F.col("parsed").isNull(), F.col("text"))
    texts = records.select(
        F.struct("*").alias("_record"), F.coalesce(text, F.lit("")).alias(stages[0].getOrDefault("inputCol"))
    )
    annotated = PipelineModel(stages).transform(texts)
    # A lemma column is known by its name alone.
    return annotated.withColumnsRenamed(dict.fromkeys(spark_nlp_stages.lemma_columns(stages)[:1], "lemma"))
