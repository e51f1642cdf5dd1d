"""A language pack's patterns, and how the words between two phrases are matched against them."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text import packs
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Tag, Tokens


@dataclass(frozen=True)
class Pattern:
    """Two phrases of given sorts with certain words between them."""

    reads: str
    means: Literal["broader", "narrower", "synonym"]  # what the right phrase is to the left one
    between: str
    left: str
    right: str
    weight: float = 1.0
    before: str = ""  # if any, what must stand just before the left phrase
    heads: str = ""  # if any, the only lemmas that may head the left phrase


@dataclass(frozen=True)
class Grammar:
    """A pack's `relations.toml`."""

    head: Literal["first", "last"]
    of: str
    comma: str
    versus: str
    conjunction: str
    patterns: tuple[Pattern, ...]
    vague: str
    contrasts: str
    opposites: list[list[str]]

    @property
    def joins(self) -> list[str]:
        """The slots of everything that can stand between two phrases."""
        return [self.of, self.comma, self.conjunction, *(pattern.between for pattern in self.patterns)]

    @property
    def literals(self) -> list[str]:
        """Every word that some slot spells out."""
        every = [*self.joins, self.versus, *(pattern.before for pattern in self.patterns)]
        options = {option for slots in every for options, _ in _slots(slots) for option in options}
        return sorted(options - set(Tag.__members__))


@cache
def grammar_of(language: str) -> Grammar:
    rules = dict(packs.read_toml(language, "relations.toml"))
    patterns = tuple(Pattern(**pattern) for pattern in rules.pop("patterns"))
    return Grammar(patterns=patterns, **rules)


class Matcher:
    """Reads each token as a symbol: which literal it is, if any, and its tag."""

    def __init__(self, tokens: Tokens, grammar: Grammar) -> None:
        self._literals = grammar.literals
        found = pc.index_in(pc.utf8_lower(tokens.forms), pa.array(self._literals))
        literal = to_numpy(found.fill_null(len(self._literals)))
        self.is_literal = literal < len(self._literals)  # (words,)
        self._symbol = (literal * len(Tag) + tokens.tags).astype(np.int16)[tokens.word]

    def matches(self, slots: str, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Which stretches of tokens fill the slots exactly. An optional slot takes a token if it can."""
        alive, at = np.arange(len(start)), start
        for options, optional in _slots(slots):
            fills = self._accepted(options)[self.symbols(at)] & (at < end)
            at = at + fills
            if not optional:
                kept = np.flatnonzero(fills)
                alive, at, end = alive[kept], at[kept], end[kept]
        return alive[at == end]

    def may_open(self, alternatives: list[str], at: np.ndarray) -> np.ndarray:
        """Whether the token at each position can be the first of any of these rows of slots."""
        return self.openers(alternatives)[self.symbols(at)]

    def symbols(self, at: np.ndarray) -> np.ndarray:
        return self._symbol.take(at, mode="clip").astype(np.intp)

    def openers(self, alternatives: list[str]) -> np.ndarray:
        """(symbols,) those that can be the first of any of these rows of slots."""
        openers = []
        for slots in alternatives:
            for options, optional in _slots(slots):
                openers += options
                if not optional:
                    break
        return self._accepted(openers)

    def _accepted(self, options: list[str]) -> np.ndarray:
        accepted = np.zeros((len(self._literals) + 1, len(Tag)), bool)
        for option in options:
            if option in Tag.__members__:
                accepted[:, Tag[option]] = True
            else:
                accepted[self._literals.index(option)] = True
        return accepted.ravel()


def _slots(slots: str) -> list[tuple[list[str], bool]]:
    """`,? e|ou` gives an optional comma, then one of two words."""
    return [(slot.removesuffix("?").split("|"), slot.endswith("?")) for slot in slots.split()]
