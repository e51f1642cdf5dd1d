"""From the annotated corpus to every table of the thesaurus."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from conceito.concepts.changes import Snapshot, find_changes, quoting
from conceito.concepts.documents import MENTIONED, document_concepts, mentioned_terms
from conceito.config.settings import Settings
from conceito.contexts.counting import context_tally, sum_contexts
from conceito.contexts.sweep import factor_sweep
from conceito.contexts.vectors import vectors_of
from conceito.domains.learning import concept_domains, learn
from conceito.errors import UserError
from conceito.pipeline.counted import Annotated
from conceito.pipeline.curating import Curation, match_decisions
from conceito.pipeline.grouping import Earlier, Grouped, group_terms
from conceito.pipeline.progress import Progress
from conceito.pipeline.writing import RunWriter
from conceito.spark.caches import Caches
from conceito.spark.frames import collect, map_batches
from conceito.spark.packets import unpack
from conceito.spark.tallies import Tally, tally
from conceito.tables import concepts as concept_tables
from conceito.tables.relations import CONCEPT_RELATIONS, RELATIONS
from conceito.tables.terms import EXAMPLES, FACTOR_SWEEP, TERMS
from conceito.taxonomy.concept_links import link_concepts
from conceito.taxonomy.patterns import collect_evidence, pattern_tally
from conceito.taxonomy.relations import find_relations
from conceito.terms import selection
from conceito.terms.candidates import Locator
from conceito.terms.curation import Decision
from conceito.terms.examples import choose_examples, example_tally
from conceito.terms.weighing import Corpus, describe, weigh
from conceito.text.arrays import to_numpy


@dataclass(frozen=True)
class Inputs:
    """All that the tables depend on, apart from the documents."""

    settings: Settings
    language: str
    reference: pa.Table | None
    decisions: list[Decision]
    earlier: Earlier
    resume: bool = False


@dataclass(frozen=True)
class Derived:
    counts: dict[str, int]
    domains: dict[str, Any]
    warnings: list[str]
    next_concept_id: int
    next_theme_id: int
    fleeting_changes: pa.Table  # in words that may have left the corpus, so they go when the last run does


def derive(
    annotated: Annotated,
    ledger: DataFrame,
    inputs: Inputs,
    out: RunWriter,
    caches: Caches,
    progress: Progress,
) -> Derived:
    settings, blocks = inputs.settings, annotated.blocks
    with progress.stage("terms", "Weighing terms"):
        weighed, selected, curation = _find_terms(annotated, ledger, inputs, caches)
        terms = selected.terms
        find = Locator(to_numpy(terms["term_id"]), inputs.language, settings.terms).in_block

    with progress.stage("contexts", f"Counting the contexts of {len(terms):,} terms"):
        tallies = {
            "contexts": context_tally(terms, settings.concepts),
            "patterns": pattern_tally(terms, inputs.language),
            "documents": Tally(MENTIONED, mentioned_terms),
            "examples": example_tally(terms),
        }
        packets = caches.keep(tally(blocks, find, tallies))
        contexts = sum_contexts(unpack(packets, "contexts"), annotated.partitions)
        # Spark has these to do while the driver works on the vectors.
        evidence = out.later(lambda: collect_evidence(unpack(packets, "patterns")))
        draws = out.later(lambda: collect(unpack(packets, "examples")))
        before = inputs.earlier.snapshot
        dropped = set(before.terms) - set(terms["term_id"].to_pylist())
        vanished = out.later(lambda: selection.no_longer_candidates(weighed, dropped))
        out.write_frame(TERMS, lambda: selection.mark(weighed, selected))
        vectors = vectors_of(contexts, terms, settings.concepts)

    with progress.stage("concepts", "Forming concepts"):
        grouped = group_terms(
            terms, vectors, settings.concepts, curation.constraints(terms), inputs.earlier, inputs.resume
        )

    with progress.stage("links", "Linking them, and learning domains"):
        theme_of_term = None if annotated.labelled else grouped.theme_of_term
        learning = out.later(
            lambda: learn(
                blocks,
                find,
                terms,
                settings.domains,
                theme_of_term,
                grouped.theme_labels,
                annotated.documents,
            )
        )
        out.write_frame(
            concept_tables.DOCUMENT_CONCEPTS,
            lambda: _describe_documents(unpack(packets, "documents"), terms, grouped),
        )
        relations = find_relations(
            terms, vectors, grouped.group, evidence.result(), inputs.language, curation.links(terms)
        )
        out.write(RELATIONS, relations)
        out.write(
            CONCEPT_RELATIONS, link_concepts(relations, terms, vectors, grouped.group, grouped.concept_ids)
        )
        out.write(EXAMPLES, choose_examples(draws.result(), terms))
        out.write(FACTOR_SWEEP, factor_sweep(terms, vectors, selected.deviations))
        learnt = learning.result()
        for name, table in learnt.tables.items():
            out.write(name, table)
        concepts = grouped.concepts(concept_domains(learnt, terms, grouped.group))
        _write_concepts(concepts, grouped, out)
        after = Snapshot.of(terms, grouped.description.concept_terms, concepts, annotated.counted_tokens)
        changes = find_changes(before if before.terms else after, after)
        fleeting = quoting(changes, before, vanished.result())
        out.write(concept_tables.CHANGES, changes.filter(pc.invert(fleeting)))

    counts = {"concepts": len(concepts), "themes": len(grouped.theme_ids), "relations": len(relations)}
    warnings = [*curation.warnings(terms, grouped.group), *learnt.warnings]
    return Derived(
        selected.counts | counts,
        learnt.summary,
        warnings,
        grouped.next_concept_id,
        grouped.next_theme_id,
        changes.filter(fleeting),
    )


def _find_terms(
    annotated: Annotated, ledger: DataFrame, inputs: Inputs, caches: Caches
) -> tuple[DataFrame, selection.Selection, Curation]:
    settings, tokens, partitions = inputs.settings.terms, annotated.counted_tokens, annotated.partitions
    corpus = Corpus(inputs.language, annotated.documents, tokens, inputs.reference)
    weighed = caches.keep(
        weigh(caches.keep(describe(ledger, corpus, settings)), corpus, settings, partitions)
    )
    curation = match_decisions(inputs.decisions, weighed, inputs.language)
    most = inputs.settings.concepts.max_terms
    selected = selection.select(weighed, settings, tokens, most, curation.accepted, curation.rejected)
    if not len(selected.terms):
        raise UserError(
            f"None of the corpus's {selected.counts['candidates']:,} candidate terms was selected. Give it more "
            "text, or lower terms.factor, terms.min_frequency or terms.min_documents."
        )
    return weighed, selected, curation


def _describe_documents(mentioned: DataFrame, terms: pa.Table, grouped: Grouped) -> DataFrame:
    weights = terms.select(["tfidf", "frequency"])
    describe_batch = partial(
        document_concepts, group_of_term=grouped.group, concept_ids=grouped.concept_ids, terms=weights
    )
    return map_batches(mentioned, describe_batch, concept_tables.DOCUMENT_CONCEPTS.schema)


def _write_concepts(concepts: pa.Table, grouped: Grouped, out: RunWriter) -> None:
    description = grouped.description
    out.write(concept_tables.CONCEPTS, concepts)
    out.write(concept_tables.CONCEPT_TERMS, description.concept_terms)
    out.write(concept_tables.UNPLACED, description.unplaced)
    out.write(concept_tables.K_SWEEP, description.k_sweep)
    out.write(concept_tables.THEMES, grouped.themes())
