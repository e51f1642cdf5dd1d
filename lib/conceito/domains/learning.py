"""Learns a corpus's domains: from its labels, from a sense lexicon, or else from its themes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from scipy import sparse

from conceito.config.domains import DomainSettings
from conceito.domains import aggregates, lexicon, shards, themes
from conceito.domains.curves import Window, whole_curves
from conceito.domains.earlier import Mixture, Threshold
from conceito.domains.examples import choose_examples, example_curves
from conceito.domains.fitting import calibrate, hold_out, starting_window
from conceito.domains.model import EARLIER_WIDTH, UNFITTED, USUAL_WINDOW, Rule, rule_to_json
from conceito.domains.reading import TokenReading, term_keys
from conceito.domains.samples import PIECES, Sample, pack
from conceito.domains.source import Source
from conceito.domains.tfc import as_table, as_weights
from conceito.domains.weights import CELLS, Weights
from conceito.errors import UserError
from conceito.spark.frames import collect
from conceito.tables.domains import DOMAIN_CURVES, DOMAIN_PHRASES, DOMAIN_SENSES, DOMAIN_TERMS, DOMAIN_WEIGHTS
from conceito.text.arrays import to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_REFERENCE_WORDS, _REFERENCE_PIECE_WORDS = 200_000, 400
_NEAR_BEST, _MOST_PER_CONCEPT = 0.6, 3
_NO_SHARED_DOMAIN = (
    "The sense lexicon names none of the corpus's domains, so each word gets its commonest sense. "
    "Use the labels as the lexicon's domains, or set domains.method=mixture."
)


@dataclass(frozen=True)
class Learnt:
    tables: dict[str, pa.Table]
    summary: dict[str, Any]  # for the manifest; the labeller needs it
    warnings: list[str]


@dataclass(frozen=True)
class _Model:
    domains: list[str]
    domain_terms: pa.Table
    weights: Weights
    rule: Rule
    examples: pa.Table  # PIECES
    facts: dict[str, Any]
    warnings: list[str] = field(default_factory=list)


def learn(
    blocks: DataFrame,
    locate: Callable[[Block], Mentions],
    terms: pa.Table,
    settings: DomainSettings,
    theme_of_term: np.ndarray | None,
    theme_labels: Sequence[str],
    documents: int,
) -> Learnt:
    """`theme_of_term` is given only for a corpus without labels. It indexes `theme_labels`, or is -1."""
    senses = read_senses(settings)
    source = Source(blocks, locate, terms["term"].combine_chunks(), documents)
    if senses is not None and settings.method in ("vector", "mixture"):
        model = _from_lexicon(source, senses, settings)
    elif theme_of_term is None:
        model = _from_labels(source, settings)
    else:
        model = _from_themes(source, terms, theme_of_term, list(theme_labels), settings)
    tables = {
        DOMAIN_TERMS.name: model.domain_terms,
        DOMAIN_CURVES.name: example_curves(model.examples, model.weights, model.rule, model.domains),
        DOMAIN_WEIGHTS.name: model.weights.to_table(),
        DOMAIN_PHRASES.name: DOMAIN_PHRASES.of(terms),
    }
    warnings = model.warnings
    if senses is not None:
        tables[DOMAIN_SENSES.name] = senses
        if not lexicon.sense_domains(senses, model.domains).nnz:
            warnings = [*warnings, _NO_SHARED_DOMAIN]
    summary = {"domains": model.domains, **model.facts, "senses": senses is not None}
    return Learnt(tables, summary | {"rule": rule_to_json(model.rule)}, warnings)


def read_senses(settings: DomainSettings) -> pa.Table | None:
    """The lexicon, if there is one. Calling this before a build finds a mistake before any work is done."""
    if settings.lexicon:
        return lexicon.read_lexicon(settings.lexicon)
    if settings.method in ("vector", "mixture"):
        raise UserError(
            f"domains.method={settings.method} needs word senses. Set domains.lexicon to a TSV file."
        )
    return None


def concept_domains(learnt: Learnt, terms: pa.Table, group: np.ndarray) -> list[list[str]]:
    """Each concept's domains, strongest first. Each member has one vote, split by its affinities."""
    domains, table = learnt.summary["domains"], learnt.tables[DOMAIN_TERMS.name]
    term = to_numpy(pc.index_in(table["term"], terms["term"].combine_chunks()).fill_null(-1))
    domain = to_numpy(pc.index_in(table["domain"], pa.array(domains, pa.string())))
    placed = np.append(group, -1)[term] >= 0
    term, domain, affinity = term[placed], domain[placed], to_numpy(table["affinity"])[placed]
    shares = affinity / np.bincount(term, affinity)[term] if len(term) else affinity
    shape = (group.max(initial=-1) + 1, len(domains))
    votes = sparse.coo_array((shares, (group[term], domain)), shape).toarray()
    return [
        [
            domains[d]
            for d in np.argsort(-own, kind="stable")[:_MOST_PER_CONCEPT]
            if own[d] > _NEAR_BEST * own.max()
        ]
        for own in votes
    ]


def _from_labels(source: Source, settings: DomainSettings) -> _Model:
    labels, vocabulary = aggregates.count_documents(source)
    affinities = aggregates.sum_affinities(source, labels, vocabulary)
    terms = vocabulary["name"].combine_chunks()
    trained = shards.train(source, labels, settings)
    facts = {
        "source": "labels",
        "method": settings.method,
        "documents": labels.documents.tolist(),
        "held_out_accuracy": trained.accuracy,
        "shards": trained.shards,
    }
    weights = trained.weights or as_weights(affinities, term_keys(terms))
    table = as_table(affinities, labels.names, terms)
    return _Model(labels.names, table, weights, trained.rule, trained.examples, facts, labels.warnings())


def _from_themes(
    source: Source, terms: pa.Table, theme_of_term: np.ndarray, names: list[str], settings: DomainSettings
) -> _Model:
    vectors = themes.theme_vectors(terms, theme_of_term, len(names), source.documents)
    pieces = themes.sample_pieces(source, vectors)
    trainer = themes.ThemeTrainer.of(pieces, vectors, source.phrases)
    sample = Sample.unpack(pieces.filter(pc.greater(pc.list_value_length(pieces["domains"]), 0)), len(names))
    affinities = trainer.affinities(sample.reading, sample.members)
    window = starting_window(settings, USUAL_WINDOW)
    folds = hold_out(sample, trainer, most_folds=1)
    rule = calibrate(folds, window, []) if folds else replace(UNFITTED, window=window)
    table, weights = as_table(affinities, names, trainer.names), as_weights(affinities, trainer.keys)
    return _Model(names, table, weights, rule, choose_examples(sample), {"source": "themes", "method": "tfc"})


def _from_lexicon(source: Source, senses: pa.Table, settings: DomainSettings) -> _Model:
    names = lexicon.lexicon_domains(senses)
    vector = settings.method == "vector"
    relevance, lemmas = (lexicon.word_vectors if vector else lexicon.word_relevance)(senses, names)
    weights = as_weights(relevance, term_keys(lemmas))
    window = starting_window(settings, Window("fixed" if vector else "gaussian", EARLIER_WIDTH))
    sample = Sample.unpack(_reference_pieces(source, CELLS // len(names)), len(names))
    # Neighbours' scores are nearly the same, so every few words will do.
    reference = whole_curves(weights.weigh(sample.reading), window)[::10]
    rule = (Threshold if vector else Mixture).fit(window, reference if len(reference) else weights.values)
    facts = {"source": "lexicon", "method": settings.method}
    return _Model(names, as_table(relevance, names, lemmas), weights, rule, choose_examples(sample), facts)


def _reference_pieces(source: Source, most_words: int) -> pa.Table:
    """A sample of the corpus, as the reference that the earlier methods compare a text with."""
    pieces = min(most_words, _REFERENCE_WORDS) // _REFERENCE_PIECE_WORDS
    each = source.pieces_each(pieces)

    def sample_block(block: Block, _: Mentions, reading: TokenReading) -> pa.Table:
        starts, lengths = reading.first_pieces(_REFERENCE_PIECE_WORDS, each)
        return pack(block.tokens, reading, starts, lengths, sparse.csr_array((len(starts), 1)))

    return collect(source.map(sample_block, PIECES, about=pieces))
