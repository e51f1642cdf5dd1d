"""Each operation through the Python API, in a session that is already running. Prints their seconds as JSON."""

import json
import sys
import time
from collections.abc import Callable

import conceito
from conceito.spark.session import session

if __name__ == "__main__":
    corpus, edited, work, size = sys.argv[1:]
    store = f"{work}/store"
    with session(small=size == "small") as spark:
        frame = spark.read.parquet(edited)
        operations: dict[str, Callable[[], object]] = {
            "build": lambda: conceito.build(corpus, store, spark=spark),
            "refresh": lambda: conceito.build(frame, store),
            "annotate": lambda: conceito.annotate(frame, {"language": "pt"}).write.parquet(f"{work}/tokens"),
            "domains": lambda: conceito.open(store).passages_of(frame).write.parquet(f"{work}/passages"),
            "export": lambda: conceito.open(store).export("skos", f"{work}/thesaurus.ttl"),
            "show": lambda: conceito.open(store).find("jogador"),
        }
        seconds = {}
        for name, operation in operations.items():
            started = time.perf_counter()
            operation()
            seconds[name] = round(time.perf_counter() - started, 1)
    print(json.dumps(seconds))
