"""The links between the selected terms."""

import numpy as np
import pyarrow as pa

from conceito.tables.relations import RELATIONS
from conceito.taxonomy.acronyms import acronym_links
from conceito.taxonomy.evidence import Evidence
from conceito.taxonomy.heads import head_links
from conceito.taxonomy.hypernyms import pattern_links
from conceito.taxonomy.links import CuratedLinks
from conceito.taxonomy.neighbours import nearest
from conceito.taxonomy.related import related_links
from conceito.taxonomy.settling import Thesaurus
from conceito.taxonomy.synonyms import synonym_links
from conceito.text.vectors import Vectors

__all__ = ["CuratedLinks", "find_relations"]

_NEIGHBOURS = 8
_MOST_RELATED = 5


def find_relations(
    terms: pa.Table,
    vectors: Vectors,
    group: np.ndarray,
    evidence: pa.Table,
    language: str,
    curated: CuratedLinks,
) -> pa.Table:
    """The `relations` table. `evidence` holds the rows of `pattern_tally`, in any order."""
    counts = Evidence(evidence, terms, language)
    neighbours = nearest(vectors.close, _NEIGHBOURS)
    thesaurus = Thesaurus(terms["label"].to_pylist(), curated)
    thesaurus.add_synonyms(acronym_links(terms, vectors))
    thesaurus.add_broader(head_links(terms, vectors))
    thesaurus.add_broader(pattern_links(terms, vectors, neighbours, group, counts))
    thesaurus.add_synonyms(synonym_links(terms, vectors, neighbours, counts))
    thesaurus.add_related(related_links(vectors, counts), _MOST_RELATED)

    keys = terms["term"].to_pylist()
    rows = [
        link._asdict() | {"source": keys[link.source], "target": keys[link.target], "kind": kind}
        for kind, link in thesaurus.links()
    ]
    return RELATIONS.of_rows(rows).sort_by([(name, "ascending") for name in ("kind", "source", "target")])
