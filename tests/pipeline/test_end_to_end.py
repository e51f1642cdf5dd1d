"""One pass through every Spark job. CI also runs this file from the wheel, on Spark 3.5."""

import shutil

import conceito
from tests.samples import articles, save


def test_build_refresh_label_and_annotate(spark, examples_store, tmp_path):
    store = shutil.copytree(examples_store, tmp_path / "store", symlinks=True)
    assert "goleiro" in (store / "latest" / "report.html").read_text("utf-8")
    edited = save(
        [{"id": "futebol-01", "section": "futebol", "text": "O goleiro saiu de campo."}], tmp_path / "a.jsonl"
    )
    thesaurus = conceito.build(edited, store, append=True, spark=spark)
    assert [thesaurus.manifest["counts"][name] for name in ("changed", "documents")] == [1, 200]

    frame = spark.createDataFrame(
        [(row["label"], row["text"]) for row in articles(each=1)], "id string, text string"
    )
    found = thesaurus.domain_of(frame).collect()
    assert [row.domain for row in found] == [row.id for row in found] != []
    assert thesaurus.concepts_of(frame).select("id").distinct().count() == 5

    text = "🙂 O goleiro defendeu."
    tokens = conceito.annotate(spark.createDataFrame([(text,)], "text string"), {"language": "pt"}).collect()
    assert [text[row.start : row.end] for row in tokens if row.role == "subject"] == ["goleiro"]
    assert conceito.rollback(store, 1).manifest["counts"]["changed"] == 0
