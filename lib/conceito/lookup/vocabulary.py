"""A run's tables as plain Python, each read when it is first needed.

No Python value is handed to Arrow here: that imports pandas, which takes longer than a look-up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, get_args

import pyarrow as pa

from conceito.lookup.entries import Link, LinkKind
from conceito.lookup.spelling import variants

Read = Callable[[str], pa.Table]
Row = dict[str, Any]


class Vocabulary:
    def __init__(self, read: Read) -> None:
        """`read` gives a run's table by name. Its `terms` are the selected ones, best first."""
        self._read = read

    @cached_property
    def terms(self) -> dict[str, Row]:
        """By key, best first, each with its `rank`."""
        return {row["term"]: row | {"rank": rank} for rank, row in enumerate(self._rows("terms"), 1)}

    @cached_property
    def concepts(self) -> dict[int, Row]:
        """By id, best first."""
        return {row["concept_id"]: row for row in self._rows("concepts")}

    @cached_property
    def themes(self) -> dict[int, Row]:
        return {row["theme_id"]: row for row in self._rows("themes")}

    @cached_property
    def memberships(self) -> dict[str, Row]:
        """The rows of `concept_terms` by term: core members first, then the best terms first."""
        rows = [row for row in self._rows("concept_terms") if row["term"] in self.terms]
        rows.sort(key=lambda row: (not row["core"], self.terms[row["term"]]["rank"]))
        return {row["term"]: row for row in rows}

    @cached_property
    def members(self) -> dict[int, list[Row]]:
        """The same rows by concept."""
        return grouped(self.memberships.values(), "concept_id")

    @cached_property
    def relations(self) -> list[Row]:
        """The links between selected terms, surest first."""
        rows = (row for row in self._rows("relations") if row["source"] != row["target"])
        known = (row for row in rows if row["source"] in self.terms and row["target"] in self.terms)
        return sorted(known, key=lambda row: -row["confidence"])

    @cached_property
    def concept_relations(self) -> list[Row]:
        return sorted(self._rows("concept_relations"), key=lambda row: -row["confidence"])

    @cached_property
    def examples(self) -> dict[str, list[Row]]:
        return grouped(self._rows("examples"), "term")

    def label(self, term: str) -> str:
        return self.terms[term]["label"]

    def spellings(self, term: str) -> list[str]:
        """Its label, then its variants."""
        return [self.label(term), *variants(self.label(term), self.terms[term]["forms"])]

    def concept_of(self, term: str) -> Row | None:
        return self.concepts[self.memberships[term]["concept_id"]] if term in self.memberships else None

    def theme_of(self, concept: Row | None) -> str | None:
        """The label of a concept's theme."""
        theme = self.themes.get(concept["theme_id"]) if concept else None
        return theme["label"] if theme else None

    def links(self, term: str) -> list[Link]:
        """Its links in both directions, by kind, then surest first."""
        found: dict[tuple[str, str], Link] = {}
        for row in self._relations_of.get(term, ()):
            other = row["target"] if row["source"] == term else row["source"]
            reverse = row["kind"] == "broader" and row["target"] == term
            kind: LinkKind = "narrower" if reverse else row["kind"]
            link = Link(kind, other, self.label(other), row["confidence"], row["evidence"] or "")
            found.setdefault((kind, other), link)
        return sorted(found.values(), key=lambda link: _KINDS.index(link.kind))

    def linked(self, term: str, kind: LinkKind) -> list[str]:
        """The keys of its synonyms, or of its broader, narrower or related terms."""
        return [link.term for link in self.links(term) if link.kind == kind]

    @cached_property
    def _relations_of(self) -> dict[str, list[Row]]:
        return grouped(self.relations, "source", "target")

    def _rows(self, name: str) -> list[Row]:
        return self._read(name).to_pylist()


_KINDS = get_args(LinkKind)


def grouped(rows: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    """The rows, in order, under their value in each of these columns."""
    groups = defaultdict(list)
    for row in rows:
        for column in columns:
            groups[row[column]].append(row)
    return dict(groups)
