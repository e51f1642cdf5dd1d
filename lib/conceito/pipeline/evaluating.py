"""Scores a run's domains against labelled text."""

import json

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from conceito.config.settings import Settings
from conceito.domains.evaluation import DomainScores, score_domains
from conceito.errors import UserError
from conceito.pipeline.analyser import Analyser
from conceito.pipeline.answering import answers_of, survey
from conceito.pipeline.intake import Source
from conceito.spark.caches import Caches
from conceito.spark.packets import unpack
from conceito.tables.domains import DOCUMENTS


def evaluate_domains(
    spark: SparkSession, source: Source, analyser: Analyser, settings: Settings
) -> DomainScores:
    if not settings.corpus.label_column:
        raise UserError("Name the column that holds the right domains, with --label-column.")
    with Caches() as caches:
        records = survey(spark, source, settings, analyser.locator.language, [], caches).records
        # The labels ride along as the id, which saves a join that repeated ids would spoil.
        labelled = records.where("id IS NOT NULL").withColumn("id", F.to_json("labels"))
        documents = unpack(answers_of(labelled, analyser, [DOCUMENTS.name]), DOCUMENTS.name)
        labels, domains, counts = zip(*documents.groupBy("id", "domain").count().collect(), strict=True)
    return score_domains(map(json.loads, labels), domains, counts)
