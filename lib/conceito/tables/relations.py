"""Links between terms, and between concepts."""

from conceito.tables.declare import LONG, REAL, TEXT, Table

RELATIONS = Table(
    "relations",
    "link between terms",
    source=(TEXT, "A term's key."),
    target=(TEXT, "Another term's key."),
    kind=(TEXT, "`broader` (the source is a kind of the target), `synonym` or `related`."),
    confidence=(REAL, "From 0 to 1."),
    evidence=(TEXT, "What the link rests on."),
)

CONCEPT_RELATIONS = Table(
    "concept_relations",
    "link between concepts",
    source=(LONG, "A concept's id."),
    target=(LONG, "Another concept's id."),
    kind=(TEXT, "`broader` (the source is a kind of the target) or `related`."),
    confidence=(REAL, "From 0 to 1."),
)
