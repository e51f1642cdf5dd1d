"""What a run says of new text: its concepts and its domains. It needs no Spark, and can travel to executors."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.builtin import annotate
from conceito.concepts.documents import document_concepts, mentioned_terms
from conceito.config.resolving import restore
from conceito.config.settings import Settings
from conceito.domains.labelling import Labeller
from conceito.store.runs import Run
from conceito.tables.concepts import CONCEPT_TERMS, DOCUMENT_CONCEPTS
from conceito.tables.domains import CURVES, DOCUMENTS, PASSAGES, SENSES
from conceito.tables.terms import TERMS
from conceito.terms.candidates import Locator
from conceito.text.arrays import to_numpy
from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.tokens import Annotation

SCHEMAS = {table.name: table.schema for table in (DOCUMENTS, PASSAGES, CURVES, SENSES, DOCUMENT_CONCEPTS)}


@dataclass(frozen=True)
class Analyser:
    settings: Settings
    locator: Locator
    labeller: Labeller
    weights: pa.Table  # each selected term's `tfidf` and `frequency`
    group: np.ndarray  # (terms,) a position in `concept_ids`, or -1
    concept_ids: np.ndarray

    @staticmethod
    def of(run: Run) -> Analyser:
        settings = restore(run.manifest["settings"])
        terms = run.table(TERMS.name, ["term_id", "term", "tfidf", "frequency"], where="selected")
        members = run.table(CONCEPT_TERMS.name, ["term", "concept_id"])
        concept_ids, groups = np.unique(to_numpy(members["concept_id"]), return_inverse=True)
        member = to_numpy(pc.index_in(terms["term"], members["term"].combine_chunks()).fill_null(-1))
        return Analyser(
            settings,
            Locator(to_numpy(terms["term_id"]), run.manifest["language"], settings.terms),
            Labeller.load(run.table, run.manifest["domains"], settings.domains),
            terms.select(["tfidf", "frequency"]),
            np.append(groups, -1)[member],
            concept_ids,
        )

    def domain_tables(self, curves: bool) -> list[str]:
        """What `conceito domains` writes."""
        optional = {CURVES.name: curves, SENSES.name: self.labeller.picker is not None}
        return [DOCUMENTS.name, PASSAGES.name, *(name for name, wanted in optional.items() if wanted)]

    def analyse(self, ids: pa.Array, annotation: Annotation, names: list[str]) -> dict[str, pa.Table]:
        """The tables with these names, out of SCHEMAS."""
        mentions = self.locator.in_tokens(annotation.tokens)
        tables = {}
        if DOCUMENT_CONCEPTS.name in names:
            block = Block(annotation.tokens, ids, pa.nulls(len(ids), pa.list_(pa.string())), NO_REPEATS)
            tables[DOCUMENT_CONCEPTS.name] = document_concepts(
                mentioned_terms(block, mentions), self.group, self.concept_ids, self.weights
            )
        if len(tables) < len(names):
            tables |= self.labeller.label(ids, annotation, mentions, curves=CURVES.name in names)
        return {name: tables[name] for name in names}

    def analyse_text(self, text: str, names: list[str]) -> dict[str, pa.Table]:
        """With the built-in annotator."""
        # A lone surrogate, as from an argument in another encoding, is not valid in Arrow.
        texts = pa.array([text.encode(errors="replace").decode()])
        return self.analyse(pa.array(["text"]), annotate(texts, self.locator.language), names)
