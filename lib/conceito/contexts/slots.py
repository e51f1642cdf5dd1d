"""A context is a word in a slot beside a term, packed into one integer for Spark."""

from enum import IntEnum

import numpy as np

_SLOT_BITS = 5


class Slot(IntEnum):
    """Where a word stands, seen from a mention. The examples are of *bola*."""

    BEFORE = 0  # *a* bola
    AFTER = 1  # bola *parada*
    SECOND_BEFORE = 2
    SECOND_AFTER = 3
    OPENER = 4  # *com* a sua bola: what stands before the whole phrase
    GOVERNOR = 5  # *posse de* bola
    COMPLEMENT = 6  # bola *de couro*
    VERB_BEFORE = 7
    VERB_AFTER = 8
    NOUN_BEFORE = 9
    NOUN_AFTER = 10
    LISTED_WITH = 11  # bola e *chuteira*
    ADJECTIVE = 12  # on either side
    ARGUMENT = 13  # *chutar* a bola: a verb, with the role that the mention has for it
    FRAME = 14  # *a* bola *rolou*: both neighbours at once
    SENTENCE = 15  # anywhere in the sentence
    NEARBY_TERM = 16  # another term in the passage, given by its row


def pack(word: np.ndarray, slot: Slot) -> np.ndarray:
    """int64 contexts from words' hashes or numbers."""
    return (word.astype(np.int64) << _SLOT_BITS) | slot.value


def word_of(context: np.ndarray) -> np.ndarray:
    return context >> _SLOT_BITS


def slot_of(context: np.ndarray) -> np.ndarray:
    return context & (2**_SLOT_BITS - 1)
