"""The wide contexts of a mention, which tell its subject: its sentence's words, or the terms nearby."""

import numpy as np

from conceito.contexts.slots import Slot, pack
from conceito.text.arrays import hash_strings, mix, ranges
from conceito.text.mentions import Mentions
from conceito.text.tokens import Tag, Tokens

_MENTIONS_EACH_SIDE = 25
_CONTENT = (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ)


def sentence_contexts(tokens: Tokens, mentions: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """Terms and contexts: the lemma of every content word in a mention's sentence, outside the mention."""
    content = np.flatnonzero(tokens.tagged(*_CONTENT)[tokens.word])
    sentence = tokens.sentence[mentions.head]
    starts = np.searchsorted(content, np.concatenate([tokens.sentence_offsets[sentence], mentions.end]))
    stops = np.searchsorted(content, np.concatenate([mentions.start, tokens.sentence_offsets[sentence + 1]]))
    words = tokens.word[content[ranges(starts, stops - starts)]]
    terms = np.repeat(np.tile(mentions.term, 2), stops - starts)
    return terms, pack(hash_strings(tokens.lemmas), Slot.SENTENCE)[words]


def nearby_terms(
    tokens: Tokens, mentions: Mentions, draws: np.ndarray, seeds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Terms and contexts: for each mention, `draws` others picked from its passage. Mentions are in order."""
    source = np.repeat(np.arange(len(mentions)), draws)
    document_starts = np.searchsorted(mentions.head, tokens.offsets)
    document = tokens.document[mentions.head[source]]
    first = np.maximum(document_starts[document], source - _MENTIONS_EACH_SIDE)
    stop = np.minimum(document_starts[document + 1], source + _MENTIONS_EACH_SIDE + 1)
    # Consecutive draws from a random start cover the passage evenly.
    step = ranges((mix(seeds) >> np.uint64(32)).astype(np.int64)[draws > 0], draws[draws > 0])
    other = first + step % (stop - first)
    apart = (mentions.start[other] >= mentions.end[source]) | (mentions.end[other] <= mentions.start[source])
    return mentions.term[source[apart]], pack(mentions.term[other[apart]], Slot.NEARBY_TERM)
