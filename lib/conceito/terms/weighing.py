"""Counted candidates to weighed ones: each gets its entry, its nesting counts and its measures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.config.terms import TermSettings
from conceito.spark.frames import map_partitions, rows_of
from conceito.spark.parcels import in_lots, unwrap
from conceito.tables.terms import TERMS
from conceito.terms.contrast import contrast
from conceito.terms.cvalue import cvalue
from conceito.terms.entries import choose_spellings
from conceito.terms.ledger import frequent_candidates
from conceito.terms.nesting import nested_terms
from conceito.terms.score import score
from conceito.terms.tfidf import tfidf
from conceito.terms.variants import split_keys
from conceito.text import packs
from conceito.text.arrays import offsets_of, to_numpy

_MEASURED = ("nested_in", "tfidf", "cvalue", "score", "selected")
_ENTRIES = pa.schema(
    [
        *(field for field in TERMS.schema if field.name not in _MEASURED),
        ("whole", pa.int64()),
        ("nests", pa.list_(pa.int64())),
    ]
)
# Logarithms may differ in the last bit from one processor to another.
_DECIMALS = 6


@dataclass(frozen=True)
class Corpus:
    """What the measures need to know of the whole."""

    language: str
    documents: int
    tokens: int
    reference: pa.Table | None = None


def describe(ledger: DataFrame, corpus: Corpus, settings: TermSettings) -> DataFrame:
    """Each frequent candidate's entry, with the ids of what it `nests`."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        parcels = (unwrap([row["parcel"]]) for row in rows_of(batches))
        for lot in in_lots(frequent_candidates(each, settings, corpus.tokens) for each in parcels):
            yield from map(entries, filter(len, lot.combine_chunks().to_batches()))

    def entries(batch: pa.RecordBatch) -> pa.Table:
        columns = {name: batch[name] for name in batch.schema.names} | choose_spellings(batch)
        words, linking, offsets = split_keys(columns["term"], corpus.language)
        holder, nested = nested_terms(words, linking, offsets, gapped=settings.candidates == "arguments")
        nests = offsets_of(np.bincount(holder, minlength=len(batch))).astype(np.int32)
        general = corpus.reference or packs.read_table(corpus.language, "frequencies.parquet")
        ratio = contrast(columns["label"], to_numpy(batch["frequency"]), corpus.tokens, general)
        measured = {"words": np.diff(offsets), "contrast": ratio.round(_DECIMALS)}
        return pa.table(columns | measured | {"nests": pa.ListArray.from_arrays(nests, nested)})

    return map_partitions(ledger, run, _ENTRIES)


def weigh(entries: DataFrame, corpus: Corpus, settings: TermSettings, partitions: int) -> DataFrame:
    """All of TERMS but `selected`. `entries` is read twice, so it should be cached."""
    nesting = (
        entries.select(F.explode("nests").alias("term_id"), "frequency")
        .repartition(partitions, "term_id")
        .groupBy("term_id")
        .agg(F.count("*").alias("nested_in"), F.sum("frequency").alias("nesting_frequency"))
    )
    joined = (
        entries.drop("nests")
        .repartition(partitions, "term_id")
        .join(nesting.hint("shuffle_hash"), "term_id", "left")
        .fillna(0, ["nested_in", "nesting_frequency"])
    )
    words, frequency, nested_in, nesting_frequency = map(
        F.col, ("words", "frequency", "nested_in", "nesting_frequency")
    )
    measures = {
        "tfidf": tfidf(frequency, F.col("document_frequency"), corpus.documents),
        "cvalue": cvalue(words, frequency, nested_in, nesting_frequency, settings.cvalue == "printed"),
    }
    scored = joined.withColumns(measures).withColumn("score", score(corpus.tokens / corpus.documents))
    rounded = {name: F.rint(F.col(name) * 10**_DECIMALS) / 10**_DECIMALS + 0 for name in (*measures, "score")}
    return scored.withColumns(rounded).select(TERMS.schema.names[:-1])
