import pytest

from conceito.spark.hadoop import HadoopFiles, local_path, parallelism


def test_files(spark, remote):
    files = HadoopFiles(spark)
    path = f"{remote}/runs/ação [1]; a=b"
    assert not files.exists(path)
    assert files.children(f"{remote}/runs") == []
    assert files.create(path, b"\0first\xff")
    assert not files.create(path, b"second")
    assert (files.read(path), files.children(f"{remote}/runs")) == (b"\0first\xff", ["ação [1]; a=b"])
    files.write(path, b"")
    assert files.read(path) == b""
    files.delete(f"{remote}/runs")
    files.delete(f"{remote}/runs")
    with pytest.raises(FileNotFoundError):
        files.read(path)


def test_local_paths(spark):
    paths = ["a:b/c", "file:/a b", "file:///a", "s3a://bucket/a"]
    assert [local_path(spark, path) for path in paths] == ["a:b/c", "/a b", "/a", None]
    assert parallelism(spark) == 2
