"""Tokens as the grammar of terms sees them: a class for each, and a hyphenated run as one unit."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text import packs
from conceito.text.arrays import owners, ranges, to_numpy
from conceito.text.tokens import Gap, Tag, Tokens

# The letters that a pack's shapes are written in. A class is its letter's place here.
CLASSES = "_NPAocrd"
OTHER, NOUN, PROPER, ADJECTIVE, MAIN_PREPOSITION, CONTRACTION, PREPOSITION, ARTICLE = range(len(CLASSES))

_WORDLIKE = r"^\p{L}[\p{L}\p{M}\p{N}'&+.-]*$|^\p{N}+[\p{Lu}][\p{L}\p{N}-]*$|^\p{N}+-\p{L}{5,}$"


@dataclass(frozen=True)
class Units:
    start: np.ndarray  # (units,) first token
    end: np.ndarray  # (units,) one past the last token
    kind: np.ndarray  # (units,) uint8 class
    opens_sentence: np.ndarray  # (units,) bool
    headless: (
        np.ndarray
    )  # (units,) bool: may stand inside a term (vitamin D, Rio de Janeiro) but not head one
    keyed: Tokens  # the same tokens, with each one's piece of a key as its form


def find_units(tokens: Tokens, language: str) -> Units:
    rules = packs.read_toml(language, "terms.toml")
    lowered = pc.utf8_lower(tokens.forms)
    word_kind, word_headless = _classes(tokens, lowered, rules)
    kind, headless = word_kind[tokens.word], word_headless[tokens.word]
    kind[_lone_dates(tokens, rules["stop_nouns"].split())] = OTHER
    as_written = _participles(tokens, lowered, kind, rules["participle_endings"])
    kind[as_written] = ADJECTIVE

    continues = _continues_a_run(tokens)
    start = np.flatnonzero(~continues)
    end = np.append(start[1:], len(tokens))[: len(start)]
    kind, headless = kind[start], headless[start]
    runs = np.flatnonzero(end - start > 1)
    kind[runs], headless[runs] = _run_classes(tokens, start[runs], end[runs]), False
    # Only a run's last noun inflects: wind-powered, not wind-power.
    inside = ranges(start[runs], (end - start)[runs])
    as_written[inside] = True
    last = end[runs] - 1
    as_written[last] = tokens.tag[last] != Tag.NOUN

    words = len(tokens.forms)
    piece = tokens.word + as_written * np.int32(words)
    gap = tokens.gap.copy()
    articles = start[kind == ARTICLE]
    piece[articles], gap[articles] = 2 * words, Gap.NONE
    used = np.bincount(piece, minlength=2 * words + 1) > 0
    pieces = pa.concat_arrays([tokens.lemmas, lowered, pa.array([""])]).filter(used)
    keyed = replace(tokens, forms=pieces, word=(np.cumsum(used) - 1)[piece], gap=gap)
    return Units(start, end, kind, tokens.gap[start] >= Gap.SENTENCE, headless, keyed)


def _classes(tokens: Tokens, lowered: pa.Array, rules: dict) -> tuple[np.ndarray, np.ndarray]:
    """Each word's class, and whether it is barred from heading a term."""
    wordlike = to_numpy(pc.match_substring_regex(tokens.forms, _WORDLIKE))
    wordlike = wordlike & ~tokens.has_lemma(rules["titles"].split())
    stop_noun = tokens.has_lemma(rules["stop_nouns"].split())
    main = tokens.tagged(Tag.ADP) & tokens.has_lemma([rules["main_preposition"]])
    is_class = {
        NOUN: tokens.tagged(Tag.NOUN) & wordlike & ~stop_noun,
        PROPER: tokens.tagged(Tag.PROPN) & wordlike,
        ADJECTIVE: tokens.tagged(Tag.ADJ) & wordlike & ~tokens.has_lemma(rules["stop_adjectives"].split()),
        MAIN_PREPOSITION: main & to_numpy(pc.equal(lowered, tokens.lemmas)),
        CONTRACTION: main,
        PREPOSITION: tokens.tagged(Tag.ADP) & tokens.has_lemma(rules["prepositions"]),
        ARTICLE: tokens.tagged(Tag.DET) & tokens.has_lemma(rules["articles"]),
    }
    kind = np.select(list(is_class.values()), list(is_class), OTHER).astype(np.uint8)
    one_letter = to_numpy(pc.utf8_length(pc.utf8_rtrim(tokens.forms, "."))) < 2
    return kind, stop_noun | one_letter


def _lone_dates(tokens: Tokens, stop_nouns: list[str]) -> np.ndarray:
    """Stop nouns that are tagged as names, but are no part of one: March sales, not Rio de Janeiro."""
    at = np.flatnonzero((tokens.tagged(Tag.PROPN) & tokens.has_lemma(stop_nouns))[tokens.word])
    far, before, after = (tokens.tag.take(at + step, mode="clip") for step in (-2, -1, 1))
    continues = tokens.gap[at] < Gap.SENTENCE
    follows_name = (before == Tag.PROPN) | (
        (before == Tag.ADP) & (far == Tag.PROPN) & (tokens.gap[at - 1] < Gap.SENTENCE)
    )
    leads_name = (after == Tag.PROPN) & (np.append(tokens.gap, Gap.DOCUMENT)[at + 1] < Gap.SENTENCE)
    return at[~(continues & follows_name) & ~leads_name]


def _participles(tokens: Tokens, lowered: pa.Array, kind: np.ndarray, endings: list[str]) -> np.ndarray:
    """(tokens,) verbs that stand where an adjective would: the induced velocity."""
    found = np.zeros(len(tokens), bool)
    for ending in endings:
        participle = tokens.tagged(Tag.VERB) & to_numpy(pc.ends_with(lowered, ending))
        at = 1 + np.flatnonzero(participle[tokens.word[1:-1]])
        after_modifier = np.isin(tokens.tag[at - 1], (Tag.DET, Tag.ADJ)) & (tokens.gap[at] == Gap.SPACE)
        found[at] = after_modifier & (kind[at + 1] == NOUN) & (tokens.gap[at + 1] == Gap.SPACE)
    return found


def _continues_a_run(tokens: Tokens) -> np.ndarray:
    """(tokens,) hyphens with a word hard against each side, and the words after them."""
    alphanumeric = to_numpy(pc.utf8_is_alnum(tokens.forms))
    at = 1 + np.flatnonzero(to_numpy(pc.equal(tokens.forms, "-"))[tokens.word[1:-1]])
    tight = (tokens.gap[at] == Gap.NONE) & (tokens.gap[at + 1] == Gap.NONE)
    at = at[tight & alphanumeric[tokens.word[at - 1]] & alphanumeric[tokens.word[at + 1]]]
    continues = np.zeros(len(tokens), bool)
    continues[at] = continues[at + 1] = True
    return continues


def _run_classes(tokens: Tokens, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """A run is what its last word is (half-pass), or its first when it ends in a number (COVID-19)."""
    first, last = tokens.tag[start], tokens.tag[end - 1]
    deciding = np.where(last == Tag.NUM, first, last)
    # A treebank may split a pronoun from its verb at the hyphen.
    inside = ranges(start, end - start)
    clitic = np.zeros(len(start), bool)
    clitic[owners(np.append(0, np.cumsum(end - start)))[tokens.tag[inside] == Tag.PRON]] = True
    counts = (first == Tag.NUM) & (to_numpy(pc.utf8_length(tokens.forms))[tokens.word[start]] > 1)
    counts |= to_numpy(pc.utf8_is_digit(tokens.forms))[tokens.word[start]]
    unfit = counts | (clitic & np.isin(first, (Tag.VERB, Tag.AUX))) | (end - start > 9)
    modifies = np.isin(deciding, (Tag.ADJ, Tag.VERB, Tag.ADV))
    return np.select([unfit, deciding == Tag.PROPN, modifies], [OTHER, PROPER, ADJECTIVE], NOUN)
