import re
import time

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql import functions as F
from pyspark.sql.types import StructField, StructType

from conceito.spark.nlp_columns import has_annotations, parsed_tokens

ANNOTATIONS = (
    "array<struct<annotatorType:string,begin:int,end:int,result:string,metadata:map<string,string>>>"
)
SCHEMA = f"text string, token {ANNOTATIONS}, pos {ANNOTATIONS}, lemma {ANNOTATIONS}"


def annotated(text, seen=None, stop_words=()):
    """A row as Spark NLP writes it for `seen`: UTF-16 offsets, with the end included."""
    tokens, begin, sentence = [], 0, 0
    for piece in re.findall(r"\w+|\s+|.", seen or text):
        units = len(piece.encode("utf-16-le")) // 2
        if piece.strip():
            place = {"begin": begin, "end": begin + units - 1}
            tokens.append(
                {"annotatorType": "token", **place, "result": piece, "metadata": {"sentence": str(sentence)}}
            )
        begin += units
        sentence += piece == "."
    return {
        "text": text,
        "token": tokens,
        "pos": [token | {"result": "NOUN" if token["result"].isalpha() else "PUNCT"} for token in tokens],
        "lemma": [t | {"result": t["result"].rstrip("s")} for t in tokens if t["result"] not in stop_words],
    }


def parsed(frame):
    return [row[0] for row in frame.select(parsed_tokens(frame, F.col("text"))).collect()]


def test_positions_slice_the_text_as_given(spark):
    messy = " \n😀 gols \t 🇧🇷 bolas.\r\n\r\nRedes  𝒳 fim "
    rows = [
        annotated("Os gols. As bolas"),
        annotated(messy),
        annotated(messy, " ".join(messy.split())),
        annotated(""),
    ]
    for row, tokens in zip(rows, parsed(spark.createDataFrame(rows, SCHEMA)), strict=True):
        assert [row["text"][token.start : token.end] for token in tokens] == [
            t["result"] for t in row["token"]
        ]


def test_layers_are_matched_by_position_and_strangers_are_null(spark):
    rows = [
        annotated("Os gols. As bolas", stop_words=("Os", "As")),
        annotated("um texto", "outra coisa"),
        {"text": "a"},
    ]
    cleaned, other, missing = parsed(spark.createDataFrame(rows, SCHEMA))
    assert [tuple(token) for token in cleaned] == [
        (0, 2, None, "NOUN", None, True),
        (3, 7, "gol", "NOUN", None, False),
        (7, 8, ".", "PUNCT", None, False),
        (9, 11, None, "NOUN", None, True),
        (12, 17, "bola", "NOUN", None, False),
    ]
    assert other is None and missing is None


def test_columns_are_found_by_type_and_stems_are_not_lemmas(spark):
    annotations = spark.createDataFrame([], SCHEMA).schema["token"].dataType
    kinds = {"a.b": "token", "stem": "token", "classes": "pos", "links": "labeled_dependency"}
    schema = StructType(
        [StructField(n, annotations, metadata={"annotatorType": k}) for n, k in kinds.items()]
    )
    row = annotated("gols")
    links = [row["token"][0] | {"result": "nsubj"}]
    frame = spark.createDataFrame([(row["token"], row["lemma"], row["pos"], links)], schema)
    assert has_annotations(schema)
    assert not has_annotations(StructType(schema.fields[:2]))
    assert not has_annotations(spark.createDataFrame([], "token array<string>, pos string").schema)
    assert tuple(parsed(frame.withColumn("text", F.lit("gols")))[0][0]) == (0, 4, None, "NOUN", "nsubj", True)


@pytest.mark.parametrize("metadata", [dict, lambda pairs: list(pairs.items())], ids=["struct", "pairs"])
def test_columns_survive_pandas(spark, tmp_path, metadata):
    row = annotated("Gols. Bolas novas")
    row["token"] = [token | {"metadata": metadata(token["metadata"])} for token in row["token"]]
    pq.write_table(pa.Table.from_pandas(pd.DataFrame([row])), tmp_path / "a.parquet")
    (tokens,) = parsed(spark.read.parquet(str(tmp_path / "a.parquet")))
    assert [(t.lemma, t.opens_sentence) for t in tokens] == [
        ("Gol", True),
        (".", False),
        ("Bola", True),
        ("nova", False),
    ]


def test_a_long_document_takes_linear_time(spark):
    text = "😀 os  gols. " * 10_000
    frame = spark.createDataFrame([annotated(text, " ".join(text.split()), stop_words=("os",))], SCHEMA)
    started = time.monotonic()
    last = frame.select(parsed_tokens(frame, F.col("text"))[39_998]).first()[0]
    assert (last.start, last.lemma) == (len(text) - 6, "gol")
    # Linear work takes a second or two; quadratic work would take many minutes.
    assert time.monotonic() - started < 60
