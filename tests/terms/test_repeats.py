import numpy as np
import pytest

from conceito.terms.repeats import find_repeats, index_sentences
from conceito.text.streams import from_stream
from tests.samples import tagged
from tests.terms.stored import stored


@pytest.mark.parametrize(
    ("documents", "counted"),
    [
        (["a/X | a/X", "b/X"], 3),  # a document may repeat itself
        (["a/X | b/X", "a/X | c/X"], 3),  # a quotation counts once
        ([f"{own}/X z/X | footer/X" for own in "abcdefgh"], 16),  # boilerplate counts nowhere
        (["a/X | b/X"] * 6, 2),  # a copied article counts once
        (
            [f"{own}/X | same/X story/X" for own in "abcdefgh"],
            10,
        ),  # so does one reprinted under other bylines
    ],
)
def test_repeats_within_and_across_blocks(spark, documents, counted):
    block = tagged(*documents)
    halves = [(block.select(half), False, True) for half in np.array_split(np.arange(len(documents)), 2)]
    repeated = sum(found.repeated_tokens for found in find_repeats(stored(spark, halves), 3, 2).collect())
    assert len(block.tokens) - repeated == counted


def test_ids_do_not_decide_which_document_a_shared_sentence_counts_in():
    one, other = "gol/X | a/X", "gol/X | b/X"
    keys = [
        from_stream(index_sentences(tagged(*texts)))["document"].to_pylist()
        for texts in ((one, other), (other, one))
    ]
    assert (keys[0][0] < keys[0][2]) == (keys[1][2] < keys[1][0])
