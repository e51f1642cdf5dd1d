"""What domains are learnt as, and what they say of a text."""

import pyarrow as pa

from conceito.tables.declare import INT, REAL, TEXT, Table

DOMAIN_TERMS = Table(
    "domain_terms",
    "domain and term",
    domain=(TEXT, "A label, or a theme where there are no labels."),
    term=(TEXT, "A content lemma or a known phrase."),
    affinity=(REAL, "Its tfc·nfx affinity with the domain."),
)

DOMAIN_CURVES = Table(
    "domain_curves",
    "word of an example text and domain",
    example=(INT, "Which example."),
    position=(INT, "The word's place in it."),
    word=(TEXT, "The word."),
    domain=(TEXT, "The domain."),
    probability=(REAL, "The domain's probability at that word."),
)

DOCUMENTS = Table(
    "documents",
    "document",
    id=(TEXT, "The document's id."),
    domain=(TEXT, "Its likeliest domain, or `unknown`."),
    probability=(REAL, "That domain's probability."),
    domains=(pa.list_(pa.struct([("domain", TEXT), ("probability", REAL)])), "The likely ones."),
    words=(pa.list_(TEXT), "The words that decided it."),
)

PASSAGES = Table(
    "passages",
    "stretch of one domain, never overlapping",
    id=(TEXT, "The document's id."),
    start=(INT, "Where it starts, as a Python slice position."),
    end=(INT, "Where it ends."),
    domain=(TEXT, "Its domain, or `unknown`."),
    probability=(REAL, "That domain's probability."),
    words=(pa.list_(TEXT), "The words that decided it."),
)
