"""Which Spark NLP JAR fits the installed Spark, and a local copy of it."""

import hashlib
import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

import pyspark
from pyspark.find_spark_home import _find_spark_home

from conceito.config.spark_nlp import SparkNlpSettings
from conceito.errors import UserError

# Neural runtimes, embedding storage and a cloud client: most of the download, and unused by classic stages.
_HEAVY = (
    "com.johnsnowlabs.nlp:tensorflow-cpu_{scala}",
    "com.johnsnowlabs.nlp:jsl-llamacpp-cpu_{scala}",
    "com.johnsnowlabs.nlp:jsl-llamacpp-cpu",
    "com.johnsnowlabs.nlp:jsl-openvino-cpu_{scala}",
    "com.microsoft.onnxruntime:onnxruntime",
    "org.rocksdb:rocksdbjni",
    "com.google.cloud:google-cloud-storage",
)


def installed_version() -> str:
    try:
        return version("spark-nlp")
    except PackageNotFoundError:
        raise UserError(
            "Spark NLP's Python package is missing. Install it with `pip install spark-nlp setuptools`."
        ) from None


def coordinate(spark_version: str, nlp_version: str) -> str:
    """The Maven coordinate for this Spark. Vendors add to the version's three numbers."""
    release = re.findall(r"\d+", spark_version)[:3]
    artifact = "spark-nlp-spark400" if release == ["4", "0", "0"] else "spark-nlp"
    return f"com.johnsnowlabs.nlp:{artifact}_{_scala(spark_version)}:{nlp_version}"


def submit_options(settings: SparkNlpSettings) -> list[str]:
    """What spark-submit needs to fetch the JAR."""
    fitting = coordinate(pyspark.__version__, installed_version())
    options = ["--packages", settings.package or fitting]
    # The downloader of pretrained models refers to every kind of model, so it gets every library.
    if settings.pipeline and not settings.all_dependencies:
        options += ["--exclude-packages", ",".join(_HEAVY).format(scala=_scala(pyspark.__version__))]
    return options


def local_jars(settings: SparkNlpSettings) -> list[Path]:
    """The JAR and what it depends on, fetched into the user's cache folder on first use."""
    options = submit_options(settings)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "conceito"
    folder = cache / f"spark-nlp-{hashlib.sha256(' '.join(options).encode()).hexdigest()[:16]}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as ivy:
            _fetch(options, Path(ivy))
            # The folder appears whole or not at all. Another run may have put it there first.
            with suppress(OSError):
                Path(ivy, "jars").rename(folder)
    return sorted(folder.iterdir())


def _fetch(options: list[str], ivy: Path) -> None:
    """Submit an empty job: Spark's own mirror and proxy settings apply, and Ivy's report is not shown."""
    job = ivy / "nothing.py"
    job.touch()
    submit = Path(_find_spark_home(), "bin", "spark-submit")
    done = subprocess.run(
        [str(submit), "--master", "local", "--conf", f"spark.jars.ivy={ivy}", *options, str(job)],
        env=os.environ | {"PYSPARK_PYTHON": sys.executable},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        exception = re.search(r"Exception: (.*)", done.stderr)
        cause = exception[1] if exception else done.stderr.strip()
        raise UserError(
            f"The Spark NLP JAR {options[1]} could not be fetched: {cause}\n"
            "Check that Maven Central or your mirror of it is in reach. Then install a `spark-nlp` that "
            f"has a JAR for Spark {pyspark.__version__}, or name one with "
            "`--set spark_nlp.package=GROUP:ARTIFACT:VERSION`."
        )


def _scala(spark_version: str) -> str:
    return "2.12" if spark_version.startswith("3.") else "2.13"
