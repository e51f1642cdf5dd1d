"""Every mention of a candidate term among some tokens."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.config.terms import TermSettings
from conceito.terms.acronyms import find_definitions
from conceito.terms.nesting import nested_terms
from conceito.terms.phrases import Phrases, find_phrases
from conceito.terms.units import ADJECTIVE, PREPOSITION, PROPER, Units, find_units
from conceito.terms.variants import Letters, letters_of, split_keys
from conceito.text.arrays import offsets_of, ranges, run_sums, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Role, Tag, Tokens


@dataclass(frozen=True)
class Candidates:
    """Mentions whose `term` is an id, with what it takes to describe them."""

    mentions: Mentions
    spelt: np.ndarray  # (mentions,) bool: its tokens spell the term, rather than a phrase that nests it
    acronym_id: np.ndarray  # (mentions,) the id of the acronym that it defines, or 0
    head_unit: np.ndarray  # (mentions,)
    units: Units
    letters: Letters  # of the words of `units.keyed`

    @cached_property
    def head_id(self) -> np.ndarray:
        """(mentions,) the id of its head alone."""
        units = self.units
        return self.letters.joined(units.start[self.head_unit], units.end[self.head_unit], units.keyed.word)


def find_candidates(tokens: Tokens, language: str, settings: TermSettings) -> Candidates:
    units = find_units(tokens, language)
    letters = letters_of(units.keyed.forms, language)
    phrases = find_phrases(units, language)
    if settings.candidates == "arguments":
        return _with_nested(_describe(_arguments(phrases, tokens, units), units, letters), tokens, language)
    acronym, first, last = find_definitions(tokens, units).T
    phrases, long_form = _including(phrases, first, last)
    candidates = _describe(phrases, units, letters)
    candidates.acronym_id[long_form] = letters.joined(
        units.start[acronym], units.end[acronym], units.keyed.word
    )
    return candidates


@dataclass(frozen=True)
class Locator:
    """Finds the mentions of just some terms, with `term` as a position in `term_ids`."""

    term_ids: np.ndarray
    language: str
    settings: TermSettings

    def in_tokens(self, tokens: Tokens) -> Mentions:
        mentions = find_candidates(tokens, self.language, self.settings).mentions
        row = to_numpy(pc.index_in(mentions.term, pa.array(self.term_ids, pa.int64())).fill_null(-1))
        return replace(mentions, term=row)[np.flatnonzero(row >= 0)]

    def in_block(self, block: Block) -> Mentions:
        return self.in_tokens(block.tokens)


def _describe(phrases: Phrases, units: Units, letters: Letters) -> Candidates:
    start, end, head = units.start[phrases.first], units.end[phrases.last], phrases.head
    return Candidates(
        Mentions(
            letters.joined(start, end, units.keyed.word), start, end, units.end[head] - 1, phrases.whole
        ),
        spelt=np.ones(len(start), bool),
        acronym_id=np.zeros(len(start), np.int64),
        head_unit=head,
        units=units,
        letters=letters,
    )


def _including(phrases: Phrases, first: np.ndarray, last: np.ndarray) -> tuple[Phrases, np.ndarray]:
    """The phrases with these stretches added where no shape found them, and the stretches' positions."""
    near = np.flatnonzero(np.isin(phrases.first, first))
    found = pc.index_in(first << 32 | last, pa.array(phrases.first[near] << 32 | phrases.last[near]))
    position = np.append(near, -1)[to_numpy(found.fill_null(-1))]
    missing = position < 0
    position[missing] = len(phrases.first) + np.arange(missing.sum())
    extended = Phrases(
        np.append(phrases.first, first[missing]),
        np.append(phrases.last, last[missing]),
        np.append(phrases.head, first[missing]),
        np.append(phrases.whole, np.ones(missing.sum(), bool)),
    )
    return extended, position


def _arguments(phrases: Phrases, tokens: Tokens, units: Units) -> Phrases:
    """The paper's candidates: the longest phrase of each subject or object, with no name, and only *de*."""
    barred = offsets_of((units.kind == PREPOSITION) | (units.kind == PROPER))
    plain = barred[phrases.last + 1] == barred[phrases.first]
    has_role = run_sums((tokens.role != Role.NONE).astype(np.int64), np.append(units.start, len(tokens))) > 0
    fit = np.flatnonzero(plain & has_role[phrases.head] & (units.kind[phrases.head] != ADJECTIVE))
    longest_first = fit[np.argsort(phrases.first[fit] - phrases.last[fit], kind="stable")]
    kept = longest_first[np.unique(phrases.head[longest_first], return_index=True)[1]]
    return Phrases(phrases.first[kept], phrases.last[kept], phrases.head[kept], np.ones(len(kept), bool))


def _with_nested(whole: Candidates, tokens: Tokens, language: str) -> Candidates:
    """Add what each phrase nests, gaps allowed. A nested term takes the longer one's place in the text."""
    start, end, keyed = whole.mentions.start, whole.mentions.end, whole.units.keyed
    words, linking, offsets = split_keys(pc.replace_substring(keyed.spell(start, end), "-", " "), language)
    # A token starts a word if a space precedes it, and another at each hyphen or space in it.
    inside = ranges(start, end - start)
    spaced = (keyed.gap[inside] != Gap.NONE) | (inside == np.repeat(start, end - start))
    breaks = to_numpy(pc.count_substring_regex(keyed.forms, "[- ]"))[keyed.word[inside]]
    noun = np.repeat(tokens.tag[inside] != Tag.ADJ, spaced + breaks) & ~linking
    holder, nested = nested_terms(words, linking, offsets, gapped=True, noun=noun)

    source = np.append(np.arange(len(start)), holder)
    spelt = np.arange(len(source)) < len(start)
    placed = whole.mentions[source]
    mentions = Mentions(np.append(whole.mentions.term, nested), placed.start, placed.end, placed.head, spelt)
    return replace(
        whole,
        mentions=mentions,
        spelt=spelt,
        acronym_id=whole.acronym_id[source],
        head_unit=whole.head_unit[source],
    )
