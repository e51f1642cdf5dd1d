"""Turns a Portuguese or English corpus into a thesaurus. `docs/python.md` shows the API in use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from conceito.errors import UserError

if TYPE_CHECKING:
    from conceito.api import Thesaurus, annotate, build, open, rollback, runs

__version__ = "0.1.0"
__all__ = ["Thesaurus", "UserError", "annotate", "build", "open", "rollback", "runs"]


def __getattr__(name: str) -> Any:
    # Executors import this package too, and have no use for the API.
    if name in __all__:
        return getattr(import_module("conceito.api"), name)
    raise AttributeError(f"module 'conceito' has no attribute '{name}'")
