"""Language packs: the folders of data files under `languages`, also when the package is a zip."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from conceito.errors import UserError

LANGUAGES = files("conceito") / "languages"


@cache
def available() -> tuple[str, ...]:
    """The codes of the languages that have a pack."""
    return tuple(sorted(folder.name for folder in LANGUAGES.iterdir() if folder.is_dir()))


def require(language: str) -> None:
    if language not in available():
        raise UserError(f"There is no pack for the language '{language}'. Packs: {', '.join(available())}.")


def read_bytes(language: str, name: str) -> bytes:
    require(language)
    return (LANGUAGES / language / name).read_bytes()


@cache
def read_toml(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads(read_bytes(language, name).decode())


@cache
def read_table(language: str, name: str) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(read_bytes(language, name))).read(use_threads=False)
