import gzip
import io
import json
import unicodedata

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql.pandas.types import from_arrow_schema

from conceito.config.corpus import CorpusSettings
from conceito.corpus import remote as remote_files
from conceito.corpus.accounting import CONFLICTING, REPEATED, settle_ids
from conceito.corpus.reading import from_frame, read
from conceito.corpus.records import TOO_LARGE
from conceito.errors import UserError
from conceito.spark.frames import distribute
from conceito.tables.corpus import RECORDS
from tests.corpus_forms import FORMS

DOCUMENTS = [
    {"id": "a1", "text": 'Vitória\n\nO goleiro, nervoso, disse "não"; e saiu.', "label": "futebol"},
    {"id": "a2", "text": "Bolsa\n\nAs “ações” caíram – 5 €.", "label": "economia"},
    {"id": "a3", "text": "Água\n\nA vacina é testada\nem São Paulo.", "label": "ciência"},
    {"id": "a4", "text": "Pênalti\n\nC:\\jogo\t{1}", "label": "futebol"},
]


def parquet(**columns):
    saved = io.BytesIO()
    pq.write_table(pa.table(columns), saved)
    return saved.getvalue()


def rows(spark, *paths, **settings):
    return read(spark, list(map(str, paths)), CorpusSettings(**settings)).collect()


def test_one_corpus_in_every_form(spark, tmp_path):
    saved = {}
    for name, form in FORMS.items():
        (tmp_path / name).mkdir()
        saved[name] = form(DOCUMENTS, tmp_path / name)
    # Forms with the same settings are read together, to keep the test quick.
    records = []
    for settings in {json.dumps(each.settings) for each in saved.values()}:
        paths = [
            path for each in saved.values() if json.dumps(each.settings) == settings for path in each.paths
        ]
        records += rows(spark, *paths, **json.loads(settings))

    for name, form in saved.items():

        def essence(id, text, labels, form=form):
            return (id, text) if form.keeps_ids else text.split(), labels if form.keeps_labels else []

        own = [record for record in records if record.source.startswith(f"{tmp_path / name}/")]
        assert sorted(essence(record.id, record.text, record.labels) for record in own) == sorted(
            essence(document["id"], document["text"], [document["label"]]) for document in DOCUMENTS
        ), name


def test_reading_is_lazy_and_parquet_stays_in_the_jvm(spark, save):
    folder = save({f"{number}.parquet": parquet(text=["a"]) for number in range(40)})
    jobs = spark.sparkContext.statusTracker().getJobIdsForGroup
    before = jobs()
    records = settle_ids(read(spark, [str(folder)], CorpusSettings()), 3)
    plan = records._jdf.queryExecution().executedPlan().toString()
    assert jobs() == before
    assert (plan.count("FileScan"), plan.count("Exchange"), plan.count("MapInArrow")) == (1, 1, 0)
    assert (
        records.drop("digest", "bytes", "damage").schema.simpleString()
        == from_arrow_schema(RECORDS.schema).simpleString()
    )


def test_parquet_of_differing_schemas(spark, save):
    annotation = {"begin": 0, "end": 4, "metadata": {"sentence": "0"}, "embeddings": []}
    layers = {
        name: [[annotation | {"result": result}]] for name, result in [("token", "Casas"), ("pos", "NOUN")]
    }
    folder = save(
        {
            "a.parquet": parquet(id=[1, 2], text=["a", None], tags=[["x", None], []]),
            "b.parquet": parquet(Texto=pa.array(["b"]).dictionary_encode(), ID=["3"], tags=[7]),
            "c.parquet": parquet(id=[4.0], body=["ação".encode("cp1252")]),
            "d.parquet": parquet(id=[5], text=pa.array([b"\xe7"]).view(pa.string())),
            "e.parquet": parquet(id=[6], text=["Casas"], **layers),
            "f.parquet": b"cut short",
        }
    )
    records = sorted(
        rows(spark, folder, label_column="tags"), key=lambda record: (record.source, record.line)
    )
    assert [(r.id, r.text, r.labels, r.line, r.broken) for r in records] == [
        ("1", "a", ["x"], 1, False),
        ("2", None, [], 2, False),
        ("3", "b", ["7"], 1, False),
        ("4", "ação", [], 1, False),
        ("5", None, [], 1, True),
        ("6", "Casas", [], 1, False),
        (None, None, [], None, True),
    ]
    assert [tuple(token) for token in records[5].parsed] == [(0, 5, None, "NOUN", None, True)]
    assert {record.source for record in records} == set(map(str, folder.iterdir()))


def test_every_input_is_accounted_for(spark, save):
    folder = save(
        {"a.txt": "a", "b.txt": " \u00a0\n", "c.txt": "é" * 600, "d.docx": b"PK", "e.csv": "a,b\n1,2"}
    )
    (folder / "f.txt").symlink_to("gone")
    (folder / "g\udce7.txt").write_text("g")
    records = sorted(rows(spark, folder, max_document_mb=0.001), key=lambda record: record.source)
    assert [(r.id, r.reason is None, r.broken) for r in records] == [
        ("a.txt", True, False),
        ("b.txt", False, False),
        ("c.txt", False, False),
        *[(None, False, True)] * 3,
        ("g\ufffd.txt", True, False),
    ]
    assert records[2].reason == TOO_LARGE


@pytest.mark.parametrize("whole_bytes", [1000, 0], ids=["whole", "line by line"])
def test_a_remote_file_system_gives_the_same_records(spark, save, remote, monkeypatch, whole_bytes):
    table = "id,text\n" + "".join(f'{number},"ação\r\n\n{number}"\n' for number in range(20))
    files = {"a b+[1].csv": table.encode("utf-16"), "b.csv.gz": gzip.compress(table.encode("cp1252"))}
    files |= {"c.txt": "c\n", "_d.txt": "d", "e.txt": "", "f.pdf": "f", "g é.parquet": parquet(text=["g"])}
    folder = save(files | {f"many/{number}.txt": "x" for number in range(3)})
    monkeypatch.setattr(remote_files, "_WHOLE_BYTES", whole_bytes)
    monkeypatch.setattr(remote_files, "_FILES_NAMED_ONE_BY_ONE", 2)
    spark.conf.set("spark.sql.files.maxPartitionBytes", "300")
    try:
        found = [(*r[:4], r.source.replace(remote, str(folder)), *r[5:]) for r in rows(spark, remote)]
    finally:
        spark.conf.unset("spark.sql.files.maxPartitionBytes")
    assert sorted(found, key=str) == sorted(map(tuple, rows(spark, folder)), key=str)


def test_a_remote_file_that_cannot_be_fetched_is_reported(spark, save, remote):
    folder = save({"a.txt": "a", "b.txt": "b"})
    records = read(spark, [remote], CorpusSettings())
    (folder / "b.txt").unlink()
    assert {(r.id, r.source, r.broken) for r in records.collect()} == {
        ("a.txt", f"{remote}/a.txt", False),
        (None, f"{remote}/b.txt", True),
    }


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ({"a.csv": "Título\n\nnome;valor\na;b\nc;d"}, {}, "a.csv.*'nome', 'valor'.*--text-column"),
        ({"a.jsonl": '{"text": "a", "body": "b"}'}, {}, "'text', 'body'"),
        ({"a.parquet": parquet(words=["a"])}, {}, "a.parquet.*'words'"),
        ({"a.jsonl": '{"text": "a"}', "b.jsonl": '{"words": "b"}'}, {}, "b.jsonl"),
        ({"a.parquet": parquet(text=["a"])}, {"id_column": "key"}, "no column 'key'.*--id-column"),
        ({"a.csv": "text\na"}, {"text_column": "title,text"}, "no column 'title'"),
        ({"x/a.txt": "a"}, {"label_column": "section"}, "--label-column folder"),
        ({"a.txt": "a"}, {"label_column": "folder"}, "no subfolders"),
        ({"a.txt": "a"}, {"encoding": "klingon"}, "corpus.encoding"),
        ({"a.pdf": "a"}, {}, "Convert it"),
    ],
)
def test_mistakes_are_found_before_any_job(spark, save, files, settings, message):
    with pytest.raises(UserError, match=message):
        read(spark, [str(save(files))], CorpusSettings(**settings))


@pytest.mark.parametrize("ansi", ["true", "false"])
def test_a_frame_with_labels_of_every_kind(spark, ansi):
    cells = [unicodedata.normalize("NFD", " Ciência\u00a0"), "b; a|b", "['x', 'y']", "[x]", "a, b", "", None]
    table = pa.table(
        {"doc.id": [1.0, 2.5, *[float("nan")] * 4, None], "text": list("abcdeff"), "Label": cells}
    )
    before = spark.conf.get("spark.sql.ansi.enabled")
    spark.conf.set("spark.sql.ansi.enabled", ansi)
    try:
        records = from_frame(distribute(spark, table), CorpusSettings(label_column="label")).collect()
    finally:
        spark.conf.set("spark.sql.ansi.enabled", before)
    assert [record.labels for record in records] == [
        ["Ciência"],
        ["a", "b"],
        ["x", "y"],
        ["[x]"],
        ["a, b"],
        [],
        [],
    ]
    ids = [record.id for record in records]
    assert ids[:2] == ["1", "2.5"]
    assert ids[5] == ids[6] != ids[4]


def test_a_frame_without_text(spark):
    with pytest.raises(UserError, match=r"In the DataFrame.*Columns: 'id'"):
        from_frame(spark.range(1), CorpusSettings())


def test_ids_are_settled_whatever_the_order(spark):
    given = [("a", "x", ["p"]), ("a", "x", ["q"]), ("b", "x", ["p", "q"]), ("c", "x", []), ("c", "y", [])]
    given += [("d", None, ["p"]), ("d", "x", []), (None, None, [])]
    table = RECORDS.of_rows(
        [
            {"id": id, "text": text, "labels": labels, "source": "f", "line": line, "broken": False}
            | {"reason": None if text else "empty"}
            for line, (id, text, labels) in enumerate(given)
        ]
    )
    forward, backward = (
        sorted(
            settle_ids(distribute(spark, table.take(order)), partitions).collect(), key=lambda row: row.line
        )
        for order, partitions in [(list(range(8)), 1), (list(range(7, -1, -1)), 3)]
    )
    assert forward == backward
    assert [row.reason for row in forward] == [
        None,
        REPEATED,
        None,
        *[CONFLICTING] * 2,
        "empty",
        None,
        "empty",
    ]
    assert [row.line for row in forward if row.broken] == [3, 4]
    assert (forward[0].labels, forward[6].labels) == (["p", "q"], [])
    assert forward[0].digest == forward[2].digest != forward[6].digest


def test_a_known_text_is_left_behind_unless_a_twin_changes_the_document(spark):
    def settled(given, known=None):
        rows = [
            {"id": id, "text": text, "labels": labels, "source": "f", "line": line, "broken": False}
            for line, (id, text, labels) in enumerate(given)
        ]
        return settle_ids(distribute(spark, RECORDS.of_rows(rows)), 2, known).where("reason IS NULL")

    stored = [("same", "x", []), ("edited", "x", []), ("twinned", "x", ["p"])]
    given = [stored[0], ("edited", "y", []), stored[2], ("twinned", "x", ["q"]), ("new", "x", [])]
    found, fresh = (
        {row.id: row for row in settled(given, known).collect()} for known in (settled(stored), None)
    )
    assert {id: row.text for id, row in found.items()} == {
        "same": None,
        "edited": "y",
        "twinned": "x",
        "new": "x",
    }
    assert {id: row.digest for id, row in found.items()} == {id: row.digest for id, row in fresh.items()}
