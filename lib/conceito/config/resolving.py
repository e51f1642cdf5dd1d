"""From what the user gave, as dotted keys, to checked settings."""

import difflib
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import Field, fields, is_dataclass
from typing import Any

from conceito.config.settings import PAPER, PATHS, Settings
from conceito.errors import UserError

Given = dict[str, Any]


def declared(section: Any = Settings, prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each setting's dotted key and its field."""
    for field in fields(section):
        if is_dataclass(field.default):
            yield from declared(field.default, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field


def flatten(nested: Mapping[str, Any], prefix: str = "") -> Given:
    flat: Given = {}
    for key, value in nested.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {prefix + key: value}
    return flat


def from_toml(text: str, path: str) -> Given:
    """A settings file. The files that it names are relative to its own folder."""
    try:
        return anchored(flatten(tomllib.loads(text)), os.path.dirname(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None


def from_assignments(assignments: list[str]) -> Given:
    """KEY=VALUE pairs. An empty value returns a setting to its default."""
    given: Given = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"--set takes KEY=VALUE, such as concepts.k=50, not '{assignment}'.")
        given[key.strip()] = value.strip() or None
    return given


def anchored(given: Given, folder: str = "") -> Given:
    """The same, with paths on this machine made absolute."""
    absolute = {}
    for key in PATHS:
        if isinstance(path := given.get(key), str | os.PathLike) and "://" not in str(path):
            here = os.path.abspath(os.path.join(folder, os.path.expanduser(path)))
            absolute[key] = here if os.path.exists(here) or folder else str(path)
    return given | absolute


def resolve(given: Given) -> Settings:
    """The defaults, then the preset, then `given`, where None is the default. Reports all mistakes together."""
    # Imported here so that executors, which only unpack settings, do not need it.
    from pydantic import TypeAdapter, ValidationError

    known = dict(declared())
    mistakes = [_unknown(key, list(known)) for key in given if key not in known]
    chosen = {key: value for key, value in given.items() if key in known and value is not None}
    nested: dict[str, Any] = {}
    for key, value in ((PAPER if chosen.get("preset") == "paper" else {}) | chosen).items():
        section, _, name = key.rpartition(".")
        (nested.setdefault(section, {}) if section else nested)[name] = value
    try:
        settings = TypeAdapter(Settings).validate_python(nested)
    except ValidationError as error:
        reasons: dict[str, list[str]] = {}
        for mistake in error.errors():
            path = ".".join(map(str, mistake["loc"]))
            key = next(key for key in known if f"{path}.".startswith(f"{key}."))
            reasons.setdefault(key, []).append(
                mistake["msg"].removeprefix("Input should be ").split(", unable")[0]
            )
        mistakes += [
            f"{key} must be {' or '.join(why)}, not {chosen[key]!r}." for key, why in reasons.items()
        ]
    if mistakes:
        raise UserError("\n".join(mistakes))
    return settings


def restore(stored: Mapping[str, Any]) -> Settings:
    """Settings that a manifest holds. They were checked when the run was built."""
    values = flatten(stored)

    def section(kind: Any, prefix: str) -> Any:
        return kind(
            **{
                field.name: section(type(field.default), f"{prefix}{field.name}.")
                if is_dataclass(field.default)
                else values.get(prefix + field.name, field.default)
                for field in fields(kind)
            }
        )

    return section(Settings, "")


def _unknown(key: str, known: list[str]) -> str:
    near = [name for name in known if name.endswith(f".{key}")] or difflib.get_close_matches(key, known, 1)
    hint = f"Did you mean {near[0]}?" if near else "docs/settings.md lists them all."
    return f"There is no setting '{key}'. {hint}"
