"""Reads the input, and decides what a build must do and what it may reuse."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from conceito.config.corpus import CorpusSettings
from conceito.config.resolving import Given
from conceito.config.settings import Settings
from conceito.corpus.accounting import settle_ids
from conceito.corpus.frames import finish
from conceito.domains.learning import read_senses
from conceito.errors import UserError
from conceito.pipeline import fingerprints
from conceito.pipeline.counted import Ledger
from conceito.pipeline.curating import read_decisions
from conceito.pipeline.deriving import Inputs
from conceito.pipeline.grouping import Earlier
from conceito.pipeline.intake import Intake, Source, read_records, require_documents, take_in, with_guesses
from conceito.pipeline.plan import (
    Plan,
    first_plan,
    inventory_of,
    refresh_plan,
    with_stored_ids,
    without_listed,
)
from conceito.pipeline.request import Request
from conceito.spark.caches import Caches
from conceito.spark.frames import distribute
from conceito.spark.hadoop import parallelism
from conceito.store.commits import Commit, Store
from conceito.store.runs import Run
from conceito.tables.corpus import RECORDS
from conceito.terms.contrast import reference_frequencies
from conceito.text import packs

_LABELLING = ("label_column", "label_separators")
_READING = ("text_column", "id_column", "document_per", "encoding")


@dataclass(frozen=True)
class Brief:
    previous: Run | None
    given: Given
    intake: Intake
    plan: Plan
    inputs: Inputs
    fingerprints: dict[str, Any]
    last_ledger: Ledger | None  # if it can be built on
    needless: bool  # nothing has changed


class Briefing:
    def __init__(
        self, spark: SparkSession, store: Store, head: Commit | None, request: Request, caches: Caches
    ) -> None:
        self.spark, self.store, self.head, self.request, self.caches = spark, store, head, request, caches
        self.previous = store.run(head.run) if head else None
        self.before = self.previous.manifest if self.previous else {"fingerprints": {}, "language": None}
        self.settings, self.given = request.settings(store.runs() if head else [])
        self.appending = request.append and head is not None
        self.annotator = cache(partial(fingerprints.of_annotation, spark, settings=self.settings))

    def decide(self, source: Source | None) -> Brief:
        decisions = read_decisions(self.spark, self.store, self.settings)
        senses = read_senses(self.settings.domains)
        reference = _read_reference(self.spark, self.settings)
        intake = self._take_in(source)
        plan = self._plan(intake)

        earlier = Earlier.of(self.previous, self.head)
        inputs = Inputs(self.settings, intake.language, reference, decisions, earlier)
        before = self.before["fingerprints"]
        marks = fingerprints.of_inputs(inputs, senses, self.annotator(intake.language))
        # An appended file's broken records are news. That the last input's are not in it is none.
        marks["rejected"] = (
            before["rejected"] if self.appending and not intake.broken else intake.rejected_digest
        )
        resume = not self.request.full and fingerprints.may_resume(before, marks)
        needless = marks == before and not (plan.changes_documents or self.request.full)

        ledger = None
        if self.previous and not self.request.full and marks["counting"] == before.get("counting"):
            ledger = Ledger.of(self.store, self.previous, plan.tokens)
        inputs = replace(inputs, resume=resume)
        return Brief(self.previous, self.given, intake, plan, inputs, marks, ledger, needless)

    def _take_in(self, source: Source | None) -> Intake:
        language, last = self.settings.language, self.before["language"]
        if language != "auto":
            packs.require(language)
        elif self.appending:
            language = last
        records, intake = self._records(source), None
        if self.previous and language in ("auto", last) and not self.request.full and not self._stale(last):
            intake = self._settle(records, language, known=inventory_of(self.spark, self.previous))
        # In another language, the texts that the store knows are needed after all.
        if not intake or intake.language != last:
            intake = self._settle(records, language, known=None)
        if not self.appending:
            require_documents(intake)
        return intake

    def _records(self, source: Source | None) -> DataFrame:
        if source is None:
            self.store.require_head()
            if changed := self._changed(_READING):
                raise UserError(
                    f"corpus.{changed[0]} has changed, so the corpus must be read again. Name it."
                )
            records = finish(distribute(self.spark, RECORDS.schema.empty_table()), self.settings.corpus)
        else:
            records = read_records(self.spark, source, self.settings.corpus, skip=[self.store.root.path])
        if self.request.append and self.previous:
            records = with_stored_ids(records, self.previous)
        return without_listed(records, self.request.delete_ids)

    def _settle(self, records: DataFrame, language: str, known: DataFrame | None) -> Intake:
        settled = settle_ids(records, parallelism(self.spark), known)
        guessed = with_guesses(settled, known_in=self.before["language"] if known else None)
        return take_in(self.caches.keep(guessed), language, self.settings.corpus.max_broken_share)

    def _stale(self, language: str) -> bool:
        """Whether the stored annotation is not what annotating would give now."""
        return self.annotator(language) != self.before["fingerprints"]["annotation"]

    def _changed(self, names: tuple[str, ...]) -> list[str]:
        """Those of these corpus settings that differ from the last run's."""
        return [n for n in names if getattr(self.settings.corpus, n) != self.before["settings"]["corpus"][n]]

    def _plan(self, intake: Intake) -> Plan:
        if not self.previous:
            return first_plan(intake)
        stale = self._stale(intake.language)
        plan = refresh_plan(intake, self.previous, self.request, stale or self.request.full, self.caches)
        relabelled = self._changed(_LABELLING)
        if (stale or relabelled) and plan.counts["absent"]:
            cause = "The annotator, its model or the language has" if stale else "The labels' settings have"
            raise UserError(
                f"{cause} changed, so every document must be read again, but {plan.counts['absent']:,} are not in "
                "this input. Build once from the whole corpus, with all its files readable and without --append."
            )
        if not plan.documents:
            raise UserError(
                "No document would be left, so nothing was changed. To start again, delete the store."
            )
        return plan


def _read_reference(spark: SparkSession, settings: Settings) -> pa.Table | None:
    if not settings.terms.reference:
        return None
    return reference_frequencies(read_records(spark, [settings.terms.reference], CorpusSettings(), skip=[]))
