"""Acronyms that the text defines: Produto Interno Bruto (PIB), or PIB (Produto Interno Bruto)."""

import unicodedata
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from conceito.terms.units import ADJECTIVE, NOUN, PROPER, Units
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Tag, Tokens

_ACRONYM = r"^\p{Lu}(\p{Ll}{0,2}\p{Lu}){1,6}s?$|^\p{Lu}\p{Ll}{2,6}$"
_MAX_LONG_FORM = 10
_SKIPPABLE = (Tag.ADP, Tag.DET, Tag.CCONJ)


def find_definitions(tokens: Tokens, units: Units) -> np.ndarray:
    """(definitions, 3) units: the acronym, and the first and last of its long form."""
    word = tokens.word[units.start]
    short = to_numpy(pc.match_substring_regex(tokens.forms, _ACRONYM))[word] & np.isin(units.kind, (NOUN, PROPER))
    opens, closes = (to_numpy(pc.equal(tokens.forms, bracket))[word] for bracket in "()")
    found = []
    for at in 2 + np.flatnonzero(opens[1:-2] & short[2:-1] & closes[3:]):
        for first in range(at - 3, max(at - 2 - _MAX_LONG_FORM, -1), -1):
            if _spells(tokens, units, at, first, at - 2):
                found.append((at, first, at - 2))
                break
    for at in np.flatnonzero(short[:-1] & opens[1:]):
        last = at + 1 + np.argmax(closes[at + 2 : at + 3 + _MAX_LONG_FORM].tolist() or [False])
        if last > at + 2 and _spells(tokens, units, at, at + 2, last):
            found.append((at, at + 2, last))
    return np.array(found, np.int64).reshape(-1, 3)


def _spells(tokens: Tokens, units: Units, acronym: int, first: int, last: int) -> bool:
    """Whether the long form's words give the acronym's letters, one to three from the start of each."""
    ends = units.kind[[first, last]]
    if not (NOUN <= ends.min() <= ends.max() <= ADJECTIVE):
        return False
    if units.opens_sentence[min(first, acronym) + 1 : max(last, acronym) + 1].any():
        return False
    short = tokens.forms[tokens.word[units.start[acronym]]].as_py()
    long_form = tokens.word[units.start[first] : units.end[last]]
    left = {_plain(short), _plain(short.removesuffix("s"))}
    for part, skippable in _parts(tokens, long_form):
        taken = {rest[n:] for rest in left for n in (1, 2, 3) if rest and rest[:n] == part[:n]}
        left = taken | left if skippable else taken
        if not left:
            return False
    return "" in left


def _parts(tokens: Tokens, words: np.ndarray) -> Iterator[tuple[str, bool]]:
    """The words with hyphens undone, and whether an acronym may leave each out."""
    for word in words.tolist():
        for place, part in enumerate(filter(None, tokens.forms[word].as_py().split("-"))):
            yield _plain(part), place > 0 or tokens.tags[word] in _SKIPPABLE


def _plain(word: str) -> str:
    return unicodedata.normalize("NFD", word.lower()).encode("ascii", "ignore").decode()
