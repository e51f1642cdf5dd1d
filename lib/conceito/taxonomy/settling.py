"""Settles which of the proposed links stand, so that together they make a valid thesaurus."""

from collections.abc import Iterable

from conceito.errors import UserError
from conceito.taxonomy.hierarchy import Hierarchy
from conceito.taxonomy.links import CURATED, CuratedLinks, Link, pair_of, surest_first


class Thesaurus:
    """Takes links in order of precedence, and drops each that contradicts those before it."""

    def __init__(self, labels: list[str], curated: CuratedLinks) -> None:
        self._labels = labels
        self._links: dict[tuple[int, int], tuple[str, Link]] = {}
        self._broader = Hierarchy()
        # Here synonyms are above each other, so that merging them cannot make a cycle either.
        self._covers = Hierarchy()
        self._apart = [*curated.apart, *((other, one) for one, other in curated.apart)]
        for one, other in curated.synonyms:
            if one != other:
                self._add("synonym", Link(one, other, 1.0, CURATED))
        for child, parent in curated.parents:
            self._curate_parent(child, parent)

    def add_synonyms(self, links: Iterable[Link]) -> None:
        for link in surest_first(links):
            one, other = link.source, link.target
            level = (one in self._covers.above(other)) == (other in self._covers.above(one))
            if (
                one != other
                and level
                and not (self._joins_apart(one, other) or self._joins_apart(other, one))
            ):
                self._add("synonym", link)

    def add_broader(self, links: Iterable[Link]) -> None:
        for link in surest_first(links):
            child, parent = link.source, link.target
            if child not in self._covers.above(parent) and not self._joins_apart(child, parent):
                self._add("broader", link)

    def add_related(self, links: Iterable[Link], most: int) -> None:
        """Call it last. No term gets more than `most`."""
        taken = [0] * len(self._labels)
        for link in surest_first(links):
            one, other = link.source, link.target
            has_room = taken[one] < most and taken[other] < most and pair_of(one, other) not in self._links
            if has_room and not self._covers.in_line(one, other):
                self._add("related", link)
                taken[one] += 1
                taken[other] += 1

    def links(self) -> list[tuple[str, Link]]:
        """Each with its kind. A found link to a grandparent gives way to the path through the parent."""
        return [
            (kind, link)
            for kind, link in self._links.values()
            if kind != "broader" or link.evidence == CURATED or not self._broader.is_implied(*link[:2])
        ]

    def _curate_parent(self, child: int, parent: int) -> None:
        if child in self._covers.above(parent):
            below, above = self._labels[child], self._labels[parent]
            raise UserError(
                f"The curation file puts '{below}' under '{above}', but '{above}' is already the same as "
                f"'{below}' or under it. Remove one of the entries that make this cycle."
            )
        self._add("broader", Link(child, parent, 1.0, CURATED))

    def _joins_apart(self, lower: int, upper: int) -> bool:
        """Whether a step between these would lead from a term to one that curation keeps apart from it."""
        if not self._apart:
            return False
        below, above = self._covers.below(lower), self._covers.above(upper)
        return any(one in below and other in above for one, other in self._apart)

    def _add(self, kind: str, link: Link) -> None:
        pair = pair_of(link.source, link.target)
        if pair in self._links:
            return
        self._links[pair] = kind, link
        if kind != "related":
            self._covers.add(link.source, link.target)
        if kind == "synonym":
            self._covers.add(link.target, link.source)
        if kind == "broader":
            self._broader.add(link.source, link.target)
