import gzip
import random
import shutil

import pyarrow.parquet as pq
import pytest

import conceito
from conceito import UserError
from conceito.pipeline import counted, fingerprints, segments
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
    secret = spark.createDataFrame(
        [{"id": "s", "section": "saúde", "text": "O médico receitou zimbrolina ao paciente."}]
    )
    added = conceito.build(secret, store, {"store.keep": 1}, append=True)
    assert all("zimbrolina" in words for words in stored_words())
    kept = [concept == was[term] for term, concept in concept_of(added).items() if term in was]
    assert sum(kept) >= 0.95 * len(kept)
    assert ("new", "zimbrolina") in {(row["kind"], row["term"]) for row in rows(added, "changes")}

    conceito.build(None, store, delete_ids=["s"], spark=spark)
    assert not any("zimbrolina" in words for words in stored_words())
    assert "zimbrolina" not in (store / "latest" / "report.html").read_text("utf-8")
    assert len(conceito.runs(store)) == len(list((store / "runs").iterdir())) == 1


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


def test_files_keep_their_ids_and_an_old_broken_line_blocks_no_deletion(spark, tmp_path):
    documents, store = articles(each=2), tmp_path / "st [a]: 100%"
    (note := tmp_path / "in" / "notes" / "a.txt").parent.mkdir(parents=True)
    note.write_text(documents.pop()["text"])
    for kept in (documents, documents[1:]):
        with save(kept, tmp_path / "in" / "b.jsonl").open("a") as file:
            file.write("{oops")
        counts = conceito.build(tmp_path / "in", store, spark=spark).manifest["counts"]
    assert (counts["deleted"], counts["absent"]) == (1, 0)
    note.write_text(documents[0]["text"])
    counts = conceito.build(note, store, append=True, spark=spark).manifest["counts"]
    assert (counts["added"], counts["changed"]) == (0, 1)


def test_curation_is_honoured(spark, store):
    entries = """
        reject: Sojas, soja
        accept: caderneta de vacinação
        merge: goleiros, telescópio
        separate: joelho, tornozelo
        rename: dengue -> Doenças
        parent: milho -> safra
        synonym: técnico, treinador
        accept: ornitorrinco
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
    assert any("Line 9" in warning and "ornitorrinco" in warning for warning in curated.manifest["warnings"])
