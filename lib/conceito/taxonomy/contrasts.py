"""Tells words that share their contexts but not their meaning, by a language pack's lists."""

import re
from itertools import permutations, product

from conceito.taxonomy.grammar import Grammar


class Contrasts:
    def __init__(self, grammar: Grammar) -> None:
        self._rewrites = grammar.opposites
        self._pairs = {
            pair
            for line in grammar.contrasts.splitlines()
            for one, other in permutations(line.split(), 2)
            for pair in product(one.split("/"), other.split("/"))
        }

    def oppose(self, one: str, other: str) -> bool:
        """Whether two terms' keys differ by a number, or by words that contrast."""
        if re.findall(r"\d+", one) != re.findall(r"\d+", other):
            return True
        pairs = [(one, other), *product(one.split(), other.split())]
        return any(self._contrast(a, b) or self._contrast(b, a) for a, b in pairs if a != b)

    def _contrast(self, one: str, other: str) -> bool:
        rewritten = (re.sub(pattern, replacement, one, count=1) for pattern, replacement in self._rewrites)
        return (one, other) in self._pairs or other in rewritten
