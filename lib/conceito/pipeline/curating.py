"""Applies a store's curation file to the stages that must honour it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from conceito.concepts.constraints import Constraints
from conceito.config.settings import Settings
from conceito.errors import UserError
from conceito.store.commits import CURATION, Store
from conceito.store.places import place
from conceito.taxonomy.relations import CuratedLinks
from conceito.terms import curation
from conceito.terms.curation import Decision
from conceito.terms.selection import spelt_like
from conceito.terms.variants import term_ids
from conceito.text.decoding import decode


def read_decisions(spark: SparkSession, store: Store, settings: Settings) -> list[Decision]:
    file = place(settings.curation, spark) if settings.curation else store.root / CURATION
    if file.exists():
        return curation.parse(decode(file.read()), file.path)
    if settings.curation:
        raise UserError(
            f"There is no curation file {file}. Restore it, or pass `--set curation=` to do without."
        )
    return []


@dataclass(frozen=True)
class Curation:
    """Decisions, and the term that each of their spellings names."""

    decisions: list[Decision]
    ids: dict[str, int]

    @property
    def rejected(self) -> set[int]:
        return {each for _, ids in self._matched("reject") for each in ids}

    @property
    def accepted(self) -> set[int]:
        """To say anything else of a term is to want it."""
        return set(self.ids.values()) - self.rejected

    def warnings(self, terms: pa.Table, group: np.ndarray) -> list[str]:
        """The entries that could not be honoured, now that each of the terms has its concept's `group`."""
        rejected, faults = self.rejected, []
        for decision in self.decisions:
            for spelling in decision.spellings:
                if spelling not in self.ids:
                    faults.append((decision, f"no term is spelt '{spelling}'"))
                elif self.ids[spelling] in rejected and decision.action != "reject":
                    faults.append((decision, f"another line rejects '{spelling}'"))
        renames = [(decision, group[rows[0]]) for decision, rows in self._rows(terms, "rename") if rows]
        latest = {concept: decision for decision, concept in renames}
        for decision, concept in renames:
            if (last := latest[concept]).name != decision.name:
                faults.append((decision, f"line {last.line} names the same concept '{last.name}'"))
        faults.sort(key=lambda fault: fault[0].line)
        return [f"Line {each.line} of the curation file ({each.action}): {why}." for each, why in faults]

    def constraints(self, terms: pa.Table) -> Constraints:
        return Constraints(
            together=[rows for _, rows in self._rows(terms, "merge", "synonym") if len(rows) > 1],
            apart=self._pairs(terms, "separate"),
            names=[(rows[0], decision.name or "") for decision, rows in self._rows(terms, "rename") if rows],
        )

    def links(self, terms: pa.Table) -> CuratedLinks:
        return CuratedLinks(
            parents=self._pairs(terms, "parent"),
            synonyms=self._pairs(terms, "synonym"),
            apart=self._pairs(terms, "separate"),
        )

    def _matched(self, *actions: str) -> Iterator[tuple[Decision, list[int]]]:
        for decision in self.decisions:
            if decision.action in actions:
                yield decision, list(dict.fromkeys(self.ids[s] for s in decision.spellings if s in self.ids))

    def _rows(self, terms: pa.Table, *actions: str) -> list[tuple[Decision, list[int]]]:
        row = {term_id: row for row, term_id in enumerate(terms["term_id"].to_pylist())}
        return [
            (decision, [row[each] for each in ids if each in row])
            for decision, ids in self._matched(*actions)
        ]

    def _pairs(self, terms: pa.Table, action: str) -> list[tuple[int, int]]:
        return [pair for _, rows in self._rows(terms, action) for pair in combinations(rows, 2)]


def match_decisions(decisions: list[Decision], weighed: DataFrame, language: str) -> Curation:
    spellings = sorted({spelling for decision in decisions for spelling in decision.spellings})
    if not spellings:
        return Curation([], {})
    near = spelt_like(weighed, term_ids(pa.array(spellings), language).tolist(), spellings)
    return Curation(decisions, curation.match(spellings, near, language))
