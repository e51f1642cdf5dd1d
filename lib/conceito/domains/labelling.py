"""Says what annotated texts are about. It needs no Spark, and a text's answer never depends on its batch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from conceito.config.domains import DomainSettings
from conceito.domains.chain import Sentences
from conceito.domains.curves import local_relevance
from conceito.domains.model import UNKNOWN, Calibration, Rule, rule_from_json
from conceito.domains.passages import NO_DOMAIN, Verdicts, deciding_words, find_passages, token_bounds
from conceito.domains.probabilities import normalise
from conceito.domains.reading import TokenReading, read, spans
from conceito.domains.senses import SensePicker
from conceito.domains.weights import CELLS, Evidence, Weights
from conceito.tables.domains import (
    CURVES,
    DOCUMENTS,
    DOMAIN_PHRASES,
    DOMAIN_SENSES,
    DOMAIN_WEIGHTS,
    PASSAGES,
    SENSES,
)
from conceito.text.arrays import offsets_of, run_sums
from conceito.text.mentions import Mentions
from conceito.text.tokens import Annotation

_CURVES_EACH = 8


@dataclass(frozen=True)
class _Batch:
    ids: pa.StringArray
    annotation: Annotation
    reading: TokenReading
    evidence: Evidence

    def place(self, words: np.ndarray) -> dict[str, Any]:
        token = self.reading.token[words]
        start, end = self.annotation.start[token], self.annotation.end[token]
        return {"id": self.ids.take(self.reading.text[words]), "start": start, "end": end}

    def distinct(self, words: np.ndarray) -> np.ndarray:
        """Each word's place among the tokens' forms and lemmas."""
        return self.annotation.tokens.word[self.reading.token[words]]


@dataclass(frozen=True)
class Labeller:
    names: pa.StringArray  # the domains, then `unknown`
    phrases: pa.StringArray
    weights: Weights
    rule: Rule
    picker: SensePicker | None
    settings: DomainSettings

    @staticmethod
    def load(
        read_table: Callable[[str], pa.Table], summary: dict[str, Any], settings: DomainSettings
    ) -> Labeller:
        """Of the settings, only `passages` and `likely` count here; the others are fixed by learning."""
        domains = summary["domains"]
        return Labeller(
            pa.array([*domains, UNKNOWN], pa.string()),
            read_table(DOMAIN_PHRASES.name)["term"].combine_chunks(),
            Weights.from_table(read_table(DOMAIN_WEIGHTS.name), len(domains)),
            rule_from_json(summary["rule"]),
            SensePicker.of(read_table(DOMAIN_SENSES.name), domains) if summary["senses"] else None,
            settings,
        )

    def label(
        self, ids: pa.Array | list[str], annotation: Annotation, mentions: Mentions, curves: bool = False
    ) -> dict[str, pa.Table]:
        """`documents` and `passages`; `curves` if asked for, and `senses` if there is a lexicon."""
        reading = read(annotation.tokens, mentions, self.phrases)
        batch = _Batch(pa.array(ids, pa.string()), annotation, reading, self.weights.weigh(reading))
        sentences, probabilities = self._judge(batch.evidence)
        known = run_sums(batch.evidence.known.astype(np.int32), reading.offsets) > 0
        probabilities *= known[:, None]
        ranked = np.argsort(-probabilities, axis=1, kind="stable")
        documents = Verdicts(
            reading.offsets, np.where(known, ranked[:, 0], NO_DOMAIN), probabilities.max(axis=1)
        )
        tables = {
            DOCUMENTS.name: self._documents(batch, documents, ranked, probabilities),
            PASSAGES.name: self._passages(batch, find_passages(batch.evidence, sentences, documents)),
        }
        if curves:
            tables[CURVES.name] = self._curves(batch, ranked[:, : min(_CURVES_EACH, len(self.names) - 1)])
        if self.picker:
            tables[SENSES.name] = self._senses(batch, self.picker)
        return tables

    def _judge(self, evidence: Evidence) -> tuple[Verdicts, np.ndarray]:
        """Each sentence's domain, and the (documents, domains) probabilities."""
        reading, rule = evidence.reading, self.rule
        offsets = reading.sentence_offsets
        domain, probability = np.zeros(len(offsets) - 1, np.int64), np.zeros(len(offsets) - 1)
        totals = np.zeros((len(reading.offsets) - 1, evidence.domains))
        for sentences, probabilities in self._sentence_probabilities(evidence):
            domain[sentences], probability[sentences] = (
                probabilities.argmax(axis=1),
                probabilities.max(axis=1),
            )
            if not isinstance(rule, Calibration):
                words = offsets[sentences + 1] - offsets[sentences]
                np.add.at(totals, reading.text[offsets[sentences]], probabilities * words[:, None])
        if isinstance(rule, Calibration):
            return Verdicts(offsets, domain, probability), rule.of_texts(
                evidence.of_texts(), np.diff(reading.offsets)
            )
        return Verdicts(offsets, domain, probability), normalise(totals)

    def _sentence_probabilities(self, evidence: Evidence) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Some sentences at a time, with their (sentences, domains) probabilities."""
        offsets, runs = evidence.reading.sentence_offsets, evidence.reading.run_offsets
        if isinstance(self.rule, Calibration) and self.settings.passages == "chain":
            for span in spans(runs, CELLS // 8 // evidence.domains):
                sentences = np.arange(*runs[span][[0, -1]])
                yield sentences, self.rule.chain.probabilities(Sentences.of(evidence, runs[span]))
            return
        for words, relevance in local_relevance(evidence, self.rule.window):
            sentences, starts = np.unique(np.searchsorted(offsets, words, "right") - 1, return_index=True)
            yield sentences, normalise(np.add.reduceat(self.rule.of_curve(relevance), starts))

    def _documents(
        self, batch: _Batch, verdicts: Verdicts, ranked: np.ndarray, probabilities: np.ndarray
    ) -> pa.Table:
        ordered = np.take_along_axis(probabilities, ranked, axis=1)
        likely = (ordered > 0) & (ordered >= np.minimum(self.settings.likely, ordered[:, :1]))
        entries = pa.StructArray.from_arrays(
            [self.names.take(ranked[likely]), ordered[likely]], ["domain", "probability"]
        )
        domains = pa.ListArray.from_arrays(offsets_of(likely.sum(axis=1)).astype(np.int32), entries)
        return DOCUMENTS.of({"id": batch.ids, "domains": domains, **self._columns(batch, verdicts)})

    def _passages(self, batch: _Batch, verdicts: Verdicts) -> pa.Table:
        first, last = token_bounds(batch.annotation.tokens, batch.reading, verdicts.offsets)
        ids = batch.ids.take(batch.reading.text[verdicts.offsets[:-1]])
        place = {"id": ids, "start": batch.annotation.start[first], "end": batch.annotation.end[last]}
        return PASSAGES.of(place | self._columns(batch, verdicts))

    def _columns(self, batch: _Batch, verdicts: Verdicts) -> dict[str, Any]:
        return {
            "domain": self.names.take(verdicts.domain % len(self.names)),
            "probability": verdicts.probability,
            "words": deciding_words(batch.annotation.tokens, batch.reading, batch.evidence, verdicts),
        }

    def _curves(self, batch: _Batch, shown: np.ndarray) -> pa.Table:
        """`shown` is (documents, some) domains."""
        reading = batch.reading
        domain = shown[reading.text]  # (words, some)
        relevance, probability = np.zeros((2, *domain.shape))
        for words, values in local_relevance(batch.evidence, self.rule.window):
            relevance[words] = np.take_along_axis(values, domain[words], axis=1)
            probability[words] = np.take_along_axis(self.rule.of_curve(values), domain[words], axis=1)
        word = np.repeat(np.arange(len(reading)), shown.shape[1])
        columns = {
            "position": reading.position[word],
            "word": batch.annotation.tokens.forms.take(batch.distinct(word)),
            "domain": self.names.take(domain.ravel()),
            "relevance": relevance.ravel(),
            "probability": probability.ravel(),
        }
        return CURVES.of(batch.place(word) | columns)

    def _senses(self, batch: _Batch, picker: SensePicker) -> pa.Table:
        candidates = picker.candidates(batch.annotation.tokens)
        sense, share = np.full(len(batch.reading), -1), np.zeros(len(batch.reading))
        for words, relevance in local_relevance(batch.evidence, self.rule.window):
            found, best, shares = picker.pick(
                candidates, batch.distinct(words), self.rule.of_curve(relevance)
            )
            sense[words[found]], share[words[found]] = best, shares
        word = np.flatnonzero(sense >= 0)
        lemmas = batch.annotation.tokens.lemmas.take(batch.distinct(word))
        columns = {"lemma": lemmas, "sense": picker.names.take(sense[word]), "probability": share[word]}
        return SENSES.of(batch.place(word) | columns)
