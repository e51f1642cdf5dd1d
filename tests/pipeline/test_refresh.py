import gzip
import random
import shutil
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest

import conceito
from conceito import UserError
from conceito.pipeline import counted, fingerprints, segments
from conceito.pipeline.request import Request
from conceito.store.commits import Store
from conceito.store.places import place
from conceito.tables import catalogue
from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.streams import from_stream
from tests.samples import EXAMPLES, articles, rows, save

LABELLED = {"corpus.label_column": "label"}


@pytest.fixture
def store(examples_store, tmp_path):
    return shutil.copytree(examples_store, tmp_path / "store", symlinks=True)


def concept_of(thesaurus):
    return {row["term"]: row["concept_id"] for row in rows(thesaurus, "concept_terms")}


def test_any_series_of_changes_equals_a_fresh_build(spark, tmp_path, monkeypatch):
    # Some segments are then left as they are, and some are folded.
    monkeypatch.setattr(segments, "_SMALL_SEGMENT_TOKENS", 1000)
    chance, spare = random.Random(6), articles(each=16)
    chance.shuffle(spare)
    corpus = {row["id"]: row for row in (spare.pop() for _ in range(30))}
    store, file = tmp_path / "store", tmp_path / "corpus.jsonl"
    conceito.build(save(corpus.values(), file), store, LABELLED, spark=spark)
    for step in range(3):
        touched = chance.sample(sorted(corpus), 5 if step else 0)
        deleted, edited = touched[:2], touched[2:]
        given = [spare.pop() for _ in range(9)] + [spare.pop() | {"id": id_} for id_ in edited]
        given += [corpus[chance.choice(sorted(corpus))] | {"id": f"copy{step}"}]
        corpus = {id_: row for id_, row in corpus.items() if id_ not in deleted} | {
            row["id"]: row for row in given
        }
        if step % 2:
            refreshed = conceito.build(save(corpus.values(), file), store, spark=spark)
        else:
            refreshed = conceito.build(save(given, file), store, append=True, delete_ids=deleted, spark=spark)
        counts = refreshed.manifest["counts"]
        assert [counts[n] for n in ("added", "changed", "deleted", "annotated")] == [
            10,
            len(edited),
            len(deleted),
            len(given),
        ]
    fresh = conceito.build(save(corpus.values(), file), tmp_path / "fresh", LABELLED, spark=spark)
    for table in ("terms", "domain_terms", "examples"):
        assert rows(refreshed, table) == rows(fresh, table), table


def test_a_deleted_text_goes_with_the_last_run_that_held_it(spark, store):
    def stored_words():
        blocks, parcels = (
            [
                data
                for file in (store / folder).rglob("*.parquet")
                for data in pq.read_table(file)[column].to_pylist()
            ]
            for folder, column in (("segments", "data"), ("ledgers", "parcel"))
        )
        tokens = [Block.from_bytes(data, NO_REPEATS).tokens for data in blocks]
        return [
            " ".join(form for each in tokens for form in each.forms.to_pylist()),
            " ".join(form for data in parcels for form in from_stream(data)["form"].to_pylist()),
        ]

    before = conceito.open(store)
    was = concept_of(before)
    texts = {"s": "O médico receitou zimbrolina ao paciente.", "t": "A zimbrolina curou a febre."}
    secret = spark.createDataFrame([{"id": id_, "section": "saúde", "text": t} for id_, t in texts.items()])
    added = conceito.build(secret, store, {"store.keep": 1}, append=True)
    assert len(conceito.runs(store)) == len(list((store / "runs").iterdir())) == 1
    assert all("zimbrolina" in words for words in stored_words())
    kept = [concept == was[term] for term, concept in concept_of(added).items() if term in was]
    assert sum(kept) >= 0.95 * len(kept)
    assert ("new", "zimbrolina") in {(row["kind"], row["term"]) for row in rows(added, "changes")}

    erased = conceito.build(None, store, {"store.keep": 2}, delete_ids=["s", "t", "mistyped"], spark=spark)
    assert erased.manifest["warnings"] == ["Ids to delete that name no document: 1."]
    assert ("gone", "zimbrolina") in {(row["kind"], row["term"]) for row in rows(erased, "changes")}

    Store(place(store)).tidy(keep=1)
    assert not any("zimbrolina" in words for words in stored_words())
    assert not any("zimbrolina" in str(rows(erased, table.name)) for table in catalogue.RUN)
    assert "zimbrolina" not in (store / "latest" / "report.html").read_text("utf-8")
    assert len(conceito.runs(store)) == len(list((store / "runs").iterdir())) == 1


def test_a_rollback_returns_to_a_runs_settings_but_not_to_its_retention():
    old = SimpleNamespace(name="000001-a", manifest={"given": {"store.keep": 2, "concepts.k": 5}})
    new = SimpleNamespace(name="000002-a", manifest={"given": {"store.keep": 30, "concepts.k": 9}})
    assert Request().settings([old, new])[1] == {"store.keep": 30, "concepts.k": 5}


def test_a_ledger_is_built_on_only_while_it_is_whole(spark, store, monkeypatch):
    built_on, count_spellings = [], counted.count_spellings

    def watched(annotated, last, *more):
        built_on.append(last is not None)
        return count_spellings(annotated, last, *more)

    monkeypatch.setattr(counted, "count_spellings", watched)
    gone = [row["id"] for row in articles(each=1)]
    by_difference = rows(conceito.build(None, store, delete_ids=gone, spark=spark), "terms")
    conceito.rollback(store, "1")
    assert rows(conceito.build(None, store, delete_ids=gone, spark=spark), "terms") == by_difference
    assert built_on == [True, False]


def test_counts_that_do_not_match_the_documents_are_a_user_error(spark, store, monkeypatch):
    update_ledger = counted.update_ledger
    monkeypatch.setattr(counted, "update_ledger", lambda _, *more: update_ledger(None, *more))
    with pytest.raises(UserError, match=r"^The store's counts do not match .* --full\.$"):
        conceito.build(None, store, delete_ids=["futebol-07"], spark=spark)
    assert len(conceito.runs(store)) == 1


def test_a_corpus_that_turns_to_another_language_is_read_whole(spark, tmp_path):
    # Too short to be sure of, so they are used under either language.
    short, store = [{"id": f"s{n}", "text": f"Hospital {n}"} for n in range(3)], tmp_path / "store"
    conceito.build(save([*short, *articles(each=1)[:1]], tmp_path / "in.jsonl"), store, spark=spark)
    english = save([*short, *articles(each=2, folder="news")], tmp_path / "in.jsonl")
    turned, fresh = (conceito.build(english, where, spark=spark) for where in (store, tmp_path / "fresh"))
    assert turned.manifest["language"] == "en"
    assert rows(turned, "terms") == rows(fresh, "terms")


def test_a_new_setting_reuses_annotation_but_a_new_model_does_not(spark, store, monkeypatch):
    corpus = EXAMPLES / "noticias"
    with pytest.raises(UserError, match="labels' settings have changed"):
        conceito.build(None, store, {"corpus.label_column": "id"}, spark=spark)
    with pytest.raises(UserError, match="text_column has changed"):
        conceito.build(None, store, {"corpus.text_column": "title"}, spark=spark)
    was = concept_of(conceito.open(store))
    monkeypatch.setattr(fingerprints, "of_annotation", lambda *_, **__: "another model")
    with pytest.raises(UserError, match="whole corpus"):
        conceito.build(corpus / "saude.jsonl", store, append=True, spark=spark)
    redone = conceito.build(corpus, store, full=True, spark=spark)
    assert redone.manifest["counts"]["annotated"] == 200
    assert concept_of(redone) == was

    regrouped = conceito.build(corpus, store, {"concepts.k": 12}, spark=spark)
    assert (regrouped.manifest["counts"]["annotated"], len(regrouped.table("concepts"))) == (0, 12)
    assert regrouped.manifest["settings"]["corpus"]["label_column"] == "section"


def test_losing_documents_takes_a_flag_and_an_unreadable_file_loses_none(spark, tmp_path):
    documents, store = articles(each=4), tmp_path / "store"
    save(documents[:10], tmp_path / "in" / "a.jsonl")
    archive = tmp_path / "in" / "b.jsonl.gz"
    archive.write_bytes(gzip.compress(save(documents[10:], tmp_path / "b.jsonl").read_bytes()))
    conceito.build(tmp_path / "in", store, spark=spark)
    with pytest.raises(UserError, match=r"drop 10 of the store's 20 documents.*--allow-shrink"):
        conceito.build(tmp_path / "in" / "a.jsonl", store, spark=spark)

    archive.write_bytes(archive.read_bytes()[:1500])
    manifest = conceito.build(tmp_path / "in", store, spark=spark).manifest
    assert (manifest["counts"]["documents"], manifest["counts"]["deleted"]) == (20, 0)
    assert "cannot be read" in manifest["warnings"][0]


def test_an_appended_file_has_the_id_that_the_whole_corpus_would_give_it(spark, tmp_path):
    texts, store = [row["text"] for row in articles(each=2)], tmp_path / "st [a]: 100%"
    for name in ("one/a.txt", "one/b.txt", "two/c.txt"):
        (file := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(texts.pop())
    conceito.build(tmp_path / "in", store, spark=spark)
    for names in (["one/a.txt", "one/new.txt"], ["two/new.txt"]):
        for name in names:
            (tmp_path / "in" / name).write_text(texts.pop())
        appended = conceito.build([tmp_path / "in" / name for name in names], store, append=True, spark=spark)
        counts = appended.manifest["counts"]
        assert (counts["added"], counts["changed"]) == (1, len(names) - 1)
    ids = sorted(appended.table("inventory")["id"].to_pylist())
    assert ids == ["one/a.txt", "one/b.txt", "one/new.txt", "two/c.txt", "two/new.txt"]


def test_curation_is_honoured(spark, store):
    entries = """
        reject: Soja
        accept: caderneta de vacinação
        merge: goleiros, telescópio
        separate: joelho, tornozelo
        rename: dengue -> Febres
        parent: milho -> safra
        synonym: técnico, treinador
        accept: ornitorrinco
        merge: soja, milho
        rename: dengue -> Doenças
    """
    (store / "curation.txt").write_bytes(entries.encode("cp1252"))
    curated = conceito.build(None, store, spark=spark)
    concept = concept_of(curated)
    assert curated.find("soja") is None
    assert curated.find("caderneta de vacinação")
    assert concept["goleiro"] == concept["telescópio"]
    assert concept["joelho"] != concept.get("tornozelo")
    assert {row["concept_id"]: row["label"] for row in rows(curated, "concepts")}[
        concept["dengue"]
    ] == "Doenças"
    links = {(row["source"], row["target"], row["kind"]) for row in rows(curated, "relations")}
    assert ("milho", "safra", "broader") in links
    assert links & {("técnico", "treinador", "synonym"), ("treinador", "técnico", "synonym")}
    assert curated.manifest["warnings"] == [
        "Line 6 of the curation file (rename): line 11 names the same concept 'Doenças'.",
        "Line 9 of the curation file (accept): no term is spelt 'ornitorrinco'.",
        "Line 10 of the curation file (merge): another line rejects 'soja'.",
    ]
