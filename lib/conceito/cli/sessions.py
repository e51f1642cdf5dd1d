"""Starts Spark for the commands that need it."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from conceito.cli.terminal import watch
from conceito.config.settings import Settings
from conceito.spark.schemes import is_remote

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

# Up to these sizes, the JVM's optimising compiler costs more than it saves.
_SMALL_INPUT_BYTES = 1_000_000_000
SMALL_INPUT_FOR_TOKENS_BYTES = 10_000_000  # where each token becomes a row


@contextmanager
def spark_for(
    inputs: Sequence[str],
    settings: Settings,
    master: str | None = None,
    small_bytes: int = _SMALL_INPUT_BYTES,
) -> Iterator[SparkSession]:
    """A session that suits these paths and this annotator."""
    with ExitStack() as stack:
        with watch("Starting Spark"):
            from conceito.spark.session import session, warm_up

            extra = {}
            if settings.annotator == "spark-nlp":
                from conceito.annotation.spark_nlp import session_settings

                extra = session_settings(settings.spark_nlp)
            # Python would only be waiting for the JVM.
            with ThreadPoolExecutor() as importing:
                importing.submit(import_module, "conceito.pipeline.build")
                spark = stack.enter_context(
                    session(master, not extra and _is_small(inputs, small_bytes), extra)
                )
            if inputs:
                warm_up(spark)
        yield spark


@contextmanager
def spark_if_remote(*paths: str) -> Iterator[SparkSession | None]:
    """Only the JVM can reach Hadoop's file systems."""
    if any(map(is_remote, paths)):
        with spark_for([], Settings()) as spark:
            yield spark
    else:
        yield None


def _is_small(paths: Sequence[str], most_bytes: int) -> bool:
    total = 0
    for size in _file_sizes(paths):
        total += size + 4096
        if total > most_bytes:
            return False
    return not any(map(is_remote, paths))


def _file_sizes(paths: Sequence[str]) -> Iterator[int]:
    for path in paths:
        for found in [path] if os.path.exists(path) else glob.iglob(path, recursive=True):
            inside = (os.path.join(folder, name) for folder, _, names in os.walk(found) for name in names)
            yield from map(
                os.path.getsize, filter(os.path.isfile, inside if os.path.isdir(found) else [found])
            )
