"""Facts about words that a treebank is too small to teach: their possible tags, and their families."""

import csv
import gzip
import math
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

import numpy as np
import pyarrow as pa
import wordfreq

from training.lemma_choice import OPEN_TAGS, Analyses
from training.lemma_rules import Lemmas, edit_between

COMMON_WORDS = 150_000
_CONTRASTS = ("de", "fr", "it")


def zipf_frequencies(language: str) -> dict[str, float]:
    """log10 of each word's occurrences per billion, commonest first."""
    frequencies = wordfreq.get_frequency_dict(language)
    # wordfreq stands one entry, written with zeros, for all the numbers of a length.
    return {word: round(math.log10(share) + 9, 2) for word, share in frequencies.items() if "00" not in word}


def frequency_table(zipf: dict[str, float]) -> pa.Table:
    words = list(zipf)[:COMMON_WORDS]
    return pa.table({"word": words, "zipf": pa.array([zipf[word] for word in words], pa.float32())})


def read_analyses(paths: list[Path], zipf: dict[str, float]) -> Analyses:
    """What the lexicons say of the words in use, and an empty entry for each other common word."""
    analyses: Analyses = {word: {} for word in list(zipf)[:COMMON_WORDS] if word.isalpha()}
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            next(rows)
            for form, lemma, tag in rows:
                word = form.lower()
                if word in zipf or ("-" in word and all(part in zipf for part in word.split("-"))):
                    analyses.setdefault(word, {}).setdefault(tag, set()).add(lemma.lower())
    return analyses


def nativeness(language: str, words: list[str], zipf: dict[str, float]) -> dict[str, float]:
    """How much commoner each word is here than abroad, in powers of ten. A name is near zero."""
    others = [zipf_frequencies(other) for other in _CONTRASTS if other != language]
    abroad = np.median([[other.get(word, 0.0) for word in words] for other in others], axis=0)
    here = np.array([zipf.get(word, 0.0) for word in words])
    return dict(zip(words, np.where(abroad > 0, here - abroad, np.inf).tolist(), strict=True))


def lexicon_table(
    analyses: Analyses, lemmas: Lemmas, zipf: dict[str, float], native: dict[str, float]
) -> pa.Table:
    """A row for each word. Each column after the first numbers the distinct values of one fact."""
    words = sorted(analyses)
    families = _Families(lemmas, zipf)
    facts: dict[str, list[Hashable]] = {
        "tags": [(*sorted(analyses[word]), int(zipf.get(word, 0)) // 2) for word in words],
        "name": [(_nativeness_band(native[word]), round(zipf.get(word, 0))) for word in words],
        "inflections": [
            tuple((tag, edit_between(word, lemmas[word, tag])) for tag in OPEN_TAGS if (word, tag) in lemmas)
            for word in words
        ],
        "family": [families.commonest_lemma(word) for word in words],
    }
    for tag in OPEN_TAGS:
        facts[f"{tag.lower()}_family"] = [families.support(word, tag) for word in words]
    return pa.table({"word": words} | {name: _numbered(values) for name, values in facts.items()})


class _Families:
    """The words that share a lemma and tag. Common *walked* and *walking* suggest that *walk* is a verb."""

    def __init__(self, lemmas: Lemmas, zipf: dict[str, float]) -> None:
        self.lemmas, self.zipf = lemmas, zipf
        self.members: dict[tuple[str, str], list[tuple[str, float, bool]]] = defaultdict(list)
        for (word, tag), lemma in lemmas.items():
            telling = all(lemmas.get((word, other)) != lemma for other in OPEN_TAGS if other != tag)
            self.members[lemma, tag].append((word, 10 ** zipf.get(word, 0), telling))

    def support(self, word: str, tag: str) -> Hashable:
        """How common the word's relatives are beside it: all, and those that no other tag explains."""
        if (word, tag) not in self.lemmas:
            return None
        lemma = self.lemmas[word, tag]
        relatives = [member for member in self.members[lemma, tag] if member[0] != word]
        totals = (
            sum(count for _, count, _ in relatives),
            sum(count for _, count, telling in relatives if telling),
        )
        ratios = (math.log10(total) - self.zipf.get(word, 0) if total else -9 for total in totals)
        return lemma == word, *(min(max(round(ratio * 1.5), -4), 2) for ratio in ratios)

    def commonest_lemma(self, word: str) -> str:
        """Lets the forms of a common verb or noun share what is learnt of it, such as taking an object."""
        lemmas = [self.lemmas[word, tag] for tag in OPEN_TAGS if (word, tag) in self.lemmas]
        common = [lemma for lemma in lemmas if self.zipf.get(lemma, 0) >= 3]
        return max(common, key=lambda lemma: (lemma != word, self.zipf[lemma]), default="")


def _nativeness_band(excess: float) -> int | None:
    return min(max(round(3 * excess), -1), 7) if math.isfinite(excess) else None


def _numbered(values: list[Hashable]) -> pa.Array:
    numbers: dict[Hashable, int] = {}
    return pa.array([numbers.setdefault(value, len(numbers)) for value in values], pa.int32())
