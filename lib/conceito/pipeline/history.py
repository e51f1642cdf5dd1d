"""A store's runs, and returning to one."""

from dataclasses import replace

from conceito.errors import UserError
from conceito.store.commits import Store
from conceito.store.places import Place
from conceito.store.runs import Run


def list_runs(root: Place) -> list[Run]:
    """The current run first."""
    store = Store(root)
    store.require_head()
    return store.runs()


def roll_back(root: Place, wanted: str) -> Run:
    """Make a kept run the current one, by a new commit. `wanted` is its name, its number or its path."""
    store = Store(root)
    head, runs = store.require_head(), store.runs()
    name = wanted.rstrip("/").rpartition("/")[2]
    for run in runs:
        if name == run.name or name.zfill(6) == run.name.partition("-")[0]:
            if run.name != head.run:
                store.publish(replace(head, number=head.number + 1, run=run.name))
            store.tidy()
            return run
    raise UserError(f"{root} has no run '{wanted}'. It keeps: {', '.join(run.name for run in runs)}.")
