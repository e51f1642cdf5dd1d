"""Settles which of the proposed links stand, so that together they make a valid thesaurus."""

from collections import defaultdict
from collections.abc import Iterable

from conceito.errors import UserError
from conceito.taxonomy.hierarchy import Hierarchy
from conceito.taxonomy.links import CURATED, CuratedLinks, Link, pair_of, surest_first


class Thesaurus:
    """Takes links in order of precedence, and drops each that contradicts those before it."""

    def __init__(self, labels: list[str], curated: CuratedLinks) -> None:
        self._labels = labels
        self._links: dict[tuple[int, int], tuple[str, Link]] = {}
        self._hierarchy = Hierarchy()
        self._apart = {pair_of(*pair) for pair in curated.apart}
        # The terms that each term must be neither above nor below.
        self._beside: defaultdict[int, set[int]] = defaultdict(set)
        for child, parent in curated.parents:
            self._curate_parent(child, parent)
        for one, other in curated.synonyms:
            self._curate_synonyms(one, other)
        for one, other in curated.apart:
            self._keep_beside(one, other)

    def add_synonyms(self, links: Iterable[Link]) -> None:
        for link in surest_first(links):
            if self._is_free(link) and pair_of(link.source, link.target) not in self._apart:
                self._add("synonym", link)

    def add_broader(self, links: Iterable[Link]) -> None:
        for link in surest_first(links):
            above = self._hierarchy.above(link.target)
            if link.source in above or pair_of(link.source, link.target) in self._links:
                continue
            if all(
                above.isdisjoint(self._beside.get(term, ())) for term in self._hierarchy.below(link.source)
            ):
                self._add("broader", link)

    def add_related(self, links: Iterable[Link], most: int) -> None:
        """Call it last. No term gets more than `most`."""
        taken = [0] * len(self._labels)
        for link in surest_first(links):
            if taken[link.source] < most and taken[link.target] < most and self._is_free(link):
                self._add("related", link)
                taken[link.source] += 1
                taken[link.target] += 1

    def links(self) -> list[tuple[str, Link]]:
        """Each with its kind. A found link to a grandparent gives way to the path through the parent."""
        return [
            (kind, link)
            for kind, link in self._links.values()
            if kind != "broader"
            or link.evidence == CURATED
            or not self._hierarchy.is_implied(link.source, link.target)
        ]

    def _curate_parent(self, child: int, parent: int) -> None:
        if child in self._hierarchy.above(parent):
            raise UserError(
                f"The curation file puts '{self._labels[child]}' under '{self._labels[parent]}', which closes "
                "a cycle. Remove one of the cycle's entries."
            )
        self._add("broader", Link(child, parent, 1.0, CURATED))

    def _curate_synonyms(self, one: int, other: int) -> None:
        if one == other:
            return
        if self._hierarchy.in_line(one, other):
            raise UserError(
                f"The curation file makes '{self._labels[one]}' and '{self._labels[other]}' synonyms, and also "
                "puts one under the other. Remove one of the entries."
            )
        self._add("synonym", Link(one, other, 1.0, CURATED))

    def _is_free(self, link: Link) -> bool:
        ends = link.source, link.target
        return pair_of(*ends) not in self._links and not self._hierarchy.in_line(*ends)

    def _add(self, kind: str, link: Link) -> None:
        self._links.setdefault(pair_of(link.source, link.target), (kind, link))
        if kind == "broader":
            self._hierarchy.add(link.source, link.target)
        elif kind == "synonym":
            self._keep_beside(link.source, link.target)

    def _keep_beside(self, one: int, other: int) -> None:
        self._beside[one].add(other)
        self._beside[other].add(one)
