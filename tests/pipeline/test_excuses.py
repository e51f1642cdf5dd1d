"""Which of the documents that an input no longer shows count as deleted."""

import gzip
import shutil

import pytest

import conceito
from conceito.pipeline.briefing import Briefing
from conceito.pipeline.request import Request
from conceito.spark.caches import Caches
from conceito.store.commits import Store
from conceito.store.places import place
from tests.samples import articles, save

HALF_WRITTEN = b'{"id": "late", "text": "O jogo'


@pytest.fixture(scope="module")
def built(spark, tmp_path_factory):
    """Four files of five documents. `log` has always ended in a broken line, and `notes` has a PDF beside it."""
    folder, documents = tmp_path_factory.mktemp("excuses"), articles(each=4)
    for number, name in enumerate(("clean", "log", "notes", "other")):
        save(documents[number::4], folder / "in" / f"{name}.jsonl")
    with (folder / "in" / "log.jsonl").open("ab") as file:
        file.write(HALF_WRITTEN)
    (folder / "in" / "notes.pdf").write_bytes(b"%PDF-")
    conceito.build(folder / "in", folder / "store", spark=spark)
    return folder


def without_first_line(data):
    return data.split(b"\n", 1)[1]


@pytest.mark.parametrize(
    ("name", "saved_as", "change", "deleted", "absent"),
    [
        ("log", "log.jsonl", without_first_line, 1, 0),
        ("notes", None, None, 5, 0),
        ("clean", "clean.jsonl", lambda _: b"[]", 5, 0),
        ("clean", "clean.jsonl", lambda _: b"", 0, 5),
        ("log", "log.jsonl", lambda data: data[:100], 0, 5),
        ("clean", "clean.jsonl", lambda data: data[:100] + b"\n" + without_first_line(data), 0, 1),
        ("clean", "clean.jsonl.gz", lambda data: gzip.compress(data)[:100], 0, 5),
        ("clean", "clean.jsonl", lambda data: data.replace(b'"text": "', b'"text": "Ou ', 1) + data, 0, 1),
    ],
    ids=[
        "old damage",
        "old PDF",
        "no records",
        "no bytes",
        "cut again",
        "one line",
        "compressed",
        "two texts",
    ],
)
def test_only_new_damage_excuses_a_document(spark, built, tmp_path, name, saved_as, change, deleted, absent):
    moved = shutil.copytree(built / "in", tmp_path / "moved")
    data = (moved / f"{name}.jsonl").read_bytes()
    (moved / f"{name}.jsonl").unlink()
    if saved_as:
        (moved / saved_as).write_bytes(change(data))
    store = Store(place(built / "store"))
    with Caches() as caches:
        plan = Briefing(spark, store, store.head(), Request(), caches).decide([moved]).plan
    assert (plan.counts["deleted"], plan.counts["absent"], plan.counts["changed"]) == (deleted, absent, 0)
    assert len(plan.warnings) == bool(absent)
