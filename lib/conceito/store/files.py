"""The few file operations that a store needs, and their form on this machine's disk."""

import os
import shutil
import uuid
from pathlib import Path
from typing import Protocol


class Files(Protocol):
    def exists(self, path: str) -> bool: ...

    def children(self, path: str) -> list[str]:
        """The names in a folder, sorted; none if it is missing."""

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, data: bytes) -> None: ...

    def create(self, path: str, data: bytes) -> bool:
        """Write a file that appears whole or not at all. False if it exists."""

    def delete(self, path: str) -> None:
        """Remove a file or a whole folder, if it is there."""


class LocalFiles:
    def exists(self, path: str) -> bool:
        return os.path.exists(path)

    def children(self, path: str) -> list[str]:
        try:
            return sorted(os.listdir(path))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def read(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def write(self, path: str, data: bytes) -> None:
        os.replace(_draft(path, data), path)

    def create(self, path: str, data: bytes) -> bool:
        draft = _draft(path, data)
        try:
            # Unlike a rename, a link refuses a name that is taken.
            os.link(draft, path)
        except FileExistsError:
            return False
        finally:
            draft.unlink(missing_ok=True)
        _sync(draft.parent)
        return True

    def delete(self, path: str) -> None:
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path, ignore_errors=True)
        else:
            Path(path).unlink(missing_ok=True)

    def link(self, path: str, target: str) -> None:
        draft = _draft_name(path)
        draft.symlink_to(target)
        # A copy of the store may have turned the link into a folder.
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        os.replace(draft, path)

    def sync(self, folder: str) -> None:
        """Put a folder on the disk itself, so that a commit cannot outlive it in a power cut."""
        for parent, _, names in os.walk(folder):
            for name in [*names, "."]:
                _sync(Path(parent, name))


def is_draft(name: str) -> bool:
    """Whether a file is the unfinished write of a process that was killed."""
    return name.startswith(".") and name.endswith(".tmp")


def _draft_name(path: str) -> Path:
    return Path(path).with_name(f".{uuid.uuid4().hex}.tmp")


def _draft(path: str, data: bytes) -> Path:
    draft = _draft_name(path)
    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(data)
        _sync(draft)
    except OSError as error:
        draft.unlink(missing_ok=True)
        # A failed write names no file, and the user must know which disk is full.
        raise OSError(error.errno, error.strerror, path) from None
    return draft


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
