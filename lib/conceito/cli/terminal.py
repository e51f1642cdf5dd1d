"""Progress and messages: a spinner on a terminal, plain log lines elsewhere. Results alone go to stdout."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from conceito.lookup.spelling import without_controls

results = Console(highlight=False, markup=False, emoji=False)
_notices = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)


@contextmanager
def watch(doing: str) -> Iterator[None]:
    if not _notices.is_terminal:
        _notices.print(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {doing}")
        yield
        return
    started = time.perf_counter()
    with _notices.status(doing):
        yield
    _notices.print(Text.assemble(("✓ ", "green"), doing, (f"  {time.perf_counter() - started:.1f} s", "dim")))


def say(line: str) -> None:
    """A line that is never wrapped, so that a path in it can be copied."""
    results.print(_harmless(line), soft_wrap=True)


def complain(message: str) -> None:
    _notices.print(Text.assemble(("conceito: ", "bold red"), _harmless(message)))


def _harmless(lines: str) -> str:
    """Without the control characters by which a corpus could steer the terminal."""
    return "\n".join(map(without_controls, lines.split("\n")))
