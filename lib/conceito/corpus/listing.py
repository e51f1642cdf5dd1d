"""Which files a corpus's paths, folders and globs stand for."""

import os
import posixpath
import re
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import IO, NamedTuple
from urllib.parse import unquote

from pyspark.sql import SparkSession

from conceito.corpus import columns
from conceito.corpus.files import CorpusFile
from conceito.errors import UserError
from conceito.spark.hadoop import Entry, HadoopFiles, local_path

STORE_MARK = "conceito-store.json"
_LITTER = re.compile(
    r"\..*|~\$.*|.*(~|\.crc|_\$folder\$)|Thumbs\.db|desktop\.ini|__MACOSX|__pycache__|lost\+found"
    r"|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_\d+",
    re.DOTALL,
)
_WILDCARD = re.compile(r"[*?\[{]")
_ALTERNATIVES = re.compile(r"\{([^{}]*,[^{}]*)\}")


class LocalFiles:
    """What listing needs of HadoopFiles, for this machine's disk, which Python reads far faster."""

    def absolute(self, path: str) -> str:
        return os.path.abspath(os.path.expanduser(path))

    def entry(self, path: str) -> Entry | None:
        if not os.path.lexists(path):
            return None
        name = os.path.basename(path)
        try:
            status = os.stat(path)
        except OSError:
            return Entry(name, False, 0)  # reading it will fail too, and that is reported
        return Entry(name, stat.S_ISDIR(status.st_mode), status.st_size)

    def entries(self, folder: str) -> list[Entry]:
        found = []
        with os.scandir(folder) as listing:
            for item in listing:
                if item.is_file(follow_symlinks=False):
                    found.append(Entry(item.name, False, item.stat().st_size))
                elif not _leads_back(item, folder) and (entry := self.entry(item.path)):
                    found.append(entry)
        return found

    def open(self, path: str) -> IO[bytes]:
        return open(path, "rb", opener=_open_regular)


Files = LocalFiles | HadoopFiles


class Listing(NamedTuple):
    local: list[CorpusFile]
    remote: list[CorpusFile]


def list_files(
    spark: SparkSession, paths: Sequence[str], skip: Sequence[str], label_column: str | None
) -> Listing:
    """Every file once, however many of the paths lead to it."""
    found: dict[str, tuple[Files, str, int]] = {}
    for path in paths:
        try:
            skipped = {_locate(spark, folder)[1] for folder in skip}
            files, absolute = _locate(spark, path)
            matches = list(_matches(files, absolute, skipped))
        except OSError as error:
            raise UserError(
                f"The corpus cannot be listed: {error}. Check the path and its permissions."
            ) from None
        if not matches:
            raise UserError(
                f"There are no files to read in {path}. Give the folder or files that hold the texts."
            )
        for base, source, size in matches:
            found.setdefault(source, (files, base, size))

    names = _distinct_names(
        {source: source[len(base) :].lstrip("/") for source, (_, base, _) in found.items()}
    )
    several_bases = len({base for _, base, _ in found.values()}) > 1
    listing = Listing([], [])
    for source, (files, base, size) in sorted(found.items()):
        label = _folder_label(source, base, several_bases, label_column) if label_column else None
        side = listing.local if isinstance(files, LocalFiles) else listing.remote
        side.append(CorpusFile(source, names[source], size, label))
    return listing


def _locate(spark: SparkSession, path: str) -> tuple[Files, str]:
    local = local_path(spark, path)
    files = HadoopFiles(spark) if local is None else LocalFiles()
    return files, files.absolute(local or path)


def _matches(files: Files, path: str, skipped: set[str]) -> Iterator[tuple[str, str, int]]:
    """The folder that names are relative to, the path and the size of each file. A real name beats a glob."""
    if entry := files.entry(path):
        base = path if entry.is_folder else posixpath.dirname(path)
        roots = [(path, entry)]
    else:
        wildcard = _WILDCARD.search(path)
        base = path[: path.rfind("/", 0, wildcard.start()) + 1] if wildcard else path
        patterns = _expand_braces(path[len(base) :]) if wildcard else []
        roots = [root for pattern in patterns for root in _glob(files, base, pattern.split("/"), skipped)]
        if not roots:
            raise UserError(
                f"{'Nothing matches' if wildcard else 'There is no file or folder'} {path}. Check the path."
            )
    for root, entry in roots:
        for source, size in _walk(files, root, entry, skipped):
            yield base.rstrip("/"), source, size


def _glob(files: Files, folder: str, parts: list[str], skipped: set[str]) -> Iterator[tuple[str, Entry]]:
    part, *rest = parts
    if not ((own := files.entry(folder)) and own.is_folder):
        return
    if part == "**" and rest:
        yield from _glob(files, folder, rest, skipped)
    for entry in _contents(files, folder, skipped):
        path = posixpath.join(folder, entry.name)
        if entry.name == part or fnmatchcase(entry.name, part):
            if not rest:
                yield path, entry
            elif entry.is_folder:
                yield from _glob(files, path, parts if part == "**" else rest, skipped)


def _walk(files: Files, path: str, entry: Entry, skipped: set[str]) -> Iterator[tuple[str, int]]:
    if not entry.is_folder:
        yield path, entry.size
        return
    prefix = path.rstrip("/")
    for child in _contents(files, path, skipped):
        yield from _walk(files, f"{prefix}/{child.name}", child, skipped)


def _contents(files: Files, folder: str, skipped: set[str]) -> list[Entry]:
    entries = [] if folder.rstrip("/") in skipped else files.entries(folder)
    names = {entry.name for entry in entries}
    if "_delta_log" in names:
        raise UserError(
            f"{folder} is a Delta table, whose files also hold deleted rows. "
            "Load it with Spark and pass the DataFrame to conceito.build."
        )
    return [] if STORE_MARK in names else [entry for entry in entries if not _LITTER.fullmatch(entry.name)]


def _expand_braces(pattern: str) -> list[str]:
    if not (braces := _ALTERNATIVES.search(pattern)):
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [each for choice in braces[1].split(",") for each in _expand_braces(before + choice + after)]


def _distinct_names(names: dict[str, str]) -> dict[str, str]:
    """Namesakes in different corpus folders get as many folders before the name as tell them apart."""
    while len(set(names.values())) < len(names):
        sharing = defaultdict(list)
        for source, name in names.items():
            sharing[name].append(source)
        for name, sources in sharing.items():
            if len(sources) > 1:
                depth = name.count("/") + 2
                names.update({source: "/".join(source.split("/")[-depth:]) for source in sources})
    return names


def _folder_label(source: str, base: str, several_bases: bool, label_column: str) -> str | None:
    """The value in a folder named `column=value`, as Spark writes them; or the first subfolder's name."""
    wanted = columns.fold(label_column)
    for folder in reversed(source.split("/")[:-1]):
        column, equals, value = folder.partition("=")
        if equals and columns.fold(column) == wanted:
            return None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
    if wanted != columns.FOLDER:
        return None
    subfolder, slash, _ = source[len(base) + 1 :].partition("/")
    return subfolder if slash else posixpath.basename(base) if several_bases else None


def _leads_back(item: os.DirEntry[str], folder: str) -> bool:
    """Whether this is a link to a folder that the walk is already inside."""
    if not item.is_symlink():
        return False
    target = os.path.realpath(item.path) + "/"
    above = [folder[:end] for end, character in enumerate(folder + "/") if character == "/" and end]
    return any((os.path.realpath(each) + "/").startswith(target) for each in above)


def _open_regular(path: str, flags: int) -> int:
    # Without this flag, opening a named pipe would wait for ever.
    return os.open(path, flags | os.O_NONBLOCK)
