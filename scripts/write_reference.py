"""Writes docs/settings.md and docs/tables.md from the declarations in the package. A test keeps them current."""

import json
from collections.abc import Iterator
from dataclasses import Field
from pathlib import Path
from typing import Literal, get_args, get_origin

import pyarrow as pa

from conceito.config.resolving import declared
from conceito.config.settings import PAPER
from conceito.tables import catalogue
from conceito.tables.declare import Table

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by scripts/write_reference.py. Change the declarations in lib/conceito instead. -->"
_KINDS = {int: "whole number", float: "number", str: "text", bool: "`true`, `false`"}
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}

_SETTINGS = """# Settings

Give a setting as `--set terms.top=500`, or in a TOML file with `-c`; [conf/](../conf) has examples. `--set` outranks
the named options, they outrank the file, and the file outranks the preset. A store remembers what it was given, so a
refresh needs none of it again. `--set terms.top=` returns a setting to its default.

| Setting | Values | Default | `--preset paper` | Meaning |
|---|---|---|---|---|"""

_TABLES = """# Tables

Each table is a folder of plain Parquet, which pandas, DuckDB and Spark open as it is. A run also holds `report.html`,
`manifest.json` ([nightly.md](nightly.md#the-manifest)), and the domain model's own tables, which are not for reading.
"""


def settings_page() -> str:
    rows = (
        f"| `{key}` | {_values(field)} | {_shown(field.default)} | {_shown(PAPER.get(key))} "
        f"| {field.metadata['description']} |"
        for key, field in declared()
    )
    return "\n".join([_NOTICE, _SETTINGS, *rows, ""])


def tables_page() -> str:
    groups = {
        "In a run": catalogue.RUN,
        "From `annotate`": catalogue.ANNOTATE,
        "From `domains`": catalogue.DOMAINS,
    }
    lines = [_NOTICE, _TABLES]
    for title, tables in groups.items():
        lines += [f"## {title}\n", *(line for table in tables for line in _table(table))]
    return "\n".join(lines)


def _table(table: Table) -> Iterator[str]:
    yield f"### `{table.name}`\n\nOne row per {table.row}.\n\n| Column | Type | Meaning |\n|---|---|---|"
    yield from (
        f"| `{field.name}` | {_type(field.type)} | {table.meanings[field.name]} |" for field in table.schema
    )
    yield ""


def _type(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"list of {_type(kind.value_type)}"
    return f"({', '.join(field.name for field in kind)})" if pa.types.is_struct(kind) else str(kind)


def _values(field: Field) -> str:
    def options(kind: object) -> list[str]:
        if get_origin(kind) is Literal:
            return [f"`{value}`" for value in get_args(kind)]
        return (
            [_KINDS[kind]] if kind in _KINDS else [each for part in get_args(kind) for each in options(part)]
        )

    bounds = [f"{sign} {field.metadata[name]}" for name, sign in _BOUNDS.items() if name in field.metadata]
    return ", ".join([*options(field.type), *bounds])


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    return "" if value is None else "`" + text.replace("|", "\\|") + "`"


if __name__ == "__main__":
    (DOCS / "settings.md").write_text(settings_page(), "utf-8")
    (DOCS / "tables.md").write_text(tables_page(), "utf-8")
