"""Which columns hold the text, the id and the labels."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from conceito.config.corpus import CorpusSettings
from conceito.errors import UserError

FOLDER = "folder"  # as a label column: the names of subfolders
_NO_ID = "none"

# A later group of names counts only where no column has an earlier one.
_TEXT_NAMES = (
    {"text", "texto", "content", "conteudo", "body", "corpo"},
    {"texts", "textos", "contents", "fulltext", "textocompleto", "textointegral", "bodytext", "maintext"},
    {"article", "artigo", "noticia", "materia", "document", "documento", "message", "mensagem"},
    {"review", "comment", "comentario", "sentence", "frase", "abstract", "resumo"},
    {"description", "descricao"},
)
_ID_NAMES = (
    {"id"},
    {"docid", "documentid", "iddoc", "iddocumento", "iddodocumento", "identifier", "identificador", "uuid"},
    {"codigo"},
)
_USUAL = set().union(*_TEXT_NAMES, *_ID_NAMES)


class ColumnError(UserError):
    """The columns of a file or a DataFrame do not show where its documents are."""


class Columns(NamedTuple):
    text: tuple[str, ...]
    id: str | None
    label: str | None


def choose(names: Collection[str], settings: CorpusSettings) -> Columns:
    """The columns to read. Those that the settings name may be absent, as long as some text is there."""
    if settings.text_column:
        found = [
            _named(wanted, names, "--text-column") for wanted in _text_parts(settings.text_column, names)
        ]
    else:
        found = [_usual(_TEXT_NAMES, names, "--text-column")]
    if not (text := tuple(name for name in found if name is not None)):
        what = (
            f"no column '{settings.text_column}'"
            if settings.text_column
            else "no column with a usual name for text"
        )
        raise ColumnError(
            f"there is {what}. Columns: {listed(names)}. Name the right one with --text-column."
        )
    if settings.id_column == _NO_ID:
        id_column = None
    elif settings.id_column:
        id_column = _named(settings.id_column, names, "--id-column")
    else:
        id_column = _usual(_ID_NAMES, names, "--id-column")
    label = _named(settings.label_column, names, "--label-column") if settings.label_column else None
    return Columns(text, id_column, label)


def absent(names: Collection[str], settings: CorpusSettings) -> dict[str, str]:
    """The columns that the settings name and `names` lacks, each with the option that named it."""
    wanted = dict.fromkeys(_text_parts(settings.text_column or "", names), "--text-column")
    if settings.id_column and settings.id_column != _NO_ID:
        wanted[settings.id_column] = "--id-column"
    if settings.label_column:
        wanted[settings.label_column] = "--label-column"
    present = set(map(fold, names))
    return {name: option for name, option in wanted.items() if fold(name) not in present}


def require_named(names: Collection[str], settings: CorpusSettings) -> None:
    for name, option in absent(names, settings).items():
        there = f"Columns: {listed(names)}." if names else "These files have no columns."
        folders = (
            f", or use `{option} {FOLDER}` for the names of subfolders" if option == "--label-column" else ""
        )
        raise ColumnError(f"There is no column '{name}'. {there} Correct {option}{folders}.")


def recognised(names: Iterable[str], settings: CorpusSettings) -> int:
    """How many of these are usual names of columns, or named by the settings."""
    named = [
        *_text_parts(settings.text_column or "", ()),
        settings.text_column,
        settings.id_column,
        settings.label_column,
    ]
    known = _USUAL | {fold(name) for name in named if name}
    return sum(len(name) < 200 and fold(name) in known for name in names)


def listed(names: Collection[str]) -> str:
    shown = [f"'{name[:40]}'" for name in list(names)[:30]]
    return ", ".join(shown + ["..."] * (len(names) > len(shown))) or "none"


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold()) or name


def _text_parts(setting: str, names: Collection[str]) -> list[str]:
    return [setting] if setting in names else [part.strip() for part in setting.split(",") if part.strip()]


def _named(wanted: str, names: Collection[str], option: str) -> str | None:
    exact = [name for name in names if name == wanted]
    return _only(exact or [name for name in names if fold(name) == fold(wanted)], names, option)


def _usual(groups: tuple[set[str], ...], names: Collection[str], option: str) -> str | None:
    for group in groups:
        if found := [name for name in names if fold(name) in group]:
            # `id` beats a database's own `_id`.
            return _only([name for name in found if not name.startswith("_")] or found, names, option)
    return None


def _only(found: list[str], names: Collection[str], option: str) -> str | None:
    if len(found) > 1:
        raise ColumnError(
            f"{listed(found)} could each be meant. Columns: {listed(names)}. Name it with {option}."
        )
    return found[0] if found else None
