"""The one error that users are meant to read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """Something the user must fix. The message names the cause and the remedy; the command exits with 2."""


@contextmanager
def user_errors_from_executors() -> Iterator[None]:
    """One that an executor raised arrives as the text of a stack trace. This raises it as itself."""
    try:
        yield
    except Exception as error:
        if mistake := re.search(r"^conceito\.[\w.]*(?:User|Column)Error: (.*)", str(error), re.MULTILINE):
            raise UserError(mistake[1]) from error
        raise
