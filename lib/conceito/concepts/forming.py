"""Groups the selected terms into concepts, and leaves out those that fit none."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from conceito.concepts.clustering import cluster, cluster_at_price
from conceito.concepts.constraints import Constraints, keep_apart
from conceito.concepts.criterion import comparable
from conceito.concepts.likeness import likeness, say
from conceito.concepts.regrouping import renumber
from conceito.config.concepts import ConceptSettings
from conceito.errors import UserError
from conceito.text.vectors import Vectors, composites, unit

# What a concept must add to I2. Parting two terms gains this much when their cosine is 0.13.
PRICE = 0.7
_LEAST_FIT = 0.6
# A term that had a concept loses it only when it falls this far below the bar.
_FIT_MARGIN = 0.05
_MOST_MISFITS = 0.17


@dataclass(frozen=True)
class Grouping:
    group: np.ndarray  # (terms,) from 0 without gaps, or -1 for a term that fits nowhere
    rows: np.ndarray  # (terms, d) what was clustered: their dot products are the similarity
    names: Mapping[int, str]  # curation's labels, by group


def form_concepts(
    terms: pa.Table,
    vectors: Vectors,
    settings: ConceptSettings,
    start: np.ndarray | None = None,
    constraints: Constraints | None = None,
) -> Grouping:
    """Concepts, near the last run's if `start` gives each term its group there (-1 if it had none)."""
    constraints = constraints or Constraints()
    start = np.full(len(terms), -1) if start is None else start
    papers_recipe = settings.contexts == "sentence"
    rows = comparable(vectors.close if papers_recipe else likeness(terms, vectors), settings.similarity)
    weight = np.ones(len(terms), np.float32) if papers_recipe else say(terms)
    pinned = constraints.pinned(len(terms))
    bundle = renumber(np.where(rows.any(axis=1) | pinned, constraints.bundles(len(terms)), -1))
    bundled = composites(rows * weight[:, None], bundle)
    _check_enough(len(terms), len(bundled), settings)
    if not len(bundled):
        return Grouping(bundle, rows, {})

    bundle_start = np.full(len(bundled), -1)
    np.maximum.at(bundle_start, bundle[bundle >= 0], start[bundle >= 0])
    if settings.k == "auto":
        clusters = cluster_at_price(bundled, PRICE, bundle_start)
    else:
        clusters = cluster(bundled, settings.k, bundle_start)
    clusters = keep_apart(
        bundled, clusters, _opposed(terms, bundle, constraints), may_open=settings.k == "auto"
    )
    group = np.where(bundle >= 0, clusters[bundle], -1)

    if not papers_recipe:
        group[_misfits(rows, group, start >= 0) & ~pinned] = -1
        if settings.k == "auto":
            group = _without_singletons(group, pinned)
    return Grouping(group, rows, {int(group[row]): name for row, name in constraints.names.items()})


def _check_enough(terms: int, usable: int, settings: ConceptSettings) -> None:
    if settings.k != "auto" and settings.k > usable:
        raise UserError(
            f"concepts.k asks for {settings.k:,} concepts, but only {usable:,} of the {terms:,} selected terms can "
            "be clustered. Lower it (--set concepts.k=auto), raise terms.top, or add documents."
        )


def _opposed(terms: pa.Table, bundle: np.ndarray, constraints: Constraints) -> np.ndarray:
    """(pairs, 2) the bundles that must be in different concepts."""
    for one, other in constraints.apart:
        if bundle[one] == bundle[other] >= 0:
            labels = " and ".join(f"'{terms['label'][row]}'" for row in (one, other))
            raise UserError(
                f"The curation file both merges and separates {labels}. Remove one of the entries."
            )
    pairs = bundle[np.array(constraints.apart, int).reshape(-1, 2)]
    return pairs[(pairs >= 0).all(axis=1)]


def _misfits(rows: np.ndarray, group: np.ndarray, placed_before: np.ndarray) -> np.ndarray:
    """(terms,) whether a term is too unlike the rest of its concept. Each concept keeps its best two."""
    fit = np.einsum("ij,ij->i", rows, unit(composites(rows, group)[group] - rows))
    order = np.lexsort((-fit, group))
    rank = np.empty(len(group), int)
    rank[order] = np.arange(len(group)) - np.searchsorted(group[order], group[order])
    bar = min(_LEAST_FIT, np.quantile(fit[group >= 0], _MOST_MISFITS))
    return (fit < bar - _FIT_MARGIN * placed_before) & (rank >= 2)


def _without_singletons(group: np.ndarray, pinned: np.ndarray) -> np.ndarray:
    alone = (np.bincount(group + 1)[group + 1] == 1) & ~pinned
    return renumber(np.where(alone, -1, group))
