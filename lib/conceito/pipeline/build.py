"""A build or a refresh, from reading the corpus to publishing the run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
from pyspark.sql import SparkSession
from threadpoolctl import threadpool_limits

from conceito import __version__
from conceito.config.corpus import CorpusSettings
from conceito.config.settings import Settings
from conceito.corpus.accounting import settle_ids
from conceito.domains.learning import read_senses
from conceito.errors import UserError
from conceito.pipeline import fingerprints, segments
from conceito.pipeline.curating import read_decisions
from conceito.pipeline.deriving import Inputs, derive
from conceito.pipeline.grouping import Earlier
from conceito.pipeline.intake import Intake, Source, read_records, require_documents, take_in, with_guesses
from conceito.pipeline.plan import Plan, first_plan, refresh_plan, with_stored_ids, without_listed
from conceito.pipeline.progress import Progress
from conceito.pipeline.reading import table_reader
from conceito.pipeline.request import Request
from conceito.pipeline.writing import RunWriter
from conceito.report.page import render
from conceito.spark.caches import Caches
from conceito.spark.frames import distribute
from conceito.spark.hadoop import parallelism
from conceito.store.commits import Commit, Store
from conceito.store.places import Place
from conceito.store.runs import MANIFEST, REPORT, Run, to_json
from conceito.tables.corpus import INVENTORY, RECORDS, REJECTED
from conceito.terms.contrast import reference_frequencies
from conceito.text import packs


@dataclass(frozen=True)
class Outcome:
    run: Run
    published: bool  # False if nothing had changed, and `run` is the one there was


def build(
    spark: SparkSession, source: Source | None, root: Place, request: Request, progress: Progress
) -> Outcome:
    """`source` is None for a refresh that only deletes documents or changes settings."""
    store = Store(root)
    store.require_writable()
    head = store.head()
    # One thread gives the same sums on any driver, and leaves the other cores to Spark.
    with _yielding_to_a_winner(store, head), Caches() as caches, threadpool_limits(1):
        job = _Build(
            spark, store, head, replace(request, append=request.append or source is None), caches, progress
        )
        outcome = job.run(source)
    store.tidy(job.settings.store.keep)
    return outcome


class _Build:
    def __init__(
        self,
        spark: SparkSession,
        store: Store,
        head: Commit | None,
        request: Request,
        caches: Caches,
        progress: Progress,
    ) -> None:
        self.spark, self.store, self.head, self.request = spark, store, head, request
        self.caches, self.progress = caches, progress
        self.previous = store.run(head.run) if head else None
        self.before = self.previous.manifest if self.previous else {"fingerprints": {}, "segments": {}}
        self.settings, self.given = request.settings(self.previous)

    def run(self, source: Source | None) -> Outcome:
        with self.progress.stage("read", "Reading the corpus"):
            decisions = read_decisions(self.spark, self.store, self.settings)
            senses = read_senses(self.settings.domains)
            reference = _read_reference(self.spark, self.settings)
            intake = self._take_in(source)
            annotation = fingerprints.of_annotation(self.spark, intake.language, self.settings)
            plan = self._plan(intake, stale=annotation != self.before["fingerprints"].get("annotation"))

        inputs = Inputs(
            self.settings, intake.language, reference, decisions, Earlier.of(self.previous, self.head)
        )
        before = self.before["fingerprints"]
        marks = fingerprints.of_inputs(inputs, senses) | {"annotation": annotation}
        # An appended file's broken records are news. That the last input's are not in it is none.
        marks["rejected"] = (
            before["rejected"]
            if self.request.append and before and not intake.broken
            else intake.rejected_digest
        )
        if self.previous and marks == before and not (plan.changes_documents or self.request.full):
            return Outcome(self.previous, published=False)

        inputs = replace(inputs, resume=not self.request.full and fingerprints.may_resume(before, marks))
        number = self.head.number + 1 if self.head else 1
        run = self.store.run(self.store.begin(number))
        try:
            self.store.publish(Commit(number, run.name, *self._write(run, intake, plan, inputs, marks)))
        except BaseException:
            self.store.abandon(run.name)
            raise
        return Outcome(run, published=True)

    def _take_in(self, source: Source | None) -> Intake:
        language = self.settings.language
        if language != "auto":
            packs.require(language)
        elif self.request.append and self.previous:
            language = self.before["language"]
        if source is None:
            self.store.require_head()
            records = distribute(self.spark, RECORDS.schema.empty_table())
        else:
            records = read_records(self.spark, source, self.settings.corpus, skip=[self.store.root.path])
        if self.request.append and self.previous:
            records = with_stored_ids(records, self.previous)
        settled = settle_ids(without_listed(records, self.request.delete_ids), parallelism(self.spark))
        intake = take_in(
            self.caches.keep(with_guesses(settled)), language, self.settings.corpus.max_broken_share
        )
        if not (self.request.append and self.previous):
            require_documents(intake)
        return intake

    def _plan(self, intake: Intake, stale: bool) -> Plan:
        if not self.previous:
            return first_plan(intake)
        plan = refresh_plan(intake, self.previous, self.request, stale or self.request.full, self.caches)
        labelling = ("label_column", "label_separators")
        relabelled = any(
            getattr(self.settings.corpus, n) != self.before["settings"]["corpus"][n] for n in labelling
        )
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

    def _write(
        self, run: Run, intake: Intake, plan: Plan, inputs: Inputs, marks: dict[str, Any]
    ) -> tuple[int, int]:
        """Writes the segment and the run, and returns the next ids for concepts and themes."""
        with RunWriter(run) as out:
            with self.progress.stage("annotate", f"Annotating {plan.annotated:,} documents"):
                names = segments.untouched(self.before["segments"], plan)
                out.write_frame(INVENTORY, plan.inventory(run.name, names))
                out.write_frame(REJECTED, intake.rejected.orderBy("source", "line", "id"))
                rejections = out.later(intake.rejections)
                if sum(plan.live[name] for name in names) < plan.documents:
                    segments.write(self.store, run.name, intake, plan, names, self.settings)
                    names.append(run.name)
            with self.progress.stage("repeats", "Looking for repeated text"):
                held = sum(size["tokens"] for size in self.before["segments"].values())
                tokens = max(held, intake.text_bytes // segments.BYTES_PER_TOKEN)
                once = self.settings.terms.repeats == "once"
                annotated = segments.open_all(self.spark, self.store, names, tokens, once, self.caches)
            if annotated.documents != plan.documents:
                raise UserError("The corpus or the store changed while it was being read. Build again.")
            if self.settings.corpus.label_column and not annotated.labelled:
                raise UserError(
                    f"No document has a label in '{self.settings.corpus.label_column}'. Name another column."
                )
            derived = derive(annotated, inputs, out, self.caches, self.progress)
            with self.progress.stage("write", "Writing the tables"):
                out.finish()

        sizes = {
            "documents": plan.documents,
            "tokens": annotated.tokens,
            "counted_tokens": annotated.counted_tokens,
        }
        unread = 0 if self.request.append else plan.counts["absent"]
        warnings = [
            f"{unread:,} documents were kept as they were, because their files cannot be read."
        ] * bool(unread)
        manifest = {
            "version": __version__,
            "run": run.name,
            "previous": self.previous and self.previous.name,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
            "language": intake.language,
            "annotator": self.settings.annotator,
            "spark": self.spark.version,
            "counts": intake.counts | plan.counts | {"annotated": plan.annotated} | sizes | derived.counts,
            "rejections": rejections.result(),
            "warnings": warnings + derived.warnings,
            "seconds": self.progress.seconds,
            "domains": derived.domains,
            "given": self.given,
            "settings": asdict(self.settings),
            "segments": annotated.sizes,
            "fingerprints": marks,
        }
        with self.progress.stage("report", "Writing the report"):
            (run.folder / REPORT).write(render(manifest, table_reader(run)).encode())
        (run.folder / MANIFEST).write(to_json(manifest))
        return derived.next_concept_id, derived.next_theme_id


def _read_reference(spark: SparkSession, settings: Settings) -> pa.Table | None:
    if not settings.terms.reference:
        return None
    return reference_frequencies(read_records(spark, [settings.terms.reference], CorpusSettings(), skip=[]))


@contextmanager
def _yielding_to_a_winner(store: Store, head: Commit | None) -> Iterator[None]:
    """A build that publishes first sweeps this one's files away, which makes it fail in any number of ways."""
    try:
        yield
    except Exception:
        store.require_free(head.number + 1 if head else 1)
        raise
