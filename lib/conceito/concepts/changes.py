"""What is different from the last run."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from conceito.tables.concepts import CHANGES

_RISE = 1.5  # in a term's share of the corpus
_RISE_DEVIATIONS = 3  # of a Poisson count, so that chance is not news


@dataclass(frozen=True)
class Snapshot:
    """The part of a run that changes are told from."""

    terms: dict[int, dict[str, Any]]  # by term_id: term, label, frequency, and concept_id or None
    concepts: dict[int, str]  # labels by concept_id
    tokens: int

    @staticmethod
    def of(terms: pa.Table, concept_terms: pa.Table, concepts: pa.Table, tokens: int) -> Snapshot:
        concept_of = _mapping(concept_terms, "term", "concept_id")
        rows = terms.select(["term_id", "term", "label", "frequency"]).to_pylist()
        placed = {row["term_id"]: row | {"concept_id": concept_of.get(row["term"])} for row in rows}
        return Snapshot(placed, _mapping(concepts, "concept_id", "label"), tokens)


def find_changes(before: Snapshot, after: Snapshot) -> pa.Table:
    return CHANGES.of_rows([*_concept_changes(before, after), *_term_changes(before, after)])


def quoting(changes: pa.Table, before: Snapshot, term_ids: Iterable[int]) -> pa.ChunkedArray:
    """Whether each change repeats the words of one of these terms of the last run."""
    labels = pa.array([before.terms[each]["label"] for each in term_ids], pa.string())
    of_last_run = pc.is_in(changes["kind"], pa.array(["gone", "merged"]))
    return pc.and_(of_last_run, pc.is_in(changes["label"], labels))


def is_rising(before: int, after: int, growth: float) -> bool:
    """Whether a frequency has outrun the corpus, which grew by the factor `growth`."""
    expected = before * growth
    return after >= _RISE * expected and after - expected >= _RISE_DEVIATIONS * sqrt(expected)


def _term_changes(before: Snapshot, after: Snapshot) -> Iterator[dict[str, Any]]:
    for term_id, now in after.terms.items():
        then = before.terms.get(term_id)
        if then is None:
            yield now | {"kind": "new"}
            continue
        if is_rising(then["frequency"], now["frequency"], after.tokens / before.tokens):
            yield now | {"kind": "rising"}
        if then["concept_id"] != now["concept_id"]:
            yield now | {"kind": "moved", "other_concept_id": then["concept_id"]}
    for term_id, then in before.terms.items():
        if term_id not in after.terms:
            yield then | {"kind": "gone"}


def _concept_changes(before: Snapshot, after: Snapshot) -> Iterator[dict[str, Any]]:
    for side, other, alone, related in ((after, before, "new", "split"), (before, after, "gone", "merged")):
        counterparts = _where_most_members_are(side.terms, other.terms)
        for concept_id, label in side.concepts.items():
            if concept_id not in other.concepts:
                counterpart = counterparts.get(concept_id)
                kind = alone if counterpart is None else related
                yield {
                    "kind": kind,
                    "concept_id": concept_id,
                    "other_concept_id": counterpart,
                    "label": label,
                }


def _where_most_members_are(
    terms: Mapping[int, dict], elsewhere: Mapping[int, dict]
) -> dict[int, int | None]:
    """For each concept, the other run's concept that holds more than half of its members."""
    homes: dict[int, Counter] = defaultdict(Counter)
    for term_id, term in terms.items():
        homes[term["concept_id"]][elsewhere.get(term_id, {}).get("concept_id")] += 1
    commonest = {concept_id: counts.most_common(1)[0] for concept_id, counts in homes.items()}
    return {c: home for c, (home, members) in commonest.items() if 2 * members > homes[c].total()}


def _mapping(table: pa.Table, key: str, value: str) -> dict:
    return dict(zip(table[key].to_pylist(), table[value].to_pylist(), strict=True))
