import random
import unicodedata

import pytest

import conceito
from conceito import UserError
from conceito.pipeline import annotating
from conceito.tables import catalogue
from tests.samples import articles, rows, save

SPANISH = (
    "El portero detuvo el penalti en el último minuto y los aficionados celebraron la victoria en las calles."
)


def test_every_table_has_its_declared_columns(examples_store):
    thesaurus = conceito.open(examples_store)
    for table in catalogue.RUN:
        assert thesaurus.table(table.name).column_names == table.schema.names
    assert thesaurus.manifest["counts"]["used"] == 200


def test_the_examples_give_recognisable_concepts(examples_store):
    concept = {row["term"]: row["concept_id"] for row in rows(conceito.open(examples_store), "concept_terms")}
    assert concept["joelho"] == concept["tornozelo"] != concept["soja"] == concept["milho"]


def test_an_acronym_is_linked_to_its_long_form(examples_store):
    links = {
        (row["source"], row["target"], row["kind"])
        for row in rows(conceito.open(examples_store), "relations")
    }
    assert ("pib", "produto interno bruto", "synonym") in links


def test_order_and_partitions_change_nothing(spark, examples_store, tmp_path, monkeypatch):
    documents = articles(each=40)
    random.Random(1).shuffle(documents)
    monkeypatch.setattr(annotating, "_LEAST_TASK_BYTES", 1)
    monkeypatch.setattr(annotating, "_TASK_BYTES", 40_000)
    before = spark.conf.getAll, spark._jsparkSession.sharedState().cacheManager().isEmpty()
    built = conceito.build(
        spark.createDataFrame(documents).repartition(5), tmp_path, {"corpus.label_column": "label"}
    )
    for table in catalogue.RUN:
        if table.name != "inventory":
            assert rows(built, table.name) == rows(conceito.open(examples_store), table.name), table.name
    assert (spark.conf.getAll, spark._jsparkSession.sharedState().cacheManager().isEmpty()) == before


def test_the_papers_preset(spark, tmp_path):
    corpus = save(articles(each=40), tmp_path / "corpus.jsonl")
    built = conceito.build(corpus, tmp_path / "store", {"preset": "paper", "concepts.k": 10}, spark=spark)
    assert len(built.table("concepts")) == 10
    assert min(built.table("terms")["document_frequency"].to_pylist()) == 2
    with pytest.raises(UserError, match=r"concepts\.k"):
        conceito.build(corpus, tmp_path / "store", {"concepts.k": 5000}, spark=spark)
    assert [run.path for run in conceito.runs(tmp_path / "store")] == [built.path]
    assert len(list((tmp_path / "store" / "runs").iterdir())) == 1


def test_untidy_input_gives_the_clean_terms_and_is_accounted_for(spark, tmp_path):
    documents = articles(each=5)
    clean = conceito.build(save(documents, tmp_path / "clean.jsonl"), tmp_path / "clean", spark=spark)

    def untidy(text):
        text = unicodedata.normalize("NFD", text).replace("ment", "men\u00adt").replace(" de ", "\u00a0de ")
        return text.replace(", ", ",\r\n")

    odd = [
        {"id": "es", "text": SPANISH},
        {"id": "empty", "text": " "},
        documents[0] | {"text": untidy(documents[0]["text"])},
    ]
    corpus = save(
        [row | {"text": untidy(row["text"])} for row in documents] + odd, tmp_path / "in [1]" / "a.jsonl"
    )
    (corpus.parent / "scan.pdf").write_bytes(b"%PDF-1.4")
    built = conceito.build(corpus.parent, corpus.parent / "store", spark=spark)
    assert rows(built, "terms") == rows(clean, "terms")
    counts = built.manifest["counts"]
    assert (counts["read"], counts["used"], len(built.table("rejected"))) == (29, 25, 4)
    assert built.manifest["rejections"]["in another language: es, not pt"] == 1
    assert conceito.build(corpus.parent, corpus.parent / "store", spark=spark).path == built.path


def test_boilerplate_and_copies_make_no_terms(spark, tmp_path):
    documents = [
        row | {"text": row["text"] + "\n\nSubscribe to our weekly newsletter."} for row in articles(5, "news")
    ]
    copied = [
        {"id": f"copy{n}", "text": "The zeppelin landed. The crowd cheered in the rain."} for n in range(8)
    ]
    built = conceito.build(
        save(documents + copied, tmp_path / "corpus.jsonl"), tmp_path / "store", spark=spark
    )
    frequency = {row["term"]: row["frequency"] for row in rows(built, "terms")}
    assert (built.manifest["language"], frequency["zeppelin"], frequency.get("newsletter")) == ("en", 1, None)


def test_one_huge_document_is_counted_right(spark, tmp_path):
    corpus = save([{"text": "O goleiro defendeu o pênalti. " * 100_000}], tmp_path / "corpus.jsonl")
    terms = rows(conceito.build(corpus, tmp_path / "store", spark=spark), "terms")
    assert {row["term"]: row["frequency"] for row in terms} == {"goleiro": 100_000, "pênalti": 100_000}


@pytest.mark.parametrize(
    ("lines", "settings", "message"),
    [
        ([f'{{"text": "{SPANISH}"}}'], {}, "seems to be in 'es'.*Packs: en, pt"),
        (['{"text": "O gol saiu."}'], {"language": "fr"}, "no pack for the language 'fr'"),
        (['{"text": ""}'], {}, "no usable document"),
        (['{"text": "O gol saiu."}', "{oops"], {}, r"(?s)1 of 2 records are broken.*line 2"),
        (['{"text": "O gol saiu."}'], {"corpus.label_column": "seção"}, "seção"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(spark, tmp_path, lines, settings, message):
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    with pytest.raises(UserError, match=message):
        conceito.build(tmp_path / "corpus.jsonl", tmp_path / "store", settings, spark=spark)
    assert not (tmp_path / "store").exists()
