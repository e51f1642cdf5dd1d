"""Starts Spark: sized and private on one machine, untouched under spark-submit."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.resources import as_file, files
from pathlib import Path
from threading import Thread

from pyspark.sql import SparkSession

from conceito.errors import UserError
from conceito.spark.launcher import submitted

# Spark's classes, ready parsed, which halve its start-up. scripts/environment.sh writes it; Java ignores a stale one.
_CLASS_ARCHIVE = Path(sys.prefix, "spark-classes.jsa")


@contextmanager
def session(
    master: str | None = None, small: bool = True, extra: Mapping[str, str] | None = None
) -> Iterator[SparkSession]:
    """A session that ends with the block. A `small` one starts sooner, and computes more slowly."""
    builder = SparkSession.builder
    if submitted():
        spark = builder.getOrCreate()
    else:
        _require_java()
        with as_file(files("conceito.spark") / "log4j2.properties") as logging:
            settings = _own_settings(master or "local[*]", small, logging.as_uri())
            with _own_stderr():
                spark = builder.config(map={**settings, **(extra or {})}).getOrCreate()
    try:
        yield spark
    finally:
        spark.stop()


def warm_up(spark: SparkSession) -> None:
    """Planning the first query keeps one core busy for seconds. Meanwhile another can start Python's workers."""

    def run() -> None:
        # A command that ends early cancels it, and any other fault will come up in the real work.
        with suppress(Exception):
            spark.range(1, numPartitions=1).mapInArrow(lambda batches: batches, "id long").collect()

    Thread(target=run, daemon=True).start()


@contextmanager
def _own_stderr() -> Iterator[None]:
    """A JVM started in this block writes its notices to a file, which is shown only if it fails to start."""
    with tempfile.TemporaryFile() as notices:
        sys.stderr.flush()
        terminal = os.dup(2)
        os.dup2(notices.fileno(), 2)
        try:
            yield
        except Exception as error:
            notices.seek(0)
            said = notices.read().decode(errors="replace").strip() or str(error)
            first_lines = "\n".join(line for line in said.splitlines()[:12] if not line.startswith("\tat "))
            raise UserError(
                f"Spark did not start. It needs Java 17 or newer, and a valid --master.\n{first_lines}"
            ) from None
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)


def _require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which(os.path.join(home, "bin", "java") if home else "java"):
        where = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise UserError(
            f"Spark needs Java 17 or newer, and there is none {where}. Install it with "
            "`sudo apt install openjdk-17-jre-headless` or `brew install openjdk@17`."
        )


def _own_settings(master: str, small: bool, logging: str) -> dict[str, str]:
    java_options = [f"-Dlog4j2.configurationFile={logging}", "-XX:+UseParallelGC", "-Xlog:disable"]
    # Room for Spark's classes from the start saves several full collections.
    java_options.append("-XX:MetaspaceSize=256m")
    if small:
        # The optimising compiler would not repay its own time.
        java_options += ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m"]
    if _CLASS_ARCHIVE.exists():
        java_options.append(f'"-XX:SharedArchiveFile={_CLASS_ARCHIVE}"')
    settings = {
        "spark.app.name": "conceito",
        "spark.master": master,
        "spark.driver.extraJavaOptions": " ".join(java_options),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        # Recording where each column was written triples the calls into the JVM.
        "spark.python.sql.dataFrameDebugging.enabled": "false",
    }
    if not master.startswith("local"):
        return settings
    os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    cores = os.cpu_count() or 1
    memory_mb = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2**20
    return settings | {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": f"{max(1024, min(memory_mb // 3, 2048 + 768 * cores))}m",
        "spark.sql.shuffle.partitions": str(cores),
        "spark.hadoop.fs.file.impl": "org.apache.hadoop.fs.RawLocalFileSystem",
        # S3A cannot buffer on the raw file system.
        "spark.hadoop.fs.s3a.fast.upload.buffer": "array",
        "spark.python.daemon.module": "conceito.spark.daemon",
        "spark.sql.artifact.isolation.enabled": "false",
        "spark.sql.inMemoryColumnarStorage.compressed": "false",
        # Blocks then stream through a little memory, where a whole partition would claim fresh pages.
        "spark.sql.execution.arrow.maxBytesPerBatch": str(16 << 20),
        # The large shuffles name their partitions and are compressed already. Planning again would only add jobs.
        "spark.sql.adaptive.enabled": "false",
        "spark.shuffle.compress": "false",
        # Otherwise a write into two folders sorts its rows first.
        "spark.sql.maxConcurrentOutputFileWriters": "2",
        "spark.sql.ui.explainMode": "simple",
    }
