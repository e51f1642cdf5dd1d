"""Acronyms that the text defines: Produto Interno Bruto (PIB), or PIB (Produto Interno Bruto)."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.terms.units import ADJECTIVE, NOUN, PROPER, Units
from conceito.text.arrays import offsets_of, ranges, run_sums, to_numpy
from conceito.text.tokens import Tag, Tokens

_ACRONYM = r"^\p{Lu}(\p{Ll}{0,2}\p{Lu}){1,6}s?$|^\p{Lu}\p{Ll}{2,6}$"
_LENGTHS = np.arange(1, 11)  # of a long form, in units
# Marks the words that an acronym may leave out.
_SKIPPABLE = "?"
_MINOR = (Tag.ADP, Tag.DET, Tag.CCONJ)


def find_definitions(tokens: Tokens, units: Units) -> np.ndarray:
    """(definitions, 3) units: the acronym, and the first and last of its long form."""
    word = tokens.word[units.start]
    acronym, first, last = _bracketed(tokens, word)
    kinds = units.kind[[acronym, first, last]]
    content = ((kinds >= NOUN) & (kinds <= ADJECTIVE)).all(axis=0) & (kinds[0] <= PROPER)
    opening, closing_bracket = np.minimum(acronym, first), np.maximum(acronym, last) + 1
    one_sentence = tokens.sentence[units.start[opening]] == tokens.sentence[units.start[closing_bracket]]
    found = np.column_stack([acronym, first, last])[content & one_sentence]
    short, first_word = (tokens.forms.take(word[found[:, column]]) for column in (0, 1))
    plausible = to_numpy(pc.equal(_initials(short), _initials(first_word)))
    found, shorts = found[plausible], _plain(short.filter(plausible))
    # Each word that cannot be left out gives at least one letter, which rules out most guesses cheaply.
    fit = _needed_words(tokens, units, found[:, 1], found[:, 2]) <= to_numpy(pc.utf8_length(shorts))
    found, shorts = found[fit], shorts.filter(fit).to_pylist()
    long_forms = _long_forms(tokens, units.start[found[:, 1]], units.end[found[:, 2]])
    found = found[np.array([_spells(*pair) for pair in zip(shorts, long_forms, strict=True)], bool)]
    shortest = np.unique(found[:, 0], return_index=True)[1]
    return found[shortest]


def _bracketed(tokens: Tokens, word: np.ndarray) -> np.ndarray:
    """(3, guesses) an acronym and a stretch, one in brackets just after the other; shorter stretches first."""
    opens, closes = (to_numpy(pc.equal(tokens.forms, sign))[word] for sign in "()")
    closes = np.pad(closes, (0, len(_LENGTHS) + 2))
    brackets = 1 + np.flatnonzero(opens[1:-1])

    neighbours = tokens.forms.take(word[np.append(brackets + 1, brackets - 1)])
    after, before = np.split(to_numpy(pc.match_substring_regex(neighbours, _ACRONYM)), 2)

    def guesses(beside: np.ndarray) -> list[np.ndarray]:
        return [grid.ravel() for grid in np.meshgrid(brackets[beside], _LENGTHS)]

    at, length = guesses(after)
    acronym_inside = np.array([at + 1, at - length, at - 1])[:, closes[at + 2] & (at >= length)]
    at, length = guesses(before)
    long_form_inside = np.array([at - 1, at + 1, at + length])[:, closes[at + length + 1]]
    return np.hstack([acronym_inside, long_form_inside])


def _needed_words(tokens: Tokens, units: Units, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """For each stretch of units, how many of its words at least an acronym cannot leave out."""
    at = units.start[ranges(first, last - first + 1)]
    word, earlier = tokens.word[at], tokens.word[at - 1]
    hyphened = to_numpy(pc.starts_with(tokens.forms, "-"))
    needed = ~tokens.tagged(*_MINOR)[word] & ~hyphened[word] & ~hyphened[earlier]
    return run_sums(needed.astype(np.int32), offsets_of(last - first + 1))


def _long_forms(tokens: Tokens, start: np.ndarray, end: np.ndarray) -> list[str]:
    """Each stretch's words, with hyphens undone."""
    skippable = tokens.tagged(*_MINOR)
    used = np.unique(tokens.word[ranges(start, end - start)])
    marks = np.where(skippable[used], _SKIPPABLE, "")
    forms = _plain(tokens.forms.take(used)).to_pylist()
    spelt = {word: mark + form for word, mark, form in zip(used.tolist(), marks, forms, strict=True)}
    stretches = (
        " ".join(map(spelt.__getitem__, tokens.word[a:b].tolist())) for a, b in zip(start, end, strict=True)
    )
    return [stretch.replace(" - ", "-").replace("-", f" {_SKIPPABLE}") for stretch in stretches]


@lru_cache(maxsize=100_000)
def _spells(short: str, long_form: str) -> bool:
    """Whether the words give the acronym's letters, one to three from the start of each."""
    left, words = {short, short.removesuffix("s")}, long_form.split()
    for marked in words:
        word = marked.lstrip(_SKIPPABLE)
        taken = {rest[n:] for rest in left for n in (1, 2, 3) if rest and rest[:n] == word[:n]}
        left = taken if word == marked else taken | left
        if not left:
            return False
    return "" in left and len(words) > 1


def _plain(words: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_lower(words), "NFD"), r"\p{M}", "")


def _initials(words: pa.Array) -> pa.Array:
    return _plain(pc.utf8_slice_codeunits(words, 0, 1))
