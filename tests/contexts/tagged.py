"""Blocks and mentions from text tagged by hand, as in `o/DET gol/NOUN ./PUNCT`."""

import numpy as np
import pyarrow as pa

from conceito.text.arrays import offsets_of
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Tag, Tokens


def block_of(documents, repeats=()):
    """`documents` maps ids to texts. A full stop ends a sentence."""
    texts = [text.split() for text in documents.values()]
    flat = [token for text in texts for token in text]
    words = list(dict.fromkeys(flat))
    lemmas = pa.array([word.split("/")[0] for word in words], pa.string())
    gaps = [
        Gap.DOCUMENT if at == 0 else Gap.SENTENCE if text[at - 1] == "./PUNCT" else Gap.SPACE
        for text in texts
        for at in range(len(text))
    ]
    tokens = Tokens(
        lemmas,
        lemmas,
        np.array([Tag[word.split("/")[1]] for word in words], np.uint8),
        np.array([words.index(token) for token in flat], np.int32),
        np.zeros(len(flat), np.uint8),
        np.array(gaps, np.uint8),
        offsets_of(np.array([len(text) for text in texts])),
    )
    labels = pa.array([[]] * len(texts), pa.list_(pa.string()))
    return Block(tokens, pa.array(list(documents)), labels, np.array(repeats, np.int32))


def mentions_of(block, keys):
    """Every occurrence of these one-word terms."""
    lemmas = block.tokens.lemmas.take(block.tokens.word).to_pylist()
    at = np.array([position for position, lemma in enumerate(lemmas) if lemma in keys], np.int32)
    term = np.array([keys.index(lemmas[position]) for position in at], np.int32)
    return Mentions(term, at, at + 1, at, np.ones(len(at), bool))


def terms_of(keys, frequency=10, **columns):
    count = len(keys)
    defaults = {
        "term": pa.array(keys, pa.string()),
        "label": pa.array(keys, pa.string()),
        "kind": pa.array(["noun"] * count, pa.string()),
        "term_id": np.arange(count),
        "head_id": np.arange(count),
        "words": np.ones(count, int),
        "frequency": np.full(count, frequency),
        "document_frequency": np.full(count, 5),
    }
    return pa.table(defaults | columns)
