"""tfc·nfx over a labelled corpus, as two DataFrame aggregations."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Window
from pyspark.sql import functions as F
from scipy import sparse

from conceito.domains.labels import Labels, distinct
from conceito.domains.reading import TokenReading
from conceito.domains.source import Source
from conceito.domains.tfc import document_frequencies, term_counts, tfc, unit_rows
from conceito.spark.frames import collect
from conceito.text.arrays import to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_MOST_TERMS = 500_000
_MOST_AFFINITIES = 2_000_000
_FIXED_POINT = 2.0**32  # sums of integers are the same in any order

_COUNTS = pa.schema(
    {"is_label": pa.bool_(), "name": pa.string(), "documents": pa.int64(), "words": pa.int64()}
)
_SUMS = pa.schema({"domain": pa.int32(), "term": pa.int32(), "weight": pa.int64()})


def count_documents(source: Source) -> tuple[Labels, pa.Table]:
    """The labels, and the commonest terms with their `name` and the `documents` that they occur in."""
    totals = (
        source.map(_count_block, _COUNTS)
        .groupBy("is_label", "name")
        .agg(F.sum("documents").alias("documents"), F.sum("words").alias("words"))
    )
    counts = collect(totals.orderBy(F.desc("is_label"), F.desc("documents"), "name").limit(_MOST_TERMS))
    labels = counts.filter(counts["is_label"])
    found = Labels.of(labels["name"].to_pylist(), to_numpy(labels["documents"]), to_numpy(labels["words"]))
    return found, counts.slice(len(labels))


def sum_affinities(source: Source, labels: Labels, vocabulary: pa.Table) -> sparse.csr_array:
    """(domains, terms) the sum of each domain's texts' vectors, at unit length."""
    terms, frequencies = vocabulary["name"].combine_chunks(), to_numpy(vocabulary["documents"])
    documents = source.documents

    def sum_block(block: Block, _: Mentions, reading: TokenReading) -> pa.Table:
        term = to_numpy(pc.index_in(reading.names, terms).fill_null(-1))
        known = np.flatnonzero(term >= 0)
        known = known[np.argsort(term[known])]  # a text's length is then added up in one order in any block
        counts = term_counts(reading)[:, known].sorted_indices()
        vectors = (tfc(counts, frequencies[term[known]], documents) * _FIXED_POINT).rint().astype(np.int64)
        sums = (labels.members(block.labels).astype(np.int64).T @ vectors).tocoo()
        return pa.table({"domain": sums.row, "term": term[known][sums.col], "weight": sums.data})

    sums = source.map(sum_block, _SUMS).groupBy("domain", "term").agg(F.sum("weight").alias("weight"))
    most_each = _MOST_AFFINITIES // len(labels.names)
    if len(terms) > most_each:
        rank = F.row_number().over(Window.partitionBy("domain").orderBy(F.desc("weight"), "term"))
        sums = sums.withColumn("rank", rank).where(F.col("rank") <= most_each).drop("rank")
    domain, term, weight = map(to_numpy, collect(sums).columns)
    return unit_rows(
        sparse.csr_array((weight / _FIXED_POINT, (domain, term)), (len(labels.names), len(terms)))
    )


def _count_block(block: Block, _: Mentions, reading: TokenReading) -> pa.Table:
    frequencies = document_frequencies(term_counts(reading))
    used = np.flatnonzero(frequencies)
    terms = [np.zeros(len(used), bool), reading.names.take(used), frequencies[used], np.zeros_like(used)]
    labelled = [
        {"is_label": True, "name": spelling, "documents": 1, "words": int(words)}
        for own, words in zip(block.labels.to_pylist(), np.diff(reading.offsets), strict=True)
        for spelling in distinct(own).values()
        if words
    ]
    return pa.concat_tables([pa.table(terms, schema=_COUNTS), pa.Table.from_pylist(labelled, _COUNTS)])
