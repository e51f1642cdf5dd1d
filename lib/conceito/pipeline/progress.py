"""Times the stages of a job, and tells whoever is watching."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Watcher = Callable[[str], AbstractContextManager[object]]


class Progress:
    def __init__(self, watcher: Watcher = nullcontext) -> None:
        self._watcher = watcher
        self.seconds: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str, doing: str) -> Iterator[None]:
        """`name` is for the manifest, and `doing` for people."""
        started = time.perf_counter()
        with self._watcher(doing):
            yield
        self.seconds[name] = round(time.perf_counter() - started, 2)
