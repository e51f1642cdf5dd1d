"""The least that a Spark job can do: start, group and write. It runs on Spark's defaults, or `tuned` as we are."""

import sys

from pyspark.sql import SparkSession

from conceito.spark.session import session

if __name__ == "__main__":
    corpus, output, how = sys.argv[1:]
    with session() if how == "tuned" else SparkSession.builder.master("local[*]").getOrCreate() as spark:
        spark.read.json(corpus).groupBy("section").count().write.parquet(output)
