"""Whether domain curves pick the right sense on Senseval-2. SemCor is the training and reference text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from conceito.config.domains import DomainSettings
from conceito.domains.curves import Window, whole_curves
from conceito.domains.earlier import Mixture, Threshold
from conceito.domains.fitting import calibrate, hold_out, open_choices
from conceito.domains.lexicon import word_relevance, word_vectors
from conceito.domains.model import EARLIER_WIDTH, USUAL_WINDOW, Rule
from conceito.domains.reading import term_keys
from conceito.domains.samples import membership
from conceito.domains.senses import SensePicker
from conceito.domains.tfc import as_weights, train_tfc
from conceito.domains.weights import Weights
from conceito.text.tokens import Annotation, Gap, Tag, Tokens

from .common import NO_MENTIONS, interval, labeller_of, markdown, read_words, sample_of, share

_SYNSET_TAGS = {"n": Tag.NOUN, "v": Tag.VERB, "a": Tag.ADJ, "s": Tag.ADJ, "r": Tag.ADV}
_PENN_TAGS = {"NN": Tag.NOUN, "VB": Tag.VERB, "JJ": Tag.ADJ, "RB": Tag.ADV}
_REFERENCE_WORDS_EACH = 300


@dataclass(frozen=True)
class Corpus:
    """Words with the corpus's own lemmas, tags and senses."""

    rows: list[dict[str, Any]]

    def tokens(self, by: tuple[str, ...]) -> Tokens:
        """With a new document wherever one of these columns changes."""
        gap = np.where(self.opens("document", "sentence"), Gap.SENTENCE, Gap.SPACE).astype(np.uint8)
        gap[self.opens(*by)] = Gap.DOCUMENT
        words: dict[tuple[str, str, Tag], int] = {}
        word = np.array([words.setdefault(_word(row), len(words)) for row in self.rows], np.int32)
        forms, lemmas, tags = zip(*words, strict=True)
        offsets = np.append(np.flatnonzero(gap == Gap.DOCUMENT), len(gap))
        return Tokens(
            pa.array(forms),
            pa.array(lemmas),
            np.array(tags, np.uint8),
            word,
            np.zeros_like(gap),
            gap,
            offsets,
        )

    def opens(self, *columns: str) -> np.ndarray:
        keys = [tuple(row[name] for name in columns) for row in self.rows]
        return np.array([key != before for key, before in zip(keys, [None, *keys], strict=False)])


def compare(data: Path, senses: pa.Table, domains: list[str]) -> str:
    semcor, test = (
        Corpus(pq.read_table(data / f"en/senses/{name}.parquet").to_pylist())
        for name in ("semcor", "senseval2")
    )
    inventory = defaultdict(list)
    for row in senses.to_pylist():
        inventory[row["lemma"], Tag[row["upos"]]].append(row["sense"])
    choices = [inventory[_word(row)[1:]] for row in test.rows]
    gold = {
        at: row["synset30"] for at, row in enumerate(test.rows) if row["synset30"] and len(choices[at]) > 1
    }
    sentence = np.cumsum(test.opens("document", "sentence"))[list(gold)] - 1

    def accuracy(right: list[Any]) -> np.ndarray:
        return share(np.bincount(sentence, right), np.bincount(sentence))

    random = accuracy([(sense in choices[at]) / len(choices[at]) for at, sense in gold.items()])
    first = accuracy([choices[at][0] == sense for at, sense in gold.items()])
    tokens, places = test.tokens(("document",)), np.arange(len(test.rows))
    ids = [str(number) for number in range(len(tokens.offsets) - 1)]
    scores: dict[str, list[str]] = defaultdict(list)
    tfc = list(_learnt_methods(semcor, senses, domains))
    for lexicon, baseline in ((_without_counts(senses), random), (senses, first)):
        picker = SensePicker.of(lexicon, domains)
        for name, weights, rule in [*_earlier_methods(semcor, lexicon, domains), *tfc]:
            labeller = labeller_of(domains, weights, rule, DomainSettings(), picker)
            picked = labeller.label(ids, Annotation(tokens, places, places), NO_MENTIONS)[
                "senses"
            ].to_pydict()
            found = dict(zip(picked["start"], picked["sense"], strict=True))
            right = accuracy([found.get(at) == sense for at, sense in gold.items()])
            scores[name] += [interval(right), interval(right - baseline, "+")]
    rows = [["random sense", interval(random), "", "", ""], ["first sense", "", "", interval(first), ""]]
    header = [
        f"{len(gold):,} ambiguous words",
        "Without counts",
        "Against random",
        "With counts",
        "Against first",
    ]
    return markdown(header, rows + [[name, *cells] for name, cells in scores.items()])


def _earlier_methods(
    semcor: Corpus, senses: pa.Table, domains: list[str]
) -> Iterator[tuple[str, Weights, Rule]]:
    reading = read_words(semcor.tokens(("document",)))
    reference = reading.stretches(*reading.first_pieces(_REFERENCE_WORDS_EACH, 1))
    for name, relevance, kind, window in (
        ("vector method", word_vectors, Threshold, Window("fixed", EARLIER_WIDTH)),
        ("Gaussian mixture", word_relevance, Mixture, Window("gaussian", EARLIER_WIDTH)),
    ):
        matrix, lemmas = relevance(senses, domains)
        weights = as_weights(matrix, term_keys(lemmas))
        yield name, weights, kind.fit(window, whole_curves(weights.weigh(reference), window)[::10])


def _learnt_methods(
    semcor: Corpus, senses: pa.Table, domains: list[str]
) -> Iterator[tuple[str, Weights, Rule]]:
    """tfc·nfx from SemCor's sentences, each labelled with the domains of its words' senses."""
    number = {name: position for position, name in enumerate(domains)}
    of_sense = dict(zip(senses["sense"].to_pylist(), senses["domains"].to_pylist(), strict=True))
    labels: list[list[int]] = []
    for opens, row in zip(semcor.opens("document", "sentence"), semcor.rows, strict=True):
        labels += [[]] if opens else []
        labels[-1] += [number[name] for name in of_sense.get(row["synset30"], ())]
    tokens = semcor.tokens(("document", "sentence"))
    labelled = np.flatnonzero([*map(len, labels)])
    sample = sample_of(tokens.select(labelled), membership(pa.array(labels), len(domains))[labelled])
    weights, folds = train_tfc(sample.reading, sample.members), hold_out(sample, train_tfc)
    yield "tfc·nfx, equation 4 as printed", weights, calibrate(folds, Window("damped", 1), [])
    yield (
        "tfc·nfx, equation 4 fitted",
        weights,
        calibrate(folds, USUAL_WINDOW, open_choices(DomainSettings())),
    )


def _without_counts(senses: pa.Table) -> pa.Table:
    """Shuffled too, since WordNet lists a word's commonest sense first and ties go to the first."""
    shuffled = senses.take(np.random.default_rng(0).permutation(len(senses))).sort_by("lemma")
    return shuffled.drop_columns("tag_count").append_column("tag_count", pa.array(np.zeros(len(senses))))


def _word(row: dict[str, Any]) -> tuple[str, str, Tag]:
    if row["synset30"]:
        tag = _SYNSET_TAGS[row["synset30"][-1]]
    else:
        tag = _PENN_TAGS.get(
            (row["pos"] or "")[:2], Tag.PART if any(map(str.isalnum, row["word"])) else Tag.PUNCT
        )
    return row["word"], (row["lemma"] or row["word"]).lower().replace("_", " "), tag
