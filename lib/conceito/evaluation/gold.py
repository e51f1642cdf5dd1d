"""Gold lists, and which terms their spellings name."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from conceito.errors import UserError
from conceito.text.delimited import read_rows

_HEADERS = ("term", "terms", "termo", "termos", "word", "palavra")


def read_gold(path: str, columns: int) -> list[list[str]]:
    """The first columns of each row, the term first, without a header."""
    rows = [row[:columns] for row in read_rows(path, "gold list") if row[0]]
    rows = rows[1:] if rows and rows[0][0].lower() in _HEADERS else rows
    if not rows or any(len(row) < columns or not all(row) for row in rows):
        needs = "a term" if columns == 1 else "a term and its group, parted by a tab or a comma"
        raise UserError(f"Each line of the gold list {path} must hold {needs}.")
    return [[plain(term), *rest] for term, *rest in rows]


def plain(spelling: str) -> str:
    return " ".join(
        unicodedata.normalize("NFC", spelling).replace("’", "'").replace("-", " ").lower().split()
    )


def rows_named(spellings: list[str], terms: pa.Table) -> list[int | None]:
    """The first row of `terms` that has each plain spelling as a form, or else as its key."""
    forms = terms["forms"].combine_chunks()
    known = pa.concat_arrays([forms.flatten(), terms["term"].combine_chunks()])
    rows = pa.concat_arrays([pc.list_parent_indices(forms), pa.array(range(len(terms)), pa.int64())])
    known = pc.utf8_lower(pc.replace_substring(known, "-", " "))
    return rows.take(pc.index_in(pa.array(spellings), known)).to_pylist()
