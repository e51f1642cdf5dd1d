"""Edits from words to lemmas: how likely each is after an ending, and the table of rules that ships."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import pyarrow as pa

from conceito.annotation.strings import LONGEST_ENDING
from conceito.text.tokens import Tag

Edit = tuple[str, str]  # what to strip from a word's end, and what to add
Lemmas = dict[tuple[str, str], str]  # by word and tag

_NO_EDIT = ("", "")
_SMOOTHING = 3  # words' worth of trust in the next shorter ending
_FEWEST_WORDS = 3  # that make a rule


def edit_between(word: str, lemma: str) -> Edit:
    shared = next(n for n in range(len(word), -1, -1) if word[:n] == lemma[:n])
    return word[shared:], lemma[shared:]


class EditModel:
    """P(edit | tag, ending), each ending smoothed by the next shorter one."""

    def __init__(self, lemmas: Lemmas) -> None:
        self.counts: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for (word, tag), lemma in lemmas.items():
            edit = edit_between(word, lemma)
            for ending in _endings(word):
                self.counts[tag, ending][edit] += 1
        self.support = Counter((tag, edit_between(word, lemma)) for (word, tag), lemma in lemmas.items())
        self._smoothed = cache(self._smooth)

    def lemmas(self, word: str, tag: str) -> dict[str, float]:
        """The likely lemmas, with their probabilities."""
        longest = max(
            (ending for ending in _endings(word) if (tag, ending) in self.counts), key=len, default=""
        )
        edits = self._smoothed(tag, longest)
        return {_apply(edit, word): p for edit, p in edits.items() if len(edit[0]) < len(word)}

    def _smooth(self, tag: str, ending: str) -> dict[Edit, float]:
        if not ending:
            return {_NO_EDIT: 1.0}
        shorter, counts = self._smoothed(tag, ending[1:]), self.counts[tag, ending]
        fitting = {edit: count for edit, count in counts.items() if ending.endswith(edit[0])}
        total = sum(fitting.values()) + _SMOOTHING
        edits = {
            edit: (fitting.get(edit, 0) + _SMOOTHING * shorter.get(edit, 0)) / total
            for edit in shorter | fitting
        }
        return {edit: p for edit, p in edits.items() if p > 1e-3 or edit == _NO_EDIT}


def rule_table(examples: Lemmas, lemmas: Lemmas) -> pa.Table:
    """Rules by ending learnt from `examples`, and one for each compound or irregular word of `lemmas`."""
    rules: dict[tuple[str, str], Edit] = {}
    counts = EditModel(examples).counts
    for tag, ending in sorted(counts, key=lambda key: (len(key[1]), key)):
        edit, count = counts[tag, ending].most_common(1)[0]
        inherited = _edit_by_ending(rules, ending, tag)
        if ending.endswith(edit[0]) and count - counts[tag, ending][inherited] >= _FEWEST_WORDS:
            rules[tag, ending] = edit
    rows = [("X", "", True, _NO_EDIT)] + [(tag, ending, False, edit) for (tag, ending), edit in rules.items()]
    for (word, tag), lemma in sorted(lemmas.items()):
        if "-" in word or _apply(_edit_by_ending(rules, word, tag), word) != lemma:
            rows.append((tag, word, True, edit_between(word, lemma)))
    tags, endings, whole, edits = zip(*rows, strict=True)
    return pa.table(
        {
            "tag": pa.array([Tag[tag] for tag in tags], pa.uint8()),
            "ending": endings,
            "whole": whole,
            "strip": pa.array([len(strip.encode()) for strip, _ in edits], pa.int16()),
            "add": [add for _, add in edits],
        }
    )


def _endings(word: str) -> Iterator[str]:
    """Shortest first."""
    for length in range(1, len(word) + 1):
        if len(word[-length:].encode()) > LONGEST_ENDING:
            return
        yield word[-length:]


def _edit_by_ending(rules: dict[tuple[str, str], Edit], word: str, tag: str) -> Edit:
    found = [rules[tag, ending] for ending in _endings(word) if (tag, ending) in rules]
    return found[-1] if found else _NO_EDIT


def _apply(edit: Edit, word: str) -> str:
    return word.removesuffix(edit[0]) + edit[1]
