"""Small thesauri for tests: terms from their labels, and vectors with chosen cosines."""

import numpy as np
import pyarrow as pa

from conceito.taxonomy.evidence import COORDINATION, EVIDENCE
from conceito.taxonomy.grammar import grammar_of
from conceito.taxonomy.relations import CuratedLinks, find_relations
from conceito.text.vectors import Vectors, unit


def terms_of(labels, frequency=100, acronyms=None):
    """A capital makes a name, and the first word is the head. `acronyms` maps long forms to theirs."""
    keys = [label.lower() for label in labels]
    ids = {word: number for number, word in enumerate(dict.fromkeys([*keys, *" ".join(keys).split()]))}
    short = [(acronyms or {}).get(label) for label in labels]
    return pa.table(
        {
            "term_id": pa.array([ids[key] for key in keys], pa.int64()),
            "term": pa.array(keys, pa.string()),
            "label": pa.array(labels, pa.string()),
            "forms": pa.array([[label] for label in labels], pa.list_(pa.string())),
            "kind": pa.array(["noun" if label.islower() else "name" for label in labels], pa.string()),
            "head_id": pa.array([ids[key.split()[0]] for key in keys], pa.int64()),
            "acronym_id": pa.array([each and ids[each.lower()] for each in short], pa.int64()),
            "frequency": np.full(len(labels), frequency),
        }
    )


def vectors_of(labels, *alike, cosine=0.95):
    """Terms in one of the `alike` lists have this cosine, and all others 0."""
    rows = np.hstack([np.eye(len(labels)) * (1 - cosine) ** 0.5, np.zeros((len(labels), len(alike)))])
    for column, members in enumerate(alike, len(labels)):
        rows[[labels.index(member) for member in members], column] = cosine**0.5
    return Vectors(unit(rows), unit(rows))


def evidence_of(labels, seen, language="pt"):
    """`seen` holds a pattern as it reads (None for a list), its left and right terms, and a count."""
    numbers = {pattern.reads: number for number, pattern in enumerate(grammar_of(language).patterns)}
    rows = [
        (numbers[reads] if reads else COORDINATION, labels.index(left), labels.index(right), count)
        for reads, left, right, count in seen
    ]
    return pa.Table.from_pylist([dict(zip(EVIDENCE.names, row, strict=True)) for row in rows], EVIDENCE)


def relations_of(labels, *alike, seen=(), cosine=0.95, group=None, curated=None, **columns):
    """`curated` holds the fields of CuratedLinks, as pairs of labels."""
    rows = {
        name: [tuple(map(labels.index, pair)) for pair in pairs] for name, pairs in (curated or {}).items()
    }
    return find_relations(
        terms_of(labels, **columns),
        vectors_of(labels, *alike, cosine=cosine),
        np.array(group or [-1] * len(labels), int),
        evidence_of(labels, seen),
        "pt",
        CuratedLinks(**rows),
    )


def pairs(relations, kind):
    return {(row["source"], row["target"]) for row in relations.to_pylist() if row["kind"] == kind}
