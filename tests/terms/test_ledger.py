import random

import numpy as np
import pyarrow as pa
import pytest
from pyspark.errors import PythonException

from conceito.config.terms import TermSettings
from conceito.spark.frames import collect, distribute
from conceito.spark.parcels import unwrap
from conceito.terms.counting import count_block
from conceito.terms.ledger import frequent_candidates, update_ledger
from tests.samples import tagged
from tests.terms.stored import stored, with_repeats, without_repeats

WORDS = [
    "gol/NOUN//s",
    "Gols/NOUN/gol",
    "de/ADP",
    "falta/NOUN//o",
    "bonito/ADJ",
    "viu/VERB",
    "Rio/PROPN",
    "rede/NOUN",
]


def rows_in(ledger):
    return sorted(unwrap(ledger["parcel"]).to_pylist(), key=repr)


@pytest.mark.parametrize("candidates", ["phrases", "arguments"])
def test_a_ledger_kept_by_differences_equals_a_fresh_one(spark, candidates):
    """There are so few sentences that most are shared, and their owners come and go."""
    chance, settings = random.Random(candidates), TermSettings(candidates=candidates)
    sentences = [" ".join(chance.choices(WORDS, k=chance.randint(1, 6))) for _ in range(40)]
    pool = tagged(*(" | ".join(chance.choices(sentences, k=chance.randint(1, 4))) for _ in range(60)))

    def updated(ledger, before, now):
        blocks = [
            (pool.select(np.flatnonzero((before == was) & (now == stays))), was, stays)
            for was, stays in ((True, True), (True, False), (False, True))
        ]
        last = ledger and distribute(spark, ledger)
        return collect(update_ledger(last, with_repeats(stored(spark, blocks)), "pt", settings, 3, 2))

    nothing = held = np.zeros(60, bool)
    ledger = None
    for _ in range(4):
        before, held = held, held ^ np.array([chance.random() < 0.4 for _ in held])
        ledger = updated(ledger, before, held)
    assert rows_in(ledger) == rows_in(updated(None, nothing, held))


def test_taking_off_what_was_never_counted_is_refused(spark):
    blocks = without_repeats(stored(spark, [(tagged("gol/NOUN"), True, False)]))
    with pytest.raises(PythonException, match="--full"):
        update_ledger(None, blocks, "pt", TermSettings(), 1, 1).collect()


def test_a_rare_term_that_defines_an_acronym_keeps_all_its_counts():
    long_form = "Banco/PROPN Central/PROPN"
    block = tagged(f"{long_form} (/PUNCT ~BC/PROPN ~)/PUNCT", long_form, "gol/NOUN | gol/NOUN | gol/NOUN")
    settings = TermSettings(min_frequency=3)
    found = frequent_candidates(count_block(block, "pt", settings), settings, tokens=10)
    terms = pa.array(row["spellings"][0]["term"] for row in found.to_pylist())
    counts = zip(found["frequency"].to_pylist(), found["document_frequency"].to_pylist(), strict=True)
    assert dict(zip(terms.to_pylist(), counts, strict=True)) == {"banco central": (2, 2), "gol": (3, 1)}
