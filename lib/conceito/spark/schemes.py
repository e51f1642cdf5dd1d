"""Which file system a path names. It can be asked without importing Spark."""

import re

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*://")
_LOCAL_SCHEME = re.compile(r"^file:(//(localhost)?)?(?=/)")


def is_remote(path: str) -> bool:
    return bool(_SCHEME.match(without_local_scheme(path)))


def without_local_scheme(path: str) -> str:
    return _LOCAL_SCHEME.sub("", path)
