"""From a domain for each sentence to passages, and the words that decided them."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from conceito.domains.reading import LEMMA, TokenReading
from conceito.domains.weights import Evidence
from conceito.text.arrays import offsets_of, owners, run_sums
from conceito.text.tokens import Gap, Tokens

NO_DOMAIN = -1
_BLANK_WORDS = 12  # fewer words than this with no evidence take their neighbours' domain
_DECIDING_WORDS = 5


@dataclass(frozen=True)
class Verdicts:
    """A domain, or NO_DOMAIN, for each of some consecutive stretches of words."""

    offsets: np.ndarray  # (stretches + 1,)
    domain: np.ndarray  # (stretches,)
    probability: np.ndarray  # (stretches,)


def find_passages(evidence: Evidence, sentences: Verdicts, documents: Verdicts) -> Verdicts:
    """Neighbouring sentences of one domain, as one. A document that is one passage keeps its own verdict."""
    reading = evidence.reading
    text, words = reading.text[sentences.offsets[:-1]], np.diff(sentences.offsets)
    blank = run_sums(evidence.known.astype(np.int32), sentences.offsets) == 0
    stretches = _changes(text, blank)
    long_blank = blank & (run_sums(words, stretches) >= _BLANK_WORDS)[owners(stretches)]
    domain = np.where(long_blank | (documents.domain[text] == NO_DOMAIN), NO_DOMAIN, sentences.domain)

    bounds = _changes(text, domain)
    first, offsets = bounds[:-1], sentences.offsets[bounds]
    probability = np.bincount(owners(bounds), sentences.probability * words, len(first)) / np.diff(offsets)
    alone = np.diff(offsets) == np.diff(reading.offsets)[text[first]]
    domain = np.where(alone, documents.domain[text[first]], domain[first])
    probability = np.where(alone, documents.probability[text[first]], np.minimum(probability, 1))
    return Verdicts(offsets, domain, probability * (domain != NO_DOMAIN))


def token_bounds(tokens: Tokens, reading: TokenReading, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each passage's first and last token, so that it takes in its opening and closing punctuation."""
    word = offsets[:-1]
    text, token = reading.text[word], reading.token[word]
    opens_text, closes_text = reading.position[word] == 0, offsets[1:] == reading.offsets[text + 1]
    opens_sentence = reading.gap[word] >= Gap.SENTENCE
    first = np.where(opens_sentence, tokens.sentence_offsets[tokens.sentence[token]], token)
    first = np.where(opens_text, tokens.offsets[text], first)
    return first, np.where(closes_text, tokens.offsets[text + 1], np.roll(first, -1)) - 1


def deciding_words(
    tokens: Tokens, reading: TokenReading, evidence: Evidence, verdicts: Verdicts
) -> pa.ListArray:
    """For each stretch, the terms that say most for its domain, each as it is first written there."""
    stretch = owners(verdicts.offsets)
    words = np.flatnonzero(reading.is_term[reading.clues[:, LEMMA]] & (verdicts.domain[stretch] != NO_DOMAIN))
    lead = evidence.lead(words, verdicts.domain[stretch[words]])
    words, lead = words[lead > 0], lead[lead > 0]

    terms = pa.array(stretch[words].astype(np.int64) << 32 | reading.clues[words, LEMMA]).dictionary_encode()
    term = terms.indices.to_numpy()  # numbered as they first occur
    first = words[np.diff(np.maximum.accumulate(term), prepend=-1) > 0]
    strength = np.bincount(term, lead).astype(np.float32)
    # Positive floats order as their bits do, so one sort of integers ranks the terms within each stretch.
    order = np.argsort((stretch[first].astype(np.int64) << 32) - strength.view(np.int32), kind="stable")
    counts = np.bincount(stretch[first], minlength=len(verdicts.domain))
    rank = np.arange(len(first)) - offsets_of(counts)[stretch[first]]
    forms = tokens.forms.take(tokens.word[reading.token[first[order[rank < _DECIDING_WORDS]]]])
    return pa.ListArray.from_arrays(offsets_of(np.minimum(counts, _DECIDING_WORDS)).astype(np.int32), forms)


def _changes(text: np.ndarray, value: np.ndarray) -> np.ndarray:
    """The offsets of the runs over which the text and the value stay the same."""
    opens = np.diff(text, prepend=-1) != 0
    opens[1:] |= value[1:] != value[:-1]
    return np.append(np.flatnonzero(opens), len(text))
