"""Runs a command, and measures it with all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_gb: float  # the sum of resident memory, so shared pages count more than once
    output: str


def measure(*command: object) -> Timing:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, env=ENVIRONMENT)
        while process.poll() is None:
            with suppress(psutil.Error):
                top = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in [top, *top.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        seconds = time.perf_counter() - started
        output.seek(0), errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read()[-3000:]}")
        return Timing(seconds, peak / 1e9, output.read())


def conceito(*arguments: object) -> Timing:
    return measure(BIN / "conceito", *arguments)


def submit(job: str, *arguments: object) -> Timing:
    """With the local settings that docs/cluster.md advises."""
    spark = [
        "--master=local[*]",
        "--driver-memory=4g",
        "--conf=spark.ui.enabled=false",
        "--conf=spark.log.level=WARN",
    ]
    return measure(BIN / "spark-submit", *spark, ROOT / "jobs" / f"{job}.py", *arguments)
