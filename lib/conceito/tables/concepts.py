"""Concepts, their members, their themes, and the documents they describe."""

import pyarrow as pa

from conceito.tables.declare import FLAG, INT, LONG, REAL, TEXT, Table

CONCEPTS = Table(
    "concepts",
    "concept",
    concept_id=(LONG, "Kept across refreshes, and never reused."),
    label=(TEXT, "Its most typical member, or the name that curation gave it."),
    theme_id=(LONG, "Its theme."),
    size=(INT, "Its members."),
    cohesion=(REAL, "ISim: the mean similarity between its members."),
    separation=(REAL, "1 − ESim, where ESim is the mean similarity to terms outside it."),
    x=(REAL, "Its place on the report's map, from 0 to 1."),
    y=(REAL, "Likewise."),
    domains=(pa.list_(TEXT), "The domains it belongs to, strongest first."),
)

CONCEPT_TERMS = Table(
    "concept_terms",
    "clustered term",
    concept_id=(LONG, "Its concept."),
    term=(TEXT, "The term's key."),
    similarity=(REAL, "Its mean similarity to the other members."),
    z_internal=(REAL, "The z-score of that similarity among the members."),
    z_external=(REAL, "The z-score of its mean similarity to terms outside."),
    core=(FLAG, "Whether it is a typical member: `z_internal` is −0.5 or more."),
)

UNPLACED = Table(
    "unplaced",
    "selected term that fits no concept",
    term=(TEXT, "The term's key."),
    nearest_concept_id=(LONG, "The concept it came closest to, if it has contexts at all."),
)

THEMES = Table(
    "themes",
    "theme",
    theme_id=(LONG, "Kept across refreshes."),
    label=(TEXT, "Its most telling terms."),
    size=(INT, "Its concepts."),
)

DOCUMENT_CONCEPTS = Table(
    "document_concepts",
    "document and concept",
    id=(TEXT, "The document's id."),
    concept_id=(LONG, "One of the concepts that describe it best."),
    weight=(REAL, "The concept's share of the document's TF-IDF."),
)

K_SWEEP = Table(
    "k_sweep",
    "number of concepts tried",
    k=(INT, "The number of concepts."),
    cohesion=(REAL, "Mean ISim at that k."),
    quality=(REAL, "I2 less a price for each concept, per term. An automatic k lies near its peak."),
    chosen=(FLAG, "Whether the run uses this k."),
)

CHANGES = Table(
    "changes",
    "change since the last run",
    kind=(
        TEXT,
        "For a term `new`, `gone`, `rising` or `moved`; for a concept `new`, `gone`, `merged` or `split`.",
    ),
    term=(TEXT, "The term's key; null for a change to a concept."),
    concept_id=(LONG, "The concept that changed, or the one the term is in."),
    other_concept_id=(LONG, "Where a term moved from, or what a concept merged into or split from."),
    label=(TEXT, "The term's or the concept's label."),
)
