from math import log, log2

import numpy as np
import pyarrow as pa
import pytest
from pyspark.sql import functions as F

from conceito.config.terms import TermSettings
from conceito.spark.frames import collect, distribute
from conceito.terms.contrast import contrast, reference_frequencies
from conceito.terms.ledger import default_min_frequency, update_ledger
from conceito.terms.score import burst
from conceito.terms.selection import select, threshold
from conceito.terms.weighing import Corpus, describe, weigh
from tests.samples import tagged
from tests.terms.stored import stored, without_repeats

CARD, YELLOW = "cartão/NOUN", "amarelo/ADJ"
# "cartão amarelo" occurs 4 times in 2 of 3 documents: twice alone, and once in each of two longer phrases.
DOCUMENTS = [
    f"{CARD} {YELLOW} | cartões/NOUN/cartão amarelos/ADJ/amarelo | {CARD} {YELLOW} claro/ADJ",
    f"{CARD} {YELLOW} de/ADP plástico/NOUN | cartões/NOUN/cartão",
    "Gol/NOUN | gols/NOUN/gol | gols/NOUN/gol | Pelé/PROPN",
]


def weighed(spark, settings):
    """Each document is a block of its own, so that Spark has sums to finish."""
    blocks = stored(spark, [(tagged(document), False, True) for document in DOCUMENTS])
    corpus = Corpus("pt", documents=3, tokens=16)
    entries = describe(update_ledger(None, without_repeats(blocks), "pt", settings, 4, 2), corpus, settings)
    return weigh(entries, corpus, settings, 2).cache()


@pytest.fixture(scope="module")
def candidates(spark):
    return weighed(spark, TermSettings())


def by_term(frame):
    return {row["term"]: row for row in collect(frame).to_pylist()}


def test_counts_and_measures_worked_by_hand(candidates):
    row = by_term(candidates)["cartão amarelo"]
    assert (row["frequency"], row["document_frequency"], row["nested_in"], row["words"]) == (4, 2, 2, 2)
    assert row["tfidf"] == pytest.approx(1.621860)  # 4 ln(3/2)
    assert row["cvalue"] == 3  # log2(2) × (4 − (1 + 1) / 2)
    usage = 0.2 * log(4 + 1.621860) + 0.15 * log(2) + 0.3 * row["contrast"] + 0.7 * 3 / 4
    assert row["score"] == pytest.approx(usage + 0.4 * log(4) - 0.6, abs=1e-5)


def test_the_printed_equation_has_no_bracket(spark, candidates):
    printed = by_term(weighed(spark, TermSettings(cvalue="printed")))
    # "cartão" is nested in phrases of frequency 4, 1 and 1.
    assert (printed["cartão"]["cvalue"], by_term(candidates)["cartão"]["cvalue"]) == (-2, 0)
    assert printed["cartão amarelo claro"]["cvalue"] == pytest.approx(log2(3))


def test_entries(candidates):
    terms = by_term(candidates)
    assert (terms["gol"]["label"], terms["gol"]["forms"]) == ("Gol", ["gols", "Gol"])
    assert terms["cartão amarelo"]["head_id"] == terms["cartão"]["term_id"]
    assert [terms[term]["kind"] for term in ("gol", "pelé", "amarelo")] == ["noun", "name", "adjective"]


def test_the_union_of_two_thresholds(candidates):
    table = collect(candidates)
    measures = [np.array(table[name]) for name in ("tfidf", "cvalue")]
    above = np.any([values > values.mean() + values.std() for values in measures], axis=0)
    chosen = select(candidates, TermSettings(selection="union", factor=1), tokens=16, most=100)
    assert (
        set(chosen.terms["term"].to_pylist())
        == set(table.filter(above)["term"].to_pylist())
        >= {"gol", "cartão amarelo"}
    )
    assert threshold(mean=3, deviation=2, factor=2) == 7


def test_top_with_curation(candidates):
    best, second, *_, worst = collect(candidates).sort_by([("score", "descending")])["term_id"].to_pylist()
    chosen = select(candidates, TermSettings(top=1), 16, 100, accepted=[worst], rejected=[best])
    assert chosen.terms["term_id"].to_pylist() == [second, worst]


def test_burst_worked_by_hand(spark):
    # 40 uses in 2 documents, where 5 each are usual, then 10 each, then 20.
    bursts = [burst(F.lit(40), F.lit(2), tokens) for tokens in (100, 500, 1000)]
    assert list(spark.range(1).select(*bursts).first()) == pytest.approx([log(4), log(2), 0])


def test_contrast_worked_by_hand():
    general = pa.table({"word": ["gol", "de", "raro"], "zipf": [5.0, 7.0, 1.0]})
    found = contrast(pa.array(["Gol", "gol de", "xyz"]), np.array([10, 10, 10]), 1000, general)
    # One word in a hundred, against 10^5, 10^(6 − 0.7) and 10^2.25 in a billion.
    assert found == pytest.approx(np.log(10) * np.array([2, 1.7, 4.75]))


def test_a_reference_corpus_gives_zipf_frequencies(spark):
    table = reference_frequencies(distribute(spark, pa.table({"text": ["Gol, gol e " + "bola " * 7]})))
    assert table["word"].to_pylist() == ["bola", "gol", "e", ""]
    assert table["zipf"].to_pylist() == pytest.approx(np.log10([7e8, 2e8, 1e8, 5e7]))


def test_rare_candidates_are_kept_only_in_small_corpora():
    assert [default_min_frequency(tokens) for tokens in (100, 200_000, 1_600_000, 200_000_000)] == [
        1,
        1,
        2,
        10,
    ]
