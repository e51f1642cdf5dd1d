"""What a user asks of a job, and the settings that follow from it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from conceito.config.resolving import Given, anchored, flatten, resolve, restore
from conceito.config.settings import Settings
from conceito.errors import UserError
from conceito.spark.launcher import submitted
from conceito.spark.schemes import is_remote
from conceito.store.commits import Store, open_run
from conceito.store.places import place
from conceito.store.runs import Run


@dataclass(frozen=True)
class Request:
    given: Given = field(default_factory=dict)
    append: bool = False
    delete_ids: Sequence[str] = ()
    full: bool = False
    allow_shrink: bool = False

    def settings(self, runs: Sequence[Run]) -> tuple[Settings, Given]:
        """A store keeps what it was given until it is given again. Defaults are not kept, so they can improve.

        `runs` has the current one first.
        """
        kept: Given = {}
        if runs:
            # A rollback returns to a run's settings, but must not prune by them.
            newest = max(runs, key=lambda run: run.name)
            kept = runs[0].manifest["given"] | {"store.keep": newest.manifest["given"].get("store.keep")}
        merged = kept | anchored(self.given)
        settings = resolve(merged)
        checked = flatten(asdict(settings))
        return settings, {key: checked[key] for key, value in merged.items() if value is not None}

    def settings_before_spark(self, store: str) -> Settings:
        """As far as they can be known without it, which also finds mistakes at once."""
        return self.settings([] if is_remote(store) else Store(place(store)).runs())[0]


def stored_settings(store: str) -> Settings:
    """The current run's, or the defaults if only Spark can reach the store."""
    if is_remote(store) or submitted():
        return Settings()
    return restore(open_run(place(store)).manifest["settings"])


def reading_settings(given: Given) -> Settings:
    """For a corpus that a run is applied to. All the other settings were fixed when the run was built."""
    settings = resolve(given)
    if fixed := [key for key in given if key != "language" and not key.startswith("corpus.")]:
        raise UserError(
            f"{', '.join(fixed)}: only `language` and `corpus.*` apply here. Give the others to `conceito build`."
        )
    return settings


def read_ids(path: str) -> list[str]:
    """One id on each line. A header, or another line that names no document, only earns a warning."""
    from conceito.text.decoding import decode

    try:
        lines = [line.strip() for line in decode(place(path).read()).splitlines()]
    except OSError as error:
        raise UserError(f"Cannot read the list of ids {path}: {error.strerror}.") from None
    return [line[1:-1] if len(line) > 2 and line[0] == line[-1] == '"' else line for line in lines if line]
