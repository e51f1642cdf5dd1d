"""What the peers share: their arguments, the sample of documents, and the line of results."""

import argparse
import json
import random
import time
from collections.abc import Iterable
from pathlib import Path

import psutil
import pyarrow.parquet as pq

TOP = 20


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", nargs="+", type=Path, help="Parquet files or folders with a `text` column")
    parser.add_argument(
        "--sample", type=float, default=1.0, metavar="SHARE", help="use this share of the documents"
    )
    return parser


def read_texts(paths: list[Path], share: float) -> list[str]:
    """The same seeded random documents for every peer."""
    texts = [
        text for path in paths for text in pq.read_table(path, columns=["text"])["text"].to_pylist() if text
    ]
    return random.Random(0).sample(texts, max(1, round(share * len(texts))))


def clocks() -> tuple[float, float]:
    """Wall and CPU seconds since this process started. CPU time includes its workers, living or ended."""
    process = psutil.Process()
    cpu = sum(sum(member.cpu_times()[:4]) for member in [process, *process.children(recursive=True)])
    return time.time() - process.create_time(), cpu


def report(
    peer: str, documents: int, tokens: int, before: tuple[float, float], terms: Iterable[str] = ()
) -> None:
    """Print one JSON line. `before` is `clocks()` when the peer had started up and read the corpus."""
    wall, cpu = clocks()
    result = {
        "peer": peer,
        "documents": documents,
        "tokens": tokens,
        "wall_seconds": round(wall, 2),
        "cpu_seconds": round(cpu, 2),
        "startup_wall_seconds": round(before[0], 2),
        "startup_cpu_seconds": round(before[1], 2),
        "tokens_per_cpu_second": round(tokens / max(cpu - before[1], 0.01)),
        "top_terms": list(terms),
    }
    print(json.dumps(result, ensure_ascii=False))
