"""Which candidates become the thesaurus's terms. Only they come to the driver."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from conceito.config.terms import TermSettings
from conceito.spark.frames import collect
from conceito.tables.terms import TERMS
from conceito.text.arrays import to_numpy

_DEFAULT_FACTOR = 0.5
_ROWS_PER_FILE = 500_000


@dataclass(frozen=True)
class Selection:
    terms: pa.Table  # TERMS, best first
    deviations: np.ndarray  # (terms,) standard deviations above the candidates' mean
    counts: dict[str, int]


def threshold(mean: float, deviation: float, factor: float) -> float:
    """Equation 4 of Moraes and Strube de Lima."""
    return mean + factor * deviation


def default_limit(tokens: int) -> int:
    """The long tail of a large corpus passes any fixed factor: 900 terms for 50,000 tokens, 4,000 for 20M."""
    return round(60 * tokens**0.25)


def select(
    weighed: DataFrame,
    settings: TermSettings,
    tokens: int,
    most: int,
    accepted: Collection[int] = (),
    rejected: Collection[int] = (),
) -> Selection:
    """The candidates that pass. It stops one past `most`, which is enough to tell that there are too many."""
    measures = ("score",) if settings.selection == "score" else ("tfidf", "cvalue")
    candidates, moments = _moments(weighed, measures)
    factor = _DEFAULT_FACTOR if settings.factor is None else settings.factor
    cuts = {measure: threshold(*moments[measure], factor) for measure in measures}
    passes = F.expr(" OR ".join(f"{measure} > {cut!r}D" for measure, cut in cuts.items()))
    # When all the candidates are alike none stands out, and none is any worse.
    if settings.top or not any(deviation for _, deviation in moments.values()):
        passes = F.lit(True)
    limit = settings.top or (default_limit(tokens) if settings.factor is None else most + 1)

    allowed = weighed.where(~among("term_id", rejected))
    terms = collect(allowed.where(passes).orderBy(F.desc("score"), "term").limit(min(limit, most + 1)))
    lowest = _standings(terms, moments).min(initial=np.inf)
    wanted = among("term_id", accepted)
    if not settings.top:
        # An acronym and its long form come in together.
        wanted |= among("acronym_id", terms["term_id"].to_pylist())
        wanted |= among("term_id", terms["acronym_id"].drop_null().to_pylist())
    more = collect(allowed.where(wanted).orderBy(F.desc("frequency"), "term").limit(most + 1))
    more = more.filter(_commonest_long_forms(more) | np.isin(to_numpy(more["term_id"]), list(accepted)))
    terms = pa.concat_tables([terms, more.filter(pc.invert(pc.is_in(more["term_id"], terms["term_id"])))])
    terms = terms.sort_by([("score", "descending"), ("term", "ascending")])
    terms = TERMS.of(terms.append_column("selected", pa.repeat(True, len(terms)))).combine_chunks()

    passed = {f"above_{m}_threshold": int((to_numpy(terms[m]) > cut).sum()) for m, cut in cuts.items()}
    # Terms that came in by another way are counted as standing at the cut.
    deviations = np.maximum(_standings(terms, moments), lowest if np.isfinite(lowest) else factor)
    return Selection(terms, deviations, {"candidates": candidates, "terms": len(terms), **passed})


def mark(weighed: DataFrame, selection: Selection) -> DataFrame:
    """The whole TERMS table, best first."""
    selected = among("term_id", selection.terms["term_id"].to_pylist())
    marked = weighed.withColumns({"selected": selected, "nested_in": F.col("nested_in").cast("long")})
    # A single file needs no pass to sample its boundaries.
    files, order = selection.counts["candidates"] // _ROWS_PER_FILE + 1, (F.desc("score"), F.col("term"))
    return marked.repartitionByRange(files, *order).sortWithinPartitions(*order)


def spelt_like(weighed: DataFrame, ids: Collection[int], spellings: Collection[str]) -> pa.Table:
    """The candidates with one of these ids, or one of these lower-case spellings among their forms."""
    forms = F.transform("forms", lambda form: F.lower(form))
    alike = among("term_id", ids) | F.arrays_overlap(forms, F.array(*map(F.lit, spellings)))
    return collect(weighed.where(alike).select("term_id", "forms", "frequency"))


def no_longer_candidates(weighed: DataFrame, ids: set[int]) -> set[int]:
    if not ids:
        return ids
    return ids - set(collect(weighed.where(among("term_id", ids)).select("term_id"))["term_id"].to_pylist())


def among(column: str, ids: Collection[int]) -> Column:
    # One parsed expression, since `isin` calls the JVM for each value. No term has the id -1.
    return F.expr(f"coalesce({column} IN ({', '.join(f'{each}L' for each in (-1, *ids))}), false)")


def _commonest_long_forms(terms: pa.Table) -> np.ndarray:
    """False for each long form after an acronym's first, which is most often a misprint of it."""
    acronym = to_numpy(pc.coalesce(terms["acronym_id"], pc.negate(terms["term_id"])))
    return np.isin(np.arange(len(terms)), np.unique(acronym, return_index=True)[1])


def _standings(terms: pa.Table, moments: dict[str, tuple[float, float]]) -> np.ndarray:
    each = [
        (to_numpy(terms[measure]) - mean) / (deviation or 1) for measure, (mean, deviation) in moments.items()
    ]
    return np.max(each, axis=0)


def _moments(weighed: DataFrame, measures: tuple[str, ...]) -> tuple[int, dict[str, tuple[float, float]]]:
    """The number of candidates, and each measure's mean and population deviation (equations 2 and 3)."""
    row = weighed.agg(F.count("*"), *(f(m) for m in measures for f in (F.mean, F.stddev_pop))).collect()[0]
    # Rounding hides the order in which Spark added the floats up.
    values = [float(f"{value or 0:.8g}") for value in row[1:]]
    return row[0], {
        measure: (values[2 * i], round(values[2 * i + 1], 9)) for i, measure in enumerate(measures)
    }
