"""Gold lists, and which terms their spellings name."""

import pyarrow as pa
import pyarrow.compute as pc

from conceito.errors import UserError
from conceito.lookup.spelling import loose
from conceito.text.delimited import read_rows

_HEADERS = ("term", "terms", "termo", "termos", "word", "palavra")


def read_gold(path: str, columns: int) -> list[list[str]]:
    """The first columns of each row, the term first, without a header."""
    rows = [row[:columns] for row in read_rows(path, "gold list") if row[0]]
    rows = rows[1:] if rows and rows[0][0].lower() in _HEADERS else rows
    if not rows or any(len(row) < columns or not all(row) for row in rows):
        needs = "a term" if columns == 1 else "a term and its group, parted by a tab or a comma"
        raise UserError(f"Each line of the gold list {path} must hold {needs}.")
    return [[loose(term), *rest] for term, *rest in rows]


def rows_named(spellings: list[str], terms: pa.Table) -> list[int | None]:
    """The first row of `terms` that has each loose spelling as a form, or else as its key."""
    forms = terms["forms"].combine_chunks()
    known = pa.concat_arrays([forms.flatten(), terms["term"].combine_chunks()])
    rows = pa.concat_arrays([pc.list_parent_indices(forms), pa.array(range(len(terms)), pa.int64())])
    loosened = pa.array(map(loose, known.to_pylist()), pa.string())
    return rows.take(pc.index_in(pa.array(spellings), loosened)).to_pylist()
