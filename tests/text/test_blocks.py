from dataclasses import replace

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from conceito.text.arrays import polynomial_hashes
from conceito.text.blocks import NO_REPEATS, Block, in_full_blocks
from tests.samples import tagged


def texts(block):
    return block.tokens.spell(block.tokens.offsets[:-1], block.tokens.offsets[1:]).to_pylist()


def test_a_block_survives_storage():
    block = Block.from_bytes(tagged("Olá/INTJ ~,/PUNCT gol/NOUN", "", "fim/NOUN").to_bytes(), NO_REPEATS)
    assert texts(block) == ["Olá, gol", "", "fim"]
    assert block.ids.to_pylist() == ["d0", "d1", "d2"]


def test_a_dropped_document_leaves_no_word_behind():
    kept = tagged("gol/NOUN", "segredo/NOUN gol/NOUN").select(np.array([0]))
    assert kept.tokens.forms.to_pylist() == kept.tokens.lemmas.to_pylist() == ["gol"]


def test_joined_blocks_share_their_words():
    joined = Block.concatenate([tagged("o/DET gol/NOUN"), tagged("gol/NOUN o/PRON")])
    assert texts(joined) == ["o gol", "gol o"]
    assert len(joined.tokens.forms) == 3


def test_repeats_follow_their_sentences():
    block = replace(tagged("a/X | b/X", "", "c/X | d/X e/X", "f/X"), repeats=np.array([1, 3]))
    joined = Block.concatenate([block.select(np.array([3, 2])), block.select(np.array([0, 1]))])
    assert texts(joined) == ["f", "c d e", "a b", ""]
    assert joined.counted.tolist() == [True, True, False, False, True, False]


def test_small_blocks_are_joined_only_with_their_like():
    pieces = [(1, tagged("a/X")), (2, tagged("b/X")), (3, tagged()), (1, tagged("c/X"))]
    assert {number: texts(block) for number, block in in_full_blocks(pieces)} == {1: ["a", "c"], 2: ["b"]}


def test_sentences_hash_alike_only_in_the_same_order():
    first, same, turned = tagged("a/X b/X", "a/X b/X | b/X a/X").sentence_hashes()
    assert first == same != turned


@given(st.text(), st.text())
def test_hashes_join(left, right):
    hashes, shifts = polynomial_hashes(pa.array(["", left, right, left + right]).slice(1))
    assert hashes[:1] * shifts[1:2] + hashes[1:2] == hashes[2]
