"""TF-IDF of a term over a corpus. Moraes and Strube de Lima name the measure, and leave its form open."""

from pyspark.sql import Column
from pyspark.sql import functions as F


def tfidf(frequency: Column, document_frequency: Column, documents: int) -> Column:
    return frequency * F.log(documents / document_frequency)
