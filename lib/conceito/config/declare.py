"""How a setting is declared. Only the standard library is used, because executors unpack these classes."""

from dataclasses import field
from typing import Any


def setting(default: Any, meaning: str, **bounds: float) -> Any:
    """A dataclass field with its meaning, and its bounds in pydantic's words: ge, gt, le, lt."""
    return field(default=default, metadata={"description": meaning, **bounds})
