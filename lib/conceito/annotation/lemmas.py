"""Lemmas from a word and its tag: a listed word has its own rule, any other that of its longest ending."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.strings import LONGEST_ENDING, endings, find, without_last_bytes
from conceito.text.arrays import hash_strings, to_numpy


class Lemmatiser:
    """Each row of `rules` says: with this `tag` and `ending`, `strip` so many bytes and `add` these.

    Where `whole` is set, the ending must be the whole word. The first row changes nothing.
    """

    def __init__(self, rules: pa.Table) -> None:
        ending, tag = rules["ending"].combine_chunks(), to_numpy(rules["tag"])
        whole = to_numpy(rules["whole"])
        self._word_rules, self._ending_rules = np.flatnonzero(whole), np.flatnonzero(~whole)
        self._word_keys = _keys(hash_strings(ending.filter(whole)), tag[whole])
        self._ending_keys = _keys(endings(ending.filter(~whole))[-1], tag[~whole])
        self._strip, self._add = to_numpy(rules["strip"]), rules["add"].combine_chunks()

    def __call__(self, words: pa.Array, tags: np.ndarray) -> pa.StringArray:
        """The lemma of each lower-case word."""
        keys = _keys(endings(words)[1:], tags)
        rule = np.zeros(len(words), np.int64)
        for found in find(keys.ravel(), self._ending_keys).reshape(LONGEST_ENDING, -1):  # shortest first
            rule[found >= 0] = self._ending_rules[found[found >= 0]]
        found = find(_keys(hash_strings(words), tags), self._word_keys)
        rule[found >= 0] = self._word_rules[found[found >= 0]]
        stems = without_last_bytes(words, self._strip[rule])
        lemmas = pc.binary_join_element_wise(stems, self._add.take(rule), "")
        return pc.if_else(pc.equal(lemmas, ""), words, lemmas)


def _keys(values: np.ndarray, tags: np.ndarray) -> np.ndarray:
    return values << np.uint64(8) | tags.astype(np.uint64)
