import itertools
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from conceito.annotation import spark_nlp, spark_nlp_jars
from conceito.config.spark_nlp import SparkNlpSettings
from conceito.errors import UserError
from conceito.spark.frames import distribute
from conceito.tables.corpus import RECORDS

ROOT = Path(__file__).parents[2]
SAVED = SparkNlpSettings(pipeline="somewhere")
# No other annotator would say that the lemma of "goleiros" is "arqueiro".
PEOPLE = {"goleiros": "arqueiro", "atacantes": "atacante", "árbitros": "árbitro", "técnicos": "técnico"}
VERBS = {"chutaram": "chutar", "viram": "ver", "perderam": "perder"}
THINGS = {"bolas": "bola", "redes": "rede", "camisas": "camisa", "taças": "taça"}
PLACES = ["estádio", "campo", "clube"]
SENTENCES = list(itertools.product(PEOPLE, VERBS, THINGS, PLACES))


@pytest.mark.parametrize(
    ("spark_version", "artifact"),
    [
        ("3.5.1-amzn-0", "spark-nlp_2.12"),
        ("4.0.0", "spark-nlp-spark400_2.13"),
        ("4.0.1", "spark-nlp_2.13"),
        ("4.1.0.dev1", "spark-nlp_2.13"),
    ],
)
def test_the_jar_fits_the_version_of_spark(spark_version, artifact):
    assert spark_nlp_jars.coordinate(spark_version, "7.0.0") == f"com.johnsnowlabs.nlp:{artifact}:7.0.0"


def test_heavy_libraries_are_left_out_only_for_a_classic_saved_pipeline():
    assert "tensorflow" in spark_nlp_jars.submit_options(SAVED)[3]
    for settings in (SparkNlpSettings(), replace(SAVED, all_dependencies=True)):
        assert spark_nlp_jars.submit_options(replace(settings, package="a:b:1")) == ["--packages", "a:b:1"]


def test_a_missing_package_names_its_remedy(monkeypatch):
    def absent(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(spark_nlp_jars, "version", absent)
    with pytest.raises(UserError, match="pip install spark-nlp"):
        spark_nlp.session_settings(SAVED)


def test_a_session_without_the_jar_is_refused_with_the_option_to_add(spark):
    records = distribute(spark, RECORDS.of_rows([{"id": "1", "text": "Gol."}]))
    with pytest.raises(UserError, match=r"--packages com\.johnsnowlabs\.nlp:spark-nlp"):
        spark_nlp.parse(records, "pt", SAVED)


def test_the_fingerprint_follows_the_pipeline_and_the_version(spark, tmp_path):
    def fingerprint(folder, **others):
        return spark_nlp.fingerprint(spark, SparkNlpSettings(pipeline=str(tmp_path / folder), **others))

    for folder, saved_at in {"first": 1, "moved": 1, "retrained": 2}.items():
        metadata = tmp_path / folder / "stages/0_POS/metadata"
        metadata.mkdir(parents=True)
        (metadata / "part-00000").write_text(json.dumps({"timestamp": saved_at}))
    first = fingerprint("first")
    assert first == fingerprint("moved")
    assert first not in (fingerprint("retrained"), fingerprint("first", package="a:b:1"))
    with pytest.raises(UserError, match="no saved Spark NLP pipeline"):
        fingerprint("missing")
    assert spark_nlp.fingerprint(spark, SparkNlpSettings()) != spark_nlp.fingerprint(
        spark, SparkNlpSettings(tagger="other")
    )


def conllu(person, verb, thing, place):
    rows = [
        "1 Os o DET",
        f"2 {person} {PEOPLE[person]} NOUN",
        f"3 {verb} {VERBS[verb]} VERB",
        "4 as o DET",
        f"5 {thing} {THINGS[thing]} NOUN",
        "6-7 do _ _",
        "6 de de ADP",
        "7 o o DET",
        f"8 {place} {place} NOUN",
        "9 . . PUNCT",
    ]
    return "".join("\t".join(row.split() + ["_"] * 6) + "\n" for row in rows) + "\n"


def run(*command):
    """In a process of its own, because a running JVM cannot be given the JAR."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_a_build_runs_on_a_pipeline_trained_through_the_real_jar(tmp_path):
    try:
        spark_nlp.session_settings(SAVED)
    except UserError as error:
        if "could not be fetched" not in str(error):
            raise
        pytest.skip(str(error))
    treebank, pipeline, corpus = tmp_path / "tiny.conllu", tmp_path / "pipeline", tmp_path / "corpus.parquet"
    treebank.write_text("".join(conllu(*sentence) for sentence in SENTENCES), encoding="utf-8")
    run(sys.executable, ROOT / "scripts/train_spark_nlp.py", treebank, "-o", pipeline)

    sentences = ["Os {} {} as {} do {}.".format(*sentence) for sentence in SENTENCES]
    texts = ["😀\n\n" + " ".join(sentences[first::29]) for first in range(29)]
    pq.write_table(pa.table({"id": list(map(str, range(29))), "text": texts}), corpus)
    conceito = shutil.which("conceito", path=Path(sys.executable).parent)
    annotator = ["--annotator", "spark-nlp", "--set", f"spark_nlp.pipeline={pipeline}"]
    printed = run(conceito, "build", corpus, "-o", tmp_path / "store", "--language", "pt", *annotator)

    terms = {row["term"]: row for row in pq.read_table(tmp_path / "store/latest/terms").to_pylist()}
    assert (terms["arqueiro"]["forms"], terms["arqueiro"]["frequency"]) == (["goleiros"], 36)
    assert terms["bola de estádio"]["forms"] == ["bolas do estádio"]
    assert "goleiro" not in terms
    assert '"spark-nlp"' in (tmp_path / "store/latest/manifest.json").read_text(encoding="utf-8")
    assert "ivy" not in printed.lower()
