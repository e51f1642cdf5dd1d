from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse

from conceito.concepts.criterion import comparable
from conceito.config.concepts import ConceptSettings
from conceito.contexts.counting import COUNTS, context_tally, sum_contexts
from conceito.contexts.slots import Slot, pack
from conceito.contexts.sweep import factor_sweep
from conceito.contexts.vectors import vectors_of
from conceito.contexts.weighting import ppmi, reduce
from conceito.spark.frames import distribute
from conceito.spark.parcels import unwrap
from conceito.text.vectors import Vectors, unit
from tests.contexts.tagged import block_of, mentions_of, terms_of

KEYS = ["piloto", "goleiro", "pista", "campo", "ausente"]
TERMS = terms_of(KEYS)


def parcels():
    subjects = {"f1": ("piloto", "pista"), "futebol": ("goleiro", "campo")}
    block = block_of(
        {
            subject: f"o/DET {person}/NOUN dizer/VERB ./PUNCT chover/VERB em/ADP {place}/NOUN molhado/ADJ"
            for subject, (person, place) in subjects.items()
        }
    )
    return context_tally(TERMS, ConceptSettings()).count(block, mentions_of(block, KEYS))


def counts(times=1):
    pairs = Counter((row["term"], row["context"]) for row in unwrap(parcels()["parcel"]).to_pylist())
    return pa.table([*zip(*pairs, strict=True), [times * count for count in pairs.values()]], schema=COUNTS)


def test_ppmi_by_hand():
    weights = ppmi(sparse.csr_array([[3.0, 1], [1, 3]]), smoothing=1)
    assert weights.toarray() == pytest.approx(np.log(1.5) * np.eye(2))


def test_smoothing_lowers_the_weight_of_a_rare_context():
    weights = ppmi(sparse.csr_array([[16.0, 0], [0, 1]]), smoothing=0.75)
    assert weights.diagonal() == pytest.approx(np.log([9 / 8, 9]))


def test_reduction_agrees_with_the_exact_svd():
    random = np.random.default_rng(0)
    matrix = unit(
        random.normal(size=(80, 5)) @ random.normal(size=(5, 60)) + 0.1 * random.normal(size=(80, 60))
    )
    left, values, _ = np.linalg.svd(matrix)
    exact = unit(left[:, :5] * values[:5] ** 0.5)
    found = reduce(sparse.csr_array(matrix), 5, 0.5, pa.array(map(str, range(80))))
    assert found @ found.T == pytest.approx(exact @ exact.T, abs=1e-3)


def test_close_vectors_find_like_things_and_topical_ones_find_a_subject():
    vectors = vectors_of(counts(), TERMS, ConceptSettings())
    assert (vectors.close[1:4] @ vectors.close[0]).argmax() == 0
    assert (vectors.topical[1:4] @ vectors.topical[0]).argmax() == 1
    for rows in (vectors.close, vectors.topical):
        assert rows.dtype == np.float32
        assert np.linalg.norm(rows, axis=1) == pytest.approx([1, 1, 1, 1, 0], abs=1e-5)


def test_the_papers_similarity_is_the_correlation_between_rows_of_cosines():
    bags = np.array([[2, 1, 0], [0, 1, 3], [1, 1, 1], [5, 0, 1]])
    term, word = bags.nonzero()
    rows = pa.table([term, pack(word, Slot.SENTENCE), bags[term, word]], COUNTS.names)
    close = vectors_of(rows, terms_of(KEYS[:4]), ConceptSettings(contexts="sentence")).close
    compared, unit_bags = comparable(close, "correlation"), unit(bags)
    assert compared @ compared.T == pytest.approx(np.corrcoef(unit_bags @ unit_bags.T), abs=1e-5)


@pytest.mark.parametrize("contexts", ["close", "sentence"])
@pytest.mark.parametrize("keys", [[], KEYS])
def test_no_contexts_give_zeros(contexts, keys):
    vectors = vectors_of(COUNTS.empty_table(), terms_of(keys), ConceptSettings(contexts=contexts))
    assert len(vectors.close) == len(vectors.topical) == len(keys)
    assert not vectors.close.any()


def test_spark_adds_up_the_rows_in_any_partitions(spark):
    rows = distribute(spark, pa.concat_tables([parcels(), parcels()[::-1]])).repartition(3)
    found, expected = (
        vectors_of(each, TERMS, ConceptSettings()) for each in (sum_contexts(rows, 2), counts(2))
    )
    assert np.array_equal(found.close, expected.close)
    assert np.array_equal(found.topical, expected.topical)


def test_the_factor_sweep_starts_at_the_runs_cut():
    rows = np.eye(2, dtype=np.float32)[[0] * 10 + [1] * 10]
    sweep = factor_sweep(terms_of(["t"] * 20), Vectors(rows, rows), np.arange(21.0, 1, -1)).to_pylist()
    assert sweep[0] == {"factor": 2, "terms": 20, "similarity": pytest.approx(9 / 19), "chosen": True}
    assert sweep[-1] == {"factor": 12, "terms": 10, "similarity": pytest.approx(1), "chosen": False}
