"""The one error that users are meant to read."""


class UserError(Exception):
    """Something the user must fix. The message names the cause and the remedy; the command exits with 2."""
