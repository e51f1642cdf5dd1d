"""Spark NLP's sentence detector, tokeniser, tagger and lemmatiser on every core. It finds no terms."""

from tempfile import TemporaryDirectory

import harness
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.ml import PipelineModel
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.annotation.spark_nlp import session_settings
from conceito.annotation.spark_nlp_stages import saved
from conceito.config.spark_nlp import SparkNlpSettings
from conceito.spark.hadoop import usual_files
from conceito.spark.session import session

WARM_UP_DOCUMENTS = 20


def count_tokens(pipeline: PipelineModel, texts: DataFrame) -> int:
    # Both columns are asked for, or Spark would skip the stage that makes the other.
    return pipeline.transform(texts).agg(F.sum(F.size("pos")), F.sum(F.size("lemma"))).collect()[0][0]


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--pipeline", required=True, help="a folder that scripts/train_spark_nlp.py wrote")
    options = parser.parse_args()
    texts = harness.read_texts(options.corpus, options.sample)
    extra = session_settings(SparkNlpSettings(pipeline=options.pipeline))
    with session(small=False, extra=extra) as spark, usual_files(spark), TemporaryDirectory() as folder:
        pq.write_table(pa.table({"text": texts}), f"{folder}/texts.parquet")
        frame = spark.read.parquet(folder)
        pipeline = PipelineModel(saved(options.pipeline))
        count_tokens(pipeline, frame.limit(WARM_UP_DOCUMENTS))
        ready = harness.clocks()
        tokens = count_tokens(pipeline, frame.repartition(spark.sparkContext.defaultParallelism))
        harness.report("spark-nlp-tagger", len(texts), tokens, ready)


if __name__ == "__main__":
    main()
