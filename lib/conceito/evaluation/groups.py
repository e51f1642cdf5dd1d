"""How well a run's concepts agree with gold groups, by CLUTO's two measures."""

from collections import Counter, defaultdict
from math import log

import pyarrow as pa

from conceito.errors import UserError
from conceito.evaluation.gold import read_gold, rows_named


def purity(clusters: list[Counter[str]]) -> float:
    """The share of terms that belong to their cluster's commonest group."""
    return sum(max(cluster.values()) for cluster in clusters) / sum(cluster.total() for cluster in clusters)


def entropy(clusters: list[Counter[str]]) -> float:
    """The clusters' mean entropy by size, in the base of the number of groups: 0 is best and 1 worst."""
    groups = len({group for cluster in clusters for group in cluster})
    surprise = sum(count * log(cluster.total() / count) for cluster in clusters for count in cluster.values())
    return surprise / sum(cluster.total() for cluster in clusters) / log(max(groups, 2))


def score_groups(terms: pa.Table, concept_terms: pa.Table, gold_path: str) -> dict[str, float]:
    gold = read_gold(gold_path, 2)
    concept_of = {row["term"]: row["concept_id"] for row in concept_terms.to_pylist()}
    keys = terms["term"].to_pylist()
    named = rows_named([term for term, _ in gold], terms)
    group_of = {
        keys[row]: group.lower() for row, (_, group) in zip(named, gold, strict=True) if row is not None
    }
    clusters: dict[int, Counter[str]] = defaultdict(Counter)
    for term in group_of.keys() & concept_of.keys():
        clusters[concept_of[term]][group_of[term]] += 1
    if not clusters:
        raise UserError(
            f"No term of {gold_path} is in a concept. Each line should be a term, then its group."
        )
    judged = list(clusters.values())
    counts = {"gold_terms": len(gold), "judged_terms": sum(cluster.total() for cluster in judged)}
    return counts | {"purity": purity(judged), "entropy": entropy(judged)}
