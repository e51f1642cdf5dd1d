"""Acronyms that the text defines: Produto Interno Bruto (PIB), or PIB (Produto Interno Bruto)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.terms.units import ADJECTIVE, NOUN, PROPER, Units
from conceito.text.arrays import ranges, to_numpy
from conceito.text.tokens import Tag, Tokens

_ACRONYM = r"^\p{Lu}(\p{Ll}{0,2}\p{Lu}){1,6}s?$|^\p{Lu}\p{Ll}{2,6}$"
_LENGTHS = np.arange(1, 11)  # of a long form, in units
# Marks the words that an acronym may leave out.
_SKIPPABLE = "?"


def find_definitions(tokens: Tokens, units: Units) -> np.ndarray:
    """(definitions, 3) units: the acronym, and the first and last of its long form."""
    word = tokens.word[units.start]
    acronym, first, last = _bracketed(tokens, word)
    kinds = units.kind[[acronym, first, last]]
    content = ((kinds >= NOUN) & (kinds <= ADJECTIVE)).all(axis=0) & (kinds[0] <= PROPER)
    one_sentence = tokens.sentence[units.start[acronym]] == tokens.sentence[units.start[first]]
    found = np.column_stack([acronym, first, last])[content & one_sentence]
    short, first_word = (tokens.forms.take(word[found[:, column]]) for column in (0, 1))
    plausible = to_numpy(pc.equal(_initials(short), _initials(first_word)))
    found, shorts = found[plausible], _plain(short.filter(plausible)).to_pylist()
    long_forms = _long_forms(tokens, units.start[found[:, 1]], units.end[found[:, 2]])
    found = found[np.array([_spells(*pair) for pair in zip(shorts, long_forms, strict=True)], bool)]
    shortest = np.unique(found[:, 0], return_index=True)[1]
    return found[shortest]


def _bracketed(tokens: Tokens, word: np.ndarray) -> np.ndarray:
    """(3, guesses) an acronym and a stretch, one in brackets just after the other; shorter stretches first."""
    opens, closes = (to_numpy(pc.equal(tokens.forms, sign))[word] for sign in "()")
    closes = np.pad(closes, (0, len(_LENGTHS) + 2))
    brackets = 1 + np.flatnonzero(opens[1:-1])

    def guesses(side: int) -> list[np.ndarray]:
        beside = pc.match_substring_regex(tokens.forms.take(word[brackets + side]), _ACRONYM)
        return [grid.ravel() for grid in np.meshgrid(brackets[to_numpy(beside)], _LENGTHS)]

    at, length = guesses(+1)
    acronym_inside = np.array([at + 1, at - length, at - 1])[:, closes[at + 2] & (at >= length)]
    at, length = guesses(-1)
    long_form_inside = np.array([at - 1, at + 1, at + length])[:, closes[at + length + 1]]
    return np.hstack([acronym_inside, long_form_inside])


def _long_forms(tokens: Tokens, start: np.ndarray, end: np.ndarray) -> list[list[str]]:
    """Each stretch's words, with hyphens undone."""
    skippable = tokens.tagged(Tag.ADP, Tag.DET, Tag.CCONJ)
    used = np.unique(tokens.word[ranges(start, end - start)])
    marks = np.where(skippable[used], _SKIPPABLE, "")
    forms = _plain(tokens.forms.take(used)).to_pylist()
    spelt = {word: mark + form for word, mark, form in zip(used.tolist(), marks, forms, strict=True)}
    stretches = (
        " ".join(map(spelt.__getitem__, tokens.word[a:b].tolist())) for a, b in zip(start, end, strict=True)
    )
    return [stretch.replace(" - ", "-").replace("-", f" {_SKIPPABLE}").split() for stretch in stretches]


def _spells(short: str, words: list[str]) -> bool:
    """Whether the words give the acronym's letters, one to three from the start of each."""
    left = {short, short.removesuffix("s")}
    for marked in words:
        word = marked.lstrip(_SKIPPABLE)
        taken = {rest[n:] for rest in left for n in (1, 2, 3) if rest and rest[:n] == word[:n]}
        left = taken if word == marked else taken | left
    return "" in left and len(words) > 1


def _plain(words: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_lower(words), "NFD"), r"\p{M}", "")


def _initials(words: pa.Array) -> pa.Array:
    return _plain(pc.utf8_slice_codeunits(words, 0, 1))
