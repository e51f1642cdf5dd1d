"""Groups the selected terms into concepts, and leaves out those that fit none."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from conceito.concepts.clustering import cluster, cluster_at_price
from conceito.concepts.constraints import Constraints, keep_apart
from conceito.concepts.criterion import comparable
from conceito.concepts.likeness import doubt, likeness, say
from conceito.concepts.misfits import fit, without_misfits
from conceito.concepts.regrouping import renumber
from conceito.config.concepts import ConceptSettings
from conceito.errors import UserError
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, composites

# What a concept must add to I2 when k is automatic. Rare terms raise it, as noise rewards any split.
_LEAST_PRICE, _PRICE_OF_DOUBT = 0.45, 0.35


@dataclass(frozen=True)
class Grouping:
    group: np.ndarray  # (terms,) from 0 without gaps, or -1 for a term that fits nowhere
    rows: np.ndarray  # (terms, d) unit rows, whose dot products are the similarity
    weight: np.ndarray  # (terms,) how much each counted in I2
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
    k = None if settings.k == "auto" else settings.k
    papers_recipe = settings.contexts == "sentence"
    rows = comparable(vectors.close if papers_recipe else likeness(terms, vectors), settings.similarity)
    weight = np.ones(len(terms), np.float32) if papers_recipe else say(terms)

    group = _cluster_terms(terms, rows * weight[:, None], k, start, constraints)
    if not papers_recipe and (group >= 0).any():
        fits = fit(rows, group, to_numpy(terms["frequency"]), start >= 0)
        group = without_misfits(group, fits, start >= 0, constraints.pinned(len(terms)), keep_k=k is not None)
    return Grouping(group, rows, weight, {int(group[row]): name for row, name in constraints.names})


def price(terms: pa.Table) -> float:
    """What one more concept must add to I2 to be worth having."""
    return _LEAST_PRICE + _PRICE_OF_DOUBT * float(doubt(terms).mean())


def _cluster_terms(
    terms: pa.Table, rows: np.ndarray, k: int | None, start: np.ndarray, constraints: Constraints
) -> np.ndarray:
    """Each term's cluster. A term with no context has none, unless curation or k calls for it."""
    every_bundle = constraints.bundles(len(terms))
    bundle = renumber(np.where(rows.any(axis=1) | constraints.pinned(len(terms)), every_bundle, -1))
    if k and k > bundle.max(initial=-1) + 1:
        bundle = every_bundle
    bundled = composites(rows, bundle)
    if k and k > len(bundled):
        raise UserError(
            f"concepts.k asks for {k:,} concepts, but there are only {len(bundled):,} terms to cluster. "
            "Lower it (--set concepts.k=auto), raise terms.top, or add documents."
        )
    if not len(bundled):
        return bundle

    bundle_start = np.full(len(bundled), -1)
    np.maximum.at(bundle_start, bundle[bundle >= 0], start[bundle >= 0])
    clusters = (
        cluster(bundled, k, bundle_start) if k else cluster_at_price(bundled, price(terms), bundle_start)
    )
    clusters = keep_apart(bundled, clusters, _opposed(terms, bundle, constraints), may_open=k is None)
    return np.where(bundle >= 0, clusters[bundle], -1)


def _opposed(terms: pa.Table, bundle: np.ndarray, constraints: Constraints) -> np.ndarray:
    """(pairs, 2) the bundles that must be in different concepts."""
    for one, other in constraints.apart:
        if bundle[one] == bundle[other] >= 0:
            labels = " and ".join(f"'{terms['label'][row]}'" for row in (one, other))
            raise UserError(f"The curation file both merges and separates {labels}. Remove one of the two.")
    pairs = bundle[np.array(constraints.apart, int).reshape(-1, 2)]
    return pairs[(pairs >= 0).all(axis=1)]
