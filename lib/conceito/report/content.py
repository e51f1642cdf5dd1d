"""What the page shows of a run, as columns ready for JSON. `assets/scripts/data.js` reads it back."""

import math
from collections.abc import Collection
from typing import Any

import pyarrow as pa

from conceito.lookup.spelling import variants
from conceito.lookup.vocabulary import Read, Row, Vocabulary

_EXAMPLES_PER_TERM = 3
_TERMS_PER_DOMAIN = 16


def content(manifest: dict[str, Any], read: Read) -> dict[str, Any]:
    vocabulary = Vocabulary(read)
    terms = [row | {"variants": variants(row["label"], row["forms"])} for row in vocabulary.terms.values()]
    examples = [
        row for term in vocabulary.terms for row in vocabulary.examples.get(term, [])[:_EXAMPLES_PER_TERM]
    ]
    concept_links = [
        {**row, "source": str(row["source"]), "target": str(row["target"])}
        for row in vocabulary.concept_relations
    ]
    shown: dict[str, tuple[Collection[Row], str]] = {
        "terms": (terms, "term label variants kind frequency document_frequency tfidf cvalue score"),
        "themes": (vocabulary.themes.values(), "theme_id label"),
        "concepts": (
            vocabulary.concepts.values(),
            "concept_id label theme_id cohesion separation x y domains",
        ),
        "concept_terms": (vocabulary.memberships.values(), "concept_id term similarity core"),
        "relations": (vocabulary.relations, "source target kind confidence evidence"),
        "concept_relations": (concept_links, "source target kind confidence"),
        "examples": (examples, "term id sentence form"),
        "domain_terms": (_strongest(read("domain_terms")), "domain term affinity"),
    }
    tables = {name: _columns(rows, names.split()) for name, (rows, names) in shown.items()}
    for name in ("domain_curves", "factor_sweep", "k_sweep", "changes", "rejected"):
        table = read(name)
        tables[name] = _columns(table.to_pylist(), table.column_names)
    return {"manifest": _plain(manifest), "tables": tables}


def _strongest(domain_terms: pa.Table) -> list[Row]:
    """Each domain's first few rows. The table may have millions, so the others stay in Arrow."""
    rows, start = [], 0
    for count in domain_terms["domain"].value_counts().field("counts").to_pylist():
        rows += domain_terms.slice(start, min(count, _TERMS_PER_DOMAIN)).to_pylist()
        start += count
    return rows


def _columns(rows: Collection[Row], names: list[str]) -> dict[str, list[Any]]:
    return {name: _column(name, [row[name] for row in rows]) for name in names}


def _column(name: str, values: list[Any]) -> list[Any]:
    """Ids go as text, since 64 bits do not fit a JavaScript number."""
    if name.endswith("_id"):
        return [None if value is None else str(value) for value in values]
    return _plain(values) if float in set(map(type, values)) else values


def _plain(value: Any) -> Any:
    """With floats rounded, and null for those that JSON cannot hold."""
    if isinstance(value, float):
        return float(f"{value:.6g}") if math.isfinite(value) else None
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list) else value
