"""Writes a run's tables. Spark's jobs go on in the background, so that neither it nor the driver sits idle."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import pyarrow as pa
from pyspark.sql import DataFrame

from conceito.store.runs import Run
from conceito.tables.declare import Table

T = TypeVar("T")


class RunWriter(ThreadPoolExecutor):
    def __init__(self, run: Run) -> None:
        super().__init__(max_workers=4)
        self.run = run
        self._pending: list[Future[Any]] = []

    def later(self, work: Callable[[], T]) -> Future[T]:
        self._pending.append(self.submit(work))
        return self._pending[-1]

    def write(self, table: Table | str, rows: pa.Table) -> None:
        self.run.write_table(table if isinstance(table, str) else table.name, rows)

    def write_frame(self, table: Table, frame: Callable[[], DataFrame]) -> None:
        """Planning is slow too, so even that is left for the background."""
        # Parquet would try a dictionary for measures too, which seldom repeat.
        plain = {
            f"parquet.enable.dictionary#{f.name}": False for f in table.schema if pa.types.is_floating(f.type)
        }
        folder = self.run.folder / table.name
        self.later(lambda: frame().select(table.schema.names).write.options(**plain).parquet(folder.uri))

    def finish(self) -> None:
        """Wait for everything, and raise the first failure."""
        for future in self._pending:
            future.result()
