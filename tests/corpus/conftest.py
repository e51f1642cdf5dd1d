import io

import pytest

from conceito.config.corpus import CorpusSettings
from conceito.corpus.files import CorpusFile, read_file


@pytest.fixture(scope="session")
def parse():
    """The records of a file with this name and content, without Spark."""

    def records(name, content, **settings):
        data = content if isinstance(content, bytes) else content.encode()
        file = CorpusFile(f"/corpus/{name}", name, len(data))
        return list(read_file(file, lambda _: io.BytesIO(data), CorpusSettings(**settings)))

    return records


@pytest.fixture
def save(tmp_path):
    """Writes files, given as {path: content}, under a new folder."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


@pytest.fixture
def remote(spark, tmp_path):
    """The URL of `tmp_path` on a Hadoop file system that Python cannot open by itself."""
    table = "".join(filter(str.isalnum, tmp_path.name)).lower()
    key = f"fs.viewfs.mounttable.{table}.link./data"
    spark.conf.set(key, tmp_path.as_uri())
    yield f"viewfs://{table}/data"
    spark.conf.unset(key)
