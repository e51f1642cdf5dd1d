"""A path together with the file system it is on."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from conceito.errors import UserError
from conceito.spark.schemes import is_remote, without_local_scheme
from conceito.store.files import Files, LocalFiles

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@dataclass(frozen=True)
class Place:
    files: Files
    path: str

    def __truediv__(self, name: str) -> Place:
        return Place(self.files, f"{self.path}/{name}")

    def __str__(self) -> str:
        return self.path

    @property
    def uri(self) -> str:
        """For Spark, whatever the default file system is."""
        return f"file:{self.path}" if isinstance(self.files, LocalFiles) else self.path

    def exists(self) -> bool:
        return self.files.exists(self.path)

    def children(self) -> list[str]:
        return self.files.children(self.path)

    def read(self) -> bytes:
        return self.files.read(self.path)

    def write(self, data: bytes) -> None:
        self.files.write(self.path, data)

    def create(self, data: bytes) -> bool:
        return self.files.create(self.path, data)

    def delete(self) -> None:
        self.files.delete(self.path)


def place(path: str | os.PathLike[str], spark: SparkSession | None = None) -> Place:
    """Where a user's path leads. Only Spark can reach other file systems, since it holds the credentials."""
    path = os.fspath(path)
    if spark is not None:
        from conceito.spark.hadoop import HadoopFiles, local_path

        if local_path(spark, path) is None:
            files = HadoopFiles(spark)
            return Place(files, files.absolute(path).rstrip("/"))
    elif is_remote(path):
        raise UserError(f"{path} is not on this machine. Pass a SparkSession that can reach it.")
    return Place(LocalFiles(), os.path.abspath(os.path.expanduser(without_local_scheme(path))))
