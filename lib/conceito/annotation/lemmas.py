"""Lemmas from a word and its tag: a listed word has its own rule, any other that of its longest ending."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.strings import LONGEST_ENDING, endings, find, matching, without_last_bytes
from conceito.text.arrays import hash_strings, to_numpy
from conceito.text.tokens import Tag

_COMPOUND = r"^(?P<first>[^-]+)(?P<middle>-(?:.*-)?)(?P<last>[^-]+)$"
_ELIDED = r"^\pL'"  # *d'água* may stand where an adjective would, but inflects as a noun
_LONGEST_PREFIX = 5  # letters; *pós* and *trans* are no plurals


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
        tags = np.where((tags == Tag.ADJ) & matching(words, _ELIDED), Tag.NOUN, tags)
        lemmas, listed = self._by_rule(words, tags)
        compound = ~listed & np.isin(tags, [Tag.NOUN, Tag.ADJ, Tag.VERB]) & matching(words, _COMPOUND)
        return pc.replace_with_mask(lemmas, compound, self._by_parts(words.filter(compound), tags[compound]))

    def _by_rule(self, words: pa.Array, tags: np.ndarray) -> tuple[pa.StringArray, np.ndarray]:
        """The lemmas, and whether each word has a rule of its own."""
        keys = _keys(endings(words)[1:], tags)
        rule = np.zeros(len(words), np.int64)
        for found in find(keys.ravel(), self._ending_keys).reshape(LONGEST_ENDING, -1):  # shortest first
            rule[found >= 0] = self._ending_rules[found[found >= 0]]
        found = find(_keys(hash_strings(words), tags), self._word_keys)
        rule[found >= 0] = self._word_rules[found[found >= 0]]
        stems = without_last_bytes(words, self._strip[rule])
        lemmas = pc.binary_join_element_wise(stems, self._add.take(rule), "")
        return pc.if_else(pc.equal(lemmas, ""), words, lemmas), found >= 0

    def _by_parts(self, compounds: pa.Array, tags: np.ndarray) -> pa.StringArray:
        """A compound inflects at its end (*super-heróis*), and a noun also at its start (*metais-traço*)."""
        first, middle, last = pc.extract_regex(compounds, _COMPOUND).flatten()
        inflects = (tags == Tag.NOUN) & (to_numpy(pc.utf8_length(first)) > _LONGEST_PREFIX)
        first = pc.if_else(inflects, self._by_rule(first, tags)[0], first)
        return pc.binary_join_element_wise(first, middle, self._by_rule(last, tags)[0], "")


def _keys(values: np.ndarray, tags: np.ndarray) -> np.ndarray:
    return values << np.uint64(8) | tags.astype(np.uint64)
