"""How this process was started. It can be asked without importing Spark."""

import os


def submitted() -> bool:
    """Whether spark-submit started this process, and so owns Spark's settings."""
    return "PYSPARK_GATEWAY_PORT" in os.environ
