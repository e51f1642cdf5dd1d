"""The counts of every spelling, however rare. They are sums over documents, so a refresh only adds the difference."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from conceito.config.terms import TermSettings
from conceito.errors import UserError
from conceito.spark.frames import map_partitions, rows_of
from conceito.spark.parcels import PARCELS, bucket_of, gather, in_lots, unwrap, wrap
from conceito.spark.tallies import positions, read_block
from conceito.terms.counting import COUNTS, SPELLINGS, count_block
from conceito.text.arrays import offsets_of, run_offsets, run_sums, to_numpy
from conceito.text.blocks import Block, in_full_blocks


def update_ledger(
    ledger: DataFrame | None,
    blocks: DataFrame,
    language: str,
    settings: TermSettings,
    buckets: int,
    partitions: int,
) -> DataFrame:
    """A parcel of SPELLINGS for each bucket of terms, ordered by term.

    `ledger` counted the blocks that are marked `before`, with their `repeats_before`. The result counts those
    that are marked `now`, with their `repeats`.
    """

    def differences(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for sign, block in in_full_blocks(chain.from_iterable(map(_what_differs, rows_of(batches)))):
            yield _signed(count_block(block, language, settings), sign)

    def parcels(rows: pa.Table) -> pa.Table:
        return wrap(rows, bucket_of(to_numpy(rows["term_id"]), buckets))

    def merge(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for row in rows_of(batches):
            yield parcels(_checked(_summed(unwrap(row["parcels"]))))

    changes = map_partitions(
        blocks.where("before != now OR (now AND NOT (repeats <=> repeats_before))"),
        lambda batches: (parcels(_summed(lot)) for lot in in_lots(differences(batches))),
        PARCELS,
    )
    return map_partitions(gather(changes.union(ledger) if ledger else changes, partitions), merge, PARCELS)


def frequent_candidates(spellings: pa.Table, settings: TermSettings, tokens: int) -> pa.Table:
    """From a parcel of the ledger, one row per candidate that is frequent enough: its counts and `spellings`."""
    offsets = run_offsets(to_numpy(spellings["term_id"]))

    def per_term(values: pa.ChunkedArray) -> np.ndarray:
        return run_sums(to_numpy(values).astype(np.int64, copy=False), offsets)

    totals = {name: per_term(spellings[name]) for name in COUNTS}
    frequent = totals["frequency"] >= (settings.min_frequency or default_min_frequency(tokens))
    defines_an_acronym = per_term(pc.not_equal(spellings["acronym_id"], 0)) > 0
    forms = per_term(spellings["form"].is_valid())
    kept = (
        (frequent | defines_an_acronym)
        & (totals["document_frequency"] >= settings.min_documents)
        & (forms > 0)
    )

    listed = spellings.filter(np.repeat(kept, np.diff(offsets)) & to_numpy(spellings["form"].is_valid()))
    structs = pa.StructArray.from_arrays([c.combine_chunks() for c in listed.columns], listed.column_names)
    columns = {
        "term_id": to_numpy(spellings["term_id"])[offsets[:-1]][kept],
        "spellings": pa.ListArray.from_arrays(offsets_of(forms[kept]).astype(np.int32), structs),
    }
    return pa.table(columns | {name: values[kept] for name, values in totals.items()})


def default_min_frequency(tokens: int) -> int:
    """A small corpus needs its rare terms; in a large one they are mostly accidents, and very many."""
    return max(1, round((tokens / 200_000) ** (1 / 3)))


def _what_differs(row: dict[str, pa.Scalar]) -> list[tuple[int, Block]]:
    """The documents of a block to take off the ledger, with -1, and those to add to it, with 1."""
    now = read_block(row)
    before = replace(now, repeats=positions(row["repeats_before"]))
    if not row["before"].as_py():
        return [(1, now)]
    if not row["now"].as_py():
        return [(-1, before)]
    # A document that has not changed counts differently once another shares its sentences, or stops doing so.
    sentences = np.setxor1d(before.repeats, now.repeats)
    documents = np.unique(
        np.searchsorted(now.tokens.offsets, now.tokens.sentence_offsets[sentences], "right") - 1
    )
    return [(-1, before.select(documents)), (1, now.select(documents))]


def _signed(spellings: pa.Table, sign: int) -> pa.Table:
    signed = {name: pc.multiply(spellings[name], sign) for name in COUNTS}
    return pa.table({name: spellings[name] for name in SPELLINGS.names} | signed)


def _summed(spellings: pa.Table) -> pa.Table:
    """One row for each spelling, ordered by term. A spelling that has come to nothing leaves no trace."""
    term, spelling = to_numpy(spellings["term_id"]), to_numpy(spellings["spelling_id"])
    order = np.lexsort((spelling, term))
    offsets = run_offsets(spelling[order])
    sums = {name: run_sums(to_numpy(spellings[name])[order], offsets) for name in COUNTS}
    left = np.flatnonzero(np.any(list(sums.values()), axis=0))
    described = spellings.drop_columns(list(COUNTS)).take(order[offsets[left]])
    columns = {name: described[name] for name in described.column_names}
    return pa.table(columns | {name: values[left] for name, values in sums.items()})


def _checked(totals: pa.Table) -> pa.Table:
    if any((to_numpy(totals[name]) < 0).any() for name in COUNTS):
        raise UserError("The store's counts do not match its documents. Build again with --full.")
    return totals
