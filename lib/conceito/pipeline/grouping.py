"""The driver's share of a build: concepts, themes and links, continuing from the last run's."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from conceito.concepts.changes import Snapshot
from conceito.concepts.clustering import cluster
from conceito.concepts.constraints import Constraints
from conceito.concepts.describing import Description, describe
from conceito.concepts.forming import form_concepts
from conceito.concepts.identity import assign_ids
from conceito.concepts.regrouping import renumber
from conceito.config.concepts import ConceptSettings
from conceito.store.commits import Commit
from conceito.store.runs import Run
from conceito.tables.concepts import CONCEPT_TERMS, CONCEPTS, THEMES
from conceito.tables.terms import TERMS
from conceito.taxonomy.themes import find_themes
from conceito.text.vectors import Vectors, members_of


@dataclass(frozen=True)
class Earlier:
    """The last run's concepts."""

    snapshot: Snapshot
    themes: dict[int, int]  # by concept_id
    next_concept_id: int
    next_theme_id: int

    @staticmethod
    def of(run: Run | None, head: Commit | None) -> Earlier:
        if run is None or head is None:
            return Earlier(Snapshot({}, {}, 0), {}, 1, 1)
        concepts = run.table(CONCEPTS.name)
        terms = run.table(TERMS.name, ["term_id", "term", "label", "frequency"], where="selected")
        tokens = run.manifest["counts"]["counted_tokens"]
        themes = dict(zip(concepts["concept_id"].to_pylist(), concepts["theme_id"].to_pylist(), strict=True))
        snapshot = Snapshot.of(terms, run.table(CONCEPT_TERMS.name), concepts, tokens)
        return Earlier(snapshot, themes, head.next_concept_id, head.next_theme_id)

    def memberships(self, term_ids: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """The concept and the theme that each of these terms had, or -1."""
        concepts = [self.snapshot.terms.get(term_id, {}).get("concept_id") or -1 for term_id in term_ids]
        return np.array(concepts, np.int64), np.array([self.themes.get(c, -1) for c in concepts], np.int64)


@dataclass(frozen=True)
class Grouped:
    group: np.ndarray  # (terms,) or -1
    concept_ids: np.ndarray  # (groups,)
    theme: np.ndarray  # (groups,)
    theme_ids: np.ndarray  # (themes,)
    theme_labels: list[str]
    description: Description
    next_concept_id: int
    next_theme_id: int

    @property
    def theme_of_term(self) -> np.ndarray:
        return np.append(self.theme, -1)[self.group]

    def concepts(self, domains: list[list[str]]) -> pa.Table:
        """`domains` has each group's."""
        table, groups = self.description.concepts, self.description.groups
        filled = {
            "theme_id": self.theme_ids[self.theme[groups]],
            "domains": pa.array([domains[group] for group in groups], pa.list_(pa.string())),
        }
        return CONCEPTS.of({name: table[name] for name in table.column_names} | filled)

    def themes(self) -> pa.Table:
        sizes = np.bincount(self.theme, minlength=len(self.theme_ids))
        table = THEMES.of(
            {"theme_id": self.theme_ids, "label": pa.array(self.theme_labels, pa.string()), "size": sizes}
        )
        return table.sort_by([("size", "descending"), ("theme_id", "ascending")])


def group_terms(
    terms: pa.Table,
    vectors: Vectors,
    settings: ConceptSettings,
    constraints: Constraints,
    earlier: Earlier,
    resume: bool,
) -> Grouped:
    """With `resume`, clustering starts from the earlier concepts. Their ids are passed on either way."""
    had_concept, had_theme = earlier.memberships(terms["term_id"].to_pylist())
    all_concepts, all_themes = earlier.memberships(list(earlier.snapshot.terms))
    grouping = form_concepts(terms, vectors, settings, renumber(had_concept) if resume else None, constraints)
    group = grouping.group
    concept_ids, next_concept_id = assign_ids(
        had_concept, _sizes(all_concepts), group, earlier.next_concept_id
    )

    start = (
        renumber(np.array([_commonest(had_theme[rows]) for rows in members_of(group)], np.int64))
        if resume
        else None
    )
    theme, labels = find_themes(terms, vectors, group, cluster, start)
    theme_of_term = np.append(theme, -1)[group]
    theme_ids, next_theme_id = assign_ids(had_theme, _sizes(all_themes), theme_of_term, earlier.next_theme_id)
    description = describe(terms, vectors, grouping, concept_ids)
    return Grouped(group, concept_ids, theme, theme_ids, labels, description, next_concept_id, next_theme_id)


def _sizes(ids: np.ndarray) -> dict[int, int]:
    return dict(zip(*np.unique(ids[ids >= 0], return_counts=True), strict=True))


def _commonest(ids: np.ndarray) -> int:
    sizes = _sizes(ids)
    return max(sizes, key=sizes.__getitem__, default=-1)
