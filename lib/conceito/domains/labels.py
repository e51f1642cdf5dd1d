"""The user's labels as domains."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.domains.samples import membership
from conceito.errors import UserError
from conceito.text.arrays import offsets_of

MOST_DOMAINS = 1000
_FEW_DOCUMENTS = 10


def fold(label: str) -> str:
    """What labels that differ only in case or outer spaces have in common."""
    return unicodedata.normalize("NFC", label.strip().casefold())


def distinct(labels: Iterable[str | None] | None) -> dict[str, str]:
    """One document's labels by their folded forms, without blank ones."""
    return {fold(label): label for label in labels or () if label and label.strip()}


def commonest_spellings(spellings: Iterable[tuple[str, int]]) -> dict[str, str]:
    """From each folded label to the spelling with the highest count, in the order of the folded labels."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in spellings:
        counts[fold(spelling)][spelling.strip()] += count
    return {key: min(found, key=lambda name: (-found[name], name)) for key, found in sorted(counts.items())}


@dataclass(frozen=True)
class Labels:
    names: list[str]
    documents: np.ndarray  # (domains,)
    words: np.ndarray  # (domains,)

    @staticmethod
    def of(spellings: list[str], documents: np.ndarray, words: np.ndarray) -> Labels:
        """From the counts for each spelling."""
        names = commonest_spellings(zip(spellings, documents, strict=True))
        _check(list(names.values()))
        number = {key: position for position, key in enumerate(names)}
        domain = [number[fold(spelling)] for spelling in spellings]
        totals = (np.bincount(domain, counts).astype(np.int64) for counts in (documents, words))
        return Labels(list(names.values()), *totals)

    def members(self, labels: pa.ListArray) -> sparse.csr_array:
        """(documents, domains) 1 where a document has a label."""
        number = {fold(name): position for position, name in enumerate(self.names)}
        found = [[number[key] for key in distinct(own) if key in number] for own in labels.to_pylist()]
        flat = pa.array([domain for own in found for domain in own], pa.int32())
        return membership(
            pa.LargeListArray.from_arrays(offsets_of(np.array([*map(len, found)])), flat), len(self.names)
        )

    def warnings(self) -> list[str]:
        few = [
            f"'{name}' ({count})"
            for name, count in zip(self.names, self.documents, strict=True)
            if count < _FEW_DOCUMENTS
        ]
        if not few:
            return []
        listed = ", ".join(few[:10]) + (f" and {len(few) - 10} more" if len(few) > 10 else "")
        return [
            f"These labels have fewer than {_FEW_DOCUMENTS} documents, so they are learnt poorly: {listed}."
        ]


def _check(names: list[str]) -> None:
    remedy = "or leave out --label-column to use the themes as domains."
    if not names:
        raise UserError(f"No document has both words and a label. Check the label column, {remedy}")
    if len(names) == 1:
        raise UserError(
            f"There is only one label, '{names[0]}', and domains are learnt by telling labels apart. "
            f"Add documents with another label, {remedy}"
        )
    if len(names) > MOST_DOMAINS:
        raise UserError(
            f"There are more than {MOST_DOMAINS:,} different labels, such as '{names[0]}'. "
            f"Name a column of subjects that many documents share, {remedy}"
        )
