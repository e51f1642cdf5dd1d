"""Hadoop's file systems, from the driver. The only module that reaches into the JVM."""

import io
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from py4j.protocol import Py4JJavaError
from pyspark.errors import IllegalArgumentException
from pyspark.sql import SparkSession

from conceito.spark.schemes import is_remote, without_local_scheme

_STATUS = re.compile(r"\{path=(.*?); isDirectory=(true|false)(?:; length=(\d+))?", re.DOTALL)
_WITHOUT_ATOMIC_RENAME = ("s3", "s3a", "s3n")
_LOST_THE_RACE = ("FileAlreadyExistsException", "RemoteFileChangedException")


class Entry(NamedTuple):
    """Something in a folder."""

    name: str
    is_folder: bool
    size: int


def parallelism(spark: SparkSession) -> int:
    """How many tasks can run at once."""
    return spark.sparkContext.defaultParallelism


def local_path(spark: SparkSession, path: str) -> str | None:
    """The path on this machine's disk, or None if it names another file system, maybe the default one."""
    if (bare := without_local_scheme(path)) != path:
        return bare
    if is_remote(path) or not _configuration(spark).get("fs.defaultFS").startswith("file:"):
        return None
    return path


@contextmanager
def usual_files(spark: SparkSession) -> Iterator[None]:
    """Hadoop's usual local file system. Models cannot be read or trained on the raw one that we prefer."""
    hadoop = spark.sparkContext._jsc.hadoopConfiguration()
    usual = {"fs.file.impl": "org.apache.hadoop.fs.LocalFileSystem", "fs.file.impl.disable.cache": "true"}
    before = {name: hadoop.get(name) for name in usual}
    for name, value in usual.items():
        hadoop.set(name, value)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                hadoop.unset(name)
            else:
                hadoop.set(name, value)


class HadoopFiles:
    """Files on any Hadoop file system, with the session's credentials. Failures are OSErrors."""

    def __init__(self, spark: SparkSession) -> None:
        jvm: Any = spark._jvm
        self._new_path = jvm.org.apache.hadoop.fs.Path
        self._describe = jvm.org.apache.commons.lang3.ArrayUtils.toString
        self._configuration = _configuration(spark)

    def absolute(self, path: str) -> str:
        with self._at(path) as (system, target):
            return system.makeQualified(target).toString()

    def exists(self, path: str) -> bool:
        with self._at(path) as (system, target):
            return system.exists(target)

    def entry(self, path: str) -> Entry | None:
        try:
            with self._at(path) as (system, target):
                status = system.getFileStatus(target)
                return Entry(target.getName(), status.isDirectory(), status.getLen())
        except FileNotFoundError:
            return None

    def entries(self, folder: str) -> list[Entry]:
        with self._at(folder) as (system, target):
            statuses = system.listStatus(target)
            # One description of them all saves five calls into the JVM for each file.
            described = _STATUS.findall(self._describe(statuses))
            if len(described) != len(statuses) or any("/" not in path for path, _, _ in described):
                return [
                    Entry(each.getPath().getName(), each.isDirectory(), each.getLen()) for each in statuses
                ]
        return [
            Entry(path.rpartition("/")[2], kind == "true", int(size or 0)) for path, kind, size in described
        ]

    def children(self, path: str) -> list[str]:
        """The names in a folder, sorted; none if it is missing."""
        try:
            return sorted(entry.name for entry in self.entries(path))
        except FileNotFoundError:
            return []

    def open(self, path: str) -> IO[bytes]:
        """A seekable stream."""
        with self._at(path) as (system, target):
            size = system.getFileStatus(target).getLen()
            return io.BufferedReader(_Input(system.open(target), size, path), 1 << 16)

    def read(self, path: str) -> bytes:
        with self.open(path) as stream:
            return stream.read()

    def write(self, path: str, data: bytes) -> None:
        with self._at(path) as (system, target):
            _fill(system.create(target, True), data)

    def create(self, path: str, data: bytes) -> bool:
        """Write a file that appears whole or not at all. False if it exists, or another writer won."""
        with self._at(path) as (system, target):
            if system.exists(target):
                return False
            if system.getUri().getScheme() in _WITHOUT_ATOMIC_RENAME:
                return _create_conditionally(system, target, data)
            draft = self._new_path(target.getParent(), f".{uuid.uuid4().hex}.tmp")
            try:
                _fill(system.create(draft, False), data)
                if system.rename(draft, target):
                    return True
                if system.exists(target):
                    return False
                raise OSError(f"{path}: the file system refused to rename a new file to this name")
            finally:
                system.delete(draft, False)

    def delete(self, path: str) -> None:
        """Remove a file or a whole folder, if it is there."""
        with self._at(path) as (system, target):
            if not system.delete(target, True) and system.exists(target):
                raise OSError(f"{path}: the file system refused to delete it")

    @contextmanager
    def _at(self, path: str) -> Iterator[tuple[Any, Any]]:
        with _as_os_errors(path):
            target = self._new_path(path)
            yield target.getFileSystem(self._configuration), target


class _Input(io.RawIOBase):
    """An FSDataInputStream as a Python file."""

    def __init__(self, stream: Any, size: int, path: str) -> None:
        self._stream, self._size, self._path = stream, size, path
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self._take(1 << 23), b""))

    def readinto(self, buffer: Any) -> int:
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._stream.close()

    def _take(self, count: int) -> bytes:
        if self._position >= self._size:
            return b""
        with _as_os_errors(self._path):
            self._stream.seek(self._position)
            data = bytes(self._stream.readNBytes(count))
        self._position += len(data)
        return data


def _configuration(spark: SparkSession) -> Any:
    return spark._jsparkSession.sessionState().newHadoopConf()


def _fill(stream: Any, data: bytes) -> None:
    try:
        stream.write(bytearray(data))
    finally:
        stream.close()


def _create_conditionally(system: Any, target: Any, data: bytes) -> bool:
    """One PUT with If-None-Match. Before Hadoop 3.4.2 the option is ignored, and a close race can be lost."""
    builder = system.createFile(target).overwrite(False).recursive()
    try:
        _fill(builder.opt("fs.option.create.conditional.overwrite", "true").build(), data)
    except Py4JJavaError as error:
        if error.java_exception.getClass().getSimpleName() in _LOST_THE_RACE:
            return False
        raise
    return True


@contextmanager
def _as_os_errors(path: str) -> Iterator[None]:
    try:
        yield
    except IllegalArgumentException as error:  # a malformed path, or an unknown host
        raise OSError(f"{path}: {str(error).splitlines()[0]}") from None
    except Py4JJavaError as error:
        cause = error.java_exception
        missing = cause.getClass().getSimpleName() == "FileNotFoundException"
        raise (FileNotFoundError if missing else OSError)(
            f"{path}: {cause.toString().splitlines()[0]}"
        ) from None
