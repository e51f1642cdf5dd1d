"""Starts Spark: sized and private on one machine, untouched under spark-submit."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import as_file, files

from pyspark.sql import SparkSession

from conceito.errors import UserError

_SMALL_INPUT_BYTES = 20_000_000


def submitted() -> bool:
    """Whether spark-submit started this process, and so owns Spark's settings."""
    return "PYSPARK_GATEWAY_PORT" in os.environ


@contextmanager
def session(
    master: str | None = None, input_bytes: int | None = 0, extra: Mapping[str, str] | None = None
) -> Iterator[SparkSession]:
    """A session that ends with the block. `input_bytes` is None where the size is not known."""
    builder = SparkSession.builder
    if submitted():
        spark = builder.getOrCreate()
    else:
        _require_java()
        with as_file(files("conceito.spark") / "log4j2.properties") as logging:
            small = input_bytes is not None and input_bytes < _SMALL_INPUT_BYTES
            settings = _own_settings(master or "local[*]", small, logging.as_uri())
            spark = builder.config(map={**settings, **(extra or {})}).getOrCreate()
    try:
        yield spark
    finally:
        spark.stop()


def _require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which(os.path.join(home, "bin", "java") if home else "java"):
        where = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise UserError(
            f"Spark needs Java 17 or newer, and there is none {where}. Install it with "
            "`sudo apt install openjdk-17-jre-headless` or `brew install openjdk@17`."
        )


def _own_settings(master: str, small: bool, logging: str) -> dict[str, str]:
    java_options = [f"-Dlog4j2.configurationFile={logging}", "-XX:+UseParallelGC"]
    if small:
        # The optimising compiler would not repay its own time.
        java_options.append("-XX:TieredStopAtLevel=1")
    settings = {
        "spark.app.name": "conceito",
        "spark.master": master,
        "spark.driver.extraJavaOptions": " ".join(java_options),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    if not master.startswith("local"):
        return settings
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    cores = os.cpu_count() or 1
    memory_mb = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2**20
    return settings | {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": f"{max(1024, min(memory_mb // 3, 2048 + 768 * cores))}m",
        "spark.sql.shuffle.partitions": str(cores),
        "spark.hadoop.fs.file.impl": "org.apache.hadoop.fs.RawLocalFileSystem",
    }
