"""Cached DataFrames that are all released when a job ends, so that a caller's session is left as it was."""

from contextlib import ExitStack

from pyspark import StorageLevel
from pyspark.sql import DataFrame


class Caches(ExitStack):
    def keep(self, frame: DataFrame) -> DataFrame:
        self.callback(frame.unpersist)
        return frame.persist(StorageLevel.MEMORY_AND_DISK_DESER)
