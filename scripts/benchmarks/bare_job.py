"""The least that a Spark job can do: start, group and write. It gets the same session as a small build."""

import sys

from conceito.spark.session import session

if __name__ == "__main__":
    corpus, output = sys.argv[1:]
    with session() as spark:
        spark.read.json(corpus).groupBy("section").count().write.parquet(output)
