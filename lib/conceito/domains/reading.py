"""Tokens as the domain methods see them: words without punctuation, each with four clues."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import hash_strings, mix, offsets_of, owners, ranges, to_numpy
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Tag, Tokens

# A word's clues: its lemma, the longest known phrase that it opens, its first letters, and the pair of
# lemmas that it ends.
LEMMA, PHRASE, STEM, PAIR = range(4)
CLUES = 4

_CONTENT = (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ, Tag.X)
_STEM_LETTERS = 5
_LONGEST_SENTENCE = 60  # words; text without punctuation is cut this often
_LONGEST_RUN = 256  # sentences


@dataclass(frozen=True)
class Reading:
    """The words of some texts, end to end. A *term* is a content lemma or a known phrase."""

    keys: np.ndarray  # (keys,) int64 hashes: odd for terms, and 0 for no clue
    clues: np.ndarray  # (words, CLUES) int32 positions in `keys`
    gap: np.ndarray  # (words,) uint8, the largest Gap since the word before
    offsets: np.ndarray  # (texts + 1,)

    def __len__(self) -> int:
        return len(self.clues)

    @cached_property
    def text(self) -> np.ndarray:
        """(words,) each word's text."""
        return owners(self.offsets)

    @cached_property
    def position(self) -> np.ndarray:
        """(words,) each word's place in its text."""
        return np.arange(len(self)) - self.offsets[self.text]

    @cached_property
    def is_term(self) -> np.ndarray:
        """(keys,) whether each key is a term's."""
        return self.keys & 1 == 1

    @cached_property
    def sentence_offsets(self) -> np.ndarray:
        """(sentences + 1,) in words."""
        return _cut(np.append(np.flatnonzero(self.gap >= Gap.SENTENCE), len(self)), _LONGEST_SENTENCE)

    @cached_property
    def run_offsets(self) -> np.ndarray:
        """(runs + 1,) in sentences. A *run* is a text, or as much of a long one as is worked on at once."""
        return _cut(np.searchsorted(self.sentence_offsets, self.offsets), _LONGEST_RUN)

    def pieces(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        """The starts and lengths of the texts, cut at the first sentence after every so many words."""
        starts = self.sentence_offsets[:-1]
        position = self.position[starts]
        starts = starts[(position == 0) | (np.diff(position // words, prepend=0) > 0)]
        return starts, np.diff(starts, append=len(self))

    def first_pieces(self, words: int, each: int) -> tuple[np.ndarray, np.ndarray]:
        """Like `pieces`, but only so many of each text."""
        starts, lengths = self.pieces(words)
        early = self.position[starts] < each * words
        return starts[early], lengths[early]

    def stretches(self, starts: np.ndarray, lengths: np.ndarray) -> Reading:
        """These stretches of words, each as a text of its own."""
        words, offsets = ranges(starts, lengths), offsets_of(lengths)
        gap = self.gap[words]
        gap[offsets[:-1][lengths > 0]] = Gap.DOCUMENT
        return Reading(self.keys, self.clues[words], gap, offsets)

    def select(self, texts: np.ndarray) -> Reading:
        return self.stretches(self.offsets[texts], np.diff(self.offsets)[texts])


@dataclass(frozen=True)
class TokenReading(Reading):
    """A reading that still knows its tokens."""

    token: np.ndarray  # (words,) each word's token
    names: pa.StringArray  # the spellings of the first keys, which include every term


def term_keys(terms: pa.Array) -> np.ndarray:
    return hash_strings(terms).view(np.int64) | 1


def read(tokens: Tokens, mentions: Mentions, phrases: pa.StringArray) -> TokenReading:
    """`phrases` are the terms that `mentions` refer to."""
    is_word = ~tokens.tagged(Tag.PUNCT)[tokens.word]
    token = np.flatnonzero(is_word)
    word = tokens.word[token]
    words_before = offsets_of(is_word)
    gap = _gaps_between(tokens.gap, token)

    spellings = pa.concat_arrays([pa.array([""]), tokens.lemmas, phrases]).dictionary_encode()
    lemma_name, phrase_name = np.split(to_numpy(spellings.indices)[1:], [len(tokens.lemmas)])
    named = term_keys(spellings.dictionary)
    stems = hash_strings(pc.utf8_slice_codeunits(pc.utf8_lower(tokens.forms), 0, _STEM_LETTERS))
    paired = np.flatnonzero((np.diff(token) == 1) & (gap[1:] < Gap.SENTENCE)) + 1
    lemma_key = named[lemma_name[word]]
    pairs = mix(lemma_key[paired - 1]) + lemma_key[paired].view(np.uint64)

    # Four ranges of keys: terms, the same lemmas as function words, stems and pairs.
    keys = np.concatenate([named, named ^ 1, _other_keys(stems), _other_keys(pairs)])
    keys[0] = 0
    first_stem = 2 * len(named)
    clues = np.zeros((len(token), CLUES), np.int32)
    clues[:, LEMMA] = (lemma_name + len(named) * ~tokens.tagged(*_CONTENT))[word]
    clues[:, STEM] = first_stem + word
    clues[paired, PAIR] = first_stem + len(stems) + np.arange(len(paired))
    longest = _longest_phrases(mentions[is_word[mentions.start]], phrases, named[phrase_name])
    clues[words_before[longest.start], PHRASE] = phrase_name[longest.term]
    return TokenReading(keys, clues, gap, words_before[tokens.offsets], token, spellings.dictionary)


def spans(offsets: np.ndarray, limit: int) -> list[slice]:
    """Slices of `offsets` that each cover whole runs, about `limit` items in all."""
    opens = np.flatnonzero(np.diff(offsets[:-1] // max(limit, 1), prepend=-1))
    closes = np.append(opens, len(offsets) - 1)[1:]
    return [slice(first, last + 1) for first, last in zip(opens, closes, strict=True)]


def _other_keys(hashes: np.ndarray) -> np.ndarray:
    return mix(hashes).view(np.int64) & ~1


def _gaps_between(gap: np.ndarray, token: np.ndarray) -> np.ndarray:
    if not len(token):
        return gap[:0]
    return np.maximum.reduceat(gap[: token[-1] + 1], np.append(0, token[:-1] + 1))


def _longest_phrases(mentions: Mentions, phrases: pa.StringArray, keys: np.ndarray) -> Mentions:
    """At each token, the mention with the most words; a term of one word is already there as a lemma."""
    spaces = to_numpy(pc.count_substring(phrases, " "))
    several = mentions[spaces[mentions.term] > 0]
    several = several[np.lexsort((keys[several.term], -spaces[several.term], several.start))]
    return several[np.diff(several.start, prepend=-1) > 0]


def _cut(offsets: np.ndarray, longest: int) -> np.ndarray:
    """Offsets without empty runs, and with each run that is too long cut into equal parts."""
    lengths = np.diff(offsets)
    parts = -(-lengths // longest)
    run = np.repeat(np.arange(len(parts)), parts)
    part = ranges(np.zeros_like(parts), parts)
    return np.append(offsets[run] + part * lengths[run] // parts[run], offsets[-1])
