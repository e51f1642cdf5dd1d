"""A build or a refresh, from reading the corpus to publishing the run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pyspark.sql import SparkSession
from threadpoolctl import threadpool_limits

from conceito.errors import UserError
from conceito.pipeline import counted, segments
from conceito.pipeline.briefing import Brief, Briefing
from conceito.pipeline.counted import Annotated, Ledger
from conceito.pipeline.deriving import Derived, derive
from conceito.pipeline.intake import Source
from conceito.pipeline.manifest import describe_run
from conceito.pipeline.progress import Progress
from conceito.pipeline.reading import table_reader
from conceito.pipeline.request import Request
from conceito.pipeline.writing import RunWriter
from conceito.report.page import render
from conceito.spark.caches import Caches
from conceito.spark.parcels import buckets_for
from conceito.store.commits import Commit, Store
from conceito.store.places import Place
from conceito.store.runs import FLEETING, MANIFEST, REPORT, Run, to_json
from conceito.tables.concepts import CHANGES
from conceito.tables.corpus import INVENTORY, REJECTED


@dataclass(frozen=True)
class Outcome:
    run: Run
    published: bool  # False if nothing had changed, and `run` is the one there was
    warnings: list[str]  # about the input, which hold even then


def build(
    spark: SparkSession, source: Source | None, root: Place, request: Request, progress: Progress
) -> Outcome:
    """`source` is None for a refresh that only deletes documents or changes settings."""
    store = Store(root)
    store.require_writable()
    head = store.head()
    number = head.number + 1 if head else 1
    request = replace(request, append=request.append or source is None)
    # One thread gives the same sums on any driver, and leaves the other cores to Spark.
    with _yielding_to_a_winner(store, number), Caches() as caches, threadpool_limits(1):
        with progress.stage("read", "Reading the corpus"):
            brief = Briefing(spark, store, head, request, caches).decide(source)
        unchanged = brief.previous if brief.needless else None
        run = unchanged or _publish(store, number, brief, caches, progress)
    store.tidy(brief.inputs.settings.store.keep)
    return Outcome(run, not unchanged, brief.plan.warnings)


def _publish(store: Store, number: int, brief: Brief, caches: Caches, progress: Progress) -> Run:
    run = store.run(store.begin(number))
    try:
        derived = _write(store, run, brief, caches, progress)
        store.publish(Commit(number, run.name, derived.next_concept_id, derived.next_theme_id))
    except BaseException:
        store.abandon(run.name)
        raise
    return run


def _write(store: Store, run: Run, brief: Brief, caches: Caches, progress: Progress) -> Derived:
    intake, plan, settings = brief.intake, brief.plan, brief.inputs.settings
    ledger = Ledger(
        store.ledger(run.name), brief.last_ledger.buckets if brief.last_ledger else buckets_for(plan.tokens)
    )
    with RunWriter(run) as out:
        with progress.stage("annotate", f"Annotating {plan.annotated:,} documents"):
            names = _write_documents(store, brief, out)
            rejections = out.later(intake.rejections)
        with progress.stage("repeats", "Looking for repeated text"):
            blocks = segments.load(intake.records.sparkSession, store, names)
            blocks = counted.in_time(blocks, run.name, brief.last_ledger)
            annotated = counted.measure(blocks, plan.tokens, settings.terms, caches)
            _check(annotated, brief)
        with progress.stage("count", f"Counting candidate terms in {annotated.tokens:,} tokens"):
            counts = counted.count_spellings(
                annotated, brief.last_ledger, ledger, intake.language, settings.terms
            )
        derived = derive(annotated, counts, brief.inputs, out, caches, progress)
        with progress.stage("write", "Writing the tables"):
            out.finish()
            segments.remove_what_left(store, run.name)

    manifest = describe_run(run, brief, annotated, ledger, derived, rejections.result(), progress.seconds)
    with progress.stage("report", "Writing the report"):
        (run.folder / REPORT).write(render(manifest, table_reader(run)).encode())
    # Only now, so that the report does not hold them.
    if len(derived.fleeting_changes):
        run.write_table(CHANGES.name, derived.fleeting_changes, FLEETING)
    (run.folder / MANIFEST).write(to_json(manifest))
    return derived


def _write_documents(store: Store, brief: Brief, out: RunWriter) -> list[str]:
    """Writes the inventory, the rejected records and the new segment. Returns the segments to count."""
    plan, name = brief.plan, out.run.name
    held = brief.previous.manifest["segments"] if brief.previous else {}
    untouched = segments.untouched(held, plan)
    out.write_frame(INVENTORY, lambda: plan.inventory(name, untouched))
    if brief.intake.counts["rejected"]:
        out.write_frame(REJECTED, lambda: brief.intake.rejected.orderBy("source", "line", "id"))
    else:
        out.write(REJECTED, REJECTED.schema.empty_table())
    # A segment that keeps no document is still needed, to take them off the ledger.
    folded = [segment for segment in (held if brief.last_ledger else plan.live) if segment not in untouched]
    if not (plan.annotated or folded):
        return untouched
    segments.write(store, name, brief.intake, plan, folded, brief.inputs.settings)
    return [*untouched, name]


def _check(annotated: Annotated, brief: Brief) -> None:
    if annotated.documents != brief.plan.documents:
        raise UserError("The corpus or the store changed while it was being read. Build again.")
    if (column := brief.inputs.settings.corpus.label_column) and not annotated.labelled:
        raise UserError(f"No document has a label in '{column}'. Name another column.")


@contextmanager
def _yielding_to_a_winner(store: Store, number: int) -> Iterator[None]:
    """A build that publishes first sweeps this one's files away, which makes it fail in any number of ways."""
    try:
        yield
    except Exception:
        store.require_free(number)
        raise
