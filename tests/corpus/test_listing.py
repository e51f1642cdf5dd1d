import pytest

from conceito.corpus.listing import list_files
from conceito.errors import UserError


def listed(spark, folder, *paths, skip=(), label_column=None):
    listing = list_files(spark, [f"{folder}/{path}" for path in paths], skip, label_column)
    return {file.name: file.label for file in listing.local + listing.remote}


def test_litter_and_stores_are_left_out(spark, save):
    litter = [
        "_SUCCESS",
        ".a.txt.crc",
        ".DS_Store",
        ".git/HEAD",
        "~$a.docx",
        "old/conceito-store.json",
        "old/a.txt",
    ]
    folder = save(dict.fromkeys([*litter, "out/a.txt", "_a.txt", "_sub/b.txt"], "x"))
    (folder / "_sub/loop").symlink_to(folder)
    assert list(listed(spark, folder, "", skip=[f"{folder}/out/"])) == ["_a.txt", "_sub/b.txt"]
    assert list(listed(spark, folder, "*/*.txt")) == ["_sub/b.txt", "out/a.txt"]


@pytest.mark.parametrize("on_hadoop", [False, True])
@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["x"], ["a.txt", "deep/b.md"]),
        (["x", "y"], ["x/a.txt", "deep/b.md", "y/a.txt"]),
        (["x", "x/a.txt", "x/"], ["a.txt", "deep/b.md"]),
        (["?/*.txt"], ["x/a.txt", "y/a.txt"]),
        (["**/*.md"], ["x/deep/b.md"]),
        (["{y,z}/*"], ["y/a.txt"]),
        (["[xy]"], ["c.txt"]),
        (["[xy]/*.txt"], ["[xy]/c.txt", "x/a.txt", "y/a.txt"]),
    ],
)
def test_names(spark, save, remote, on_hadoop, paths, names):
    folder = save(dict.fromkeys(["x/a.txt", "x/deep/b.md", "y/a.txt", "[xy]/c.txt"], "x"))
    assert list(listed(spark, remote if on_hadoop else folder, *paths)) == names


def test_labels_from_folders(spark, save):
    folder = save(dict.fromkeys(["a.txt", "x/2024/b.txt", "y/c.txt", "y/Kind=a%2Fb/d.txt"], "x"))
    assert list(listed(spark, folder, "", label_column="folder").values()) == [None, "x", "y", "y"]
    assert list(listed(spark, folder, "x/2024", "y/c.txt", label_column="folder").values()) == ["2024", "y"]
    assert list(listed(spark, folder, "y", label_column="kind").values()) == ["a/b", None]


@pytest.mark.parametrize(
    ("path", "message"),
    [("gone", "no file or folder"), ("*.csv", "Nothing matches"), ("empty", "no files"), ("delta", "Delta")],
)
def test_paths_that_give_nothing(spark, save, path, message):
    folder = save({"empty/_SUCCESS": "", "delta/_delta_log/0.json": "{}"})
    with pytest.raises(UserError, match=message):
        listed(spark, folder, path)
