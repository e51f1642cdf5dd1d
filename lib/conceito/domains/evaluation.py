"""Scores predicted domains against the user's own labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

from conceito.domains.labels import commonest_spellings, distinct, fold
from conceito.errors import UserError


@dataclass(frozen=True)
class DomainScore:
    domain: str
    documents: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class DomainScores:
    documents: int
    accuracy: float
    macro_f1: float
    domains: list[DomainScore]  # those in the gold labels
    confusion: dict[str, dict[str, int]]  # gold, then predicted; every row has the same columns


def score_domains(
    gold_labels: Iterable[str | Sequence[str] | None],
    predicted: Iterable[str],
    counts: Iterable[int] | None = None,
) -> DomainScores:
    """`counts` says how many documents each pair stands for, so that Spark can group them first.

    A document with no label is left out. One with several is right if any of them is predicted, and
    otherwise counts against its first.
    """
    pairs: Counter[tuple[str, str]] = Counter()
    for own, guess, count in zip(
        gold_labels, predicted, repeat(1) if counts is None else counts, strict=False
    ):
        if labels := distinct([own] if isinstance(own, str) else own):
            pairs[labels.get(fold(guess)) or next(iter(labels.values())), guess] += count
    if not pairs:
        raise UserError("No document has a label to compare with. Check --label-column.")

    gold = commonest_spellings((label, count) for (label, _), count in pairs.items())
    guessed = commonest_spellings((guess, count) for (_, guess), count in pairs.items())
    names = gold | {key: name for key, name in guessed.items() if key not in gold}
    confusion = {row: dict.fromkeys(names.values(), 0) for row in gold.values()}
    for (label, guess), count in pairs.items():
        confusion[names[fold(label)]][names[fold(guess)]] += count
    domains = [_score(name, confusion) for name in confusion]
    accuracy = sum(row[name] for name, row in confusion.items()) / pairs.total()
    return DomainScores(
        pairs.total(), accuracy, sum(d.f1 for d in domains) / len(domains), domains, confusion
    )


def _score(name: str, confusion: dict[str, dict[str, int]]) -> DomainScore:
    right, gold = confusion[name][name], sum(confusion[name].values())
    guessed = sum(row[name] for row in confusion.values())
    return DomainScore(name, gold, right / max(guessed, 1), right / gold, 2 * right / (gold + guessed))
