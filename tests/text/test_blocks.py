import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from conceito.text.arrays import polynomial_hashes
from conceito.text.blocks import NO_REPEATS, Block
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


def test_sentences_hash_alike_only_in_the_same_order():
    first, same, turned = tagged("a/X b/X", "a/X b/X | b/X a/X").sentence_hashes()
    assert first == same != turned


@given(st.text(), st.text())
def test_hashes_join(left, right):
    hashes, shifts = polynomial_hashes(pa.array(["", left, right, left + right]).slice(1))
    assert hashes[:1] * shifts[1:2] + hashes[1:2] == hashes[2]
