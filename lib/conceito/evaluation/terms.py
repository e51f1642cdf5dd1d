"""How well a run's ranking and selection agree with gold terms."""

import pyarrow as pa

from conceito.evaluation.gold import read_gold, rows_named


def average_precision(ranks: list[int], relevant: int) -> float:
    """`ranks` are those of the hits, from 1 and in order."""
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / relevant


def score_terms(terms: pa.Table, gold_path: str) -> dict[str, float]:
    """`terms` has every candidate, best first. Gold spellings of one term count as one."""
    named = rows_named(sorted({row[0] for row in read_gold(gold_path, 1)}), terms)
    found = sorted({row for row in named if row is not None})
    gold = len(found) + named.count(None)
    selected = terms["selected"].to_pylist()
    hits, chosen = sum(selected[row] for row in found), sum(selected)
    return {
        "gold_terms": gold,
        "precision": hits / chosen,
        "recall": hits / gold,
        "f1": 2 * hits / (chosen + gold),
        "average_precision": average_precision([row + 1 for row in found], gold),
        "candidate_recall": len(found) / gold,
    }
