"""A run's tables as the report, the exports and the look-ups want them."""

from collections.abc import Callable
from functools import cache

import pyarrow as pa

from conceito.store.runs import Run
from conceito.tables.corpus import REJECTED
from conceito.tables.terms import TERMS

_REJECTED_SHOWN = 500


def table_reader(run: Run) -> Callable[[str], pa.Table]:
    """Reads each table once. `terms` has only the selected terms, and `rejected` only its first rows."""

    @cache
    def read(name: str) -> pa.Table:
        if name == TERMS.name:
            return run.table(name, where="selected")
        return run.table(name, first=_REJECTED_SHOWN if name == REJECTED.name else None)

    return read
