"""The folder that `annotate` or `domains` writes its tables to."""

import os

from conceito.errors import UserError
from conceito.store.places import Place
from conceito.store.runs import MANIFEST, to_json
from conceito.tables import catalogue
from conceito.tables.corpus import REJECTED
from conceito.tables.tokens import TOKENS

MARKER = "_conceito-output.json"
_TABLES = [table.name for table in (*catalogue.ANNOTATE, *catalogue.DOMAINS, REJECTED)]


def require_output(out: Place) -> None:
    """Only tables that an earlier call wrote may be replaced."""
    names = out.children()
    taken = MARKER not in names and any(name in names for name in (*_TABLES, MANIFEST))
    if taken or os.path.isfile(out.path):
        raise UserError(f"{out} holds something that would be written over. Give -o a new or empty folder.")


def prepare_output(out: Place, names: list[str]) -> None:
    """Make room for these tables, and remove those that would be stale beside them."""
    require_output(out)
    (out / MARKER).write(to_json({}))
    for name in names if TOKENS.name in names else set(_TABLES) - {TOKENS.name}:
        (out / name).delete()
