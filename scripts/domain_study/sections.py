"""Which weights and which window find the sections of the BBC corpus best."""

import csv
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from conceito.annotation.builtin import annotate
from conceito.config.domains import DomainSettings
from conceito.domains.curves import Shape, Window, whole_curves
from conceito.domains.discriminative import train_discriminative
from conceito.domains.earlier import Mixture, Threshold
from conceito.domains.evaluation import score_domains
from conceito.domains.fitting import HeldOut, calibrate, hold_out, join_openings, open_choices
from conceito.domains.labelling import Labeller
from conceito.domains.lexicon import word_relevance, word_vectors
from conceito.domains.model import USUAL_WINDOW, Rule
from conceito.domains.reading import term_keys
from conceito.domains.samples import Sample, membership
from conceito.domains.tfc import as_weights, train_tfc
from conceito.domains.weights import Weights
from conceito.text.tokens import Annotation

from .common import NO_MENTIONS, interval, labeller_of, markdown, read_words, resample, sample_of, share

SECTIONS = tomllib.loads(Path(__file__).with_name("bbc_domains.toml").read_text(encoding="utf-8"))
NAMES = sorted(SECTIONS)
_WIDTHS, _BREAKS = (4, 8, 16, 24, 32, 48, 64, 128, 256), (16, 64, 128)
_SHAPES = {"fixed": "fixed", "gaussian": "Gaussian", "damped": "equation 4"}
_BY_CURVE = DomainSettings(passages="curve")
_REFERENCE = ("tfc·nfx", "equation 4", "yes")


@dataclass(frozen=True)
class Method:
    name: str
    weights: Weights
    folds: list[HeldOut]
    fit_rule: Callable[[Window], Rule]

    def best_rule(self, shape: Shape, breaks: bool) -> Rule:
        """With the window that puts most held-out training words in their section."""
        joined = join_openings(self.folds)

        def accuracy(rule: Rule) -> float:
            found = rule.of_curve(whole_curves(joined.evidence, rule.window)).argmax(axis=1)
            return np.mean(found == joined.targets.argmax(axis=1))

        windows = (Window(shape, width, gap) for width, gap in product(_WIDTHS, _BREAKS if breaks else (0,)))
        return max(map(self.fit_rule, windows), key=accuracy)


@dataclass(frozen=True)
class GoldSet:
    ids: pa.StringArray
    annotation: Annotation
    characters: list[np.ndarray]  # each document's section at each character, or -1 between passages

    @staticmethod
    def read(stem: Path) -> "GoldSet":
        table = pq.read_table(f"{stem}.parquet")
        gold = {row["id"]: np.full(len(row["text"]), -1) for row in table.to_pylist()}
        with open(f"{stem}.gold.tsv", encoding="utf-8") as file:
            for span in csv.DictReader(file, delimiter="\t"):
                gold[span["id"]][int(span["start"]) : int(span["end"])] = NAMES.index(span["domain"])
        return GoldSet(pa.array(list(gold)), _annotate(table), list(gold.values()))

    def macro_f1(self, labeller: Labeller) -> np.ndarray:
        found = labeller.label(self.ids, self.annotation, NO_MENTIONS)["documents"]["domain"].to_pylist()
        gold = [NAMES[own.max()] for own in self.characters]
        return resample(lambda counts: score_domains(gold, found, counts.tolist()).macro_f1, len(gold))

    def word_accuracy(self, labeller: Labeller) -> np.ndarray:
        reading, rule = read_words(self.annotation.tokens), labeller.rule
        found = rule.of_curve(whole_curves(labeller.weights.weigh(reading), rule.window)).argmax(axis=1)
        starts = self.annotation.start[reading.token]
        gold = [self.characters[text][start] for text, start in zip(reading.text, starts, strict=True)]
        return share(np.bincount(reading.text, found == gold), np.diff(reading.offsets))

    def character_accuracy(self, labeller: Labeller) -> np.ndarray:
        number = {id_: position for position, id_ in enumerate(self.ids.to_pylist())}
        names, right = labeller.names.to_pylist(), np.zeros(len(number))
        for found in labeller.label(self.ids, self.annotation, NO_MENTIONS)["passages"].to_pylist():
            gold = self.characters[number[found["id"]]][found["start"] : found["end"]]
            right[number[found["id"]]] += np.sum(gold == names.index(found["domain"]))
        return share(right, np.array([np.sum(own >= 0) for own in self.characters]))


def compare(data: Path, senses: pa.Table) -> str:
    train = pq.read_table(data / "domains/bbc-train.parquet")
    labels = pa.array([[NAMES.index(label)] for label in train["label"].to_pylist()])
    sample = sample_of(_annotate(train).tokens, membership(labels, len(NAMES)))
    test, mixed = (GoldSet.read(data / f"domains/bbc-{part}") for part in ("test", "mixed"))
    results = {
        key: (
            labeller.rule.window,
            test.macro_f1(labeller),
            mixed.word_accuracy(labeller),
            mixed.character_accuracy(labeller),
        )
        for key, labeller in _contenders(sample, _by_section(senses))
    }
    rows = [
        [
            key[0],
            key[1] + " ★" * (key == _REFERENCE),
            f"{window.width:g}, {window.sentence_break}",
            *map(interval, (documents, words)),
            "" if key == _REFERENCE else interval(words - results[_REFERENCE][2], "+"),
            interval(characters),
        ]
        for key, (window, documents, words, characters) in results.items()
    ]
    return markdown(
        ["Weights", "Window", "Width, break", "Documents", "Words", "Words, against ★", "Passages"], rows
    )


def _contenders(sample: Sample, senses: pa.Table) -> Iterator[tuple[tuple[str, str, str], Labeller]]:
    """Each by its weights, its window and whether breaks count."""
    tfc, default = (
        _trained(*pair, sample) for pair in (("tfc·nfx", train_tfc), ("default", train_discriminative))
    )
    vector = _earlier("vector method", word_vectors(senses, NAMES), Threshold, sample, tfc.folds)
    mixture = _earlier("Gaussian mixture", word_relevance(senses, NAMES), Mixture, sample, tfc.folds)
    shapes: tuple[Shape, ...] = ("fixed", "gaussian", "damped")
    trials: list[tuple[Method, Shape, bool]] = [
        (vector, "fixed", False),
        (vector, "damped", True),
        (mixture, "gaussian", False),
        (mixture, "damped", True),
        *((tfc, shape, breaks) for shape in shapes for breaks in (False, True)),
    ]
    for method, shape, breaks in trials:
        key = (method.name, _SHAPES[shape], "yes" if breaks else "no")
        yield key, labeller_of(NAMES, method.weights, method.best_rule(shape, breaks), _BY_CURVE)
    printed = tfc.fit_rule(Window("damped", 1))
    yield (tfc.name, "equation 4 as printed", "no"), labeller_of(NAMES, tfc.weights, printed, _BY_CURVE)
    rule = calibrate(default.folds, USUAL_WINDOW, open_choices(_BY_CURVE))
    yield (default.name, "equation 4", "yes"), labeller_of(NAMES, default.weights, rule, _BY_CURVE)
    yield (
        (default.name, "the same, with the chain", "yes"),
        labeller_of(NAMES, default.weights, rule, DomainSettings()),
    )


def _trained(name: str, train: Callable[..., Weights], sample: Sample) -> Method:
    folds = hold_out(sample, train)
    return Method(name, train(sample.reading, sample.members), folds, partial(calibrate, folds, choices=[]))


def _earlier(
    name: str, relevance: tuple, kind: type[Threshold | Mixture], sample: Sample, folds: list[HeldOut]
) -> Method:
    weights = as_weights(relevance[0], term_keys(relevance[1]))
    reference = weights.weigh(sample.reading.select(np.arange(300)))
    unlearnt = [HeldOut(fold.reading, fold.targets, weights) for fold in folds]
    return Method(
        name, weights, unlearnt, lambda window: kind.fit(window, whole_curves(reference, window)[::10])
    )


def _by_section(senses: pa.Table) -> pa.Table:
    section = {domain.replace("_", " "): name for name, domains in SECTIONS.items() for domain in domains}
    mapped = [
        [section[domain] for domain in own if domain in section] for own in senses["domains"].to_pylist()
    ]
    return senses.drop_columns("domains").append_column("domains", pa.array(mapped))


def _annotate(corpus: pa.Table) -> Annotation:
    return annotate(corpus["text"].combine_chunks().cast(pa.string()), "en")
