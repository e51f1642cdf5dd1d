"""Links between terms, and between concepts."""

from conceito.tables.declare import LONG, REAL, TEXT, Table

RELATIONS = Table(
    "relations",
    "link between terms",
    source=(TEXT, "A selected term's key."),
    target=(TEXT, "Another's. Two terms have one link at most."),
    kind=(TEXT, "`broader` (the source is a kind or an instance of the target), `synonym` or `related`."),
    confidence=(REAL, "From 0 to 1. It ranks the links of one kind, and is 1 only for curated ones."),
    evidence=(TEXT, "What the link rests on, in a few words."),
)

CONCEPT_RELATIONS = Table(
    "concept_relations",
    "link between concepts",
    source=(LONG, "A concept's id."),
    target=(LONG, "Another concept's id."),
    kind=(TEXT, "`broader` (the source is a kind of the target) or `related`."),
    confidence=(REAL, "From 0 to 1."),
)
